"""Finding a table: by listening for all of them, or by asking one address.

The finder queries as well as listens, so that tables are listed at once and not at their next beacon.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Self

from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.net import beacon
from p2p_spades.net.address import (
    LOCALHOST,
    PORTS,
    Address,
    family_of,
    is_ipv6,
    is_loopback,
    is_numeric,
    split_port,
)
from p2p_spades.net.beacon import Sighting
from p2p_spades.net.datagrams import open_private, open_shared
from p2p_spades.net.scope import Scope

MAX_SIGHTINGS = 128
QUERY_S = 1.0
ASK_AGAIN_S = 0.25
TCP_ANSWER_S = 2.0
MOVE_S = 1.5
EXPIRY_S = 3.5


@dataclass(slots=True)
class _Heard:
    sighting: Sighting
    at: float


class Sightings:
    """The tables heard lately, one for each key, in order of arrival."""

    def __init__(self) -> None:
        self._heard: dict[bytes, _Heard] = {}

    def listed(self) -> list[Sighting]:
        return [heard.sighting for heard in self._heard.values()]

    def add(self, sighting: Sighting, now: float) -> bool:
        """Returns whether the list changed."""
        known = self._heard.get(sighting.key)
        if known is None and not self._make_room(sighting.address.host):
            return False
        if known and known.sighting.address != sighting.address:
            # A node is heard on each of its interfaces: keep to one, and to one that others could use too.
            better = is_loopback(known.sighting.address.host) and not is_loopback(sighting.address.host)
            if not better and now - known.at < MOVE_S:
                return False
        self._heard[sighting.key] = _Heard(sighting, now)
        return known is None or known.sighting != sighting

    def expire(self, now: float) -> bool:
        before = len(self._heard)
        self._heard = {key: heard for key, heard in self._heard.items() if now - heard.at < EXPIRY_S}
        return len(self._heard) != before

    def _make_room(self, host: str) -> bool:
        """A full list takes from the host with the most tables, so one machine cannot hide the others."""
        if len(self._heard) < MAX_SIGHTINGS:
            return True
        hosts = {key: heard.sighting.address.host for key, heard in self._heard.items()}
        counts = Counter(hosts.values())
        latest_of_loudest = max(reversed(hosts), key=lambda key: counts[hosts[key]])
        if counts[hosts[latest_of_loudest]] <= counts[host] + 1:
            return False
        del self._heard[latest_of_loudest]
        return True


class Finder:
    def __init__(self, bind: str | None) -> None:
        self._scope = Scope(bind)
        self._sightings = Sightings()
        self._changed = asyncio.Event()
        self.refusals: list[OSError] = []  # What the system said to the latest query, for the doctor.

    async def __aenter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self._own = open_private(self._scope, self._hear)
        self._shared = open_shared(self._scope, self._hear)
        self._query()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._timer.cancel()
        for each in (self._own, self._shared):
            each.close()

    @property
    def sightings(self) -> list[Sighting]:
        return self._sightings.listed()

    @property
    def hears_beacons(self) -> bool:
        return bool(self._shared.sockets)

    async def changed(self) -> None:
        """Wait until `sightings` has changed since this last returned."""
        await self._changed.wait()
        self._changed.clear()

    def _query(self) -> None:
        self._timer = self._loop.call_later(QUERY_S, self._tick)
        self.refusals = self._own.send_to_everyone(beacon.QUERY)
        # Not every system broadcasts on loopback, so this machine's own tables are asked one by one.
        for port in PORTS:
            self._own.send(beacon.QUERY, Address(self._scope.bind or LOCALHOST, port))

    def _tick(self) -> None:
        self._scope.refresh()
        self._shared.join_group()
        self._query()
        if self._sightings.expire(self._loop.time()):
            self._changed.set()

    def _hear(self, packet: bytes, source: Address) -> None:
        sighting = beacon.decode(packet, source)
        if sighting and self._sightings.add(sighting, self._loop.time()):
            self._changed.set()


def one_a_table(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Once a game has begun, each of its machines announces it. The first heard stands for them all."""
    first: dict[bytes, Sighting] = {}
    for sighting in sightings:
        first.setdefault(sighting.announcement.table, sighting)
    return list(first.values())


