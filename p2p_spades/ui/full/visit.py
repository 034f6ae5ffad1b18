"""One session, from the door to leaving: events go in at a person's pace, and choices come out."""

import asyncio
from contextlib import AsyncExitStack, aclosing

from p2p_spades.errors import Trouble
from p2p_spades.node import Session
from p2p_spades.table import events as ev
from p2p_spades.ui.full.lobby import DoorScreen, LobbyScreen
from p2p_spades.ui.full.phone_code import CodeScreen
from p2p_spades.ui.full.preferences import Preferences
from p2p_spades.ui.full.session_screen import Outlets
from p2p_spades.ui.full.table import TableScreen
from p2p_spades.ui.full.toolkit.dialogs import Pause
from p2p_spades.ui.full.toolkit.shell import Shell
from p2p_spades.view import words
from p2p_spades.view.forced_cards import ForcedCards
from p2p_spades.view.pacing import paced
from p2p_spades.view.view import View

RESULT_PACES = 4


class Visit:
    def __init__(
        self,
        shell: Shell,
        preferences: Preferences,
        session: Session,
        *,
        auto: bool,
    ) -> None:
        self._shell = shell
        self._session = session
        self._preferences = preferences
        forced_cards = ForcedCards(lambda: preferences.pace_s, lambda: preferences.settings.play_forced_cards)
        self._view = View(session.send, asks_nothing=auto, forced_cards=forced_cards)
        self._stay = asyncio.timeout(None)
        self._outlets = Outlets(shell, preferences, self._view, self._leave, self._how_to_resume)
        self._code_screen = CodeScreen(self._outlets)
        self._screen: LobbyScreen | TableScreen | None = None

    @property
    def caught_a_cheat(self) -> bool:
        return isinstance(self._view.ending, ev.Cheat)

    def parting_words(self) -> str | None:
        """What should stay on the normal screen: the result, or how to go on."""
        sitting = self._view.sitting
        if sitting and sitting.ending:
            result = sitting.say(sitting.ending)
            return f"{result}\nThe record: {sitting.ending.record}" if sitting.ending.record else result
        if sitting and (sitting.has_played or self._view.lent_to):
            return self._how_to_resume()
        return None

    async def run(self) -> None:
        self._shell.show(DoorScreen(self._outlets))
        async with AsyncExitStack() as stack:
            try:
                # Leaving is a deadline of "now", which stops all but the goodbye.
                async with self._stay:
                    await stack.enter_async_context(self._session)
                    await self._follow()
            except TimeoutError:
                if not self._stay.expired():
                    raise
            finally:
                self._shell.show(Pause("Leaving the table…"))

    def _leave(self) -> None:
        if not self._stay.expired():
            self._stay.reschedule(0)

    async def _follow(self) -> None:
        async with aclosing(paced(self._session.events(), lambda: self._preferences.pace_s)) as events:
            async for event in events:
                self._show(event)
                if self._view.has_paused:
                    return
                if self._view.asks_nothing and isinstance(event, ev.Over | ev.Cheat):
                    await asyncio.sleep(RESULT_PACES * self._preferences.pace_s)
                    return

    def _show(self, event: ev.Event) -> None:
        view, screen = self._view, self._screen
        if isinstance(event, ev.Cheat) and view.sitting is None:  # caught while the charter was being signed
            raise Trouble(words.sentence(event, [], None))
        view.apply(event)
        if isinstance(event, ev.Lobby) and isinstance(screen, LobbyScreen):
            screen.lobby = event
        elif isinstance(event, ev.Lobby):
            self._enter(LobbyScreen(self._outlets, event))
        elif isinstance(event, ev.Seated) and view.sitting:
            self._enter(TableScreen(self._outlets, view.sitting))
        elif isinstance(screen, TableScreen):
            screen.heed(event)
        if isinstance(event, ev.PhoneCode | ev.CodeEnded) or self._screen is not screen:
            self._shell.close(self._code_screen)
            if view.phone_code:
                self._shell.open(self._code_screen)
        if view.calls_for_attention(event) and self._outlets.preferences.settings.bell:
            self._shell.ring()
        if not view.replaying:
            self._shell.refresh()

    def _enter(self, screen: LobbyScreen | TableScreen) -> None:
        if self._screen:
            screen.typing = self._screen.typing  # else the rest of a chat line would be taken for keys
        self._screen = screen
        self._shell.show(screen)

    def _how_to_resume(self) -> str:
        return words.how_to_resume(self._session.game_number, self._session.name_to_resume_by)
