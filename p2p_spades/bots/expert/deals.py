"""Deals that are possible from where one seat sits, each as likely as a fair shuffle makes it.

Every claim that a move makes about a hidden hand is about whole suits. So the three hidden shapes are drawn
first, in proportion to the deals that have them, and the cards are then dealt to fit: nothing is rejected.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from p2p_spades.bots.expert.bridge import holdings, place_of
from p2p_spades.bots.expert.holdings import SUIT_BITS, Holdings, Indices, length
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.engine import Card, Game, Move, Position

# A shape's four lengths as the digits of one number, with room between them for a borrow to show.
_DIGITS = 32 ** np.arange(4)

Shapes = tuple[Indices, NDArray[np.float64]]  # each with its share of the count of deals


def known_cards(position: Position) -> Holdings:
    """The cards whose holders are known, as play began: by place from the dealer's left, and suit."""
    game = position.game
    seats = game.rules.clockwise_from(game.hand.dealer + 1)
    return np.array([holdings(game, [*played_by(game, seat), *_seen_with(position, seat)]) for seat in seats])


def _seen_with(position: Position, seat: int) -> Collection[Card]:
    """The cards that this seat is known to hold now. What was passed and not passed back is the partner's."""
    if seat == position.game.rules.partner_of(position.seat):
        return set(position.passed).difference(position.cards, position.game.hand.plays)
    return position.cards if seat == position.seat else ()


def unseen_cards(position: Position) -> Holdings:
    game = position.game
    return holdings(game, set(game.rules.cards).difference(position.cards, position.passed, game.hand.plays))


def possible_deals(position: Position, count: int, rng: np.random.Generator) -> Holdings:
    """All 52 cards as they were dealt: by place, suit and deal."""
    held, unseen = known_cards(position)[..., None].repeat(count, axis=2), unseen_cards(position)
    others = position.game.rules.clockwise_from(position.seat)[1:]
    places = [place_of(position.game, seat) for seat in others]
    lengths = length(unseen).astype(np.intp)
    ends = draw_shapes(shapes_of_others(position, lengths), lengths, count, rng).cumsum(axis=0)
    for suit, cards in enumerate(unseen.tolist()):
        bits = [0, *(1 << rank for rank in range(SUIT_BITS) if cards >> rank & 1)]
        shuffled = np.tile(np.array(bits, dtype=np.uint16), (count, 1))
        rng.permuted(shuffled[:, 1:], axis=1, out=shuffled[:, 1:])
        dealt = np.take_along_axis(shuffled.cumsum(axis=1, dtype=np.uint16), ends[:, :, suit].T, axis=1).T
        held[places, suit] |= np.diff(dealt, axis=0, prepend=np.uint16(0))
    return held


def shapes_of_others(position: Position, unseen: Indices) -> list[Shapes]:
    """From the mover's left."""
    moves, others = list(moves_so_far(position.game)), position.game.rules.clockwise_from(position.seat)[1:]
    return [_allowed_shapes(position, moves, seat, unseen) for seat in others]


def shapes_within(unseen: Indices, size: int) -> Shapes:
    shapes, ways = _shapes(size)
    allowed = (shapes <= unseen).all(axis=1)
    return shapes[allowed], ways[allowed]


def draw_shapes(piles: Sequence[Shapes], unseen: Indices, count: int, rng: np.random.Generator) -> Indices:
    """The unseen cards in three piles: by pile, deal and suit."""
    (first, first_ways), (second, second_ways), (third, third_ways) = piles
    ways_by_code = np.zeros(unseen @ _DIGITS + 2)
    ways_by_code[third @ _DIGITS] = third_ways
    rest = unseen @ _DIGITS - np.add.outer(first @ _DIGITS, second @ _DIGITS)
    ways = (np.outer(first_ways, second_ways) * ways_by_code[np.maximum(rest, -1)]).cumsum()
    one, two = np.divmod(ways.searchsorted(rng.random(count) * ways[-1], side="right"), len(second))
    return np.stack([first[one], second[two], unseen - first[one] - second[two]])


def _allowed_shapes(position: Position, moves: list[tuple[Game, Move]], seat: int, unseen: Indices) -> Shapes:
    game = position.game
    known = [*played_by(game, seat), *_seen_with(position, seat)]
    shapes, ways = shapes_within(unseen, game.rules.books - len(known))
    allowed = np.ones(len(shapes), dtype=np.bool_)
    for earlier, move in moves:
        still_holds = isinstance(move, Card) or (isinstance(move, int) and seat not in game.hand.exchanged)
        if earlier.hand.to_move == seat and still_holds and (claim := earlier.requirement(move)):
            suits = list({game.rules.suit_of(card) for card in claim.cards})
            known_since = claim.cards.intersection(known[len(earlier.hand.finished) :])
            allowed &= shapes[:, suits].sum(axis=1) + len(known_since) == claim.count
    return shapes[allowed], ways[allowed]


@cache
def _shapes(size: int) -> Shapes:
    """Every way to split so many cards among the suits."""
    shapes = [
        (*three, size - sum(three)) for three in product(range(size + 1), repeat=3) if sum(three) <= size
    ]
    return np.array(shapes), np.array([1 / prod(map(factorial, shape)) for shape in shapes])
