"""Tells a journal that is as this program left it from one that was copied, or put back from a backup.

Each write ends with a stamp of the file's number and the time. A copy has another number, or else the
system's own time of its last change, which no program can set, is later than the stamp.
"""

import sys
import time
from collections.abc import Sequence
from os import stat_result

from p2p_spades.protocol.notes import Stamp, read_note, write_note
from p2p_spades.store import Journal
from p2p_spades.table.me import Provenance

_USUALLY_WRITTEN_WITHIN_MS, _SURELY_WRITTEN_WITHIN_MS = 200, 3000


def stamps_for(file: stat_result, provenance: Provenance) -> list[bytes]:
    """A doubt is handed on, until the seat has caught up."""
    if provenance is Provenance.UNKNOWN:
        return []
    number = str(file.st_ino) if provenance is Provenance.AS_LEFT else ""
    return [write_note(Stamp(number, max(time.time_ns(), 0) // 10**6))]


def provenance_of(journal: Journal, notes: Sequence[bytes]) -> Provenance:
    file = journal.as_found
    latest = enumerate(map(read_note, reversed(notes)))
    since, stamp = next(((at, note) for at, note in latest if isinstance(note, Stamp)), (0, None))
    if stamp is None:
        return Provenance.UNKNOWN
    if stamp.file != str(file.st_ino):
        return Provenance.COPIED
    if sys.platform == "win32" or journal.was_broken_off:  # there Python is not told of the last change
        return Provenance.UNKNOWN
    late_ms = abs(file.st_ctime_ns // 10**6 - stamp.at)
    if file.st_ctime_ns != file.st_mtime_ns or (late_ms > _SURELY_WRITTEN_WITHIN_MS and not since):
        return Provenance.COPIED
    return Provenance.AS_LEFT if late_ms <= _USUALLY_WRITTEN_WITHIN_MS and not since else Provenance.UNKNOWN
