"""`--ui web`: the page in this computer's own browser, as a front end of the flow."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from p2p_spades.app.flow import Flow
from p2p_spades.app.hall.desk import Desk
from p2p_spades.app.household.session import LendingSession
from p2p_spades.app.launcher import LendingLauncher, Way
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.stay import Stay
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Button, Paragraph
from p2p_spades.errors import Trouble
from p2p_spades.net.address import LOCALHOST
from p2p_spades.ui.own_browser import open_in_a_browser
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.door import WebDoor
from p2p_spades.ui.web.screens.computer import ComputerScreen
from p2p_spades.ui.web.screens.hall import HallScreen
from p2p_spades.ui.web.screens.pages import BrowserScreen, FrontScreen, PartingScreen
from p2p_spades.ui.web.screens.qr_code import code_pages
from p2p_spades.ui.web.screens.seat import BROWSER, SeatScreen
from p2p_spades.view.phone_codes import INVITE, code_label


class WebProgram:
    """Every browser that opens its link shows the same screen."""

    returns_home = True
    _door: WebDoor
    _screen: BrowserScreen

    def __init__(self, launcher: LendingLauncher, *, offline: bool) -> None:
        self._bind = LOCALHOST if offline else launcher.bind
        self.flow = Flow(launcher, BROWSER)
        self._stay: Stay | None = None
        self._browser = Browser(lambda: self._screen, self._hear)
        self._wait("One moment…")

    async def run(self, start: Way | None, opened: Callable[[str], None], *, ask_name: bool) -> int:
        """As `Flow.run`. `opened` is given the link."""
        launcher, parting = self.flow.launcher, "You can close this page."
        async with launcher.household:
            door = await launcher.household.open_door(replace(launcher, bind=self._bind))
            assert isinstance(door, WebDoor)
            self._door = door
            try:
                opened(url := self._link())
                Thread(target=open_in_a_browser, args=[url], daemon=True).start()
                return await self.flow.run(self, start, ask_name=ask_name)
            except Trouble as trouble:
                parting = str(trouble)
                raise
            finally:
                self._show(PartingScreen(parting))

    async def present(self, page: Callable[[], Page], stack: Stack, answered: asyncio.Future[Any]) -> None:
        self._show(FrontScreen(page, stack, lambda: self.flow.preferences))
        await answered

    async def attend(self, visit: Visit) -> None:
        stay = self._stay = Stay(visit)
        invitations = self._door.invitations
        self._show(SeatScreen(stay) if visit.session.has_a_player else ComputerScreen(visit, invitations))
        if isinstance(visit.session, LendingSession):
            visit.codes = partial(self._codes, visit.stack)
        try:
            await visit.run(stay.follow, self._wait)
        finally:
            self._stay = None
            visit.stack.close_all()

    async def organise(self, desk: Desk) -> None:
        def main() -> list[Button]:
            setting_up = (
                [] if desk.hall.event.has_begun else [Button("Set it up", desk.open_menu, is_main=True)]
            )
            return [*setting_up, *desk.organising.main()]

        desk.codes = partial(self._codes, desk.stack)
        self._show(
            HallScreen(
                desk.hall, desk.stack, lambda: self.flow.preferences, self._door.invitations, desk.menu, main
            )
        )
        try:
            await desk.hall.until_left()
        finally:
            desk.stack.close_all()

    def _codes(self, stack: Stack) -> dict[str, Callable[[], object]]:
        lender, showing = self.flow.launcher.household.lender, self._door.invitations.showing
        placed = sorted(lender.placed if lender else (), key=lambda each: each.name.casefold())
        seats = {code_label(seat.name): seat for seat in placed}
        codes = {label: partial(showing, stack, seat) for label, seat in {INVITE: None, **seats}.items()}
        return code_pages(stack, codes)

    def _hear(self, _: str) -> None:
        if self._stay:
            self._stay.hear_from_the_screen()

    def _show(self, screen: BrowserScreen) -> None:
        self._screen, screen.is_the_computers = screen, True
        self._browser.refresh()

    def _wait(self, text: str) -> None:
        self._show(FrontScreen(lambda: Page("Spades", lambda: [Paragraph(text)])))

    def _link(self) -> str:
        site = self._door.site

        def welcome(key: str) -> None:
            self._door.own[key] = self._browser

        ticket = site.codes.issue(welcome, may_be_typed=False).ticket
        return f"http://{site.address_at(self._bind or LOCALHOST)}/#{ticket}"
