"""`--ui web`: the page in this computer's own browser, as a front end of the flow."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from p2p_spades.app.flow import Flow
from p2p_spades.app.launcher import LendingLauncher, Start
from p2p_spades.app.phones import LendingSession, port_in
from p2p_spades.app.seat import SeatPages
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.visit import Visit
from p2p_spades.errors import Trouble
from p2p_spades.net.address import LOCALHOST
from p2p_spades.node.saved_games import resumable
from p2p_spades.store.loans import loan_of
from p2p_spades.ui.web.browser_seat import BrowserSeat
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.lender import MAX_LENT_SEATS, Lender, expect_back, lending
from p2p_spades.ui.web.screens.notices import notice
from p2p_spades.ui.web.screens.pages import FrontScreen
from p2p_spades.ui.web.screens.public import PublicScreen
from p2p_spades.ui.web.screens.qr_code import code_pages
from p2p_spades.ui.web.screens.seat import BROWSER
from p2p_spades.ui.web.site import Site


class WebProgram:
    returns_home = True
    _browser: Browser

    def __init__(self, launcher: LendingLauncher, *, offline: bool) -> None:
        self._bind = LOCALHOST if offline else launcher.bind
        self._site = Site(self._bind)
        self.flow = Flow(replace(launcher, lend=partial(lending, site=self._site)), BROWSER)

    async def run(self, start: Start | None, say: Callable[[str], None], *, ask_name: bool) -> int:
        """As `Flow.run`."""
        launcher = self.flow.launcher
        loans = [
            loan for _, seat in resumable(launcher.home)[:MAX_LENT_SEATS] if (loan := loan_of(seat.path))
        ]
        await self._site.open(launcher.page_port or port_in(loans))
        expect_back(self._site, loans)
        try:
            await self._open_a_browser(say)
            try:
                status = await self.flow.run(self, start, ask_name=ask_name)
            except Trouble as trouble:
                await self._part(str(trouble))
                raise
            await self._part("You can close this page.")
        finally:
            await self._site.close()
        return status

    async def present(self, page: Callable[[], Page], stack: Stack, answered: asyncio.Future[Any]) -> None:
        self._browser.show(FrontScreen(page, stack))
        await answered

    async def attend(self, visit: Visit) -> None:
        seat = BrowserSeat(visit)
        seat.move_to(self._browser)
        await visit.run(partial(self._follow, seat), lambda text: self._browser.show(notice("Spades", text)))

    async def _follow(self, seat: BrowserSeat) -> None:
        visit = seat.visit
        if isinstance(visit.session, LendingSession):
            lender = await visit.session.lent_seats()
            assert isinstance(lender, Lender)
            visit.codes = lambda: code_pages(visit.stack, lender.every_code(self._browser.refresh))
            if not visit.session.has_a_player:
                return await self._look_on(visit, lender)
        return await seat.follow()

    async def _look_on(self, visit: Visit, lender: Lender) -> None:
        shown, pages = lender.invitations, SeatPages(visit)
        self._browser.show(
            PublicScreen(
                visit.view,
                shown.table_code,
                shown.advice,
                visit.stack,
                lambda: [*pages.codes(), pages.leaving()],
            )
        )
        async with visit.events() as events:
            async for event in events:
                visit.take_in(event)
                self._browser.refresh()

    async def _open_a_browser(self, say: Callable[[str], None]) -> None:
        arrived: asyncio.Future[Browser] = asyncio.Future()

        def welcome(browser: Browser) -> None:
            browser.holds_a_seat = True
            browser.show(notice("Spades", "One moment…"))
            arrived.set_result(browser)

        ticket = self._site.codes.issue(welcome, for_one=True).ticket
        url = f"http://{self._bind or LOCALHOST}:{self._site.port}/#{ticket}"
        say(f"The game is in your browser. If none opens, go to {url}\nKeep this running. Ctrl-C ends it.")
        if can_open_a_window():
            Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some browsers do not return
        self._browser = await arrived

    async def _part(self, text: str) -> None:
        self._browser.show(notice("p2p-spades has closed", text))
        await self._browser.let_it_catch_up()


def can_open_a_window() -> bool:
    """With no display, `webbrowser` would start lynx or w3m over the terminal."""
    named = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    return named or sys.platform in ("win32", "darwin")
