"""Playing on through pages, which no party answers for."""

import time

from tests.whole_games.player import PATIENCE_S


def play_until(is_done, move, shown=lambda: ""):
    """`move` acts for whoever can, and says whether anybody could. `shown` explains a table that is stuck."""
    moved_at = time.monotonic()
    while not is_done():
        if move():
            moved_at = time.monotonic()
        else:
            assert time.monotonic() < moved_at + PATIENCE_S, f"Nobody could move: {shown()}"
            time.sleep(0.02)  # no one request waits on several pages
