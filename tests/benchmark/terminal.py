"""The full-screen front end: how soon it starts, and how soon it answers a key."""

import itertools
import time
from statistics import median

from tests.benchmark import baselines
from tests.benchmark.figures import Figure, spread
from tests.benchmark.screen import AN_OPEN_TURN, Screen
from tests.whole_games.player import PROGRAM

BACKSPACE = "\x7f"
FOUND_ON_NO_SCREEN = "αβγδεζηθ"
BETWEEN_KEYS_S = 0.04


def start_s(home, release=None):
    with Screen([*PROGRAM, "--name", "Ann"], home, release) as screen:
        return screen.shows("Practise") - screen.started_at


def start(plan):
    starts, imports = [], []
    for _ in range(1 + plan.repeats):
        imports.append(baselines.imports_s())
        starts.append(start_s(plan.folder))
    starts, imports = starts[1:], imports[1:]  # the first fills the caches
    yield Figure(
        "From the start to the home screen",
        f"{spread(starts)} ({median(starts) / median(imports):.2f} × the baseline)",
        f'python -c "{baselines.IMPORTS}": {spread(imports)}',
        "2 × the baseline",
        median(starts) <= 2 * median(imports),
    )


def keys(plan):
    at_rest = _type_at_a_table(plan, AN_OPEN_TURN, plan.watch_s / 5, "--level", "steady")
    busy = _type_at_a_table(plan, "bid", plan.watch_s, "--level", "expert", "--auto")
    yield Figure(
        "From a key to the screen, while one process deals and plays four expert bots without a pause",
        spread(busy),
        f"at a table that waits for the player: {spread(at_rest)}",
        "at worst 50 ms",
        max(busy) <= 0.05,
    )


def _type_at_a_table(plan, once_it_shows, seconds, *options):
    """Into the chat line, where each key must change the screen."""
    command = [*PROGRAM, "solo", "--name", "Ann", "--hands", "100", "--pace", "0", *options]
    letters, delays = itertools.cycle(FOUND_ON_NO_SCREEN), []
    with Screen(command, plan.folder) as screen:
        screen.shows(once_it_shows)
        screen.answers("/", "Say:")
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            time.sleep(BETWEEN_KEYS_S)
            letter = next(letters)
            delays.append(screen.answers(BACKSPACE + letter, letter))
    return delays
