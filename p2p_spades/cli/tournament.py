"""`tournament`: many tables on one computer."""

import argparse
import os

from p2p_spades.cli import chosen, options
from p2p_spades.cli.exits import WrongUsage
from p2p_spades.cli.front_ends import sit
from p2p_spades.cli.rules import add_rules_to_keep, rules_to_keep
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import check_title, tidy
from p2p_spades.store import Home
from p2p_spades.tournament import entries
from p2p_spades.tournament.event import FORMATS, MAX_PEOPLE, MAX_TEAMS, ROUND_ROBIN, Tournament


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"""\
It shows a code. Up to {MAX_PEOPLE} people scan it, give their names and pick partners.
All that is chosen here can also be chosen on the screen, before the start.

examples:
  p2p-spades tournament --ui web
  p2p-spades tournament --format double_knockout --rules tournament --minutes 30
  p2p-spades tournament --teams 4 --bots 8 --open --hands 2 --ui json"""
    parser.add_argument("--title", default=Tournament.title, help="the name of the event")
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default=ROUND_ROBIN,
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: {ROUND_ROBIN})",
    )
    parser.add_argument(
        "--rounds",
        type=options.whole_number(1, MAX_TEAMS - 1),
        default=0,
        metavar="N",
        help="stop a round robin after so many",
    )
    parser.add_argument(
        "--play-off", type=int, choices=(2, 4), default=0, help="after a round robin, so many teams play off"
    )
    parser.add_argument(
        "--teams",
        type=options.whole_number(2, MAX_TEAMS),
        metavar="N",
        help="how many teams there is room for",
    )
    parser.add_argument(
        "--bots",
        type=options.whole_number(0, MAX_PEOPLE),
        default=0,
        metavar="N",
        help="enter this many bots",
    )
    parser.add_argument("--open", action="store_true", help="start as soon as the teams are full")
    parser.add_argument("--hints", action="store_true", help="allow hints at every table")
    options.add_playing_options(parser)
    options.add_network_options(parser)
    add_rules_to_keep(parser)
    parser.set_defaults(run=_run, seatless=True)


def _run(args: argparse.Namespace) -> int:
    if args.open and not args.teams:
        raise WrongUsage("--open starts when the teams are full, so say how many with --teams.")
    if (args.rounds or args.play_off) and args.format != ROUND_ROBIN:
        raise WrongUsage(f"--rounds and --play-off are for --format {ROUND_ROBIN}.")
    rules, level = rules_to_keep(args), chosen.level_from(args, Home.default())
    try:
        event = Tournament(
            os.urandom(16),
            entries.check_rules(rules),
            level,
            check_title(tidy(args.title)),
            args.format,
            args.rounds,
            args.play_off,
            args.teams or MAX_TEAMS,
            starts_unasked=args.open,
            hints=args.hints,
        )
        event = entries.add_bots(event, args.bots)
    except (Trouble, ValueError) as refusal:
        raise WrongUsage(str(refusal)) from None
    return sit(args, event)
