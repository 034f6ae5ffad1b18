"""`games`: what is saved in this home, and how each player has done."""

import argparse

from p2p_spades.cli.exits import DONE
from p2p_spades.cli.progress import progress_bar
from p2p_spades.cli.saved import NO_GAMES, describe_game, game_number, numbered_game
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.node import SavedGame, saved_games
from p2p_spades.store import Home
from p2p_spades.study.saved_figures import summaries
from p2p_spades.study.statistics import added_up, figures_lines
from p2p_spades.study.tally import apart
from p2p_spades.view.game_text import indented


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
A game's number is what resume, host --continue, verify, replay, review and
export take.

examples:
  p2p-spades games
  p2p-spades games --put-aside 3"""
    parser.add_argument(
        "--put-aside",
        type=game_number,
        metavar="GAME",
        help="stop offering this unfinished game; nothing is deleted, and `resume GAME` brings it back",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    home = Home.default()
    if args.put_aside is not None:
        return _put_aside(numbered_game(home, args.put_aside, readable=False))
    if not (games := saved_games(home)):
        print(NO_GAMES)
        return DONE
    print(f"Games in {home.path}:")
    print(*(f"{game.number:>3}  {describe_game(game)}" for game in games), sep="\n", flush=True)
    with progress_bar("Counting") as progress:
        counted = apart(summaries(home, progress, games))
    for heading, each in zip(("Players:", "In practice:"), counted, strict=True):
        if figures := added_up(game.figures for game in each):
            print("", heading, *indented(figures_lines(figures)), sep="\n")
    return DONE


def _put_aside(game: SavedGame) -> int:
    if game.finished:
        raise Trouble(f"Game {game.number} is over, so it is not offered for resuming anyway.")
    game.folder.put_aside()
    print(f"Game {game.number} is put aside. `{PROGRAM} resume {game.number}` brings it back.")
    return DONE
