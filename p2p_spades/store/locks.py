"""The lock that keeps two programs from one journal, evening or tournament."""

from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import Timeout

from p2p_spades.store.disk import StoreTrouble, lock_for

# Asking whether a file is locked takes its lock for an instant, which nobody should mistake for a player.
_PATIENCE_S = 0.2


class InUse(StoreTrouble):
    pass


def is_locked(path: Path) -> bool:
    """Whether a program holds the lock that `take_lock` takes."""
    lock = lock_for(path)
    with suppress(OSError):  # games can still be listed in a home that cannot be written
        try:
            if Path(lock.lock_file).exists():
                lock.acquire(_PATIENCE_S / 4, poll_interval=0.01)
                lock.release()
        except Timeout:
            return True
    return False


def take_lock(path: Path, held: ExitStack) -> None:
    try:
        held.enter_context(lock_for(path).acquire(_PATIENCE_S, poll_interval=0.01))
    except Timeout:
        raise InUse(
            f"This seat is already being played in another window. Go on there, or close it first. ({path})"
        ) from None
