"""Nobody touches the computer while phones play, so it would fall asleep."""

import threading
from collections.abc import Callable

from p2p_spades.app.background import in_background

MAY_SLEEP = (
    "This computer cannot be kept awake. If it sleeps, the phones wait: turn its sleep off while you play."
)


async def keep_awake(failed: Callable[[], object]) -> None:
    """Until it is cancelled. A closed lid still puts a laptop to sleep."""
    is_over = threading.Event()

    def hold() -> None:
        from wakepy import keep  # slow to import, and each of its holds belongs to one thread

        with keep.running(on_fail="pass") as mode:
            if mode.active:
                is_over.wait()

    try:
        await in_background(hold)
        failed()
    finally:
        is_over.set()
