"""The browsers that show the public table, such as a TV."""

from collections.abc import Callable
from contextlib import aclosing

from p2p_spades.table import events as ev
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.screens.public import PublicScreen
from p2p_spades.ui.web.screens.qr_code import ShownCode
from p2p_spades.view.pacing import paced
from p2p_spades.view.public_table import PublicTable
from p2p_spades.view.view import View


class Onlookers:
    def __init__(self, code: Callable[[], ShownCode | None], advice: Callable[[], str]) -> None:
        self._code, self._advice = code, advice
        self._view = View(lambda _: None, asks_nothing=True)
        self._screens: dict[Browser, PublicScreen] = {}

    @property
    def browsers(self) -> list[Browser]:
        self._screens = {
            browser: screen
            for browser, screen in self._screens.items()
            if browser.screen is screen and not browser.is_forgotten
        }
        return list(self._screens)

    def add(self, browser: Browser) -> None:
        self._screens[browser] = PublicScreen(self._view, self._code, self._advice)
        browser.show(self._screens[browser])

    def refresh(self) -> None:
        for browser in self.browsers:
            browser.refresh()

    async def follow(self, table: PublicTable, pace_s: float) -> None:
        async with aclosing(paced(table.events(), pace_s)) as events:
            async for event in events:
                self._view.apply(event)
                if not self._view.replaying or isinstance(event, ev.CaughtUp):
                    self.refresh()
