"""Many hands played in lockstep, one column of each array to a table.

The engine, which moves one card at a time, is far too slow for a search. The price is a second statement of
how a hand goes, which a test holds to the engine's, move for move.

Rows are places, not seats: place 0 leads the current book, and the rows turn when a book is taken. Every
table is at the same card of the hand, so the place to move is the same at all of them. There are
always four rows. At a smaller table the last ones stay put, and the very last holds the cards in no hand.
"""

from copy import copy
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from p2p_spades.bots.expert.holdings import (
    ONE,
    SPADES,
    SUIT_BITS,
    Counts,
    Flags,
    Holdings,
    Indices,
    length,
    without,
)
from p2p_spades.bots.stakes import bags_hurt
from p2p_spades.engine import Rules, Suit
from p2p_spades.engine.legality import SUICIDE_BID

NO_BID = -1
SPARE = 3
SUITS = np.arange(4, dtype=np.int8)[:, None]
_PLACES = np.arange(4)[:, None]
_BIDS = np.arange(18, dtype=np.int8)[:, None]
_Item = TypeVar("_Item", bound=np.generic)


class Options(NamedTuple):
    """The distinct plays open to the mover, table by table. Touching cards count once, as the lowest."""

    table: Indices
    suit: Counts
    rank: Counts


