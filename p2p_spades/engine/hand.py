"""One hand as everybody sees it, and how a move changes it. Whether the move is allowed is for `legality`.

These are named tuples because a match makes millions of them, and tuples are the cheapest immutable value.
"""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from p2p_spades.engine.faces import Card, Suit
from p2p_spades.engine.moves import Blind, Call
from p2p_spades.engine.rules import Rules


class Phase(Enum):
    BLIND = "blind"
    DRAWING = "drawing"
    BIDDING = "bidding"
    PASSING = "passing"
    PLAYING = "playing"
    DONE = "done"


class ThrowIn(Enum):
    MISDEAL = "misdeal"
    LOW_BIDS = "low_bids"


class Book(NamedTuple):
    """`winner` took the book, or is winning it so far. Before the lead, it is the leader."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    players: int

    @staticmethod
    def led_by(rules: Rules, seat: int) -> "Book":
        return Book(seat, (), seat, rules.players)

    @property
    def by_seat(self) -> dict[int, Card]:
        """Who played what, in order of play."""
        return {seat % self.players: card for seat, card in enumerate(self.cards, self.leader)}


class Hand(NamedTuple):
    """A hand that is thrown in is done at once. A team's blind bid is shared out between its two seats."""

    dealer: int
    phase: Phase
    to_move: int  # once the hand is done, the winner of the last book, or whoever called a misdeal
    book: Book
    to_ask: tuple[int, ...] = ()  # the seats still to be offered a blind bid, in order
    blind: frozenset[int] = frozenset()  # the seats that bid blind
    bids: tuple[int | None, ...] = ()
    plays: tuple[Card, ...] = ()
    played: int = 0  # the same cards, as one bit for each card's number
    finished: tuple[Book, ...] = ()
    books: tuple[int, ...] = ()
    may_lead_spades: bool = False
    blind_answers: tuple[Blind | int, ...] = ()  # a number proposes a team bid
    bids_itself: bool = False
    to_pass: tuple[tuple[int, int], ...] = ()  # the seats still to pass cards, in order, and how many
    exchanged: frozenset[int] = frozenset()  # the seats that have passed cards
    thrown_in: ThrowIn | None = None
    picks: int = 0  # the turns of the two-handed draw so far. No rule asks how they went

    @property
    def proposed(self) -> int | None:
        """The blind team bid that the seat to move is asked to agree to."""
        last = self.blind_answers[-1] if self.blind_answers else None
        return last if isinstance(last, int) else None

    @property
    def passing(self) -> int:
        """How many cards the seat to move is to pass."""
        return self.to_pass[0][1] if self.to_pass else 0

    @property
    def first_leader(self) -> int:
        return (self.finished[0] if self.finished else self.book).leader

    @property
    def is_played_out(self) -> bool:
        return self.phase is Phase.DONE and not self.thrown_in


def is_blind_team(rules: Rules, hand: Hand, seat: int) -> bool:
    """Only one partner may bid blind nil, so two who are blind have bid as a team."""
    return seat in hand.blind and rules.partner_of(seat) in hand.blind


def is_nil(rules: Rules, hand: Hand, seat: int) -> bool:
    return rules.nil > 0 and hand.bids[seat] == 0 and not is_blind_team(rules, hand, seat)


def new_hand(rules: Rules, dealer: int, number: int, far_behind: set[int]) -> Hand:
    first = rules.left_of(dealer)
    hand = Hand(
        dealer,
        Phase.PLAYING,
        first,
        Book.led_by(rules, first),
        bids=(None,) * rules.players,
        books=(0,) * rules.players,
        may_lead_spades=rules.spade_lead == "always",
    )
    if number == 1 and rules.first_hand == "bids_itself":
        hand = hand._replace(bids_itself=True)
    elif rules.blind_nil or rules.blind_team_bid:
        hand = hand._replace(to_ask=tuple(seat for seat in rules.bidding_order(dealer) if seat in far_behind))
    return _with_next_turn(rules, hand)


