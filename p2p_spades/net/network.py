"""One computer's connections to all the others.

Two computers dial each other, and either connection carries messages both ways, so one that a firewall blocks
is no loss. One timer drives pings, beacons and timeouts, and traffic stands in for pings, because waking up
is most of what a waiting player's machine spends.
"""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING

import zmq

from p2p_spades.net import beacon
from p2p_spades.net.address import Address
from p2p_spades.net.announcer import Announcer
from p2p_spades.net.beacon import Sighting
from p2p_spades.net.dial import Dial, Dialler
from p2p_spades.net.dials import Dials
from p2p_spades.net.finder import ask
from p2p_spades.net.line import Keyring, Line
from p2p_spades.net.listener import Caller, Listener
from p2p_spades.net.ports import take_ports
from p2p_spades.net.scope import REFRESH_S, Scope
from p2p_spades.net.whereabouts import Whereabouts
from p2p_spades.net.wire import PING, PONG, Context

if TYPE_CHECKING:
    from p2p_spades.net.switchboard import Switchboard

TICK_S = 0.5
BEACON_S = 1.0


class Network:
    """The real `Outside`."""

    def __init__(self, bind: str | None, port: int | None) -> None:
        self.addresses: tuple[Address, ...] = ()
        self._bind = bind
        self._wanted_port = port
        self._kept: dict[bytes, Whereabouts] = {}

    def open(self, switchboard: Switchboard) -> None:
        self._board = switchboard
        self._scope = Scope(self._bind)
        tcp, udp = take_ports(self._bind, self._wanted_port)
        self._port: int = tcp[0].getsockname()[1]
        self.addresses = self._addresses_now()
        self._context: Context = zmq.Context()
        self._keyring = Keyring()
        dialler = Dialler(self._context, self._scope, self._keyring, self._port)
        self._dials = Dials(dialler, self._kept, self._deliver)
        self._announcer = Announcer(udp, self._scope, self._hear_beacon)
        self._listener = Listener(dialler, tcp, self._kept, self._hear_caller, lambda: self._announcer.answer)
        self._wind(0)

    async def close(self) -> None:
        """The last plug took the dials with it."""
        self._timer.cancel()
        self._announcer.close()
        await self._listener.close()
        await asyncio.to_thread(self._context.term)

    def review(self) -> None:
        plugs = self._board.plugs
        if plugs.keys() != self._keyring.secrets.keys():
            self._keyring.secrets = {key: plug.secret for key, plug in plugs.items()}
            for dial in self._dials.live:
                dial.ping()
            for caller, line in self._listener.lines():
                self._listener.send(caller, PONG + line.roll_call())
        wanted = dict.fromkeys(key for plug in plugs.values() for key in plug.kept if key not in plugs)
        for key in self._kept.keys() - wanted:
            del self._kept[key]
        for key in wanted:
            keepers = [plug for plug in plugs.values() if key in plug.kept]
            peer = self._kept.setdefault(key, Whereabouts())
            peer.keeper, peer.hints = keepers[0].key, [hint for plug in keepers for hint in plug.kept[key]]
        self._listener.settle_the_kept()
        self._dials.review()
        self._announcer.announce([beacon.encode(each.announcement, each.key) for each in self._board.tables])

    def reaches(self, sender: bytes, receiver: bytes) -> bool:
        return bool(self._dial_for(sender, receiver) or self._callers_for(sender, receiver))

    def send(self, sender: bytes, receiver: bytes, data: bytes) -> None:
        callers = self._callers_for(sender, receiver)
        dial = self._dial_for(sender, receiver)
        is_sent = (
            dial is not None
            and (not dial.in_doubt or all(caller.heard_at < dial.heard_at for caller, _ in callers))
            and dial.send(dial.line.wrap(sender, receiver, data))
        )
        # Two calls may be from two copies of one game, and the one that is to stop must hear why.
        if len(callers) > 1 or not is_sent:
            for caller, line in callers:
                self._listener.send(caller, line.wrap(sender, receiver, data))

    async def ask(self, address: Address, seconds: float) -> Sighting:
        return await ask(address, self._bind, seconds)

    def _dial_for(self, sender: bytes, receiver: bytes) -> Dial | None:
        return next((dial for dial in self._dials.live if dial.line.carries(sender, receiver)), None)

    def _callers_for(self, sender: bytes, receiver: bytes) -> list[tuple[Caller, Line]]:
        return [(caller, line) for caller, line in self._listener.lines() if line.carries(sender, receiver)]

    def _addresses_now(self) -> tuple[Address, ...]:
        return tuple(Address(host, self._port) for host in self._scope.hosts)

    def _wind(self, count: int) -> None:
        """On the clock's half seconds, when the peers wake too."""
        loop = asyncio.get_running_loop()
        self._timer = loop.call_at(((loop.time() + TICK_S / 2) // TICK_S + 1) * TICK_S, self._tick, count + 1)

    def _tick(self, count: int) -> None:
        self._wind(count)
        if count % (REFRESH_S / TICK_S) == 0:
            self._scope.refresh()
            self._announcer.join_group()
            self.addresses = self._addresses_now()
        if count % (BEACON_S / TICK_S) == 0:
            self._announcer.send_beacon()
        now = time.monotonic()
        self._listener.tend(now)
        self._dials.tend(now)

    def _hear_beacon(self, key: bytes, source: Address) -> None:
        if (peer := self._kept.get(key)) and peer.overhear(source, time.monotonic()):
            self._dials.review()

    def _hear_caller(self, caller: Caller, line: Line, frame: bytes, is_new: bool) -> None:
        is_news = frame.startswith(PING) and line.hear_roll_call(frame[3:])
        if is_new and line.other in self._kept:
            for dial in self._dials.live:
                if dial.line.holds(line.other):
                    dial.ping()  # It may have restarted: doubt our own connection until it answers.
        if frame.startswith(PING):
            self._listener.send(caller, PONG + line.roll_call())
            if port := int.from_bytes(frame[1:3]):
                self._called_from(line, Address(caller.host, port))
        self._deliver(line, frame, is_new or is_news)

    def _called_from(self, line: Line, address: Address) -> None:
        moved = [self._kept[key] for key in line.held(self._kept) if self._kept[key].called_from != address]
        for peer in moved:
            peer.called_from = address
        if moved:
            self._dials.review()

    def _deliver(self, line: Line, frame: bytes, came_up: bool) -> None:
        plugs, now = self._board.plugs, time.monotonic()
        for key in line.held(self._kept):
            if self._kept[key].hear(now) or came_up:
                for plug in plugs.values():
                    plug.linked(key)
        if message := line.unwrap(frame):
            sender, receiver, data = message
            if receiver in plugs:
                plugs[receiver].hear(sender, data)
