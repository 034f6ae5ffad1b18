"""The prime-order subgroup of edwards25519, made total.

libsodium refuses to multiply by zero or to multiply the identity, yet a peer can steer a sum to either.
Here both are ordinary values, and the only failure is BadProof.

libsodium's multiplication first makes every check that `is_valid_point` makes, which is half of its cost.
So a received point is not checked twice: it is read by `read_points`, which refuses the identity, and then
either multiplied on its own or given to `check_point`. Addition checks too little, and vouches for nothing.
"""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import chain, islice

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from p2p_spades.deck.claims import BadProof
from p2p_spades.deck.cores import side_by_side
from p2p_spades.deck.hashing import digest
from p2p_spades.errors import Trouble

Entropy = Callable[[int], bytes]
Point = bytes

SIZE = 32  # bytes in a point, and in a scalar
ORDER = 2**252 + 27742317777372353535851937790883648493
BASE: Point = b"\x58" + b"\x66" * 31
IDENTITY: Point = b"\x01" + bytes(31)

_NOT_A_POINT = "A point is not a proper member of the group."
_BASE_PLUS_ORDER_TWO = b"\x95" + b"\x99" * 31


@cache
def check_library() -> None:
    """Refuse a libsodium that would let a shuffler mark cards, or would find fault with every proof.

    PyNaCl can be built on the system's copy. That may be a minimal build with no point arithmetic, or may
    take points with a component of order two (CVE-2025-69277), which no later shuffle removes.
    """
    if not sodium.has_crypto_core_ed25519 or sodium.crypto_core_ed25519_is_valid_point(_BASE_PLUS_ORDER_TWO):
        raise Trouble(
            "This computer's libsodium is too old, or too cut down, to check a deal. Update it, or run "
            "`pip install --force-reinstall --only-binary :all: PyNaCl`, which brings its own."
        )


def split(data: bytes, size: int = SIZE) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def read_points(data: bytes) -> list[Point]:
    points = split(data)
    if IDENTITY in points:
        raise BadProof(_NOT_A_POINT)
    return points


def check_point(point: Point) -> None:
    if not sodium.crypto_core_ed25519_is_valid_point(point):
        raise BadProof(_NOT_A_POINT)


def read_scalar(data: bytes) -> int:
    scalar = int.from_bytes(data, "little")
    if len(data) != SIZE or scalar >= ORDER:
        raise BadProof("A number is out of range.")
    return scalar


def write_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SIZE, "little")


def to_scalar(uniform: bytes) -> int:
    """A scalar that is never zero, from 64 uniform bytes."""
    return 1 + int.from_bytes(uniform, "little") % (ORDER - 1)


def random_scalars(count: int, entropy: Entropy) -> list[int]:
    return [to_scalar(entropy(64)) for _ in range(count)]


@cache
def named_point(tag: str, number: int) -> Point:
    """A point with no known relation to any other."""
    return sodium.crypto_core_ed25519_from_uniform(digest(tag, number)[:SIZE])


def add(left: Point, right: Point) -> Point:
    try:
        return sodium.crypto_core_ed25519_add(left, right)
    except CryptoError:
        raise BadProof(_NOT_A_POINT) from None


def subtract(left: Point, right: Point) -> Point:
    try:
        return sodium.crypto_core_ed25519_sub(left, right)
    except CryptoError:
        raise BadProof(_NOT_A_POINT) from None


def total(points: Iterable[Point]) -> Point:
    return reduce(add, [point for point in points if point != IDENTITY] or [IDENTITY])


def multiply(scalar: int, point: Point = BASE) -> Point:
    """Raises BadProof unless the point is in the group, whatever the scalar."""
    if point == IDENTITY:
        return IDENTITY
    if scalar % ORDER == 0:
        check_point(point)
        return IDENTITY
    if point == BASE:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(write_scalar(scalar))
    try:
        return sodium.crypto_scalarmult_ed25519_noclamp(write_scalar(scalar), point)
    except CryptoError:
        raise BadProof(_NOT_A_POINT) from None


def combine(terms: Iterable[tuple[int, Point]]) -> Point:
    """The sum of scalar times point, with one multiplication for each different point."""
    return combine_each([terms])[0]


def combine_each(sums: Iterable[Iterable[tuple[int, Point]]]) -> list[Point]:
    """Only the multiplications are shared among the cores: an addition costs less than changing threads."""
    merged = [*map(_merge, sums)]
    products = iter(side_by_side(lambda term: multiply(*term), [*chain.from_iterable(merged)]))
    return [total(islice(products, len(terms))) for terms in merged]


def _merge(terms: Iterable[tuple[int, Point]]) -> list[tuple[int, Point]]:
    scalars: dict[Point, int] = {}
    for scalar, point in terms:
        scalars[point] = scalars.get(point, 0) + scalar
    return [(scalar, point) for point, scalar in scalars.items()]
