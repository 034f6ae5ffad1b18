"""The public record of a game: every entry as it was signed, and any proof of cheating. It holds no secret.

It ends with a count and a checksum, so that a file cut short is never taken for an unfinished game.
"""

import hashlib
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from io import BytesIO
from typing import cast

from p2p_spades.protocol.codec import Malformed, decode, encode
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import Entry, Evidence, read_body

MAGIC = b"p2p-spades record\n"
MAX_RECORD_BYTES = 1024**3  # the longest game that the rules allow by hands, with room to spare
MAX_FRAME_BYTES = 1024**2
TOO_LARGE = f"The file is over {MAX_RECORD_BYTES // 1024**2} MiB, larger than any record."

Read = Callable[[int], bytes]  # gives so many bytes, or all that are left

_VERSION = struct.Struct(">H")
_HEADER_BYTES = len(MAGIC) + _VERSION.size
_FRAME = struct.Struct(">cI")  # a kind, then a length; or for the last frame, the count of entries
_ENTRY, _EVIDENCE, _END = b"E", b"X", b"Z"


class BadRecord(Exception):
    """The message says why, for a player."""


def write_record(entries: Sequence[Entry], evidence: Evidence | None) -> bytes:
    frames = [(_ENTRY, encode(entry)) for entry in entries]
    if evidence:
        frames.append((_EVIDENCE, encode(evidence)))
    data = b"".join(
        [
            MAGIC + _VERSION.pack(read_body(entries[0].body).version if entries else 1),
            *(_FRAME.pack(kind, len(content)) + content for kind, content in frames),
            _FRAME.pack(_END, len(entries)),
        ]
    )
    return data + hashlib.sha256(data).digest()


def read_record(data: bytes) -> Iterator[Entry | Evidence]:
    return open_record(BytesIO(data).read)[1]


def open_record(read: Read) -> tuple[int, Iterator[Entry | Evidence]]:
    """Its edition, and its items. Each is read only when it is wanted, and may raise `BadRecord`."""
    header = read(_HEADER_BYTES)
    return edition_in_header(header), _items(read, header)


def _items(read: Read, header: bytes) -> Iterator[Entry | Evidence]:
    checksum, count, total = hashlib.sha256(header), 0, 0

    def take(size: int) -> bytes:
        if size > MAX_FRAME_BYTES or len(data := read(size)) < size:
            raise cut_off()
        checksum.update(data)
        return data

    def cut_off() -> BadRecord:
        return BadRecord(f"The record is cut off or damaged at entry {count}. Ask for another copy.")

    while True:
        kind, size = _FRAME.unpack(take(_FRAME.size))
        if kind == _END:
            break
        if kind not in (_ENTRY, _EVIDENCE):
            raise cut_off()
        if (total := total + size) > MAX_RECORD_BYTES:
            raise BadRecord(TOO_LARGE)
        try:
            yield _read_frame(Entry if kind == _ENTRY else Evidence, take(size))
        except Malformed as error:
            raise BadRecord(f"Entry {count} cannot be read ({error}), so it has been altered.") from error
        count += kind == _ENTRY
    if checksum.digest() != take(checksum.digest_size) or size != count:
        raise BadRecord(
            f"The count or checksum after entry {count - 1} is wrong, so the record has been altered."
        )
    if read(1):
        raise BadRecord("The file goes on after the record's checksum, so it has been altered.")


def _read_frame(shape: type[Entry | Evidence], content: bytes) -> Entry | Evidence:
    """No signature covers a frame's own keys, so one that means nothing here is an alteration."""
    item, keys = decode(shape, content), cast(dict[object, object], decode(object, content))
    if keys.keys() - {field.name for field in fields(item)}:
        raise Malformed("a field that no record has")
    return item


def edition_in_header(data: bytes) -> int:
    """Raises `BadRecord` unless the data begins as a record that this release can read."""
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise BadRecord("This is not a p2p-spades record. A record's name ends in .spades.")
    if len(data) < _HEADER_BYTES:
        raise BadRecord("The record is cut off before entry 0. Ask for another copy.")
    (version,) = _VERSION.unpack_from(data, len(MAGIC))
    if version > NEWEST.number:
        raise BadRecord(
            f"The record has format version {version}, from a newer p2p-spades. Upgrade to read it."
        )
    if version == 0:
        raise BadRecord("The record's format version has been altered.")
    return int(version)
