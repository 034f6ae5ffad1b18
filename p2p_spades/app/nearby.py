"""The tables on this network, for a home screen to list."""

import asyncio

from p2p_spades.app.widgets import Run
from p2p_spades.engine.wording import listed
from p2p_spades.errors import Trouble
from p2p_spades.net import PERMISSION_NOTICE, Finder, Sighting, likeliest_cure, one_a_table
from p2p_spades.protocol.text import shown_name
from p2p_spades.store import Home

HEAR_ALL_S = 1.2  # long enough for a second query, in case the first was lost
CURE_AFTER_S = 15.0


class Nearby:
    """The tables on this network, those with room first. `advice` is for while there are none."""

    def __init__(self, home: Home) -> None:
        self.tables: list[Sighting] = []
        self.advice = "" if home.settings().network_notice_shown else PERMISSION_NOTICE

    async def look(self, bind: str | None, changed: Run) -> None:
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


def describe_table(table: Sighting) -> str:
    about = table.announcement
    state = f"{about.free} free" if about.stage == "lobby" else "playing"
    players = listed(map(shown_name, about.players or ["nobody"]))
    return f"{about.name}'s table at {table.address}: {players} ({state})"
