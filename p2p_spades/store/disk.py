"""Writing that survives a crash, and the one place where the operating system's errors become advice."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from p2p_spades.errors import PROGRAM, Trouble

BUSY_WAIT_S = 3.0
_LOCK_PATIENCE_S = 10
_OWNER_ONLY = 0o600


class StoreTrouble(Trouble):
    """A file could not be read or written."""


class DiskFull(StoreTrouble):
    pass


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        failure = f"Cannot {verb} {path}"
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise DiskFull(
                f"{failure}: the disk is full. Free some space and try again; "
                f"`{PROGRAM} resume` goes on with a game."
            ) from error
        advice = (
            "Check the name, and that you may read it."
            if verb == "read"
            else "Check that you may write to that folder. P2P_SPADES_HOME can name another for games."
        )
        raise StoreTrouble(f"{failure}: {error.strerror or error}. {advice}") from error


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some file systems offer nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """A new name is safe only once its folder is synced. Windows and some file systems have no such call."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                sync_file(descriptor)
            finally:
                os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Makes what is missing of the path, for its owner only."""
    for each in reversed((folder, *folder.parents)):
        if not each.is_dir():
            each.mkdir(mode=0o700, exist_ok=True)
            _sync_folder(each.parent)


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """After a crash, or to another process, the file is wholly old or wholly new."""
    with explained("write", path):
        target = Path(os.path.realpath(path))  # a link stays a link
        if target.exists() and not target.is_file():
            raise StoreTrouble(f"Cannot write {path}: it is not an ordinary file. Choose another name.")
        make_folder(target.parent)
        draft = target.with_name(f".{secrets.token_hex(8)}.draft")
        mode = _OWNER_ONLY if private else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                sync_file(file.fileno())
            _replace(draft, target)
        finally:
            with suppress(OSError):  # a stray draft harms nothing, and the first error is the one to tell
                draft.unlink()
        _sync_folder(target.parent)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program has either file open, as virus scanners do for a moment."""
    deadline = time.monotonic() + BUSY_WAIT_S
    while True:
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if sys.platform != "win32":
                raise
            if time.monotonic() >= deadline:
                raise StoreTrouble(
                    f"Cannot write {target}: another program has it open, or it is read-only. "
                    "Close that program and try again."
                ) from error
            time.sleep(0.05)


@contextmanager
def held_lock(path: Path) -> Iterator[None]:
    """For changing a file that several programs share."""
    with explained("write", path):
        make_folder(path.parent)
        try:
            held = lock_for(path).acquire(_LOCK_PATIENCE_S, poll_interval=0.01)
        except Timeout:
            raise StoreTrouble(f"Another p2p-spades is holding {path}. Close it and try again.") from None
    with held:
        yield


def lock_for(path: Path) -> BaseFileLock:
    """A lock that the operating system holds, so it ends with its process, however that ends."""
    return FileLock(path.with_name(path.name + ".lock"), mode=_OWNER_ONLY, thread_local=False)
