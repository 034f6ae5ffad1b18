"""A ZeroMQ socket on the event loop, and the kinds of frame that cross it.

Callbacks take the place of zmq.asyncio's futures because sending must never wait, and a frame then costs no
task switch.
"""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress

import zmq

MAX_MESSAGE = 256 * 1024
MAX_STRANGER_MESSAGE = 16 * 1024

# A frame's first byte.
DATA = b"\x00"
PING = b"\x01"
PONG = b"\x02"
ADDRESSED = b"\x03"

ADDRESS = struct.Struct("32s16s32s")  # The sender, its proof and the receiver.

FRAME_OVERHEAD = 42  # The most that ZMTP and CURVE add to a frame.
SILENCE_S = 6.0  # A connection that completes no message for so long is closed.
LINGER_S = 0.25
QUEUE_MESSAGES = 256
_BATCH_MESSAGES = 32

# As plain numbers, since arithmetic on pyzmq's flags costs more than the calls that use them.
_POLLIN, _DONTWAIT, _SNDMORE = int(zmq.POLLIN), int(zmq.DONTWAIT), int(zmq.SNDMORE)

Context = zmq.Context[zmq.Socket[bytes]]


class Wire:
    def __init__(self, context: Context, kind: int, on_message: Callable[[list[zmq.Frame]], None]) -> None:
        self.socket = context.socket(kind)
        self.socket.linger = 0
        self.socket.maxmsgsize = len(ADDRESSED) + ADDRESS.size + MAX_MESSAGE + FRAME_OVERHEAD
        self.socket.sndhwm = QUEUE_MESSAGES
        self.socket.rcvhwm = _BATCH_MESSAGES
        self._on_message = on_message
        self._open = True
        self._reading = False
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self.socket.fileno(), self._read)

    def send(self, frame: bytes, routing_id: bytes | None = None) -> bool:
        """Returns whether the frame was queued."""
        try:
            if routing_id is not None:
                self.socket.send(routing_id, _DONTWAIT | _SNDMORE)
            self.socket.send(frame, _DONTWAIT)
        except zmq.ZMQError:
            return False
        finally:
            self._read_soon()  # Any call can swallow the one signal that ZeroMQ gives of an arrival.
        return True

    def connect(self, endpoint: str, routing_id: bytes | None = None) -> None:
        if routing_id is not None:
            self.socket.connect_routing_id = routing_id
        self.socket.connect(endpoint)
        self._read_soon()

    def disconnect(self, endpoint: str) -> None:
        if self._open:
            with suppress(zmq.ZMQError):  # ZeroMQ has ended that connection itself.
                self.socket.disconnect(endpoint)
            self._read_soon()

    def close(self, *, linger: bool = False) -> None:
        if self._open:
            self._open = False
            self._loop.remove_reader(self.socket.fileno())
            self.socket.close(int(LINGER_S * 1000) if linger else 0)

    def _is_readable(self) -> bool:
        return self._open and bool(int(self.socket.get(zmq.EVENTS)) & _POLLIN)

    def _read_soon(self) -> None:
        if not self._reading and self._is_readable():
            self._reading = True
            self._loop.call_soon(self._read)

    def _read(self) -> None:
        self._reading = True
        try:
            for _ in range(_BATCH_MESSAGES):
                if not self._is_readable():
                    return
                frames = [self.socket.recv(_DONTWAIT, copy=False)]
                while frames[-1].more:
                    frames.append(self.socket.recv(_DONTWAIT, copy=False))
                self._on_message(frames)
        finally:
            self._reading = False
        self._read_soon()  # A busy socket lets the rest of the loop run between batches.
