"""Passing cards to a partner, unseen by anybody else.

The giver shuffles its own hand under its own key, with the gifts first, and locks each gift afresh for the
partner's key. The shuffle hides which of its positions went. The old handle cannot be kept, since the
partner's share of it is public.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import shake_256
from itertools import count

from p2p_spades.deck import shuffle
from p2p_spades.deck.cards import DealtCard, Locked, held, pair_up, write_deck
from p2p_spades.deck.claims import Claim
from p2p_spades.deck.group import (
    BASE,
    IDENTITY,
    SIZE,
    Entropy,
    Point,
    add,
    multiply,
    random_scalars,
    read_points,
    split,
    subtract,
)
from p2p_spades.deck.hashing import Context, digest
from p2p_spades.deck.keys import SECRET, owns
from p2p_spades.deck.schnorr import Equation, Statement, proof_size


def blob_size(cards: int, gifts: int) -> int:
    return shuffle.blob_size(cards) + 2 * gifts * SIZE + proof_size(1 + gifts)


def statement(
    context: Context, key: Point, partners_key: Point, given: Sequence[Locked], sent: Sequence[Locked]
) -> Statement:
    """That each card of `sent`, under the partner's key, is the one of `given`, under the giver's."""
    equations = [owns(key)]
    for blind, (old, new) in enumerate(zip(given, sent, strict=True), SECRET + 1):
        equations += [
            Equation([(1, new.handle)], [(blind, BASE)]),
            Equation(
                [(1, old.body), (-1, new.body)],
                [(SECRET, old.handle), (blind, subtract(IDENTITY, partners_key))],
            ),
        ]
    return Statement(context.binding("gift"), 1 + len(given), equations)


def give(
    context: Context,
    secret: int,
    partners_key: Point,
    hand: Sequence[DealtCard],
    chosen: Sequence[int],
    entropy: Entropy,
) -> bytes:
    """`chosen` are indices into `hand`."""
    key, old, entropy = multiply(secret), [held(each) for each in hand], _for_these(chosen, entropy)
    order = sorted(range(len(old)), key=lambda index: (index not in chosen, entropy(32)))
    blinds = random_scalars(len(old), entropy)
    new = shuffle.reordered(old, order, key, blinds)
    given, locks = new[: len(chosen)], random_scalars(len(chosen), entropy)
    sent = [
        Locked(multiply(lock), add(subtract(body, multiply(secret, handle)), multiply(lock, partners_key)))
        for (handle, body), lock in zip(given, locks, strict=True)
    ]
    return (
        shuffle.prove(context, key, old, new, order, blinds, entropy)
        + write_deck(sent)
        + statement(context, key, partners_key, given, sent).prove([secret, *locks], entropy)
    )


def _for_these(chosen: Sequence[int], entropy: Entropy) -> Entropy:
    """A seat's entropy repeats on one parent, and two choices under the same blinds would show both."""
    seed, draws = digest("gift entropy", entropy(64), *sorted(chosen)), count()
    return lambda size: shake_256(digest("gift draw", seed, next(draws))).digest(size)


@dataclass(frozen=True)
class GiftClaim(Claim):
    context: Context
    key: Point
    partners_key: Point
    hand: tuple[DealtCard, ...]
    gifts: int
    blob: bytes

    @property
    def shuffled(self) -> tuple[Locked, ...]:
        return tuple(pair_up(split(self.blob[: 2 * len(self.hand) * SIZE])))

    @property
    def sent(self) -> tuple[Locked, ...]:
        start = shuffle.blob_size(len(self.hand))
        return tuple(pair_up(split(self.blob[start : start + 2 * self.gifts * SIZE])))

    def check(self) -> None:
        old = [held(each) for each in self.hand]
        shuffle.verify(self.context, self.key, old, self.blob[: shuffle.blob_size(len(old))])
        read_points(write_deck(self.sent))
        statement(self.context, self.key, self.partners_key, self.shuffled[: self.gifts], self.sent).verify(
            self.blob[-proof_size(1 + self.gifts) :], "The cards passed are not proved to come from the hand."
        )
