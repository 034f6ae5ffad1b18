"""The listening socket, and the limits on connections, which aiohttp leaves to its user."""

import asyncio
import logging
import socket
from collections.abc import Iterable
from contextlib import suppress

from aiohttp import web

from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.net.address import ALL_OF_IPV6, family_of
from p2p_spades.net.scope import Scope

MAX_CONNECTIONS = 144
MAX_CONNECTIONS_A_DEVICE = 96  # a browser opens six, and a computer may run several
MAX_REQUEST_BYTES = 32 * 1024  # with its headers, which may hold other sites' cookies
SILENCE_ALLOWED_S = 15


def listen(bind: str | None, ports: Iterable[int]) -> list[socket.socket]:
    """On the first of `ports` that is free, and for IPv6 too where this machine has that."""
    for port in ports:
        try:
            sockets = [socket.create_server((bind or "", port), family=family_of(bind or ""))]
        except OSError as error:
            reason = error.strerror
            continue
        if bind is None:
            with suppress(OSError):
                where = ALL_OF_IPV6, sockets[0].getsockname()[1]
                sockets.append(socket.create_server(where, family=socket.AF_INET6))
        return sockets
    raise Trouble(f"Cannot listen for browsers: {reason}. `{PROGRAM} doctor` can help.")


class BrowserConnection(web.RequestHandler):
    """It is dropped unless it keeps making whole requests. One that is idle makes way for a new one."""

    def __init__(self, server: web.Server, everybody: set["BrowserConnection"], scope: Scope) -> None:
        unheard = logging.Logger("browsers", logging.CRITICAL)  # or a stranger's garbage could fill the log
        loop = asyncio.get_running_loop()
        super().__init__(
            server,
            loop=loop,
            access_log=unheard,
            logger=unheard,
            auto_decompress=False,
        )
        self._everybody, self._scope = everybody, scope
        self._deadline: asyncio.TimerHandle | None = None
        self._device: str | None = None
        self._unanswered_bytes = 0
        self.idle_since: float | None = None  # its last request was answered then

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._device, *_ = transport.get_extra_info("peername") or [None]
        if not (self._device and self._scope.may_answer(self._device)):
            return self.drop()
        alike = {each for each in self._everybody if each._device == self._device}
        is_greedy = len(alike) >= MAX_CONNECTIONS_A_DEVICE
        if is_greedy or len(self._everybody) >= MAX_CONNECTIONS:
            crowd = alike if is_greedy else self._everybody
            if not (idle := [each for each in crowd if each.idle_since is not None]):
                return self.drop()
            oldest = min(idle, key=lambda each: each.idle_since or 0)
            self._everybody.discard(oldest)
            oldest.drop()
        self._everybody.add(self)
        return self.allow_another_request()

    def data_received(self, data: bytes) -> None:
        self._unanswered_bytes, self.idle_since = self._unanswered_bytes + len(data), None
        if self._unanswered_bytes > MAX_REQUEST_BYTES:
            self.drop()
        else:
            super().data_received(data)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._everybody.discard(self)
        if self._deadline:
            self._deadline.cancel()
        super().connection_lost(exc)

    def allow_another_request(self) -> None:
        self._unanswered_bytes = 0
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(SILENCE_ALLOWED_S, self.drop)

    def drop(self) -> None:
        if self.transport:
            self.transport.abort()
