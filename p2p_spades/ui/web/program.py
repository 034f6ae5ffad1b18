"""`--ui web`: the page in this computer's own browser, from the home screen to one table after another."""

import asyncio
import webbrowser
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from p2p_spades.errors import Trouble
from p2p_spades.net.address import LOCALHOST
from p2p_spades.node import Session
from p2p_spades.node.saved_games import resumable
from p2p_spades.store.loans import loan_of
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browser_seat import BrowserSeat
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.lender import MAX_LENT_SEATS, expect_back
from p2p_spades.ui.web.screens.entry import EntryScreen
from p2p_spades.ui.web.screens.home import WebHome
from p2p_spades.ui.web.screens.notice import NoticeScreen
from p2p_spades.ui.web.screens.public import PublicScreen
from p2p_spades.ui.web.screens.view_screen import Showing
from p2p_spades.ui.web.sessions import LendingLauncher, LendingSession, SeatlessSession, phones_table, port_in
from p2p_spades.ui.web.site import Site
from p2p_spades.view.home import Start
from p2p_spades.view.pacing import paced
from p2p_spades.view.view import View


class WebProgram:
    """`session` is the latest, for whoever must say how to resume it."""

    _browser: Browser

    def __init__(self, launcher: LendingLauncher, *, offline: bool) -> None:
        self.session: Session | None = None
        self._bind = LOCALHOST if offline else launcher.bind
        self._site = Site(self._bind)
        self._launcher = replace(launcher, site=self._site)
        self._caught_a_cheat = False

    async def run(self, start: Start | None, say: Callable[[str], None], *, ask_name: bool) -> int:
        """Returns the exit status. With `start` there is no home screen, and a `Trouble` is raised."""
        unfinished = resumable(self._launcher.home)[:MAX_LENT_SEATS]
        loans = [loan for _, seat in unfinished if (loan := loan_of(seat.path))]
        await self._site.open(self._launcher.page_port or port_in(loans))
        expect_back(self._site, loans)
        try:
            await self._open_a_browser(say)
            try:
                await self._go(start, ask_name=ask_name)
            except Trouble as trouble:
                await self._part(str(trouble))
                raise
            await self._part("You can close this page.")
        finally:
            await self._site.close()
        return int(self._caught_a_cheat)

    async def _open_a_browser(self, say: Callable[[str], None]) -> None:
        arrived: asyncio.Future[Browser] = asyncio.Future()

        def welcome(browser: Browser) -> None:
            browser.holds_a_seat = True
            browser.show(NoticeScreen("Spades", "One moment…"))
            arrived.set_result(browser)

        ticket = self._site.codes.issue(welcome, for_one=True).ticket
        url = f"http://{self._bind or LOCALHOST}:{self._site.port}/#{ticket}"
        say(f"The game is in your browser. If none opens, go to {url}\nKeep this running. Ctrl-C ends it.")
        Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some browsers do not return
        self._browser = await arrived

    async def _part(self, text: str) -> None:
        self._browser.show(NoticeScreen("p2p-spades has closed", text))
        await self._browser.let_it_catch_up()

    async def _go(self, start: Start | None, *, ask_name: bool) -> None:
        if start:
            if ask_name:
                await self._learn_name()
            await self._visit(start)
            return
        problem = ""
        while start := await self._home(problem, ask_name=ask_name):
            problem, ask_name = "", False
            try:
                await self._visit(start)
            except Trouble as trouble:
                problem = str(trouble)

    async def _learn_name(self) -> None:
        answers: asyncio.Queue[str] = asyncio.Queue()
        self._browser.show(EntryScreen(answers.put_nowait))
        self._launcher = replace(self._launcher, name=await answers.get())
        self._launcher.home.remember(name=self._launcher.name)

    async def _home(self, problem: str, *, ask_name: bool) -> Start | None:
        chosen: asyncio.Queue[Start | None] = asyncio.Queue()
        choose = chosen.put_nowait
        home = WebHome(
            self._launcher, choose, partial(choose, phones_table), partial(choose, None), ask_name=ask_name
        )
        self._browser.show(home)
        home.complain(problem)
        looking = asyncio.create_task(home.nearby.look(self._launcher.bind, self._browser.refresh))
        try:
            return await chosen.get()
        finally:
            self._launcher = replace(self._launcher, name=home.launcher.name, level=home.launcher.level)
            looking.cancel()
            await asyncio.wait([looking])

    async def _visit(self, start: Start) -> None:
        self._browser.show(NoticeScreen("Spades", "Finding your seat…"))
        session = self.session = start(self._launcher)
        stay = asyncio.timeout(None)  # leaving is a deadline of "now"

        def leave() -> None:
            self._browser.show(NoticeScreen("Spades", "Leaving the table…"))
            stay.reschedule(0)

        async with session:
            with suppress(TimeoutError):
                async with stay:
                    await self._follow(session, leave)

    async def _follow(self, session: Session, leave: Callable[[], None]) -> None:
        codes: dict[str, Showing] = {}
        lender = await session.lender() if isinstance(session, LendingSession) else None

        def overhear(event: ev.Event) -> None:
            self._caught_a_cheat |= isinstance(event, ev.Cheat)
            if lender and isinstance(event, ev.Offers):
                codes.clear()
                codes.update(lender.every_code(self._browser.refresh))

        overhear(ev.Offers())
        launcher = self._launcher
        if isinstance(session, SeatlessSession):
            await self._look_on(session, leave, codes, overhear)
        else:
            seat = BrowserSeat(
                session, leave, codes, launcher.home, launcher.pace_s, asks_nothing=launcher.auto is not None
            )
            seat.screen.remember = self._remember
            seat.move_to(self._browser)
            await seat.follow(overhear)

    def _remember(self, **settings: Any) -> None:
        self._launcher = replace(self._launcher, pace_s=settings.get("pace", self._launcher.pace_s))
        self._launcher.home.remember(**settings)

    async def _look_on(
        self,
        session: SeatlessSession,
        leave: Callable[[], None],
        codes: dict[str, Showing],
        overhear: Callable[[ev.Event], None],
    ) -> None:
        view, shown = View(session.send, asks_nothing=True), (await session.lender()).invitations
        self._browser.show(PublicScreen(view, shown.table_code, shown.advice, leave=leave, codes=codes))
        async with aclosing(paced(session.events(), self._launcher.pace_s)) as events:
            async for event in events:
                overhear(event)
                view.apply(event)
                self._browser.refresh()
