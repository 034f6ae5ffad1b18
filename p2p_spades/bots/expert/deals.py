"""Deals that are possible from where one seat sits: all of them, or some drawn with any leaning.

The unseen cards go into three piles, which are the other rows of `Tables`. Every claim that a move makes
about a hidden hand is about whole suits. So the piles' shapes are drawn first, in proportion to the deals
that have them, and the cards are then dealt to fit: nothing is rejected.
"""

from collections.abc import Collection
from functools import cache
from itertools import product

import numpy as np

from p2p_spades.bots.expert.bridge import holdings, place_of
from p2p_spades.bots.expert.holdings import ONE, SUIT_BITS, Flags, Holdings, Indices, Weights, length
from p2p_spades.bots.expert.tables import SPARE
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.engine import Card, Game, Move, Position

# What a pile may be said to have in a suit: a card, that card as its lowest, or so many cards.
HAS, LOWEST, LENGTH = range(3)
TRAITS = (3, 4, SUIT_BITS + 1)  # by those kinds, suit, and rank or length
_SIDE = SUIT_BITS + 1
# A shape's four lengths as the digits of one number, with room between them for a borrow to show.
_DIGITS = 32 ** np.arange(4)
_PILES = np.arange(3)[:, None]


def known_cards(position: Position) -> Holdings:
    """The cards whose holders are known, as play began: by place from the dealer's left, and suit."""
    game, held = position.game, np.zeros((4, 4), dtype=np.uint16)
    for seat in game.rules.seats:
        held[place_of(game, seat)] = holdings(game, [*played_by(game, seat), *_seen_with(position, seat)])
    return held


def _seen_with(position: Position, seat: int) -> Collection[Card]:
    """The cards that this seat is known to hold now. What was passed and not passed back is the partner's."""
    if seat == position.game.rules.partner_of(position.seat):
        return set(position.passed).difference(position.cards, position.game.hand.plays)
    return position.cards if seat == position.seat else ()


def unseen_cards(position: Position) -> Holdings:
    game, seen = position.game, (*position.cards, *position.passed, *position.discards)
    return holdings(game, set(game.rules.cards).difference(seen, game.hand.plays))


