"""A visit whose screen comes and goes, as a browser does. It runs on, and is looked at when somebody asks."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from p2p_spades.app.visit import Visit
from p2p_spades.table import events as ev
from p2p_spades.view import sentences

QUIET_AFTER_S = 12
FOUND_WITHIN_S = 2  # by a page that is open, and looking for the computer
RESULT_AWAITED_S = 15


class Stay:
    """`rings` counts the bells."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.view = visit, visit.view
        self.rings = 0
        self.has_stepped_away = False
        self._ended = asyncio.Event()
        self._is_attended: bool | None = True  # as the session was last told
        self._going_quiet: asyncio.TimerHandle | None = None

    def show(self, event: ev.Event) -> None:
        view, stack = self.view, self.visit.stack
        self.visit.take_in(event)
        (self._ended.set if view.ending else self._ended.clear)()
        if isinstance(event, ev.Refused):
            stack.complain(event.reason)
        elif isinstance(event, ev.Cheat) and not view.sitting:  # there is no result sheet to say it
            stack.complain(sentences.sentence(event, [], None) or "")
        if view.replaying:
            return
        self.rings += view.calls_for_attention(event)
        stack.changed()

    async def follow(
        self, overhear: Callable[[ev.Event], object] = lambda _: None, *, is_restored: bool = False
    ) -> None:
        """Until it is cancelled, or the session fails. `overhear` is given each event without delay."""

        async def overheard() -> AsyncIterator[ev.Event]:
            async for event in self.visit.session.events():
                overhear(event)
                yield event

        self._is_attended = None  # a seat that is resumed may begin either way
        if is_restored and not self._going_quiet:
            self._expect_the_screen(FOUND_WITHIN_S)
        else:
            self.hear_from_the_screen()
        try:
            async with self.visit.events(overheard()) as events:
                async for event in events:
                    self.show(event)
        finally:
            if self._going_quiet:
                self._going_quiet.cancel()

    def hear_from_the_screen(self) -> None:
        self._expect_the_screen(QUIET_AFTER_S)
        self._attend(not self.has_stepped_away)

    def step_away(self, *, is_away: bool = True) -> None:
        self.has_stepped_away = is_away
        self.hear_from_the_screen()

    async def wait_for_the_result(self) -> None:
        """For a computer that leaves with the game, and so is ahead of its pages."""
        with suppress(TimeoutError):
            async with asyncio.timeout(RESULT_AWAITED_S):
                await self._ended.wait()

    def _expect_the_screen(self, within_s: float) -> None:
        if self._going_quiet:
            self._going_quiet.cancel()
        self._going_quiet = asyncio.get_running_loop().call_later(within_s, self._attend, False)

    def _attend(self, is_attended: bool) -> None:
        if self._is_attended != is_attended:
            self._is_attended = is_attended
            self.visit.session.set_attended(is_attended)
