"""The public state of a game: all that a spectator knows, and so all that every peer must agree on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from p2p_spades.engine.endings import Outcome, Reason, as_it_stands, outcome_after, plays_on
from p2p_spades.engine.faces import Card
from p2p_spades.engine.hand import (
    Hand,
    Phase,
    after_bid,
    after_blind,
    after_call,
    after_gift,
    after_pick,
    after_play,
    is_blind_team,
    is_nil,
    new_hand,
)
from p2p_spades.engine.legality import Holding, requirement
from p2p_spades.engine.moves import Blind, Call, Gift, Move, Pick
from p2p_spades.engine.refusals import IllegalMove, Impossible, not_the_number
from p2p_spades.engine.rules import Rules
from p2p_spades.engine.scoring import ScoreSheet, score_forfeit, score_hand, tally

UNMADE_BID = 3  # in a hand that is forfeited
_LARGEST = 10**9  # far beyond any game, and within the 32 bits that another implementation may use


class Game(NamedTuple):
    """`number` is the hand's, from 1. The tuples are by side, as they stood before this hand.

    Bags and sets are counted only under a rule that needs them.
    """

    rules: Rules
    number: int
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    hand: Hand
    sets: tuple[int, ...]
    sets_in_a_row: tuple[int, ...]

    @staticmethod
    def start(
        rules: Rules,
        dealer: int,
        number: int = 1,
        scores: Sequence[int] | None = None,
        bags: Sequence[int] | None = None,
        sets: Sequence[int] | None = None,
        sets_in_a_row: Sequence[int] | None = None,
    ) -> "Game":
        """The start of a hand. Raises `Impossible` unless a game under these rules could be there."""
        _check_range("The dealer's seat", dealer, 0, rules.players - 1)
        _check_range("The hand's number", number, 1, (rules.tie == "draw" and rules.hands) or _LARGEST)
        scores = _by_side(rules, "scores", scores, -_LARGEST, _LARGEST)
        most_bags = (rules.bag_limit or _LARGEST + 1) - 1 if rules.counts_bags else 0
        bags = _by_side(rules, f"bags (with bag_limit={rules.bag_limit})", bags, 0, most_bags)
        if outcome := outcome_after(rules, number - 1, scores, bags):
            raise Impossible(f"With these scores the game is already over: {outcome.reason.words}.")
        sets = _sets_by_side(rules, "sets", sets, rules.sets_lose)
        in_a_row = _sets_by_side(rules, "sets_in_a_row", sets_in_a_row, rules.sets_in_a_row_lose)
        return Game(rules, number, scores, bags, _dealt(rules, dealer, number, scores), sets, in_a_row)

    def requirement(self, move: Move) -> Holding | None:
        """What must be true of the mover's hidden hand, besides holding a card that is played.

        Raises `IllegalMove` if the move is illegal whatever that hand holds.
        """
        return requirement(self.rules, self.hand, move)

    def after(self, move: Move) -> "Game":
        """The game after a move. Whoever can see the cards, or a proof, answers for its `requirement`."""
        rules, number, scores, bags, hand, sets, sets_in_a_row = self
        requirement(rules, hand, move)
        if isinstance(move, Card):
            hand = after_play(rules, hand, move)
        elif isinstance(move, Call):
            hand = after_call(rules, hand, move)
        elif isinstance(move, Pick):
            hand = after_pick(rules, hand)
        elif isinstance(move, Gift):
            hand = after_gift(hand)
        elif isinstance(move, Blind) or hand.phase is Phase.BLIND:
            hand = after_blind(rules, hand, move)
        else:
            hand = after_bid(rules, hand, move)
        return Game(rules, number, scores, bags, hand, sets, sets_in_a_row)

    def is_nil(self, seat: int) -> bool:
        return is_nil(self.rules, self.hand, seat)

    def is_blind_team(self, seat: int) -> bool:
        return is_blind_team(self.rules, self.hand, seat)

    def bid_words(self, seat: int) -> str | None:
        """The seat's bid as players call it, once it has one. Both of a blind team have the whole bid."""
        if (bid := self.hand.bids[seat]) is None:
            return None
        if self.is_blind_team(seat):
            return f"{self.tally(self.rules.side_of(seat))[1]} blind"
        return self.rules.bid_words(bid, blind=seat in self.hand.blind)

    def tally(self, side: int) -> tuple[int, int]:
        """So far this hand: the books that count toward the side's bid, and that bid."""
        return tally(self.rules, self.hand, self.rules.sides[side])

    def sheet(self) -> ScoreSheet:
        if self.hand.phase is not Phase.DONE:
            raise IllegalMove(f"A hand is scored only once all {self.rules.books} books have been played.")
        return score_hand(self)

    def forfeited(
        self, bids: Sequence[int | None], blind: Collection[int], against: Collection[int]
    ) -> tuple["Game", ScoreSheet]:
        """This hand as it is counted against those sides, while every other makes exactly its bid."""
        rules, made = self.rules, tuple(UNMADE_BID if bid is None else bid for bid in bids)
        books = tuple(bid * (rules.side_of(seat) not in against) for seat, bid in enumerate(made))
        hand = self.hand._replace(bids=made, blind=frozenset(blind), books=books, bids_itself=False)
        game = self._replace(hand=hand)
        return game, score_forfeit(game, against)

    def next_hand(self) -> "Game":
        return self.following(self.sheet())

    def following(self, sheet: ScoreSheet) -> "Game":
        """A hand that was thrown in is not counted, so the next has its number."""
        if sheet.outcome:
            raise IllegalMove(f"The game is over: {sheet.outcome.reason.words}.")
        number = self.number + (not self.hand.thrown_in)
        hand = _dealt(self.rules, self.rules.left_of(self.hand.dealer), number, sheet.scores)
        return Game(self.rules, number, sheet.scores, sheet.bags, hand, sheet.sets, sheet.sets_in_a_row)

    def redealt(self) -> "Game":
        """This hand from its start."""
        return self._replace(hand=_dealt(self.rules, self.hand.dealer, self.number, self.scores))

    def stopped(self) -> Outcome:
        """The result of stopping now. A hand counts only if its last card has been played."""
        if self.hand.phase is Phase.DONE:
            return self.sheet().outcome or self.next_hand().stopped()
        return as_it_stands(self.rules, self.scores, self.bags, Reason.STOPPED)

    def timed_out(self) -> Outcome | None:
        """The result if the time is up before this hand. None where a level score means playing it."""
        outcome = as_it_stands(self.rules, self.scores, self.bags, Reason.TIME)
        return None if plays_on(self.rules, outcome) else outcome


def _dealt(rules: Rules, dealer: int, number: int, scores: tuple[int, ...]) -> Hand:
    far_behind = {
        seat for seat in rules.seats if max(scores) - scores[rules.side_of(seat)] >= rules.blind_behind
    }
    return new_hand(rules, dealer, number, far_behind)


def _sets_by_side(rules: Rules, name: str, given: Sequence[int] | None, loses: int) -> tuple[int, ...]:
    counts = _by_side(rules, name, given, 0, loses - 1 if loses else _LARGEST)
    return counts if rules.counts_sets else (0,) * len(counts)


def _by_side(
    rules: Rules, name: str, given: Sequence[int] | None, lowest: int, highest: int
) -> tuple[int, ...]:
    sides = len(rules.sides)
    if given is None:
        return (0,) * sides
    if len(given) != sides:
        raise Impossible(f"There are {sides} sides, so there must be {sides} {name}, not {len(given)}.")
    for value in given:
        _check_range(f"Each of the {name}", value, lowest, highest)
    return tuple(given)


def _check_range(what: str, value: int, lowest: int, highest: int) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        allowed = lowest if lowest == highest else f"a whole number from {lowest} to {highest}"
        raise Impossible(f"{what} must be {allowed}, {not_the_number(value)}")
