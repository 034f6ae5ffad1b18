"""One session, with a browser for its screen. The seat stays when its phone locks, reloads or is replaced."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import aclosing, suppress
from functools import partial

from p2p_spades.node import Session
from p2p_spades.store import Home
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.screens.notice import NoticeScreen
from p2p_spades.ui.web.screens.seat import SeatScreen
from p2p_spades.ui.web.screens.view_screen import Showing
from p2p_spades.view.pacing import paced
from p2p_spades.view.view import View

LOOK_FOR_THE_PAGE_EVERY_S = 1
RESULT_AWAITED_S = 15


class BrowserSeat:
    def __init__(
        self,
        session: Session,
        leave: Callable[[], object],
        codes: Mapping[str, Showing],
        home: Home,
        pace_s: float,
        *,
        asks_nothing: bool = False,
    ) -> None:
        self.session = session
        self.view = View(session.send, asks_nothing=asks_nothing)
        self.screen = SeatScreen(self.view, leave=leave, codes=codes, home=home, pace_s=pace_s)
        self.browser: Browser | None = None
        self._ended = asyncio.Event()
        self._leave = leave
        self._was_attended = True

    @property
    def is_attended(self) -> bool:
        return self.browser is not None and self.browser.screen is self.screen and not self.browser.is_quiet

    def move_to(self, browser: Browser) -> None:
        self.vacate(NoticeScreen("Your seat has moved", "It is now played on another phone."))
        self.browser, browser.holds_a_seat = browser, True
        browser.show(self.screen)

    def step_away(self) -> None:
        if browser := self.browser:
            back = {"Back to my seat": partial(browser.show, self.screen)}
            browser.show(NoticeScreen("You are away", "The game is saved, and your seat is kept.", back))
            self._report_attendance()

    def vacate(self, parting: NoticeScreen) -> None:
        self.screen.close_all()
        if self.browser:
            self.browser.holds_a_seat = False
            self.browser.show(parting)
        self.browser = None

    async def follow(self, overhear: Callable[[ev.Event], None]) -> None:
        """Until it is cancelled, or the session fails. `overhear` is given each event without delay."""

        async def overheard() -> AsyncIterator[ev.Event]:
            async for event in self.session.events():
                overhear(event)
                yield event

        watching = asyncio.create_task(self._watch_the_page())
        try:
            async with aclosing(paced(overheard(), lambda: self.view.pace_s)) as events:
                async for event in events:
                    self.screen.show(event)
                    (self._ended.set if self.view.ending else self._ended.clear)()
                    if isinstance(event, ev.Paused) and self.view.has_paused:
                        self._leave()
        finally:
            watching.cancel()

    async def show_the_result(self) -> None:
        """For a computer that leaves with the game, and so is ahead of its pages."""
        with suppress(TimeoutError):
            async with asyncio.timeout(RESULT_AWAITED_S):
                await self._ended.wait()
        if self.browser:
            await self.browser.let_it_catch_up()

    async def _watch_the_page(self) -> None:
        while True:
            await asyncio.sleep(LOOK_FOR_THE_PAGE_EVERY_S)
            self._report_attendance()

    def _report_attendance(self) -> None:
        if self._was_attended != self.is_attended:
            self._was_attended = self.is_attended
            self.session.set_attended(self._was_attended)
