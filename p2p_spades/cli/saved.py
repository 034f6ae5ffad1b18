"""Saved games, as the command line names and describes them."""

from typing import TYPE_CHECKING

from p2p_spades.cli.options import whole_number
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.store import Home
from p2p_spades.view.words import local_time

if TYPE_CHECKING:
    from p2p_spades.node import SavedGame

NO_GAMES = f"No game has been saved yet. `{PROGRAM} solo` starts one."

game_number = whole_number(1, 999_999)


def numbered_game(home: Home, number: int | None, *, readable: bool = True) -> "SavedGame":
    """With no number, the latest."""
    from p2p_spades.node.saved_games import saved_game

    matching = (each for each in reversed(home.games()) if number in (None, each.number) and each.files)
    if (folder := next(matching, None)) is None:
        missing = f"There is no game {number}. `{PROGRAM} games` lists them."
        raise Trouble(NO_GAMES if number is None else missing)
    game = saved_game(folder)
    if readable and not game.is_readable:
        raise Trouble(f"Game {game.number} cannot be read. {game.problem}")
    return game


def played_game(home: Home, number: int | None) -> "SavedGame":
    """One in which this home has a seat to go on from."""
    if not (game := numbered_game(home, number)).seats:
        raise Trouble(f"Game {game.number} was imported. It can go on only where it was played.")
    return game


def describe_game(game: "SavedGame") -> str:
    if not game.is_readable:
        return f"cannot be read: {game.problem}"
    from p2p_spades.view.saved_games import score_of, state_of

    when = "" if game.is_over else f" in hand {game.hand}"
    return f"{local_time(game.opened)}  {score_of(game)}  ({state_of(game)}{when})"
