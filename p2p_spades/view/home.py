"""What a home screen lists: the tables nearby, and the games that are saved here."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from p2p_spades.engine.wording import counted
from p2p_spades.errors import Trouble
from p2p_spades.net import PERMISSION_NOTICE, Finder, Sighting, likeliest_cure, one_a_table
from p2p_spades.node import Launcher, SavedGame, SavedSeat, Session
from p2p_spades.node.saved_games import seats_named
from p2p_spades.protocol.text import shown_name
from p2p_spades.store import Home
from p2p_spades.view import game_text, words

CURE_AFTER_S = 15
LOOKING = "Looking for tables on this network…"

Start = Callable[[Launcher], Session]


class Opening(NamedTuple):
    """A way to a table."""

    label: str
    detail: str
    start: Start


def resuming(seat: SavedSeat) -> Start:
    return lambda launcher: launcher.resume(seat)


class Nearby:
    """The tables on this network, those with room first. `advice` is for while there are none."""

    def __init__(self, home: Home) -> None:
        self.tables: list[Sighting] = []
        self.advice = "" if home.settings().network_notice_shown else PERMISSION_NOTICE

    async def look(self, bind: str | None, changed: Callable[[], object]) -> None:
        """Until it is cancelled."""

        def advise(advice: str) -> None:
            self.advice = advice
            changed()

        cure = asyncio.get_running_loop().call_later(
            CURE_AFTER_S, lambda: advise(f"Expecting a table? {likeliest_cure(bind)}")
        )
        try:
            async with Finder(bind) as finder:
                while True:
                    await finder.changed()
                    self.tables = sorted(one_a_table(finder.sightings), key=_with_room_first)
                    changed()
        except Trouble as trouble:
            advise(str(trouble))
        finally:
            cure.cancel()


def _with_room_first(table: Sighting) -> tuple[bool, str]:
    return not table.announcement.free, table.announcement.name


def joining(sighting: Sighting, unfinished: Sequence[tuple[SavedGame, SavedSeat]], name: str) -> Opening:
    """Somebody who has a seat at a table goes back to it, and does not knock as a stranger."""
    table = sighting.announcement
    ours = [seat for game, seat in unfinished if game.folder.is_of(table.table)]
    players = ", ".join(map(shown_name, table.players))
    if ours:
        mine = (seats_named(ours, name) or ours)[0]
        return Opening(f"Back to {table.name}'s table", f"as {mine.name} · {players}", resuming(mine))
    room = f"{counted(table.free, 'seat')} free" if table.free else "full, but you can wait in line"
    state = "playing" if table.stage == "playing" else room
    return Opening(
        f"Join {table.name}'s table", f"{state} · {players}", lambda launcher: launcher.join(sighting)
    )


def going_on(game: SavedGame, seat: SavedSeat) -> Opening:
    others = ", ".join(shown_name(name) for name in game.names if name != seat.name)
    return Opening(
        f"Resume game {game.number}", f"as {seat.name}, hand {game.hand}, with {others}", resuming(seat)
    )


def openings_of(game: SavedGame) -> list[Opening]:
    def resume(seat: SavedSeat, launcher: Launcher) -> Session:
        if game.aside:
            game.folder.bring_back()
        return launcher.resume(seat)

    free = game.free_seats
    openings = [Opening(f"Resume as {seat.name}", "", partial(resume, seat)) for seat in free]
    if free and not free[0].practice:
        label = "Carry on from its last score at a new table"
        openings.append(Opening(label, "", lambda launcher: launcher.carry_on(free[0])))
    return openings


def state_of(game: SavedGame) -> str:
    return "over" if game.is_over else "put aside" if game.aside else "unfinished"


def score_of(game: SavedGame) -> str:
    if not game.is_readable:
        return "cannot be read"
    return game_text.by_side(
        (words.listed(shown_name(game.names[seat]) for seat in seats) for seats in game.sides), game.scores
    )
