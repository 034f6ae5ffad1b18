"""A record that came from another computer. Its proofs were checked when it was imported."""

import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_spades.errors import Trouble
from p2p_spades.protocol.codec import read
from p2p_spades.protocol.standing import Standing
from p2p_spades.store.cache import read_cache, write_cache
from p2p_spades.store.disk import explained

if TYPE_CHECKING:
    from p2p_spades.protocol.state import State


def imported_bytes(path: Path) -> bytes:
    with explained("read", path):
        return path.read_bytes()


def imported_standing(path: Path) -> Standing:
    data, cache = imported_bytes(path), path.with_name("standing.json")
    if (kept := read_cache(cache)) and kept["crc"] == zlib.crc32(data):
        return read(Standing, kept["standing"])
    from p2p_spades.protocol.audit import trusting  # listing games must not wait for the referee

    if not (audit := trusting(data)).valid:
        raise Trouble(f"{path} is damaged: import that record again. {audit.reason}")
    state, is_over = last_state(data), audit.finished or audit.cheat is not None
    standing = state.standing(b"", state.charter.terms.name, finished=is_over, practice=False)
    public = {key: value for key, value in vars(standing).items() if not isinstance(value, bytes)}
    write_cache(cache, {"crc": zlib.crc32(data), "standing": public})
    return standing


def last_state(record: bytes) -> "State":
    """Of a record that is valid."""
    from p2p_spades.protocol.entries import Entry
    from p2p_spades.protocol.record import read_record
    from p2p_spades.protocol.saved import state_after

    return state_after([item for item in read_record(record) if isinstance(item, Entry)])
