"""Which screens a visit shows: the door, the lobby or the table, with any code and pages over it."""

import asyncio

from p2p_spades.app.seat import SeatPages
from p2p_spades.app.visit import Visit
from p2p_spades.errors import Trouble
from p2p_spades.table import events as ev
from p2p_spades.ui.full.lobby import LobbyScreen
from p2p_spades.ui.full.pages import Front, Pages
from p2p_spades.ui.full.phone_code import CodeScreen
from p2p_spades.ui.full.table import TableScreen
from p2p_spades.ui.full.toolkit.dialogs import Pause
from p2p_spades.ui.full.toolkit.shell import Screen, Shell
from p2p_spades.view import sentences

RESULT_PACES = 4


class AtTable:
    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell, self._visit, self._view = shell, visit, visit.view
        self._pages = Pages(visit.stack)
        self._door = Front(self._pages, SeatPages(visit).door)
        self._code = CodeScreen(visit)
        self._screen: LobbyScreen | TableScreen | None = None

    async def run(self) -> None:
        self._visit.stack.changed = self._shell.refresh
        self._shell.show(self._screens)
        await self._visit.run(self._follow, lambda text: self._shell.show(lambda: [Pause(text)]))

    def _screens(self) -> list[Screen]:
        code = [self._code] if self._view.phone_code else []
        return [self._screen or self._door, *code, *self._pages.screens()]

    async def _follow(self) -> None:
        async with self._visit.events() as events:
            async for event in events:
                self._show(event)
                if self._view.asks_nothing and isinstance(event, ev.Over | ev.Cheat):
                    await asyncio.sleep(RESULT_PACES * self._visit.preferences.pace_s)
                    return

    def _show(self, event: ev.Event) -> None:
        view, screen = self._view, self._screen
        if isinstance(event, ev.Cheat) and view.sitting is None:  # caught while the charter was being signed
            raise Trouble(sentences.sentence(event, [], None))
        self._visit.take_in(event)
        if isinstance(event, ev.Lobby) and isinstance(screen, LobbyScreen):
            screen.lobby = event
        elif isinstance(event, ev.Lobby):
            self._enter(LobbyScreen(self._shell, self._visit, self._pages, event))
        elif isinstance(event, ev.Seated) and view.sitting:
            self._enter(TableScreen(self._shell, self._visit, self._pages, view.sitting))
        elif isinstance(screen, TableScreen):
            screen.heed(event)
        if view.calls_for_attention(event) and self._visit.preferences.settings.bell:
            self._shell.ring()
        if not view.replaying:
            self._shell.refresh()

    def _enter(self, screen: LobbyScreen | TableScreen) -> None:
        if self._screen:
            screen.typing = self._screen.typing  # else the rest of a chat line would be taken for keys
        self._screen = screen