class Deals:
    """A deal is the cards as play began: by place, suit and deal.

    A leaning is log-odds by pile and trait. It makes a deal likelier by the sum of those for its traits.
    """

    def __init__(self, position: Position) -> None:
        game, self._known, self._unseen = position.game, known_cards(position), unseen_cards(position)
        self._ranks = [
            [rank for rank in range(SUIT_BITS) if bits >> rank & 1] for bits in self._unseen.tolist()
        ]
        self._lengths = length(self._unseen).astype(np.intp)
        moves, others = list(moves_so_far(game)), game.rules.clockwise_from(position.seat)[1:]
        piles = {
            place_of(game, seat): _allowed_shapes(position, moves, seat, self._lengths) for seat in others
        }
        spare = int(self._lengths.sum() - sum(shapes[0].sum() for shapes in piles.values()))
        for place in range(game.rules.players, 4):
            piles[place] = _shapes_within(self._lengths, spare * (place == SPARE))
        self.places = sorted(piles, key=lambda place: len(piles[place]))
        self._splits = _splits([piles[place] for place in self.places], self._lengths)

    def count(self) -> float:
        return float(self._odds_of_splits(np.zeros((3, *TRAITS)))[0].sum())

    def every(self) -> Holdings:
        room = self._room(self._splits)
        piles = np.zeros(room.shape, dtype=np.uint16)
        for suit, ranks in enumerate(self._ranks):
            for rank in ranks:
                pile, deal = np.nonzero(room[:, suit])
                room, piles, each = room[..., deal], piles[..., deal], np.arange(len(deal))
                room[pile, suit, each] -= 1
                piles[pile, suit, each] |= np.uint16(1 << rank)
        return self._with_known(piles)

    def draw(self, leaning: Weights, count: int, rng: np.random.Generator) -> Holdings:
        """With no leaning, each is as likely as a fair shuffle makes it."""
        odds, steps = self._odds_of_splits(leaning)
        odds = odds.cumsum()
        splits = self._splits[:, odds.searchsorted(np.sort(rng.random(count)) * odds[-1], side="right")]
        piles = np.zeros((3, 4, count), dtype=np.uint16)
        for suit, split in enumerate(splits):
            for rank, step in zip(self._ranks[suit], reversed(steps[suit]), strict=True):
                first, second, total = step.reshape(3, -1).cumsum(axis=0).take(split, axis=1)
                luck = rng.random(count) * total
                pile = (luck >= first).astype(np.int8) + (luck >= second)
                piles[:, suit] |= (pile == _PILES) * np.uint16(1 << rank)
                split = split - _SIDE * (pile == 0) - (pile == 1)
        return self._with_known(piles[..., rng.permutation(count)])

    def traits(self, held: Holdings) -> Flags:
        """Of one place's hands: by hand and trait."""
        hidden = (held.T & self._unseen)[..., None]
        ranks = np.arange(_SIDE, dtype=np.uint16)
        from_rank = hidden >> ranks
        return np.stack([from_rank & ONE != 0, from_rank == 1, length(hidden) == ranks], axis=1).reshape(
            len(hidden), -1
        )

    def _odds_of_splits(self, leaning: Weights) -> tuple[Weights, list[list[Weights]]]:
        """Also, by suit and card from the lowest up, the odds of each split by where that card went."""
        odds, steps, factors = np.ones(self._splits.shape[1]), [], np.exp(leaning)
        first, second = np.indices((_SIDE, _SIDE))
        for suit, ranks in enumerate(self._ranks):
            ways, of_suit = 1.0 * (first + second == 0), []
            for dealt, rank in enumerate(reversed(ranks)):
                has, lowest = factors[:, [HAS, LOWEST], suit, rank].T[..., None, None]
                is_empty = np.stack([first, second, dealt - first - second]) == 0
                step = ways * has * np.where(is_empty, lowest, 1)
                step[0], step[1] = np.roll(step[0], 1, axis=0), np.roll(step[1], 1, axis=1)
                of_suit.append(step)
                ways = step.sum(axis=0)
            lengths = np.stack([first, second, np.maximum(len(ranks) - first - second, 0)])
            odds *= (ways * factors[_PILES[..., None], LENGTH, suit, lengths].prod(axis=0)).take(
                self._splits[suit]
            )
            steps.append(of_suit)
        return odds, steps

    def _room(self, splits: Indices) -> Indices:
        first, second = np.divmod(splits, _SIDE)
        return np.stack([first, second, self._lengths[:, None] - first - second])

    def _with_known(self, piles: Holdings) -> Holdings:
        held = self._known[..., None].repeat(piles.shape[-1], axis=2)
        held[self.places] |= piles
        return held


def _splits(piles: list[Indices], unseen: Indices) -> Indices:
    """Every way that the piles' shapes go together: by suit and way, the first two lengths as one number."""
    first, second, third = piles
    is_third = np.zeros(unseen @ _DIGITS + 2, dtype=np.bool_)
    is_third[third @ _DIGITS] = True
    rest = unseen @ _DIGITS - np.add.outer(first @ _DIGITS, second @ _DIGITS)
    one, two = np.nonzero(is_third[np.maximum(rest, -1)])
    return (_SIDE * first.T).take(one, axis=1) + second.T.take(two, axis=1)


def _allowed_shapes(
    position: Position, moves: list[tuple[Game, Move]], seat: int, unseen: Indices
) -> Indices:
    game = position.game
    known = [*played_by(game, seat), *_seen_with(position, seat)]
    shapes = _shapes_within(unseen, game.rules.books - len(known))
    for earlier, move in moves:
        still_holds = isinstance(move, Card) or (isinstance(move, int) and seat not in game.hand.exchanged)
        if earlier.hand.to_move == seat and still_holds and (claim := earlier.requirement(move)):
            suits = list({game.rules.suit_of(card) for card in claim.cards})
            known_since = claim.cards.intersection(known[len(earlier.hand.finished) :])
            shapes = shapes[shapes[:, suits].sum(axis=1) + len(known_since) == claim.count]
    return shapes


def _shapes_within(unseen: Indices, size: int) -> Indices:
    shapes = _shapes(size)
    within: Indices = shapes[(shapes <= unseen).all(axis=1)]
    return within


@cache
def _shapes(size: int) -> Indices:
    """Every way to split so many cards among the suits."""
    threes = product(range(size + 1), repeat=3)
    return np.array([(*three, size - sum(three)) for three in threes if sum(three) <= size])
