"""The private file in which one peer keeps its evening, or a computer its tournament.

Its lock keeps two programs from one place.
"""

from contextlib import ExitStack, suppress
from pathlib import Path

from p2p_spades.store.disk import explained, lock_for, make_folder, write_atomically
from p2p_spades.store.locks import is_locked, take_lock

MAX_EVENINGS = 64


class HeldFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        with explained("write", path), ExitStack() as held:
            make_folder(path.parent)
            take_lock(path, held)
            self._held = held.pop_all()
        for old in latest_first(path.parent, ".evening")[MAX_EVENINGS:]:
            if old != path and not is_locked(old):
                _delete(old)

    def write(self, data: bytes) -> None:
        write_atomically(self.path, data, private=True)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def close(self) -> None:
        self._held.close()
        if not self.path.exists():
            _delete(self.path)


def latest_first(folder: Path, suffix: str) -> list[Path]:
    written = {}
    for path in folder.glob(f"*{suffix}"):
        with suppress(OSError):
            written[path] = path.stat().st_mtime
    return sorted(written, key=lambda path: -written[path])


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        Path(lock_for(path).lock_file).unlink(missing_ok=True)
