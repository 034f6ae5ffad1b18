"""The real site on a thread of its own, showing whichever screens a test makes."""

import asyncio
import threading
from contextlib import AsyncExitStack

from p2p_spades.engine import BASIC
from p2p_spades.store import Home
from p2p_spades.store.phones import Phone
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.screens.member import MemberScreens
from p2p_spades.ui.web.screens.qr_code import ShownCode, code_pages
from p2p_spades.ui.web.site import Site
from tests.ui.devices import launcher_for
from tests.ui.web.tapping import seat_screen


class Served:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._tasks, self._browsers = [], {}
        self._entered = AsyncExitStack()
        self.site = Site("127.0.0.1", self._browsers.get)
        self._await(self.site.open(0))

    def close(self):
        async def stop():
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self.site.close()
            await self._entered.aclose()

        self._await(stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def go_down(self):
        self._await(self.site.close())

    def come_back(self):
        self._await(self.site.open(self.site.port))

    def call(self, work):
        async def on_the_loop():
            return work()

        return self._await(on_the_loop())

    def code_for(self, screen):
        code = self.site.codes.issue(lambda key: self._browsers.update({key: Browser(lambda: screen)}))
        return self._as_shown(code)

    def phones_home(self, name=None):
        """As it is while a table is open, with no seat taken yet."""

        async def opened():
            launcher = launcher_for(Home.default()).without_a_seat()
            session = await self._entered.enter_async_context(launcher.host(BASIC))
            household = session.launcher.household
            household.save({"key": Phone("", "ab" if name else "", name)})
            return MemberScreens(household.members["key"], household.door.invitations, print).present()

        return self._await(opened())

    def seat(self, session, codes=None):
        """The screen of a session, such as a `Gathering`'s."""
        screen = seat_screen(session)
        screen.visit.codes = lambda: code_pages(screen.stack, codes or {})

        async def follow():
            async with session:
                async for event in session.events():
                    screen.stay.show(event)

        self.call(lambda: self._tasks.append(asyncio.create_task(follow())))
        return screen

    def _as_shown(self, code):
        address = self.site.codes.address
        return ShownCode(f"http://{address}/#{code.ticket}", address, code.digits)

    def _await(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)
