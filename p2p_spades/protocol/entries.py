"""The things that seats sign. Each keeps its original bytes, as msgpack can write one value in many ways."""

from dataclasses import dataclass
from typing import Annotated

from p2p_spades.protocol.codec import (
    Bytes32,
    Count,
    Malformed,
    Seat,
    Signature,
    TableId,
    decode,
    encode,
    sized,
)
from p2p_spades.protocol.edition import EDITIONS, Edition
from p2p_spades.protocol.keys import Tag, digest
from p2p_spades.protocol.payloads import Payload

MAX_BODY_BYTES = 16 * 1024
MAX_RESEAT_BYTES = 1024
NO_PARENT = bytes(32)

BodyBytes = Annotated[bytes, sized(1, MAX_BODY_BYTES)]


@dataclass(frozen=True)
class Body:
    """The payload stays unread here: a bad one under a good signature is not noise but evidence."""

    version: Count
    table: TableId
    index: Count
    parent: Bytes32
    seat: Seat
    kind: str
    payload: object


def write_body(
    edition: Edition, table: bytes, index: int, parent: bytes, seat: int, payload: Payload
) -> bytes:
    return encode(Body(edition.number, table, index, parent, seat, edition.kinds.name_of(payload), payload))


def read_body(data: bytes) -> Body:
    """Of any edition that this release speaks. Whether it is the game's own is for the caller to see."""
    body = decode(Body, data)
    if body.version not in EDITIONS:
        raise Malformed(f"edition {body.version} is not known")
    return body


@dataclass(frozen=True, slots=True)
class Entry:
    """One signature, or for a reseat the other seats' yeses in order of seat."""

    body: BodyBytes
    signatures: Annotated[tuple[Signature, ...], sized(1, 3)]

    @property
    def hash(self) -> bytes:
        return digest(Tag.ENTRY, self.body)


@dataclass(frozen=True)
class Vote:
    """One seat's answer to the reseat in `body`. The proposal is its proposer's yes."""

    body: Annotated[bytes, sized(1, MAX_RESEAT_BYTES)]
    seat: Seat
    yes: bool
    signature: Signature


def ballot_paper(body: bytes, seat: int, yes: bool) -> tuple[Tag, bytes]:
    """What a vote signs."""
    return Tag.YES if yes else Tag.NO, bytes([seat]) + body


@dataclass(frozen=True)
class Evidence:
    """One entry that the referee refuses, or two entries or two votes that contradict each other."""

    entries: Annotated[tuple[Entry, ...], sized(0, 2)] = ()
    votes: Annotated[tuple[Vote, ...], sized(0, 2)] = ()
