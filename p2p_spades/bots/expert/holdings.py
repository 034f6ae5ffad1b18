"""What a holding in one suit is worth, worked out once for all 65,536 of them.

A holding is 16 bits. Bit 0 is the highest card of the suit still in play, bit 1 the next, and so on: ranks
close up as books are taken. So a king whose ace has gone looks just like an ace, and so does the big joker,
and one policy serves every deck at every stage of a hand.
"""

import numpy as np
from numpy.typing import NDArray

Holdings = NDArray[np.uint16]
Counts = NDArray[np.int8]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Floats = NDArray[np.float32]
Weights = NDArray[np.float64]

SUIT_BITS = 16
SPADES = 3
ONE = np.uint16(1)

_RANKS = np.arange(SUIT_BITS, dtype=np.int8)[:, None]
_HELD = (np.arange(1 << SUIT_BITS, dtype=np.uint16) >> _RANKS.astype(np.uint16) & ONE).astype(np.int8)
_FROM_TOP = _HELD.cumsum(axis=0, dtype=np.int8)
_LENGTH = _FROM_TOP[-1]
_FROM_BOTTOM = _LENGTH - _FROM_TOP + 1

# The books that a holding wins by force if the suit is played out: each higher card outside costs one.
_WINNERS = (_HELD * (2 * _FROM_TOP - _RANKS - 1)).max(axis=0).clip(0)
# A low card ducks one round, and each round uses up about two of the lower cards outside.
_SHELTER = np.where(_HELD, _RANKS + 3 * _FROM_BOTTOM - 2, 2 * SUIT_BITS).min(axis=0)
_LOWEST = (_HELD * _RANKS).max(axis=0)


def length(holdings: Holdings) -> Counts:
    lengths: Counts = np.bitwise_count(holdings).view(np.int8)
    return lengths


def holds(holdings: Holdings, rank: int) -> Flags:
    return (holdings & np.uint16(1 << rank)).astype(np.bool_)


def winners(holdings: Holdings) -> Counts:
    counts: Counts = _WINNERS.take(holdings)
    return counts


def danger(holdings: Holdings, in_play: Counts) -> Counts:
    """How hard it is to lose every round of the suit: 0 for a void, or with enough low cards."""
    exposed: Counts = np.maximum(in_play - _SHELTER.take(holdings), 0)
    return exposed


def under_lowest(holdings: Holdings, in_play: Counts) -> Counts:
    """How many cards of the suit are lower than every card of the holding."""
    under: Counts = (in_play - 1 - _LOWEST.take(holdings)) * (holdings != 0)
    return under


def without(holdings: Holdings, gone: Holdings) -> Holdings:
    """Close up the ranks once the cards in `gone` have left play."""
    while gone.any():
        above = (gone - ONE) & ~gone
        holdings = holdings & above | holdings >> ONE & ~above
        gone = (gone & (gone - ONE)) >> ONE
    return holdings
