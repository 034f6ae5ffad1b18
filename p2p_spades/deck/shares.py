"""Dealing: a seat takes its own lock off every card that is not its own.

A share is the hand secret times a card's handle. Random weights fold all of a seat's shares into one
Chaum-Pedersen proof, which halves the cost of checking them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p_spades.deck.claims import Claim
from p2p_spades.deck.cores import side_by_side
from p2p_spades.deck.group import SIZE, Entropy, Point, combine, multiply, read_points
from p2p_spades.deck.hashing import Context
from p2p_spades.deck.keys import SECRET, owns
from p2p_spades.deck.schnorr import Equation, Statement, proof_size, weights


def blob_size(shares: int) -> int:
    return shares * SIZE + proof_size(1)


def statement(context: Context, key: Point, handles: Sequence[Point], shares: Sequence[Point]) -> Statement:
    binding = context.binding("shares", key, b"".join(handles), b"".join(shares))
    scalars = weights(binding, len(handles))
    handle = combine(zip(scalars, handles, strict=True))
    unlocks = Equation(list(zip(scalars, shares, strict=True)), [(SECRET, handle)])
    return Statement(binding, 1, [owns(key), unlocks])


def publish(context: Context, secret: int, handles: Sequence[Point], entropy: Entropy) -> bytes:
    shares = side_by_side(lambda handle: multiply(secret, handle), handles)
    return b"".join(shares) + statement(context, multiply(secret), handles, shares).prove([secret], entropy)


@dataclass(frozen=True)
class SharesClaim(Claim):
    context: Context
    key: Point
    handles: tuple[Point, ...]
    blob: bytes

    def check(self) -> None:
        end = len(self.handles) * SIZE
        statement(self.context, self.key, self.handles, read_points(self.blob[:end])).verify(
            self.blob[end:], "The shares that deal the cards are not proved to be right."
        )
