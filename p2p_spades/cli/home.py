"""No command: the home screen, which at the plain prompt is a numbered menu."""

import argparse
from functools import partial

from p2p_spades.cli import chosen, commands, options, terminal
from p2p_spades.cli.exits import WrongUsage
from p2p_spades.errors import Trouble
from p2p_spades.store import Home

_NETWORKED = ("name", "ui", "auto", "level", "pace", "bind", "port")
# The plain menu also has these short cuts to commands, with the options that each is passed.
_COMMANDS = {
    "3": ("Resume an unfinished game", "resume", _NETWORKED),
    "4": ("Past games and statistics", "games", ()),
    "5": ("Wait for a table, and join it", "join", _NETWORKED),
    "6": ("Find out why a table cannot be seen", "doctor", ("bind",)),
    "r": ("Replay a past game", "replay", ()),
}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_playing_options(parser)
    options.add_network_options(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from p2p_spades.app.widgets import Button
    from p2p_spades.cli.front_ends import sit

    if (ui := chosen.ui_from(args)) == "json":
        raise WrongUsage("--ui json needs a command first: solo, host, phones, join, watch or resume.")
    picked: list[str] = []
    lines = [Button(label, partial(picked.append, key), typed=key) for key, (label, *_) in _COMMANDS.items()]
    try:
        Home.default().settings()
    except Trouble as trouble:  # the commands that need no settings must still be within reach
        if ui != "plain":
            raise
        print(trouble, *(f"  {each.typed}  {each.label}" for each in lines), sep="\n")
        if (typed := terminal.ask("Type its number")) not in _COMMANDS:
            raise
        picked.append(str(typed))
    status = 0 if picked else sit(args, None, commands=lines)
    if not picked:
        return status
    _, command, passed_on = _COMMANDS[picked[0]]
    given = {key: value for key in passed_on if (value := getattr(args, key)) is not None}
    flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in given.items()]
    return commands.run([command, *(_which_game() if command == "replay" else []), *flags])


def _which_game() -> list[str]:
    from p2p_spades.cli.saved import NO_GAMES, describe_game
    from p2p_spades.node import saved_games

    if not (games := [game for game in saved_games(Home.default()) if game.is_readable]):
        raise Trouble(NO_GAMES)
    picked = terminal.pick("Which game?", [*map(describe_game, games)], [game.number for game in games])
    return [] if picked is None else [str(games[picked].number)]
