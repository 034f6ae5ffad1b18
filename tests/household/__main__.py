"""Plays many simulated evenings, or replays one with its trace."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.household.evening import simulate, simulate_timed
from tests.household.reunion import Reunion

PROGRESS_EVERY = 250


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.household", description=__doc__)
    parser.add_argument("--evenings", type=int, default=100, help="how many (default: 100)")
    parser.add_argument(
        "--tournaments", action="store_const", const=Reunion, dest="kind", help="each is a tournament"
    )
    parser.add_argument("--seed", type=int, default=0, help="the first one's; the rest count on from it")
    parser.add_argument("--workers", type=int, default=1, help="processes to play them in (default: 1)")
    parser.add_argument("--replay", type=int, metavar="SEED", help="play that one, and print its trace")
    options = parser.parse_args(arguments)
    if options.replay is not None:
        report = simulate(options.replay, print, options.kind)
        print(report.broken or "Passed.")
        return 1 if report.broken else 0
    seeds, tally, failed, cpu_s = range(options.seed, options.seed + options.evenings), Counter(), 0, 0.0
    with ProcessPoolExecutor(options.workers) as workers:
        for played, (report, took_s) in enumerate(
            workers.map(partial(simulate_timed, kind=options.kind), seeds), 1
        ):
            tally, cpu_s, failed = tally + report.tally, cpu_s + took_s, failed + bool(report.broken)
            if report.broken:
                lines = report.broken.splitlines()
                print(
                    f"--replay {report.seed}  {lines[-1 if 'Traceback' in lines[0] else 0]:.200}", flush=True
                )
            if played % PROGRESS_EVERY == 0:
                print(f"{played} of {len(seeds)} played, {failed} failed", file=sys.stderr, flush=True)
    for what, count in sorted(tally.items()):
        print(f"{count:>10,}  {what}")
    print(f"{len(seeds) - failed:,} of {len(seeds):,} evenings passed, in {cpu_s:,.0f} s of CPU.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
