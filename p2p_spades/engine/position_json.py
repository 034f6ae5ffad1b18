"""A position as outside programs write it.

Reading one replays it through the engine from the start of the hand, so no rule is stated again here.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from p2p_spades.engine.faces import Card, card
from p2p_spades.engine.game import Game
from p2p_spades.engine.hand import Phase, ThrowIn
from p2p_spades.engine.legality import seeks_the_leader
from p2p_spades.engine.moves import Blind, Call, Gift, Move, Pick, move_from_json, move_to_json
from p2p_spades.engine.possible import Revelation, check_draw, check_passed, check_some_deal_fits
from p2p_spades.engine.refusals import IllegalMove, Impossible, Unreadable, not_the_number, quote
from p2p_spades.engine.rules import Rules


def write_position(
    game: Game, cards: Sequence[Card], passed: Sequence[Card], offered: Card | None, discards: Sequence[Card]
) -> dict[str, Any]:
    hand = game.hand
    fields: dict[str, Any] = {
        "rules": game.rules.to_json(),
        "hand": game.number,
        "dealer": hand.dealer,
        "seat": hand.to_move,
        "scores": list(game.scores),
        "bags": list(game.bags),
        "bids": list(hand.bids),
        "blind": sorted(hand.blind),
        "plays": [str(each) for each in hand.plays],
    }
    if hand.phase is not Phase.BLIND:
        fields["cards"] = [str(each) for each in cards]
    has_proposal = any(isinstance(answer, int) for answer in hand.blind_answers)
    # Left out unless they say something, so that a program that knows none of them keeps working.
    later = {
        "sets": any(game.sets) and list(game.sets),
        "sets_in_a_row": any(game.sets_in_a_row) and list(game.sets_in_a_row),
        "blind_answers": has_proposal and [move_to_json(answer) for answer in hand.blind_answers],
        "passing": hand.passing or False,
        "passed": bool(passed) and [str(each) for each in passed],
        "offered": offered is not None and str(offered),
        "discards": game.rules.picks > 0 and "cards" in fields and [str(each) for each in discards],
        "leader": hand.first_leader != game.rules.left_of(hand.dealer) and hand.first_leader,
        "misdeal": hand.thrown_in is ThrowIn.MISDEAL,
    }
    return fields | {key: value for key, value in later.items() if value is not False}


def read_position(given: object) -> tuple[Game, list[Card], list[Card], Card | None, list[Card]]:
    if not isinstance(given, Mapping):
        raise Unreadable(f"A position is a JSON object, not {quote(given)}.")
    fields = {key: value for key, value in given.items() if value is not None}
    rules = _rules(fields.get("rules", {}))
    game = Game.start(
        rules,
        _seat(rules, fields, "dealer"),
        fields.get("hand", 1),
        *(
            _list(fields, key) if key in fields else None
            for key in ("scores", "bags", "sets", "sets_in_a_row")
        ),
    )
    bids, blind = _bids(rules, fields), _list(fields, "blind")
    plays = _cards(fields, "plays")
    cards = [] if len(plays) == rules.players * rules.books else _cards(fields, "cards")
    offered = card(fields["offered"]) if rules.picks and "offered" in fields else None
    discards = _cards(fields, "discards") if rules.picks else []
    if not all(type(seat) is int and seat in rules.seats for seat in blind) or len(set(blind)) < len(blind):
        raise Unreadable(f'"blind" must list seats from 0 to {rules.players - 1}, each once.')

    replay = _Replay(game)
    if rules.blind_team_bid:
        replay.given_blind_answers([move_from_json(each) for each in _list(fields, "blind_answers")])
    is_asked = not (cards or plays or offered) and (None in bids or "seat" in fields)
    replay.blind_answers(set(blind), bids, until=_seat(rules, fields, "seat") if is_asked else None)
    is_dealer = offered is not None and _seat(rules, fields, "seat") == game.hand.dealer
    replay.picks(2 * len(cards) + is_dealer if offered else rules.picks)
    replay.bids(bids)
    replay.gifts(until=_seat(rules, fields, "seat") if fields.get("passing") else None)
    if seeks_the_leader(rules, replay.game.hand):
        replay.lacks(until=_first_leader(fields, replay.game, plays))
    replay.plays(plays)
    if rules.misdeal != "none" and fields.get("misdeal") is True:
        replay.make(Call.MISDEAL)

    game, hand = replay.game, replay.game.hand
    if hand.phase is not Phase.DONE and (seat := _seat(rules, fields, "seat")) != hand.to_move:
        raise Impossible(f"Seat {hand.to_move} is to move, not seat {seat}.")
    if rules.picks:
        check_draw(game, cards, offered, discards)
    if hand.phase not in (Phase.BLIND, Phase.DRAWING) and not hand.thrown_in:
        check_some_deal_fits(game, cards, discards, replay.claims)
    passed = _cards(fields, "passed") if rules.nil_pass or rules.blind_nil_pass else []
    check_passed(game, cards, passed)
    return game, cards, passed, offered, discards


def _first_leader(fields: Mapping[str, object], game: Game, plays: Sequence[Card]) -> int:
    """Where it is not given, it follows from whose turn the plays have brought round."""
    rules = game.rules
    if "leader" in fields or "seat" not in fields:
        return _seat(rules, fields, "leader")
    from_the_left = _Replay(game)
    from_the_left.plays(plays)
    return rules.left_of(game.hand.to_move, _seat(rules, fields, "seat") - from_the_left.game.hand.to_move)


class _Replay:
    """Makes a hand's moves again, noting what each one claims about a hidden hand."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.claims: list[Revelation] = []

    def given_blind_answers(self, answers: Sequence[Move]) -> None:
        for answer in answers:
            if self.game.hand.phase is not Phase.BLIND:
                raise Impossible('There are more "blind_answers" than seats were asked.')
            self.make(answer)

    def blind_answers(self, blind: set[int], bids: Sequence[int | None], until: int | None) -> None:
        """A seat that was asked, and is not listed as blind, looked. Two blind partners bid as a team."""
        rules = self.game.rules
        while (hand := self.game.hand).phase is Phase.BLIND and hand.to_move != until:
            team = rules.sides[rules.side_of(hand.to_move)]
            if rules.blind_team_bid and blind.issuperset(team) and hand.proposed is None:
                self.make(sum(bids[seat] or 0 for seat in team))
            else:
                self.make(Blind.BLIND if hand.to_move in blind else Blind.LOOK)
        if not_asked := blind - self.game.hand.blind:
            raise Impossible(
                f"Seat {min(not_asked)} cannot have bid blind. That takes blind_nil, a side at least "
                "blind_behind points behind, a partner who has not, and its turn to be asked."
            )

    def picks(self, count: int) -> None:
        while self.game.hand.phase is Phase.DRAWING and self.game.hand.picks < count:
            self.make(Pick.KEEP)

    def bids(self, bids: Sequence[int | None]) -> None:
        while self.game.hand.phase is Phase.BIDDING and (bid := bids[self.game.hand.to_move]) is not None:
            self.make(bid)
        rules, hand = self.game.rules, self.game.hand
        for seat, bid in enumerate(bids):
            if self.game.is_blind_team(seat):
                side = rules.side_of(seat)
                if sum(bids[each] or 0 for each in rules.sides[side]) != (agreed := self.game.tally(side)[1]):
                    raise Impossible(
                        f"The bids of seat {seat}'s team must add up to its blind bid, {agreed}."
                    )
            elif bid is not None and bid != hand.bids[seat]:
                if hand.bids_itself:
                    raise Impossible("The first hand bids itself, so every bid is null.")
                if seat in hand.blind:
                    raise Impossible(f"Seat {seat} bid blind, so its bid is 0, not {bid}.")
                raise Impossible(f"Seat {seat} cannot have bid yet: seat {hand.to_move} comes first.")

    def gifts(self, until: int | None) -> None:
        while self.game.hand.phase is Phase.PASSING and self.game.hand.to_move != until:
            self.make(Gift())
        hand = self.game.hand
        # What a bid said of a hand no longer holds once cards have left it or come to it.
        changed = hand.exchanged | {self.game.rules.partner_of(seat) for seat in hand.exchanged}
        self.claims = [claim for claim in self.claims if claim.seat not in changed]

    def lacks(self, until: int) -> None:
        while self.game.hand.to_move != until:
            self.make(Call.LACK)

    def plays(self, plays: Sequence[Card]) -> None:
        if plays and (hand := self.game.hand).phase is not Phase.PLAYING:
            if hand.thrown_in:
                raise Impossible("No card can be played: the bids are too low, so the hand is thrown in.")
            done = {Phase.PASSING: "passed", Phase.DRAWING: "drawn"}.get(hand.phase, "bid")
            raise Impossible(f"No card can be played yet: seat {hand.to_move} has not {done}.")
        for each in plays:
            self.make(each)

    def make(self, move: Move) -> None:
        hand = self.game.hand
        try:
            holding = self.game.requirement(move)
        except IllegalMove as refusal:
            verb = "played" if isinstance(move, Card) else "called" if isinstance(move, Call) else "bid"
            raise Impossible(
                f"Seat {hand.to_move} cannot have {verb} {move_to_json(move)}. {refusal}"
            ) from None
        if holding and not isinstance(move, Call):
            self.claims.append(Revelation(hand.to_move, move, len(hand.finished), holding))
        self.game = self.game.after(move)


