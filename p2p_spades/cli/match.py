"""`match`: two bots, or outside programs, against each other."""

import argparse
from collections.abc import Iterator
from statistics import fmean, median

from p2p_spades.bots import LEVELS
from p2p_spades.cli.exits import DONE
from p2p_spades.cli.options import whole_number
from p2p_spades.cli.progress import progress_bar
from p2p_spades.cli.rules import add_rules_options, rules_from
from p2p_spades.engine import Rules
from p2p_spades.study.duplicate import BASELINE, Habits
from p2p_spades.study.match import PATIENCE_S, Result, match

_DEALS = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"""\
Each deal is played twice, with the sides swapped. `{BASELINE}` bids its share
of the books and plays any legal card. A command is sent positions as `advise`
is, and answers as it does.

examples:
  p2p-spades match expert steady --rules standard
  p2p-spades match steady "python my_bot.py" --games 50"""
    parser.add_argument("first", help=f"{', '.join(LEVELS)}, {BASELINE}, or a command in quotes")
    parser.add_argument("second", help="the same, for the other side")
    length, count = parser.add_mutually_exclusive_group(), whole_number(2, 100_000)
    length.add_argument(
        "--deals", type=count, metavar="N", help=f"play single hands, for points a hand (default: {_DEALS})"
    )
    length.add_argument("--games", type=count, metavar="N", help="play whole games, for the share won")
    parser.add_argument(
        "--seed",
        type=whole_number(0, 2**64),
        default=0,
        help="the same seed deals the same cards (default: 0)",
    )
    parser.add_argument(
        "--workers", type=whole_number(1, 60), metavar="N", help="processes to use (default: one a core)"
    )
    parser.add_argument(
        "--patience",
        type=whole_number(1, 86_400),
        default=PATIENCE_S,
        metavar="SECONDS",
        help=f"how long a command may take over a move (default: {PATIENCE_S:g})",
    )
    add_rules_options(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    rules, duplicates = rules_from(args), args.games or args.deals or _DEALS
    with progress_bar("Playing") as show:
        result = match(
            args.first,
            args.second,
            rules,
            duplicates,
            whole_games=bool(args.games),
            seed=args.seed,
            workers=args.workers,
            patience_s=args.patience,
            progress=show,
        )
    played = f"{duplicates} {'games' if args.games else 'deals'}"
    print(f"{args.first} against {args.second}: {played}, each played twice, with seed {args.seed}.")
    print(_share(args.first, result) if args.games else _margin(args.first, result, rules))
    for name, habits in zip((args.first, args.second), result.habits, strict=True):
        print(f"{name}: {'; '.join(_habits(habits))}.")
    return DONE


def _share(name: str, result: Result) -> str:
    return f"{name} won {result.mean:.1%} of the games (95% interval {result.low:.1%} to {result.high:.1%})."


def _margin(name: str, result: Result, rules: Rules) -> str:
    bags = (
        f", with a bag counted as {rules.extra_book - rules.bag_penalty / rules.bag_limit:.3g}"
        if rules.bag_limit
        else ""
    )
    interval = f"95% interval {result.low:+.1f} to {result.high:+.1f}"
    return f"{name} gained {result.mean:+.1f} points a hand ({interval}){bags}."


def _habits(habits: Habits) -> Iterator[str]:
    yield f"bid {fmean(habits.bids):.2f} on average" if habits.bids else "made no bid"
    if habits.nils_made:
        yield f"made {sum(habits.nils_made)} of {len(habits.nils_made)} nils"
    yield f"median {1000 * median(habits.seconds):.1f} ms a choice, worst {1000 * max(habits.seconds):.1f} ms"
