"""Prints each figure beside its baseline from the same run, and its target. Linux only; use an idle machine.

Everything is measured from outside real processes, which are kept to loopback or to network namespaces.
"""

import argparse
import os
import platform
import tempfile
from dataclasses import replace
from pathlib import Path

from p2p_spades.study.workers import cores
from tests.benchmark import blunders, long_game, network, phones, playing, saved_games, strength, terminal
from tests.benchmark.belief import belief
from tests.benchmark.figures import Plan
from tests.benchmark.tournament import tournament
from tests.benchmark.weights import weights

USUAL = (
    playing.deal,
    playing.move,
    playing.draw,
    playing.against_release,
    terminal.keys,
    terminal.start,
    playing.resume,
    saved_games.library,
    long_game.verify,
    playing.waiting,
    long_game.growth,
    network.tables,
    phones.shared_deal,
    phones.pages,
    tournament,
)
BY_NAME_ONLY = (network.recovery, weights, belief, blunders.blunders, strength.strength)
PARTS = {part.__name__: part for part in (*USUAL, *BY_NAME_ONLY)}
QUICK = {"hands": 2, "long_hands": 4, "repeats": 1, "watch_s": 2, "tables": 3, "saved_games": (5, 50)}
QUICK |= {"deals": 2, "few_deals": 2, "rounds": 1, "choices": 10}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only these: {', '.join(PARTS)}")
    parser.add_argument("--recovery", action="store_true", help="also time faults: 4 minutes more, as root")
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it works")
    args = parser.parse_args()
    if unknown := set(args.parts) - PARTS.keys():
        parser.error(f"there is no part called {min(unknown)}: choose from {', '.join(PARTS)}")
    parts = [*(map(PARTS.get, args.parts) if args.parts else USUAL), *[network.recovery] * args.recovery]

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would be timed with its compiling
    print(f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores, {_load()}")
    figures = []
    for part in dict.fromkeys(parts):
        with tempfile.TemporaryDirectory() as folder:
            plan = Plan(Path(folder))
            for figure in part(replace(plan, **QUICK) if args.quick else plan):
                figures.append(figure)
                print(f"\n{figure}", flush=True)
    print(f"\n{sum(figure.met for figure in figures)} of {len(figures)} targets met; {_load()}")


def _load():
    return f"load {os.getloadavg()[0]:.1f}"


if __name__ == "__main__":
    main()