def after_blind(rules: Rules, hand: Hand, answer: Blind | int) -> Hand:
    seat, *others = hand.to_ask
    partner, proposed = rules.partner_of(seat), hand.proposed
    hand = hand._replace(to_ask=tuple(others), blind_answers=(*hand.blind_answers, answer))
    if answer is Blind.LOOK:
        return _with_next_turn(rules, hand)
    hand = hand._replace(to_ask=tuple(other for other in others if other != partner))
    if partner is not None and isinstance(answer, int):
        return _with_next_turn(rules, hand._replace(to_ask=(partner, *hand.to_ask)))
    if partner is not None and proposed is not None:
        hand = _with_bid(hand._replace(blind=hand.blind | {partner}), partner, proposed - proposed // 2)
    return after_bid(rules, hand._replace(blind=hand.blind | {seat}), (proposed or 0) // 2)


def after_pick(rules: Rules, hand: Hand) -> Hand:
    return _with_next_turn(rules, hand._replace(picks=hand.picks + 1))


def after_bid(rules: Rules, hand: Hand, bid: int) -> Hand:
    return _with_next_turn(rules, _with_bid(hand, hand.to_move, bid))


def _with_bid(hand: Hand, seat: int, bid: int) -> Hand:
    return hand._replace(bids=(*hand.bids[:seat], bid, *hand.bids[seat + 1 :]))


def _with_next_turn(rules: Rules, hand: Hand) -> Hand:
    if hand.to_ask:
        return hand._replace(phase=Phase.BLIND, to_move=hand.to_ask[0])
    if None not in hand.bids and sum(bid or 0 for bid in hand.bids) < rules.min_table_bid:
        return hand._replace(phase=Phase.DONE, thrown_in=ThrowIn.LOW_BIDS)
    if hand.picks < rules.picks:
        return hand._replace(phase=Phase.DRAWING, to_move=rules.left_of(hand.dealer, 1 + hand.picks))
    for seat in rules.bidding_order(hand.dealer):
        if hand.bids[seat] is None and not hand.bids_itself:
            return hand._replace(phase=Phase.BIDDING, to_move=seat)
    return _with_next_passer(hand._replace(to_pass=tuple(_exchanges(rules, hand))))


def _exchanges(rules: Rules, hand: Hand) -> Iterator[tuple[int, int]]:
    for seat in rules.bidding_order(hand.dealer):
        partner = rules.partner_of(seat)
        count = rules.blind_nil_pass if seat in hand.blind else rules.nil_pass
        if count and partner is not None and is_nil(rules, hand, seat) and not is_nil(rules, hand, partner):
            yield from ((seat, count), (partner, count))


def _with_next_passer(hand: Hand) -> Hand:
    if hand.to_pass:
        return hand._replace(phase=Phase.PASSING, to_move=hand.to_pass[0][0])
    return hand._replace(phase=Phase.PLAYING, to_move=hand.book.leader)


def after_gift(hand: Hand) -> Hand:
    return _with_next_passer(
        hand._replace(to_pass=hand.to_pass[1:], exchanged=hand.exchanged | {hand.to_move})
    )


def after_call(rules: Rules, hand: Hand, call: Call) -> Hand:
    if call is Call.MISDEAL:
        return hand._replace(phase=Phase.DONE, thrown_in=ThrowIn.MISDEAL)
    seat = rules.left_of(hand.to_move)
    return hand._replace(to_move=seat, book=Book.led_by(rules, seat))


def after_play(rules: Rules, hand: Hand, card: Card) -> Hand:
    leader, so_far, winner, players = hand.book
    if so_far and rules.beats(card, so_far[(winner - leader) % players]):
        winner = hand.to_move
    book, to_move = Book(leader, (*so_far, card), winner, players), rules.left_of(hand.to_move)
    finished, books = hand.finished, hand.books
    if to_move == leader:
        finished = (*finished, book)
        books = (*books[:winner], books[winner] + 1, *books[winner + 1 :])
        book, to_move = Book.led_by(rules, winner), winner

    may_lead_spades = hand.may_lead_spades
    if rules.spade_lead == "broken":
        may_lead_spades = may_lead_spades or rules.suit_of(card) is Suit.SPADES
    elif rules.spade_lead == "after_first":
        may_lead_spades = bool(finished)
    return hand._replace(
        phase=Phase.DONE if len(finished) == rules.books else hand.phase,
        to_move=to_move,
        book=book,
        plays=(*hand.plays, card),
        played=hand.played | 1 << card.number,
        finished=finished,
        books=books,
        may_lead_spades=may_lead_spades,
    )
