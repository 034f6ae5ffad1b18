"""The connections that others make to us, and the limits on them.

Anyone may connect, because a newcomer has to knock. A caller is a stranger until it proves a key
that we keep, and strangers get only so many connections, bytes and messages, apart from what kept peers get.
We accept each connection ourselves, and it reaches the ROUTER through a relay that enforces this.
"""

import asyncio
import itertools
import socket
import time
from collections import Counter
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass

import zmq
from zmq.utils import z85

from p2p_spades.net.address import LOCALHOST
from p2p_spades.net.dial import Dialler
from p2p_spades.net.greeting import key_called
from p2p_spades.net.line import Line
from p2p_spades.net.meter import Meter, accept
from p2p_spades.net.wire import (
    FRAME_OVERHEAD,
    LINGER_S,
    MAX_MESSAGE,
    MAX_STRANGER_MESSAGE,
    SILENCE_S,
    Wire,
)

ACCEPTS_A_SECOND = 100
MAX_STRANGERS = 32
MAX_CONNECTIONS_OF_A_PEER = 4
STRANGER_MESSAGES_A_TICK = 50
STRANGER_WINDOW = MAX_STRANGER_MESSAGE + 2048  # With room for the handshake and pings.
PEER_WINDOW = 2 * MAX_MESSAGE
MAX_UNSENT = 16 * MAX_MESSAGE
LAST_WORDS_S = 0.5
DOOR_S = 2.0


@dataclass(eq=False, slots=True)
class Caller:
    host: str
    routing_id: bytes
    meter: Meter
    heard_at: float
    endpoint: str = ""
    called: bytes = b""  # Our key in the handshake.
    line: Line | None = None  # Known from the first message.
    bytes_this_tick: int = 0
    messages_this_tick: int = 0