async def ask(address: Address, bind: str | None, seconds: float) -> Sighting:
    """The table at `address`, with the key that a connection to it needs."""
    scope = Scope(bind)
    if not scope.may_reach(address.host):
        raise _out_of_reach(address.host, scope)

    async def by_tcp_after_a_moment() -> Sighting:
        await asyncio.sleep(2 * ASK_AGAIN_S)
        return await ask_by_tcp(address, scope)

    askings = [asyncio.create_task(each) for each in (ask_by_udp(address, scope), by_tcp_after_a_moment())]
    try:
        done, _ = await asyncio.wait(askings, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for each in askings:
            each.cancel()
        await asyncio.wait(askings)
    if not done:
        raise Trouble(
            f"No table answered at {address} in {seconds:g} s. Is it hosted, and on this network? "
            f"`{PROGRAM} doctor` can help."
        )
    return done.pop().result()


async def ask_by_udp(address: Address, scope: Scope) -> Sighting:
    """Goes on asking until it is answered or cancelled."""
    answer: asyncio.Future[Sighting] = asyncio.get_running_loop().create_future()

    def hear(packet: bytes, source: Address) -> None:
        # A machine with several addresses may answer from another of them.
        if source.port == address.port and not answer.done() and (sighting := beacon.decode(packet, source)):
            answer.set_result(replace(sighting, address=address))

    with closing(open_private(scope, hear)) as udp:
        while not answer.done():
            udp.send(beacon.QUERY, address)
            await asyncio.wait([answer], timeout=ASK_AGAIN_S)
    return answer.result()


async def ask_by_tcp(address: Address, scope: Scope) -> Sighting:
    """Likewise, for a table behind something that forwards only TCP."""
    while True:
        answer = b""
        with suppress(OSError):
            async with asyncio.timeout(TCP_ANSWER_S):
                reader, writer = await connect(address, scope)
                with closing(writer):
                    writer.write(beacon.TCP_QUERY)
                    while len(answer) < 2 * beacon.MAX_PACKET and (
                        more := await reader.read(beacon.MAX_PACKET)
                    ):
                        answer += more
        if sighting := beacon.decode_stream(answer, address):
            return sighting
        await asyncio.sleep(QUERY_S)


async def connect(address: Address, scope: Scope) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    source = (scope.bind, 0) if scope.bind else None
    return await asyncio.open_connection(address.host, address.port, local_addr=source)


async def resolve(text: str, bind: str | None) -> Address:
    """Read HOST[:PORT], where HOST may be a machine's name, which is looked up off the event loop."""
    try:
        host, port = split_port(text)
    except ValueError as error:
        raise Trouble(f"{error}. An address looks like 192.168.1.20 or 192.168.1.20:{PORTS[0]}.") from error
    if host.lower() == "localhost":
        return Address(LOCALHOST, port)
    if is_numeric(host):
        return Address(host, port)
    if (scope := Scope(bind)).confined:
        raise _out_of_reach(repr(host), scope)
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, family=family_of(scope.hosts[0]))
    except (OSError, ValueError) as error:
        raise Trouble(
            f"No machine is called {host!r}. Try the address that the host's screen shows."
        ) from error
    return Address(str(found[0][4][0]), port)


def _out_of_reach(host: str, scope: Scope) -> Trouble:
    if scope.confined and not is_loopback(host):
        return Trouble(
            f"{host} is out of reach: binding to {scope.bind} keeps the game on this machine. "
            "Leave out --bind and P2P_SPADES_BIND to play over the network."
        )
    if is_ipv6(host):
        return Trouble(f"{host} is on another network than this machine. Join the same Wi-Fi.")
    return Trouble(f"No table can be at {host}. Use the address that the host's screen shows.")
