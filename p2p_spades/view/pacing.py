"""Shows a game no faster than a person can follow, while the protocol runs ahead.

Only the showing is held back, so a slow screen never keeps another player waiting. The gaps are minimums: a
move that somebody thought about for longer than the pace is shown at once. `Pacer` has no clock, and `paced`
gives it one.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable

from p2p_spades.table import events as ev

BOOK_PACES = 1.5
CLAIM_LOOKS = 3  # at the claimed cards, each as long as the look at a book
# One's own turn comes round within seven moves, so a longer queue means that the screen is falling behind.
FAR_BEHIND_MOVES = 8
# Nobody sits through moves that are already undone, or that the next table is waiting behind.
_HURRYING = (ev.Rewound, ev.Lobby)


class Pacer:
    """A queue of events that says when the next one is due."""

    def __init__(self, pace_s: float) -> None:
        self.pace_s = pace_s
        self._urgent: deque[ev.Event] = deque()
        self._in_order: deque[ev.Event] = deque()
        self._moves_queued = 0
        self._replaying = False
        self._is_claimed = False
        self._claimed_at_s: float | None = None
        self._hurries_queued = 0
        self._moved_at_s: float | None = None
        self._book_taken_at_s: float | None = None

    def put(self, event: ev.Event) -> None:
        (self._urgent if isinstance(event, ev.Urgent) else self._in_order).append(event)
        self._moves_queued += isinstance(event, ev.Paced)
        self._hurries_queued += isinstance(event, _HURRYING)

    def wait_s(self, now_s: float) -> float | None:
        """How long until `take` should be called, or None while nothing is queued."""
        if self._urgent:
            return 0
        if not self._in_order:
            return None
        if self._hurries_queued:
            return 0
        if self._claimed_at_s is not None:
            return max(0, self._claimed_at_s + CLAIM_LOOKS * BOOK_PACES * self.pace_s - now_s)
        gap_s = self.pace_s * FAR_BEHIND_MOVES / max(self._moves_queued, FAR_BEHIND_MOVES)
        if self._book_taken_at_s is not None:
            return max(0, self._book_taken_at_s + BOOK_PACES * gap_s - now_s)
        if self._moved_at_s is not None and isinstance(self._in_order[0], ev.Paced):
            return max(0, self._moved_at_s + gap_s - now_s)
        return 0

    def take(self, now_s: float) -> ev.Event:
        if self._urgent:
            return self._urgent.popleft()
        event = self._in_order.popleft()
        self._moves_queued -= isinstance(event, ev.Paced)
        self._hurries_queued -= isinstance(event, _HURRYING)
        self._book_taken_at_s = None
        self._claimed_at_s = now_s if isinstance(event, ev.Claimed) else None
        if isinstance(event, ev.Claimed | ev.HandScored | ev.Rewound):
            self._is_claimed = isinstance(event, ev.Claimed)
        if isinstance(event, ev.Replaying | ev.CaughtUp):
            self._replaying = isinstance(event, ev.Replaying)
        if self._replaying or self._is_claimed or isinstance(event, ev.Turn):
            self._moved_at_s = None  # a player's own answer is shown at once, and a claim in one sweep
        elif isinstance(event, ev.BookTaken | ev.ThrownIn):
            self._book_taken_at_s = now_s
        elif isinstance(event, ev.Paced | ev.Dealt):
            self._moved_at_s = now_s
        return event


async def paced(
    events: AsyncIterator[ev.Event], pace_s: float | Callable[[], float]
) -> AsyncGenerator[ev.Event, None]:
    """The same events, with others' moves `pace_s` apart and a longer look at each finished book.

    Offers, chat, refusals and knocks go ahead of whatever waits. If `events` ends or fails, what is queued is
    given at once, and then its error is raised. Use it under `contextlib.aclosing`.
    """
    pacer, arrived, now_s = Pacer(0), asyncio.Event(), asyncio.get_running_loop().time

    def due_in_s() -> float | None:
        pacer.pace_s = pace_s() if callable(pace_s) else pace_s  # a player may change it
        return pacer.wait_s(now_s())

    async def collect() -> None:
        try:
            async for event in events:
                pacer.put(event)
                arrived.set()
        finally:
            arrived.set()

    collecting = asyncio.create_task(collect())
    try:
        while (wait_s := due_in_s()) is not None or not collecting.done():
            if wait_s == 0 or collecting.done():
                yield pacer.take(now_s())
                continue
            arrived.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait_s):
                    await arrived.wait()
        collecting.result()
    finally:
        collecting.cancel()
        await asyncio.gather(collecting, return_exceptions=True)
