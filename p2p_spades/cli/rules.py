"""The options that choose the rules. Their help comes from the engine's own declarations."""

import argparse
import textwrap

from p2p_spades.cli.exits import WrongUsage
from p2p_spades.engine import Rules
from p2p_spades.engine.typed_rules import rules_with
from p2p_spades.errors import Trouble
from p2p_spades.store import Home
from p2p_spades.view.game_text import house_rules

_HELP_COLUMNS = 76


def add_rules_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--rules",
        metavar="PRESET|FILE",
        help="basic (the default), standard (with nils and bags), tournament, a saved preset, or a TOML file",
    )
    group.add_argument("--to", metavar="POINTS", help="play to this score")
    group.add_argument("--hands", metavar="N", help="play this many hands")
    group.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="change a house rule; may be repeated"
    )
    keys = (textwrap.fill(line, _HELP_COLUMNS, subsequent_indent="    ") for line in house_rules())
    parser.add_argument_group("keys for --set", "\n".join(keys))


def rules_given(args: argparse.Namespace) -> bool:
    return bool(args.set) or any(value is not None for value in (args.rules, args.to, args.hands))


def rules_from(args: argparse.Namespace) -> Rules:
    ends = {"target": args.to, "hands": args.hands}
    changes = [*args.set, *(f"{key}={value}" for key, value in ends.items() if value is not None)]
    try:
        return rules_with({} if args.rules is None else Home.default().rules_settings(args.rules), changes)
    except Trouble as refusal:
        raise WrongUsage(str(refusal)) from None
