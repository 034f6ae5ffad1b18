"""The options that choose the rules. Their help comes from the engine's own declarations."""

import argparse
import sys
import textwrap

from p2p_spades.cli import terminal
from p2p_spades.cli.exits import WrongUsage
from p2p_spades.engine import BadRules, Rules
from p2p_spades.engine.refusals import quote
from p2p_spades.engine.typed_rules import rules_with
from p2p_spades.errors import Trouble
from p2p_spades.store import Home
from p2p_spades.ui.streams import is_terminal
from p2p_spades.view.game_text import house_rules

_HELP_COLUMNS = 76


def add_rules_options(parser: argparse.ArgumentParser, *, has_clocks: bool = False) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--rules",
        metavar="PRESET|FILE",
        help="basic (the default), standard (with nils and bags), tournament, a saved preset, or a TOML file",
    )
    group.add_argument("--to", metavar="POINTS", help="play to this score")
    group.add_argument("--hands", metavar="N", help="play this many hands")
    if has_clocks:
        group.add_argument("--minutes", metavar="N", help="after this long, the hand in progress is the last")
        group.add_argument("--turn-seconds", metavar="N", help="after this long, a bot makes the move")
    group.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="change a house rule; may be repeated"
    )
    keys = (textwrap.fill(line, _HELP_COLUMNS, subsequent_indent="    ") for line in house_rules())
    parser.add_argument_group("keys for --set", "\n".join(keys))


def rules_given(args: argparse.Namespace) -> bool:
    return bool(_changes(args)) or args.rules is not None


def _changes(args: argparse.Namespace) -> list[str]:
    short = {"target": args.to} | {
        key: getattr(args, key, None) for key in ("hands", "minutes", "turn_seconds")
    }
    return [*args.set, *(f"{key}={value}" for key, value in short.items() if value is not None)]


def rules_from(args: argparse.Namespace) -> Rules:
    changes = _changes(args)
    try:
        return rules_with({} if args.rules is None else Home.default().rules_settings(args.rules), changes)
    except Trouble as refusal:
        raise WrongUsage(str(refusal)) from None


def add_rules_to_keep(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save-rules", metavar="NAME", help="also keep these rules, for --rules NAME")
    add_rules_options(parser, has_clocks=True)


def rules_to_keep(args: argparse.Namespace) -> Rules:
    rules = rules_from(args)
    if args.save_rules is not None:
        _make_sure_of_replacing(args.save_rules, rules)
        try:
            Home.default().save_preset(args.save_rules, rules)
        except BadRules as refusal:
            raise WrongUsage(str(refusal)) from None
        terminal.remark(f"Saved. Give --rules {quote(args.save_rules)} to play by these rules again.")
    return rules


def _make_sure_of_replacing(name: str, rules: Rules) -> None:
    """A script has nobody to ask, and so says yes by spelling the name exactly."""
    if (lost := Home.default().preset_lost_to(name, rules)) is None:
        return
    if is_terminal(sys.stdin):
        answer = terminal.ask(f"Other rules are saved as {quote(lost)}. Replace them? yes or no")
        is_meant = (answer or "").strip().casefold() in ("y", "yes")
    else:
        is_meant = name == lost
    if not is_meant:
        raise WrongUsage(f"Other rules are saved as {quote(lost)}, and are kept. Choose another name.")
