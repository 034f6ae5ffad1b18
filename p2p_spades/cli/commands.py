"""Every command, one line each: the function that sets up its parser, and what it is for.

That function adds the command's arguments and calls `parser.set_defaults(run=...)` with a function from the
parsed arguments to the exit status.
"""

import argparse
import pkgutil
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NoReturn

from p2p_spades.cli import logs
from p2p_spades.cli.exits import WrongUsage
from p2p_spades.errors import PROGRAM

COMMANDS = {
    "open": ("opening:configure", "Open the home screen in a browser"),
    "solo": ("play:configure_solo", "Practise with bots"),
    "learn": ("learn:configure", "Take six short lessons, or play a hand again"),
    "host": ("play:configure_host", "Open a table for others to join"),
    "phones": ("play:configure_phones", "Open a table for phones, and take no seat"),
    "tournament": ("tournament:configure", "Run a tournament of up to 32 people, on their phones"),
    "join": ("play:configure_join", "Join a table on this network"),
    "watch": ("play:configure_watch", "Follow a game without seeing any hand"),
    "resume": ("resume:configure", "Go on with an unfinished game"),
    "games": ("games:configure", "List saved games and each player's statistics"),
    "tally": ("tally:configure_tally", "See who has won what, tonight and for all time"),
    "import": ("tally:configure_import", "Add a game's record from another computer"),
    "verify": ("records:configure_verify", "Check a game's record from its first byte"),
    "replay": ("replay:configure", "Step through a game, forwards and back"),
    "review": ("records:configure_review", "See which bids and plays cost the most"),
    "export": ("records:configure_export", "Write a game as text or JSON"),
    "advise": ("advise:configure", "Answer positions given as JSON, one a line"),
    "match": ("match:configure", "Play bots or outside programs against each other"),
    "doctor": ("doctor:configure", "Find out why a table cannot be seen or reached"),
}

_DESCRIPTION = """\
Spades on a home network, with no server. With no command it opens the home
screen.

commands:
{commands}

`p2p-spades COMMAND --help` tells more."""

_EXAMPLES = """\
examples:
  p2p-spades solo                    try it out against bots
  p2p-spades phones                  one computer, and a phone for each player
  p2p-spades host --rules standard   on one machine, and on the others:
  p2p-spades join

Settings, games and a log for bug reports are kept in P2P_SPADES_HOME, or else
in this system's folder for program data. `p2p-spades doctor` shows where."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        # An abbreviation that works today would break on the day that a similar option is added.
        super().__init__(prog, description=description, formatter_class=formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise WrongUsage(f"{self.prog}: {message}\n`{self.prog} --help` shows how it is used.")


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        print(f"p2p-spades {logs.version()}")
        parser.exit()


def run(arguments: Sequence[str]) -> int:
    logs.start()
    if arguments and not arguments[0].startswith("-"):
        parser, arguments = command_parser(arguments[0]), _with_bare_auto_last(arguments[1:])
    else:
        parser = _home_parser()
        if misplaced := COMMANDS.keys() & parser.parse_known_args(arguments)[1]:
            raise WrongUsage(
                f"Put the command before its options, as in `{PROGRAM} {min(misplaced)} --ui plain`."
            )
    args = parser.parse_args(arguments)
    status: int = args.run(args)
    return status


def _with_bare_auto_last(arguments: Sequence[str]) -> list[str]:
    """In `resume --auto 3` and `join --auto 192.168.1.20`, what follows is not a level."""
    for at, (option, value) in enumerate(pairwise(arguments)):
        if option == "--auto" and value[:1].isdigit():
            return [*arguments[:at], *arguments[at + 1 :], option]
    return list(arguments)


def command_parser(name: str) -> _Parser:
    if name not in COMMANDS:
        from p2p_spades.engine.refusals import did_you_mean, quote

        raise WrongUsage(f"There is no command called {quote(name)}. {did_you_mean(name, COMMANDS)}")
    configure, summary = COMMANDS[name]
    return _configured(_Parser(f"p2p-spades {name}", f"{summary}."), configure)


def _home_parser() -> _Parser:
    commands = "\n".join(f"  {name:<12}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = _Parser("p2p-spades", _DESCRIPTION.format(commands=commands))
    parser.usage, parser.epilog = "p2p-spades [COMMAND] [OPTIONS]", _EXAMPLES
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    return _configured(parser, "home:configure")


def _configured(parser: _Parser, configure: str) -> _Parser:
    pkgutil.resolve_name(f"p2p_spades.cli.{configure}")(parser)
    return parser
