"""One browser's end of the long poll."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from p2p_spades.app.stack import Stack
from p2p_spades.app.stay import QUIET_AFTER_S

LAST_LOOK_S = 3
TAP_GOOD_FOR_S = 10


class Showable(Protocol):
    changed: Callable[[], object]
    stack: Stack

    def to_json(self) -> dict[str, Any]: ...

    def act(self, body: Any) -> bool: ...


class Browser:
    """Nothing is pushed at it. `screen` says what it shows now, and `refresh` that this may have changed."""

    def __init__(
        self, screen: Callable[[], Showable], heard: Callable[[str], object] = lambda _: None
    ) -> None:
        self._screen, self._heard = screen, heard
        self.serial = time.time_ns() // 1_000_000  # so that no page takes a restarted computer for unchanged
        self._heard_at_s = float("-inf")
        self._replaced_at_s: deque[float] = deque(maxlen=1024)  # of the latest states
        self._changed = asyncio.Event()
        self._has_caught_up = asyncio.Event()

    @property
    def screen(self) -> Showable:
        screen = self._screen()
        screen.changed = self.refresh
        return screen

    def hear(self, device: str) -> None:
        self._heard_at_s = asyncio.get_running_loop().time()
        self._heard(device)

    def refresh(self) -> None:
        self.serial += 1
        self._replaced_at_s.append(time.monotonic())
        self._has_caught_up.clear()
        self._changed.set()
        self._changed = asyncio.Event()

    def showed_lately(self, serial: int) -> bool:
        """Or a listener could deliver, whenever it suited them, a tap that was lost on its way."""
        since_s = time.monotonic() - TAP_GOOD_FOR_S
        return self.serial - serial <= sum(at_s >= since_s for at_s in self._replaced_at_s)

    async def wait_for_news(self, after: object, patience_s: float) -> None:
        if after == self.serial:
            self._has_caught_up.set()  # only now is it sure that the last state arrived
            with suppress(TimeoutError):
                async with asyncio.timeout(patience_s):
                    await self._changed.wait()

    def state(self) -> dict[str, Any]:
        return {**self.screen.to_json(), "serial": self.serial}

    async def let_it_catch_up(self) -> None:
        """Before the site closes, so that the page is left with the last word."""
        is_quiet = asyncio.get_running_loop().time() - self._heard_at_s > QUIET_AFTER_S
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if is_quiet else LAST_LOOK_S):
                await self._has_caught_up.wait()