class Tables:
    def __init__(self, rules: Rules, held: Holdings) -> None:
        """`held` is by place, suit and table, and place 0 is on the dealer's left."""
        self.rules = rules
        self.bags_hurt = bags_hurt(rules)
        self.played = 0
        self.held = held.copy()
        self.laid = np.zeros_like(held[0])
        self.void = np.zeros(held.shape, dtype=np.bool_)
        # How often each place has picked each suit, to lead or when it could not follow.
        self.picked = np.zeros(held.shape, dtype=np.int8)
        # Where it has followed, late in a book, under a rival's card that could be beaten.
        self.ducked = np.zeros_like(self.void)
        self.bids = np.full_like(held[0], NO_BID, dtype=np.int8)
        self.books = np.zeros_like(self.bids)
        self.broken = np.zeros(len(self), dtype=np.bool_)
        self.leader, self.led, self.best_place, self.best_suit, self.best_rank = np.zeros(
            (5, len(self)), dtype=np.int8
        )

    def __len__(self) -> int:
        return int(self.held.shape[-1])

    @property
    def turn(self) -> int:
        return self.played % self.rules.players

    @property
    def books_left(self) -> int:
        return self.rules.books - self.played // self.rules.players

    @property
    def every_bid(self) -> Counts:
        return _BIDS[: self.rules.books + 1]

    def around(self, place: int) -> list[int]:
        """This place, its left, its opposite and its right, as an index to rows. Some may be empty."""
        ring = list(self.rules.clockwise_from(place))
        return [*ring[:2], *range(len(ring), 4), *ring[2:]]

    def opposite(self, place: int) -> int:
        return self.around(place)[2]

    def select(self, columns: Indices) -> Self:
        """A copy with only these tables, each as often as it is named."""
        chosen = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(columns, axis=-1))
        return chosen

    def as_dealt(self, by_place: NDArray[_Item]) -> NDArray[_Item]:
        """The players' rows, put back in the order of the first book."""
        players = self.rules.players
        return np.take_along_axis(by_place, (_PLACES[:players] - self.leader) % players, axis=0)

    def legal_bids(self, place: int) -> Flags:
        """By bid and table. A blind bid, being made already, is its bidder's only choice."""
        rules, bids = self.rules, self.every_bid
        own, partner = self.bids[place], self.bids[self.opposite(place)]
        legal: Flags = (partner == NO_BID) | (partner + bids >= rules.min_team_bid)
        legal &= (rules.min_player_bid <= bids) | (bids == 0) & (rules.nil > 0)
        if rules.bidding in ("mirror", "whiz"):
            legal = (length(self.held[place, SPADES]) == bids) | (bids == 0) & (rules.bidding == "whiz")
        elif rules.bidding == "suicide":
            legal = (bids == 0) & (partner != 0) | (bids >= SUICIDE_BID) & (partner <= 0)
        return np.where(own == NO_BID, legal, own == bids)

    def may_lead_spades(self) -> Flags:
        if self.rules.spade_lead == "broken":
            return self.broken
        when = self.rules.spade_lead
        return np.full(len(self), when == "always" or (when == "after_first" and self.played > 0))

    @property
    def seeks_the_leader(self) -> bool:
        return self.rules.first_lead == "lowest_club" and not self.played

    def _lowest_club(self) -> Holdings:
        lowest = 1 << len(self.rules.cards_in(Suit.CLUBS)) - 1
        return np.where(SUITS == Suit.CLUBS, lowest, 0).astype(np.uint16)

    def find_the_leader(self) -> None:
        self.give_the_lead((self.held & self._lowest_club()).any(axis=1).argmax(axis=0))

    def give_the_lead(self, place: Indices | int) -> None:
        """Before the first card."""
        self.best_place[:] = place
        self._turn_to_winner()

    def options(self) -> Options:
        held = self.held[self.turn]
        wanted = held * (self.led == SUITS if self.turn else (SUITS != SPADES) | self.may_lead_spades())
        if self.seeks_the_leader:
            wanted = held & self._lowest_club()
        elif self.turn == self.played > 0 and not self.rules.trump_first_book:
            wanted |= held * ((SUITS != SPADES) & ~wanted.any(axis=0))
        legal = wanted | held * ~wanted.any(axis=0)
        distinct = np.ascontiguousarray((legal & ~(legal >> ONE)).T, dtype="<u2")
        found = np.flatnonzero(np.unpackbits(distinct.view(np.uint8), bitorder="little").view(np.bool_))
        card = found.astype(np.int8)
        return Options(found >> 6, card >> 4 & 3, card & SUIT_BITS - 1)

    def beats(self, table: Indices | slice, suit: Counts, rank: Counts) -> Flags:
        """Whether each card would be the best so far in its table's book."""
        if not self.turn:
            return np.ones(len(suit), dtype=np.bool_)
        same_suit = suit == self.best_suit[table]
        better: Flags = same_suit & (rank < self.best_rank[table]) | ~same_suit & (suit == SPADES)
        return better

    def play(self, suit: Counts, rank: Counts) -> None:
        """Play one card at every table."""
        card = (ONE << rank.astype(np.uint16)) * (suit == SUITS)
        better = self.beats(slice(None), suit, rank)
        if not self.turn:
            self.led = suit
        self._remember(suit, better)
        self.best_place += better * (self.turn - self.best_place)
        self.best_suit += better * (suit - self.best_suit)
        self.best_rank += better * (rank - self.best_rank)
        self.held[self.turn] ^= card
        self.laid |= card
        self.broken |= suit == SPADES
        self.played += 1
        if not self.turn:
            self._take_book()

    def _remember(self, suit: Counts, better: Flags) -> None:
        """What the mover's card lets on about the rest of its hand."""
        turn, played, strayed = self.turn, suit == SUITS, suit != self.led
        self.void[turn] |= (self.led == SUITS) & strayed
        self.picked[turn] += played & strayed if turn else played
        if turn > 1 or turn == self.rules.players - 1:
            beatable = (
                (self.best_suit == suit) & (self.best_rank > 0) & (self.best_place != self.opposite(turn))
            )
            self.ducked[turn] |= played & (beatable & ~better)

    def _take_book(self) -> None:
        self.held = without(self.held, self.laid)
        self.laid[:] = 0
        self._turn_to_winner()
        self.books[0] += 1

    def _turn_to_winner(self) -> None:
        self.held = self._from_winner(self.held)
        self.void = self._from_winner(self.void)
        self.picked = self._from_winner(self.picked)
        self.ducked = self._from_winner(self.ducked)
        self.bids = self._from_winner(self.bids)
        self.books = self._from_winner(self.books)
        self.leader = (self.leader + self.best_place) % self.rules.players

    def _from_winner(self, by_place: NDArray[_Item]) -> NDArray[_Item]:
        players = self.rules.players
        twice = np.concatenate([by_place[:players]] * 2)
        turned: NDArray[Any] = by_place * (self.best_place == 0)
        for place in range(1, players):
            turned[:players] += twice[place : place + players] * (self.best_place == place)
        turned[players:] = by_place[players:]
        return turned
