"""Plays many simulated games, or replays one with its trace."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial

from tests.simulator.evening import simulate, simulate_timed

PROGRESS_EVERY = 100


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.add_argument("--games", type=_positive, default=100, help="how many (default: 100)")
    parser.add_argument("--seed", type=int, default=0, help="the first game's; the rest count on from it")
    parser.add_argument("--workers", type=_positive, default=1, help="processes to play them in (default: 1)")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4, help="seats (default: 4)")
    parser.add_argument("--replay", type=int, metavar="SEED", help="play that one game, and print its trace")
    options = parser.parse_args(arguments)
    if options.replay is not None:
        report = simulate(options.replay, print, options.players)
        print(report.detail or f"Passed, with head {report.head}.")
        return 1 if report.broken else 0
    return _play(range(options.seed, options.seed + options.games), options.workers, options.players)


def _play(seeds, workers, players):
    tally, failed, cpu_s = Counter(), 0, 0.0
    with ExitStack() as stack:
        play_each = stack.enter_context(ProcessPoolExecutor(workers)).map if workers > 1 else map
        for played, (report, took_s) in enumerate(
            play_each(partial(simulate_timed, players=players), seeds), 1
        ):
            tally += report.tally
            cpu_s += took_s
            if report.broken:
                failed += 1
                print(f"--replay {report.seed}  {report.detail.splitlines()[-1]}", flush=True)
            if played % PROGRESS_EVERY == 0:
                print(f"{played} of {len(seeds)} played, {failed} failed", file=sys.stderr, flush=True)
    for what, count in sorted(tally.items()):
        print(f"{count:>10,}  {what}")
    print(f"{len(seeds) - failed:,} of {len(seeds):,} games passed, in {cpu_s:,.0f} s of CPU.")
    return 1 if failed else 0


def _positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it takes a whole number, 1 or more")
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
