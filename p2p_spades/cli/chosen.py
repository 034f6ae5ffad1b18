"""What the shared options come to, from the command line, the settings and the terminal."""

import argparse
import getpass
import os
import sys
from ipaddress import ip_address

from p2p_spades.bots import DEFAULT_LEVEL, LEVELS
from p2p_spades.cli.exits import WrongUsage
from p2p_spades.cli.options import DEFAULT_PACE_S
from p2p_spades.engine.refusals import did_you_mean, quote
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import MAX_NAME_CHARS, check_name, tidy
from p2p_spades.store import Home
from p2p_spades.ui.streams import is_terminal, on_a_terminal


def bind_from(args: argparse.Namespace) -> str | None:
    given = args.bind is not None
    bind: str = (args.bind if given else os.environ.get("P2P_SPADES_BIND", "")).strip()
    if not (given or bind):
        return None
    try:
        address = ip_address("127.0.0.1" if bind.casefold() == "localhost" else bind)
    except ValueError:
        raise WrongUsage(
            f"{'--bind' if given else 'P2P_SPADES_BIND'} takes one address of this machine, such as "
            f"192.168.1.20 or 127.0.0.1, not {quote(bind)}. Leave it out to use them all."
        ) from None
    return None if address.is_unspecified else str(address)


def ui_from(args: argparse.Namespace) -> str:
    capable = on_a_terminal() and not is_dumb()
    if args.ui == "full" and not capable:
        raise WrongUsage("--ui full needs a terminal that can move its cursor. Try --ui plain.")
    ui: str = args.ui or ("full" if capable else "plain")
    return ui


def is_dumb() -> bool:
    return os.environ.get("TERM", "").casefold() in ("dumb", "unknown")


def may_ask(args: argparse.Namespace) -> bool:
    """Whether a question may be printed and its answer read, though perhaps only from a pipe."""
    return args.ui != "json" and not args.auto


def person_present(args: argparse.Namespace) -> bool:
    return may_ask(args) and on_a_terminal()


def pace_from(args: argparse.Namespace) -> float:
    if args.pace is not None:
        return float(args.pace)
    if not (args.ui == "web" or (args.ui != "json" and is_terminal(sys.stdout))):
        return 0
    remembered = Home.default().settings().pace
    return DEFAULT_PACE_S if remembered is None else remembered


def level_from(args: argparse.Namespace, home: Home) -> str:
    level: str = args.level or home.settings().bot_level or DEFAULT_LEVEL
    if level not in LEVELS:
        advice = did_you_mean(level, LEVELS)
        raise Trouble(f"{home.settings_path}: bot_level cannot be {quote(level)}. {advice}")
    return level


def known_name(args: argparse.Namespace, home: Home) -> str | None:
    """The name given now, which is then remembered, or the one given before."""
    if args.name:
        home.remember(name=args.name)
        return str(args.name)
    remembered = home.settings().name
    try:
        return check_name(tidy(remembered)) if remembered else None
    except ValueError as error:
        raise Trouble(f"{home.settings_path}: {error} Mend it there, or give --name.") from None


def login_name() -> str:
    try:
        return check_name(tidy(tidy(getpass.getuser())[:MAX_NAME_CHARS]))
    except (ValueError, KeyError, OSError, ImportError):
        return "Player"
