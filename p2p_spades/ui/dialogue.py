"""The loop under both line-by-line front ends: events from one side, lines from the other.

The end of input is not the end at once. What was already sent gets time to be carried out and answered, so a
script whose last line is its last card still hears the result.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from p2p_spades.errors import Trouble
from p2p_spades.table.events import Event

QUIET_WHEN_ASKED_S = 0.3
QUIET_S = 2.0

_Line = TypeVar("_Line", contravariant=True)
_T = TypeVar("_T")


class InputEnded(Trouble):
    def __init__(self) -> None:
        super().__init__("The input ended before the game did.")


class FrontEnd(Protocol[_Line]):
    @property
    def status(self) -> int | None:
        """The exit status, once it is time to go."""

    @property
    def wants_line(self) -> bool: ...

    def patience_s(self, input_ended: bool) -> float | None:
        """How long nothing may happen before `give_up` is called. None is for ever."""

    def give_up(self) -> None: ...

    async def on_event(self, event: Event) -> None: ...

    async def on_line(self, line: _Line) -> None: ...


async def converse(front_end: FrontEnd[_T], events: AsyncIterator[Event], lines: AsyncIterator[_T]) -> int:
    arrived = asyncio.Event()
    from_table, from_player = _Source(events, arrived), _Source(lines, arrived)
    try:
        while front_end.status is None:
            from_table.fetch()
            if front_end.wants_line and not from_player.ended:
                from_player.fetch()
            with suppress(TimeoutError):
                async with asyncio.timeout(front_end.patience_s(from_player.ended)):
                    await arrived.wait()
            if not arrived.is_set():
                front_end.give_up()
            arrived.clear()
            if (event := from_table.take()) is not None:
                await front_end.on_event(event)
            if from_table.ended:
                raise Trouble("The table has closed.")
            if front_end.status is None and (line := from_player.take()) is not None:
                await front_end.on_line(line)
        return front_end.status
    finally:
        await asyncio.gather(from_table.close(), from_player.close())


class _Source(Generic[_T]):
    """An iterator whose next item can be waited for again and again without being lost."""

    def __init__(self, items: AsyncIterator[_T], arrived: asyncio.Event) -> None:
        self._items, self._arrived = items, arrived
        self._fetch: asyncio.Task[None] | None = None
        self._item: _T | None = None
        self.ended = False

    def fetch(self) -> None:
        self._fetch = self._fetch or asyncio.create_task(self._fetch_one())

    async def _fetch_one(self) -> None:
        try:
            self._item = await anext(self._items, None)
        finally:
            self._arrived.set()

    def take(self) -> _T | None:
        """The item, if it has come."""
        if self._fetch is None or not self._fetch.done():
            return None
        fetched, self._fetch = self._fetch, None
        fetched.result()
        self.ended = self._item is None
        return self._item

    async def close(self) -> None:
        if self._fetch:
            self._fetch.cancel()
            await asyncio.gather(self._fetch, return_exceptions=True)
