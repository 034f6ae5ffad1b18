"""A hand secret in parts, one with each other seat, so that a hand can outlive its player.

Anyone can see that the parts' points sum to the hand key; only its keeper can see that a box holds the
right part. A box names its owner inside. Otherwise a seat could pass off another's box as its own, leave,
and have the keeper hand that other seat's part to its successor.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p_spades.deck.boxes import SEAL_OVERHEAD, seal, unseal
from p2p_spades.deck.claims import BadProof, Claim
from p2p_spades.deck.group import (
    SIZE,
    Entropy,
    Point,
    check_point,
    multiply,
    random_scalars,
    read_scalar,
    split,
    total,
    write_scalar,
)
from p2p_spades.deck.keys import is_secret_behind

_PIECE_SIZE = SIZE + SEAL_OVERHEAD + 1 + SIZE


def blob_size(keepers: int) -> int:
    return keepers * _PIECE_SIZE


def split_secret(secret: int, keepers: int, entropy: Entropy) -> list[int]:
    parts = random_scalars(keepers - 1, entropy)
    return [*parts, secret - sum(parts)]


def join_parts(parts: Sequence[bytes]) -> bytes:
    return write_scalar(sum(map(read_scalar, parts)))


def piece(owner: int, part: int, box_key: bytes) -> bytes:
    """One keeper's piece of the blob: the part's point, and the part in a box."""
    return multiply(part) + seal(box_key, bytes([owner]) + write_scalar(part))


@dataclass(frozen=True)
class PartsClaim(Claim):
    owner: int
    key: Point
    blob: bytes

    def check(self) -> None:
        points = [each[:SIZE] for each in split(self.blob, _PIECE_SIZE)]
        for point in points:
            check_point(point)
        if total(points) != self.key:
            raise BadProof("The parts do not add up to the hand secret.")

    def is_part(self, keeper: int, part: bytes) -> bool:
        return keeper != self.owner and is_secret_behind(self._piece(keeper)[:SIZE], part)

    def open(self, keeper: int, keeper_secret: bytes) -> bytes | None:
        """The keeper's part, or None if its box holds anything else."""
        content = unseal(keeper_secret, self._piece(keeper)[SIZE:])
        if content is None or content[0] != self.owner or not self.is_part(keeper, content[1:]):
            return None
        return content[1:]

    def _piece(self, keeper: int) -> bytes:
        # Pieces are in the order of the keepers' seat numbers, which skips the owner's.
        return split(self.blob, _PIECE_SIZE)[keeper - 1 if keeper > self.owner else keeper]
