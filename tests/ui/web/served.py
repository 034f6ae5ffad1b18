"""The real site on a thread of its own, showing whichever screens a test makes."""

import asyncio
import threading

from p2p_spades.ui.web.screens.qr_code import code_pages
from p2p_spades.ui.web.site import Site
from tests.ui.web.tapping import seat_screen


class Served:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._tasks = []
        self.site = Site("127.0.0.1")
        self._await(self.site.open(0))

    def close(self):
        async def stop():
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self.site.close()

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
        return self.site.codes.issue(lambda browser: browser.show(screen))

    def seat(self, session, codes=None):
        """The screen of a session, such as a `Gathering`'s."""
        screen = seat_screen(session)
        screen.visit.codes = lambda: code_pages(screen.stack, codes or {})

        async def follow():
            async with session:
                async for event in session.events():
                    screen.show(event)

        self.call(lambda: self._tasks.append(asyncio.create_task(follow())))
        return screen

    def _await(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)
