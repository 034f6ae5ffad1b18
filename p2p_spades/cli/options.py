"""The options that several commands share."""

import argparse
from collections.abc import Callable

from p2p_spades.bots import DEFAULT_LEVEL, LEVELS
from p2p_spades.engine.refusals import quote
from p2p_spades.protocol.text import check_name, tidy
from p2p_spades.store.settings import LONGEST_PACE_S, PACES

DEFAULT_PACE_S = PACES["usual"]


def add_playing_options(parser: argparse.ArgumentParser, *, name_help: str = "your name; remembered") -> None:
    group = parser.add_argument_group("playing")
    group.add_argument("--name", type=_name, help=name_help)
    group.add_argument(
        "--ui",
        choices=("full", "plain", "json", "web"),
        help="full on a terminal, otherwise plain, which suits screen readers and pipes; json for programs; "
        "web in this computer's browser",
    )
    group.add_argument(
        "--auto",
        nargs="?",
        const=True,
        choices=LEVELS,
        metavar="LEVEL",
        help="a bot makes your choices, and nothing is asked",
    )
    add_level_option(group, "the level of bots")
    group.add_argument(
        "--pace",
        type=_seconds,
        metavar="SECONDS",
        help=f"the pause between others' moves: your setting or {DEFAULT_PACE_S} on a terminal, otherwise 0",
    )


def add_level_option(parser: argparse._ActionsContainer, purpose: str) -> None:
    levels = f"{', '.join(LEVELS)} (default: {DEFAULT_LEVEL})"
    parser.add_argument("--level", choices=LEVELS, metavar="LEVEL", help=f"{purpose}: {levels}")


def add_network_options(parser: argparse.ArgumentParser, *, listens: bool = True) -> None:
    group = parser.add_argument_group("network")
    group.add_argument(
        "--bind",
        metavar="ADDRESS",
        help="use only this address; 127.0.0.1 stays on this machine (default: P2P_SPADES_BIND, or all)",
    )
    if listens:
        group.add_argument(
            "--port", type=whole_number(1, 65535), help="listen here, and not on the first free usual port"
        )


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) <= len(str(highest)) and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"takes a number from {lowest} to {highest}, not {quote(text)}")
        return int(text)

    return read


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) <= LONGEST_PACE_S:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"takes seconds from 0 to {LONGEST_PACE_S}, not {quote(text)}")


def _name(text: str) -> str:
    try:
        return check_name(tidy(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
