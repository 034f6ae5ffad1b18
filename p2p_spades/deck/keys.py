"""A seat's keys for one hand.

The deck is locked with the sum of the hand keys. Without a proof that it knows its secret, the last seat
could publish a key that cancels the others, and read every card.
"""

from dataclasses import dataclass

from p2p_spades.deck import boxes
from p2p_spades.deck.claims import BadProof, Claim
from p2p_spades.deck.group import (
    BASE,
    SIZE,
    Entropy,
    Point,
    multiply,
    read_points,
    read_scalar,
    to_scalar,
    write_scalar,
)
from p2p_spades.deck.hashing import Context, digest
from p2p_spades.deck.schnorr import Equation, Statement, proof_size

BLOB_SIZE = 2 * SIZE + proof_size(1)
SECRET = 0  # the hand secret is the first unknown of every statement that has it


def hand_secret(seed: bytes) -> bytes:
    return write_scalar(to_scalar(digest("hand secret", seed)))


def is_secret_behind(point: Point, secret: bytes) -> bool:
    try:
        return multiply(read_scalar(secret)) == point
    except BadProof:
        return False


def owns(key: Point) -> Equation:
    return Equation([(1, key)], [(SECRET, BASE)])


def statement(context: Context, key: Point, box_key: bytes) -> Statement:
    return Statement(context.binding("key", box_key), 1, [owns(key)])


def publish(context: Context, secret: int, box_key: bytes, entropy: Entropy) -> bytes:
    key = multiply(secret)
    return key + box_key + statement(context, key, box_key).prove([secret], entropy)


@dataclass(frozen=True)
class KeyClaim(Claim):
    context: Context
    blob: bytes

    @property
    def key(self) -> Point:
        return self.blob[:SIZE]

    @property
    def box_key(self) -> bytes:
        return self.blob[SIZE : 2 * SIZE]

    def check(self) -> None:
        (key,) = read_points(self.key)
        if not boxes.is_box_key(self.box_key):
            raise BadProof("Nothing can be sealed to the box key.")
        statement(self.context, key, self.box_key).verify(
            self.blob[2 * SIZE :], "The hand key comes with no proof that the seat knows its secret."
        )
