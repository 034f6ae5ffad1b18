"""`resume`: which game, and which of this home's seats in it.

Four players who share a home may all start at once. Looking at a lock and then taking it would race, so a
seat that turns out to be taken is simply passed over for the next.
"""

import argparse
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from p2p_spades.cli import chosen, options, terminal
from p2p_spades.cli.front_ends import sit
from p2p_spades.cli.saved import describe_game, game_number, played_game
from p2p_spades.engine.wording import listed
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.node import Launcher, SavedGame, SavedSeat
from p2p_spades.node.saved_evenings import Saved, SavedEvening, broken_off
from p2p_spades.node.saved_games import MOST_OFFERED, seats_named, unfinished_games
from p2p_spades.node.saved_tournaments import saved_tournament, unfinished_tournament
from p2p_spades.protocol.text import folded
from p2p_spades.store import Home, InUse
from p2p_spades.tournament.event import Tournament

# Another process's look at a lock holds it for an instant, so "in use" is believed only after several tries.
_TRIES = 5
_LONGEST_PAUSE_S = 0.1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
Where several games are unfinished it asks, or with --auto or --ui json takes
the latest. An evening that stopped in a lobby, or between games, comes back too,
and so does a tournament, with every table.

examples:
  p2p-spades resume
  p2p-spades resume 3 --name Ann"""
    parser.add_argument(
        "game", nargs="?", type=game_number, metavar="GAME", help="a number from `p2p-spades games`"
    )
    options.add_playing_options(parser, name_help="whose seat, where several players share this home")
    options.add_network_options(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    home = Home.default()
    if tournament := _tournament_to_resume(args, home):
        args.seatless = True
        return sit(args, tournament)
    for place in _evenings_to_resume(args, home):
        with suppress(InUse):
            return sit(args, partial(Launcher.resume, saved=place), name=place.name)
    game = _choose_game(args, home)
    if any(seat.ended_elsewhere for seat in game.seats):
        raise Trouble(f"Game {game.number} is over. `{PROGRAM} replay {game.number}` shows how it ended.")
    seats = _choose_seats(args, game)
    if game.aside:
        game.folder.bring_back()
    for _ in range(_TRIES):
        for seat in seats:
            with suppress(InUse):
                return sit(args, partial(Launcher.resume, saved=seat), name=seat.name)
        time.sleep(random.uniform(0, _LONGEST_PAUSE_S))
    whose = listed(seat.name for seat in seats)
    raise Trouble(f"Another p2p-spades is already playing game {game.number} as {whose}. Close it first.")


def _tournament_to_resume(args: argparse.Namespace, home: Home) -> Tournament | None:
    """That of the game named. Or else the unfinished one, unless something else has been played since."""
    if args.game is not None:
        return saved_tournament(home, played_game(home, args.game).seats[0].computer)
    if not (event := unfinished_tournament(home)):
        return None
    others = [each.path for each, _ in broken_off(home)]
    others += [seat.path for game in islice(unfinished_games(home), 1) for seat in game.seats]
    if others and chosen.person_present(args):
        return (
            event if terminal.pick("Which?", [event.title, "An unfinished game, or evening"]) == 0 else None
        )
    written = home.tournament_path(event.id).stat().st_mtime
    return event if all(each.stat().st_mtime <= written for each in others) else None


def _evenings_to_resume(args: argparse.Namespace, home: Home) -> list[Saved]:
    """Those to try, in order. None, where a game is meant."""

    def is_wanted(evening: SavedEvening) -> bool:
        names = evening.kept.names if evening.person else ()
        return not args.name or folded(args.name) in map(folded, (evening.name, *names))

    evenings = [] if args.game is not None else [each for each in broken_off(home) if is_wanted(each[0])]
    games = (game for game in unfinished_games(home) if _unfinished_seats(game, args.name))
    if not evenings or not (game := next(games, None)):
        return [place for _, place in evenings]
    latest = evenings[0][0]
    if chosen.person_present(args):
        picked = terminal.pick("Which?", [f"The evening. {latest.words}", "An unfinished game"])
        if picked is None:
            raise Trouble(f"Say which game, as in `{PROGRAM} resume {game.number}`.")
        is_meant = picked == 0
    else:
        is_later = latest.path.stat().st_mtime >= max(seat.path.stat().st_mtime for seat in game.seats)
        is_meant = is_later and bool(latest.person or len(latest.kept.names) > 1)
    return [place for _, place in evenings] if is_meant else []


def _choose_game(args: argparse.Namespace, home: Home) -> SavedGame:
    if args.game is not None:
        return played_game(home, args.game)
    wanted = (game for game in unfinished_games(home) if game.problem or _unfinished_seats(game, args.name))
    latest = list(islice(wanted, MOST_OFFERED))
    unfinished = [game for game in reversed(latest) if _unfinished_seats(game, args.name)]
    if latest and not unfinished:
        raise Trouble(f"Game {latest[0].number} cannot be read. {latest[0].problem}")
    if not unfinished:
        whose = f" for {args.name}" if args.name else ""
        raise Trouble(f"There is no unfinished game{whose}. `{PROGRAM} games` lists the saved ones.")
    if len(unfinished) > 1:
        free = [game for game in unfinished if _free(_unfinished_seats(game, args.name))]
        unfinished = free or unfinished[-1:]
    if len(unfinished) == 1:
        return unfinished[0]
    if not chosen.may_ask(args):
        terminal.remark(f"Several games are unfinished. Resuming the latest, game {unfinished[-1].number}.")
        return unfinished[-1]
    numbers = [game.number for game in unfinished]
    picked = terminal.pick("Which game?", [describe_game(game) for game in unfinished], numbers)
    if picked is None:
        raise Trouble(f"Say which game, as in `{PROGRAM} resume {numbers[-1]}`.")
    return unfinished[picked]


def _unfinished_seats(game: SavedGame, name: str | None) -> list[SavedSeat]:
    seats = seats_named(game.seats, name) if name else game.seats
    return [seat for seat in seats if not seat.finished]


def _free(seats: Sequence[SavedSeat]) -> list[SavedSeat]:
    return [seat for seat in seats if not all(seat.in_use for _ in range(_TRIES))]


def _choose_seats(args: argparse.Namespace, game: SavedGame) -> Sequence[SavedSeat]:
    """Those to try, in order."""
    seats = seats_named(game.seats, args.name) if args.name else _unfinished_seats(game, None) or game.seats
    if not seats and game.problem:
        raise Trouble(f"{args.name}'s seat in game {game.number} cannot be found. {game.problem}")
    if not seats:
        here = listed(seat.name for seat in game.seats)
        raise Trouble(f"{args.name} did not play game {game.number} from this home, but {here} did.")
    seats = [seat for seat in seats if not seat.person] or seats[:1]  # lent seats come back together
    if not (chosen.person_present(args) and len(seats) > 1):
        return seats
    free = _free(seats)
    if len(free) <= 1:
        return free or seats
    picked = terminal.pick("Whose seat?", [seat.name for seat in free])
    if picked is None:
        raise Trouble("Say whose seat, with --name.")
    return [free[picked]]
