"""Cards as points, and cards under ElGamal encryption.

Each card's point comes from a hash, so nobody knows a relation between any of them. That is what lets a
sum of cards stand for the cards in it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from p2p_spades.deck.group import IDENTITY, Point, named_point, subtract, total


class Locked(NamedTuple):
    """A card under a key with the secret x: `body` is the card's point plus x times `handle`."""

    handle: Point
    body: Point


class DealtCard(NamedTuple):
    """A position of the deck, with the other seats' shares of its lock."""

    locked: Locked
    shares: tuple[Point, ...]


def card_point(card: int) -> Point:
    return named_point("card", card)


def face_up(cards: Iterable[int]) -> list[Locked]:
    """The deck before the first shuffle: under any key, with nothing hidden."""
    return [Locked(IDENTITY, card_point(card)) for card in cards]


def pair_up(points: Sequence[Point]) -> list[Locked]:
    return list(map(Locked, points[::2], points[1::2]))


def write_deck(deck: Iterable[Locked]) -> bytes:
    return b"".join(handle + body for handle, body in deck)


def held(*dealt: DealtCard) -> Locked:
    """The sum of these cards, under their holder's key alone."""
    return Locked(total(each.locked.handle for each in dealt), total(map(_body_as_held, dealt)))


@lru_cache(maxsize=512)  # a card is in each proof about its hand, and all that goes into this is public
def _body_as_held(dealt: DealtCard) -> Point:
    return subtract(dealt.locked.body, total(dealt.shares))
