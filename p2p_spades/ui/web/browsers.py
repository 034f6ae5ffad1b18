"""The browsers that have been let in. Each is known by a token, of which only the hash is kept."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from p2p_spades.errors import Trouble

MAX_BROWSERS = 32
QUIET_AFTER_S = 12
LAST_LOOK_S = 3


class Showable(Protocol):
    changed: Callable[[], object]

    def to_json(self) -> dict[str, Any]: ...

    def act(self, body: Any) -> None: ...


class Browser:
    """`holds_a_seat` keeps it from being forgotten, and from being offered a second one."""

    screen: Showable

    def __init__(self, token_hash: str) -> None:
        self.token_hash = token_hash
        self.serial = time.time_ns() // 1_000_000  # so that no page takes a restarted computer for unchanged
        self.holds_a_seat = False
        self.heard_at_s = time.monotonic()
        self.is_forgotten = False
        self._changed = asyncio.Event()
        self._has_caught_up = asyncio.Event()

    @property
    def is_quiet(self) -> bool:
        return time.monotonic() - self.heard_at_s > QUIET_AFTER_S

    def show(self, screen: Showable) -> None:
        self.screen, screen.changed = screen, self.refresh
        self.refresh()

    def refresh(self) -> None:
        self.serial += 1
        self._has_caught_up.clear()
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_for_news(self, after: str | None, patience_s: float) -> None:
        if after == str(self.serial):
            self._has_caught_up.set()  # only now is it sure that the last state arrived
            with suppress(TimeoutError):
                async with asyncio.timeout(patience_s):
                    await self._changed.wait()

    def state(self) -> dict[str, Any]:
        return {**self.screen.to_json(), "serial": self.serial}

    async def let_it_catch_up(self) -> None:
        """Before the site closes, so that the page is left with the last word."""
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self.is_quiet else LAST_LOOK_S):
                await self._has_caught_up.wait()


class Browsers:
    def __init__(self) -> None:
        self._known: dict[str, Browser] = {}

    def with_token(self, token: str) -> Browser | None:
        browser = self._known.get(_hash_of(token))
        if browser:
            browser.heard_at_s = time.monotonic()
        return browser

    def let_in(self) -> tuple[str, Browser]:
        if len(self._known) >= MAX_BROWSERS:
            idle = [each for each in self._known.values() if each.is_quiet and not each.holds_a_seat]
            if not idle:
                raise Trouble(f"This computer already serves {MAX_BROWSERS} browsers. Close one, and wait.")
            self.forget(idle[0])
        token = secrets.token_urlsafe(16)
        return token, self.recall(_hash_of(token))

    def recall(self, token_hash: str) -> Browser:
        """One that was let in before this computer restarted."""
        return self._known.setdefault(token_hash, Browser(token_hash))

    def forget(self, browser: Browser) -> None:
        browser.is_forgotten = True
        self._known.pop(browser.token_hash, None)


def _hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
