"""Tells a journal that is as this program left it from one that was copied, or put back from a backup.

Each write ends with a stamp of the file's number and the time. A copy has another number, or else the
system's own time of its last change, which no program can set, is later than the stamp.
"""

import sys
import time
from collections.abc import Sequence
from os import stat_result

from p2p_spades.protocol.notes import Stamp, read_note, write_note
from p2p_spades.table.me import Provenance

_WRITTEN_WITHIN_MS = 1000


def stamps_for(file: stat_result, provenance: Provenance) -> list[bytes]:
    """A doubt is handed on, until the seat has caught up."""
    number = str(file.st_ino) if provenance is Provenance.AS_LEFT else ""
    return (
        []
        if provenance is Provenance.UNKNOWN
        else [write_note(Stamp(number, max(time.time_ns(), 0) // 10**6))]
    )


def provenance_of(file: stat_result, notes: Sequence[bytes]) -> Provenance:
    """`file` is how the journal stood before it was opened."""
    latest = enumerate(map(read_note, reversed(notes)))
    since, stamp = next(((at, note) for at, note in latest if isinstance(note, Stamp)), (0, None))
    if stamp is None:
        return Provenance.UNKNOWN
    if stamp.file != str(file.st_ino):
        return Provenance.COPIED
    if sys.platform == "win32":  # where Python is not told the time of the last change
        return Provenance.UNKNOWN
    if file.st_ctime_ns != file.st_mtime_ns:
        return Provenance.COPIED
    is_as_stamped = not since and abs(file.st_ctime_ns // 10**6 - stamp.at) <= _WRITTEN_WITHIN_MS
    return Provenance.AS_LEFT if is_as_stamped else Provenance.UNKNOWN  # a failed write looks the same
