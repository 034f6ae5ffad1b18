"""Every player passes every entry on, in case a link is down. Such a copy is seldom needed, or urgent."""

import asyncio
from collections import deque
from collections.abc import Callable

SHOW_IT_FIRST_S = 0.01


class Copies:
    """Holds this peer's back for a moment, and sends none to anybody who has meanwhile sent their own."""

    def __init__(self, transmit: Callable[[bytes, bytes], None]) -> None:
        self._transmit = transmit
        self._held: list[tuple[bytes, bytes]] = []
        self._arrived: deque[tuple[bytes, bytes]] = deque(maxlen=4)

    def note_arrival(self, link: bytes, data: bytes) -> None:
        self._arrived.append((link, data))

    def hold(self, link: bytes, data: bytes) -> None:
        if not self._held:
            asyncio.get_running_loop().call_later(SHOW_IT_FIRST_S, self._release)
        self._held.append((link, data))

    def send_after_them(self, link: bytes, data: bytes) -> None:
        """An entry that overtook its parent would have to be asked for again."""
        self._release()
        self._transmit(link, data)

    def _release(self) -> None:
        held, self._held = self._held, []
        for copy in held:
            if copy not in self._arrived:
                self._transmit(*copy)
