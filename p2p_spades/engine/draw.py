"""The draw for first dealer, as a function of a seed, so that every peer sees the same cards."""

from collections.abc import Iterator
from hashlib import shake_256
from itertools import count
from typing import NamedTuple

from p2p_spades.engine.faces import Card


class Draw(NamedTuple):
    rounds: tuple[tuple[Card | None, ...], ...]  # each by seat, with None for a seat that is out
    dealer: int


def draw_for_dealer(seed: bytes, players: int = 4) -> Draw:
    """The highest rank deals, and those tied for highest draw again, always from a full plain deck.

    Read SHAKE-256(seed) as one endless stream of bytes. In each round the seats still in draw from the
    lowest numbered up. To draw, take bytes until one, b, is below 208 and card number b mod 52 has not been
    drawn in this round. Its rank is that number mod 13. Rounds go on until one seat alone has the highest.
    """
    stream = _cards_from(seed)
    rounds = []
    still_in = list(range(players))
    while len(still_in) > 1:
        drawn: dict[int, Card] = {}
        for seat in still_in:
            drawn[seat] = next(card for card in stream if card not in drawn.values())
        rounds.append(tuple(drawn.get(seat) for seat in range(players)))
        highest = max(card.rank for card in drawn.values())
        still_in = [seat for seat in still_in if drawn[seat].rank == highest]
    return Draw(tuple(rounds), still_in[0])


def _cards_from(seed: bytes) -> Iterator[Card]:
    for length in count(1):
        byte = shake_256(seed).digest(length)[-1]
        if byte < 4 * 52:  # the rest would favour the low numbers
            yield Card.from_number(byte % 52)
