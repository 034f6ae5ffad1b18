"""One DEALER, to one address, and what its pings have shown.

The pings are our own because ZMTP's heartbeats can abort the process when a queue is full.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

import zmq

from p2p_spades.net.address import Address, bracketed, is_ipv6
from p2p_spades.net.line import Keyring, Line
from p2p_spades.net.scope import Scope
from p2p_spades.net.wire import PING, Context, Wire

STALL_S = 0.25
CONNECT_MS = 500  # TCP's own retries grow too far apart.
RECONNECT_MS = 150


@dataclass(frozen=True, slots=True)
class Dialler:
    """What all the dials of one computer share."""

    context: Context
    scope: Scope
    keyring: Keyring
    port: int  # where this computer listens

    def may_dial(self, address: Address) -> bool:
        """Not this computer itself, which is where a peer that has left it was last seen."""
        is_own = address.port == self.port and any(
            each.host == address.host for each in self.scope.interfaces
        )
        return not is_own and self.scope.may_reach(address.host)


class Dial:
    def __init__(
        self,
        dialler: Dialler,
        own: bytes,
        other: bytes,
        address: Address,
        on_frame: Callable[["Dial", bytes, bool], None],
        on_stall: Callable[[], None],
    ) -> None:
        """`on_frame` gets the dial, the frame, and whether the dial had stalled."""
        self.address = address
        self.line = Line(dialler.keyring, own, other, is_dialled=True)
        self.heard_at = self.pinged_at = time.monotonic()
        self.stalled = False
        self._awaiting: asyncio.TimerHandle | None = None
        self._ping = PING + dialler.port.to_bytes(2)
        self._on_frame = on_frame
        self._on_stall = on_stall
        self._wire = Wire(dialler.context, zmq.DEALER, self._read)
        dealer = self._wire.socket
        dealer.curve_secretkey = dialler.keyring.secrets[own]
        dealer.curve_publickey = own
        dealer.curve_serverkey = other
        dealer.connect_timeout = CONNECT_MS
        dealer.reconnect_ivl = RECONNECT_MS
        dealer.ipv6 = is_ipv6(address.host)
        source = f"{bracketed(dialler.scope.bind)}:0;" if dialler.scope.bind else ""
        self._wire.connect(f"tcp://{source}{address}")
        self.ping()

    @property
    def in_doubt(self) -> bool:
        """A ping has not been answered yet. After STALL_S of that, the dial is `stalled` too."""
        return self._awaiting is not None

    def send(self, frame: bytes) -> bool:
        return self._wire.send(frame)

    def ping(self) -> None:
        self.pinged_at = time.monotonic()
        self._awaiting = self._awaiting or asyncio.get_running_loop().call_later(STALL_S, self._stall)
        self._wire.send(self._ping + self.line.roll_call())

    def close(self, *, linger: bool = False) -> None:
        self._stop_waiting()
        self._wire.close(linger=linger)

    def _stall(self) -> None:
        self.stalled = True
        self._on_stall()

    def _stop_waiting(self) -> None:
        if self._awaiting:
            self._awaiting.cancel()
        self._awaiting = None
        self.stalled = False

    def _read(self, frames: list[zmq.Frame]) -> None:
        if len(frames) == 1:
            had_stalled, self.heard_at = self.stalled, time.monotonic()
            self._stop_waiting()
            self._on_frame(self, frames[0].bytes, had_stalled)
