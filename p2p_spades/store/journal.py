"""One seat's private, append-only file of notes, whose meaning is the table's business.

A seat that signed two entries on one parent would convict itself. So only one process may have a journal
open, and a journal that has failed once refuses everything after: nothing can be sent that is not on disk.
"""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Self

from p2p_spades.errors import PROGRAM
from p2p_spades.store.disk import StoreTrouble, explained, make_folder, sync_file, write_atomically
from p2p_spades.store.frames import framed, new_journal, unframed
from p2p_spades.store.locks import take_lock


class Journal:
    """Made by `create` or `open`. It holds the file's lock until `close`."""

    def __init__(self, path: Path, held: ExitStack) -> None:
        self.path = path
        self._file = held.enter_context(FileIO(path, "r+"))
        self.as_found = os.fstat(self._file.fileno())
        self._failure: StoreTrouble | None = None
        self._end = self._synced = self._drop_torn_tail()
        self.was_broken_off = (
            self._end < self.as_found.st_size or self.as_found.st_mtime > self.as_found.st_ctime
        )
        self._held = held.pop_all()

    @classmethod
    def create(cls, path: Path, notes: Sequence[bytes] = (), edition: int = 1) -> Self:
        with explained("write", path), ExitStack() as held:
            make_folder(path.parent)
            take_lock(path, held)
            if path.exists():
                raise StoreTrouble(f"{path} already holds a game. `{PROGRAM} resume` goes on with it.")
            write_atomically(path, new_journal(notes, edition), private=True)
            return cls(path, held)

    @classmethod
    def open(cls, path: Path) -> Self:
        with explained("read", path):
            path.stat()
        with explained("write", path), ExitStack() as held:
            take_lock(path, held)
            return cls(path, held)

    @classmethod
    def rewrite(cls, path: Path, notes: Sequence[bytes], edition: int) -> tuple[Self, Path]:
        """In place of a damaged journal. Also returns where that is kept."""
        with explained("write", path), ExitStack() as held:
            take_lock(path, held)
            kept = _set_aside(path, path.read_bytes(), "damaged")
            write_atomically(path, new_journal(notes, edition), private=True)
            return cls(path, held), kept

    @staticmethod
    def peek(path: Path) -> list[bytes]:
        """The notes as they are now, even while another process writes. It changes nothing."""
        with explained("read", path):
            return unframed(path.read_bytes(), path)[0]

    @property
    def notes(self) -> list[bytes]:
        """Read from the file at each use, so that a long game's notes are not kept in memory."""
        return self.peek(self.path)

    def append(self, notes: Sequence[bytes]) -> None:
        """The notes survive the end of this process. To survive a power cut they need `sync`."""
        data = framed(notes, self._end, self._synced)
        with self._writing():
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
        self._end += len(data)

    def sync(self) -> None:
        with self._writing():
            if self._synced < (end := self._end):
                sync_file(self._file.fileno())
                self._synced = end

    def close(self) -> None:
        with explained("write", self.path):
            self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """After a failed sync the system may drop the data and report success next time, so none is tried."""
        if self._failure:
            raise self._failure
        try:
            with explained("write", self.path):
                yield
        except StoreTrouble as failure:
            self._failure = failure
            with suppress(OSError):
                self._file.truncate(self._end)
                soon = time.time() + 1  # a mark that needs no room, and that no copy makes
                os.utime(self.path, (soon, soon))
            raise

    def _drop_torn_tail(self) -> int:
        data = self._file.readall()
        _, end = unframed(data, self.path)
        if tail := data[end:]:
            _set_aside(self.path, tail, "torn")
            self._file.truncate(end)
        self._file.seek(end)
        # A process that was killed may have left notes that it never synced, and we are about to act on them.
        sync_file(self._file.fileno())
        return end


def _set_aside(journal: Path, data: bytes, kind: str) -> Path:
    path = journal.with_name(f"{journal.stem}-{hashlib.sha256(data).hexdigest()[:8]}.{kind}")
    write_atomically(path, data, private=True)
    return path
