"""One session, with a browser for its screen. The seat stays when its phone locks, reloads or is replaced."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Button
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.screens.notices import notice
from p2p_spades.ui.web.screens.pages import FrontScreen
from p2p_spades.ui.web.screens.seat import SeatScreen

LOOK_FOR_THE_PAGE_EVERY_S = 1
RESULT_AWAITED_S = 15


class BrowserSeat:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.view, self.screen = visit, visit.view, SeatScreen(visit)
        self.browser: Browser | None = None
        self._ended = asyncio.Event()
        self._was_attended = True

    def move_to(self, browser: Browser) -> None:
        self.vacate(notice("Your seat has moved", "It is now played on another phone."))
        self.browser, browser.holds_a_seat = browser, True
        browser.show(self.screen)

    def step_away(self) -> None:
        if browser := self.browser:
            back = Button("Back to my seat", partial(browser.show, self.screen), is_main=True)
            browser.show(notice("You are away", "The game is saved, and your seat is kept.", back))
            self._report_attendance()

    def vacate(self, parting: FrontScreen) -> None:
        self.visit.stack.close_all()
        if self.browser:
            self.browser.holds_a_seat = False
            self.browser.show(parting)
        self.browser = None

    async def follow(self, overhear: Callable[[ev.Event], object] = lambda _: None) -> None:
        """Until it is cancelled, or the session fails. `overhear` is given each event without delay."""

        async def overheard() -> AsyncIterator[ev.Event]:
            async for event in self.visit.session.events():
                overhear(event)
                yield event

        watching = asyncio.create_task(self._watch_the_page())
        try:
            async with self.visit.events(overheard()) as events:
                async for event in events:
                    self.screen.show(event)
                    (self._ended.set if self.view.ending else self._ended.clear)()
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
        browser = self.browser
        is_attended = browser is not None and browser.screen is self.screen and not browser.is_quiet
        if self._was_attended != is_attended:
            self._was_attended = is_attended
            self.visit.session.set_attended(is_attended)