def _cards(fields: Mapping[str, object], key: str) -> list[Card]:
    return [card(name) for name in _list(fields, key)]


def _rules(given: object) -> Rules:
    if isinstance(given, str):
        return Rules.from_settings({"preset": given})
    if not isinstance(given, Mapping):
        raise Unreadable(f'"rules" must be an object such as {{"preset": "standard"}}, not {quote(given)}.')
    return Rules.from_settings(given)


def _seat(rules: Rules, fields: Mapping[str, object], key: str) -> int:
    if key not in fields:
        raise Unreadable(f'The position needs "{key}", a number from 0 to {rules.players - 1}.')
    seat = fields[key]
    if type(seat) is not int or seat not in rules.seats:
        raise Unreadable(f'"{key}" must be a number from 0 to {rules.players - 1}, {not_the_number(seat)}')
    return seat


def _list(fields: Mapping[str, object], key: str) -> list[Any]:
    items = fields.get(key, [])
    if not isinstance(items, list):
        raise Unreadable(f'"{key}" must be a list, not {quote(items)}.')
    return items


def _bids(rules: Rules, fields: Mapping[str, object]) -> list[int | None]:
    bids = _list(fields, "bids") or [None] * rules.players
    if len(bids) != rules.players:
        raise Unreadable(
            f'"bids" must list all {rules.players} seats, with null for a bid not yet made, not {len(bids)}.'
        )
    for bid in bids:
        if bid is not None and (type(bid) is not int or bid not in rules.bids):
            raise Unreadable(f"A bid is a number from 0 to {rules.books}, {not_the_number(bid)}")
    return bids
