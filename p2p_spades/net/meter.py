"""Carries one TCP connection's encrypted bytes to and from the ROUTER, and meters them.

A ZeroMQ socket that listens takes any number of connections, cannot be told to close one, and buffers a
multipart message of any length before it shows the first frame. A relay stands between it and the network,
and lets in only as many bytes as it has been given room for.
"""

import asyncio
import socket
import time
from collections.abc import Callable
from typing import cast

from p2p_spades.net.beacon import TCP_QUERY
from p2p_spades.net.greeting import GREETING, is_whole

# Shared by every relay: each copies out what it has read before any other runs.
_BUFFER = memoryview(bytearray(64 * 1024))


async def accept(listening: socket.socket) -> tuple[socket.socket, str]:
    """The next connection and its host. Unlike the loop's own, this leaks no socket when it is cancelled."""
    loop, knocked = asyncio.get_running_loop(), asyncio.Event()
    listening.setblocking(False)
    loop.add_reader(listening, knocked.set)
    try:
        await knocked.wait()
    finally:
        loop.remove_reader(listening)
    accepted, (host, *_) = listening.accept()
    return accepted, host


class Meter(asyncio.BufferedProtocol):
    """The network's end of the relay. The ROUTER's end is `_Inner`."""

    def __init__(self, on_closed: Callable[[], None], beacon: Callable[[], bytes]) -> None:
        """`beacon` gives the answer to a caller that opens with a query, as it must where UDP is lost."""
        self.hung_up_at: float | None = None
        self.unsent = 0  # Given to the ROUTER for this connection, and not yet passed on.
        self._window = 0
        self._unread = 0  # Passed to the ROUTER, and not yet accounted for by a whole message.
        self._held = b""  # What has come before the ROUTER's end is there.
        self._is_greeted = False
        self._greeting_left = len(GREETING)  # Of the ROUTER's own, which the caller has had from us.
        self._has_opened = asyncio.Event()
        self._on_closed = on_closed
        self._beacon = beacon
        self._outer: asyncio.Transport | None = None
        self._inner: asyncio.Transport | None = None

    async def opening(self, accepted: socket.socket) -> bytes:
        """Take the connection, and wait for enough of it to tell whom it is for."""
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: self, accepted)
        await self._has_opened.wait()
        return self._held

    async def join(self, door: socket.socket) -> None:
        """Join it to the connection that the ROUTER is making to `door`."""
        inner, _ = await accept(door)
        self._inner, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: _Inner(self), inner)
        inner.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._meter()

    def make_room(self, read: int, window: int) -> None:
        self._unread = max(0, self._unread - read)
        self._window = window
        self._meter()

    def abort(self) -> None:
        for transport in filter(None, [self._outer, self._inner]):
            transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._outer = cast(asyncio.Transport, transport)
        self._meter()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER[: max(1, self._window - self._unread)]

    def buffer_updated(self, nbytes: int) -> None:
        self._held += _BUFFER[:nbytes]
        self._unread += nbytes
        if self._outer and not self._is_greeted:
            if self._held.startswith(TCP_QUERY):
                self._outer.write(self._beacon())
                self._outer.close()
                return
            if not TCP_QUERY.startswith(self._held):
                self._is_greeted = True
                self._outer.write(GREETING)
        if not self._inner and is_whole(self._held):
            self._has_opened.set()
        self._meter()

    def pause_writing(self) -> None:
        if self._inner:
            self._inner.pause_reading()

    def resume_writing(self) -> None:
        if self._inner:
            self._inner.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        # The ROUTER's end stays open, since the caller's last words may be unread.
        self.hung_up_at = time.monotonic()

    def pass_out(self, data: bytes) -> None:
        data, self._greeting_left = data[self._greeting_left :], max(0, self._greeting_left - len(data))
        self.unsent = max(0, self.unsent - len(data))
        if self._outer and not self._outer.is_closing():
            self._outer.write(data)

    def router_closed(self) -> None:
        if self._outer:
            self._outer.abort()
        self._on_closed()

    def _meter(self) -> None:
        if self._held and self._inner and not self._inner.is_closing():
            self._inner.write(self._held)
            self._held = b""
        if self._outer and self._unread >= self._window:
            self._outer.pause_reading()
        elif self._outer:
            self._outer.resume_reading()


class _Inner(asyncio.BufferedProtocol):
    def __init__(self, meter: Meter) -> None:
        self._outer = meter

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self._outer.pass_out(bytes(_BUFFER[:nbytes]))

    def connection_lost(self, exc: Exception | None) -> None:
        self._outer.router_closed()