class Listener:
    def __init__(
        self,
        dialler: Dialler,
        tcp: list[socket.socket],
        kept: Container[bytes],
        on_frame: Callable[[Caller, Line, bytes, bool], None],
        beacon: Callable[[], bytes],
    ) -> None:
        """`on_frame` gets the caller, its line, the frame, and whether it is the caller's first."""
        self._keyring, self._scope, context = dialler.keyring, dialler.scope, dialler.context
        self._kept = kept
        self._beacon = beacon
        self._on_frame = on_frame
        self._callers: dict[bytes, Caller] = {}
        self._admitting: dict[Caller, asyncio.Task[bool]] = {}
        self._serial = itertools.count()
        self._all_gone = asyncio.Event()
        # Without one, frames do not name their key. pyzmq's own closes its socket while the loop still
        # watches it, which on Windows stops the loop.
        self._authenticator = Wire(context, zmq.REP, self._name_the_key)
        self._authenticator.socket.bind("inproc://zeromq.zap.01")
        self._wire = Wire(context, zmq.ROUTER, self._read)
        self._wire.socket.curve_server = True
        self._wire.socket.reconnect_ivl = -1
        self._tcp = tcp
        self._accepting = [asyncio.create_task(self._accept(each)) for each in tcp]

    def lines(self) -> Iterator[tuple[Caller, Line]]:
        """The open connections whose handshake is done."""
        for caller in self._callers.values():
            if caller.line and caller.meter.hung_up_at is None:
                yield caller, caller.line

    def send(self, caller: Caller, frame: bytes) -> None:
        if caller.meter.unsent < (MAX_UNSENT if self._kept_by(caller) else MAX_MESSAGE):
            caller.meter.unsent += len(frame)
            self._wire.send(frame, caller.routing_id)

    def tend(self, now: float) -> None:
        for caller in list(self._callers.values()):
            gone = now - (caller.meter.hung_up_at or now) >= LAST_WORDS_S
            if gone or now - caller.heard_at >= SILENCE_S:
                self._dismiss(caller.routing_id)
            else:
                self._settle(caller)
        self._limit_callers()

    def settle_the_kept(self) -> None:
        for caller in self._callers.values():
            if self._kept_by(caller):
                self._settle(caller)

    def _kept_by(self, caller: Caller) -> set[bytes]:
        """The kept peers that it speaks for. With none, it is a stranger."""
        return caller.line.held(self._kept) if caller.line else set()

    def _settle(self, caller: Caller) -> None:
        """Let in as much again as has been read: for a kept peer at once, and for a stranger once a tick."""
        window = PEER_WINDOW if self._kept_by(caller) else STRANGER_WINDOW
        caller.meter.make_room(caller.bytes_this_tick, window)
        caller.bytes_this_tick = caller.messages_this_tick = 0

    async def close(self) -> None:
        tasks = [*self._accepting, *self._admitting.values()]
        for task in tasks:
            task.cancel()
        self._authenticator.close()
        self._wire.close(linger=True)
        try:
            await asyncio.wait(tasks)
            # The ROUTER hangs up on each caller once its last messages are out.
            with suppress(TimeoutError):
                async with asyncio.timeout(LINGER_S):
                    while self._callers:
                        self._all_gone.clear()
                        await self._all_gone.wait()
        finally:
            for each in self._tcp:
                each.close()
            for caller in list(self._callers.values()):
                self._dismiss(caller.routing_id)

    async def _accept(self, listening: socket.socket) -> None:
        while True:
            with suppress(OSError):  # The caller gave up, or we are out of sockets for now.
                accepted, host = await accept(listening)
                if self._scope.may_answer(host):
                    self._take(accepted, host)
                else:
                    accepted.close()
            await asyncio.sleep(1 / ACCEPTS_A_SECOND)

    def _take(self, accepted: socket.socket, host: str) -> None:
        routing_id = b"caller %d" % next(self._serial)
        meter = Meter(lambda: self._dismiss(routing_id), self._beacon)
        caller = self._callers[routing_id] = Caller(host, routing_id, meter, time.monotonic())

        def conclude(task: asyncio.Task[bool]) -> None:
            del self._admitting[caller]
            if task.cancelled() or not task.result():
                self._dismiss(routing_id)
                accepted.close()

        self._admitting[caller] = asyncio.create_task(self._admit(caller, accepted))
        self._admitting[caller].add_done_callback(conclude)
        self._settle(caller)
        self._limit_callers()

    async def _admit(self, caller: Caller, accepted: socket.socket) -> bool:
        """The ROUTER dials the relay, since it can name, and later close, only a connection that it made."""
        with suppress(OSError, zmq.ZMQError):  # The caller gave up, or we are out of sockets for now.
            if called := key_called(await caller.meter.opening(accepted), self._keyring.secrets):
                with socket.create_server((LOCALHOST, 0)) as door:
                    caller.called, caller.endpoint = called, f"tcp://{LOCALHOST}:{door.getsockname()[1]}"
                    self._wire.socket.curve_secretkey = self._keyring.secrets[called]  # for this one alone
                    self._wire.connect(caller.endpoint, caller.routing_id)
                    async with asyncio.timeout(DOOR_S):
                        await caller.meter.join(door)
                return True
        return False

    def _limit_callers(self) -> None:
        """Among strangers, the host with the most gives one up, so that it cannot keep other hosts out."""
        calls: Counter[bytes] = Counter()
        strangers = []
        for caller in sorted(self._callers.values(), key=lambda each: -each.heard_at):
            calls.update(keys := self._kept_by(caller))
            if not keys:
                strangers.append(caller)
            elif all(calls[key] > MAX_CONNECTIONS_OF_A_PEER for key in keys):
                self._dismiss(caller.routing_id)
        while len(strangers) > MAX_STRANGERS:
            counts = Counter(each.host for each in strangers)
            strangers.remove(caller := min(strangers, key=lambda each: (-counts[each.host], each.heard_at)))
            self._dismiss(caller.routing_id)

    def _dismiss(self, routing_id: bytes) -> None:
        if caller := self._callers.pop(routing_id, None):
            if admitting := self._admitting.get(caller):
                admitting.cancel()
            if caller.endpoint:
                self._wire.disconnect(caller.endpoint)
            caller.meter.abort()
        if not self._callers:
            self._all_gone.set()

    def _name_the_key(self, request: list[zmq.Frame]) -> None:
        """Lets every key in, by the reply of ZeroMQ RFC 27."""
        version, serial, *_, key = (frame.bytes for frame in request)
        self._authenticator.socket.send_multipart([version, serial, b"200", b"OK", z85.encode(key), b""])

    def _read(self, frames: list[zmq.Frame]) -> None:
        caller, frame = self._callers.get(frames[0].bytes), frames[1]
        if caller is None:
            return
        is_first = caller.line is None
        if caller.line is None:
            other = z85.decode(str(frame.get("User-Id")).encode())
            caller.line = Line(self._keyring, caller.called, other, is_dialled=False)
        caller.bytes_this_tick += len(frame) + FRAME_OVERHEAD
        caller.messages_this_tick += 1
        if len(frames) > 2 or caller.messages_this_tick > STRANGER_MESSAGES_A_TICK:
            self._dismiss(caller.routing_id)
            return
        caller.heard_at = time.monotonic()
        self._on_frame(caller, caller.line, frame.bytes, is_first)
        if self._kept_by(caller):
            self._settle(caller)
