"""UDP sockets that survive a home network: errors are weather, and a flood costs a bounded share of the loop.

Each packet for everyone goes to both the subnet's broadcast address and a multicast group, on every
interface, because routers commonly block one or the other and the default route often leads into a VPN.
"""

import asyncio
import socket
import struct
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import product

from p2p_spades.net.address import ALL_OF_IPV6, DISCOVERY_PORT, Address, family_of
from p2p_spades.net.beacon import MAX_PACKET
from p2p_spades.net.scope import Interface, Kind, Scope, foreign_bind

GROUP = "239.255.78.9"
GROUP_6 = "ff05::4:7809"  # Site-wide, so that a packet comes from an address that can be dialled.
BURST_PACKETS = 200
BURST_S = 0.1
_EVERYWHERE = ("", ALL_OF_IPV6)

OnPacket = Callable[[bytes, Address], None]


class Datagrams:
    """Sockets that hand over packets only from sources that the scope may reach."""

    def __init__(self, sockets: list[socket.socket], scope: Scope, on_packet: OnPacket) -> None:
        for udp in sockets:
            udp.setblocking(False)
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self.sockets = sockets
        self._scope = scope
        self._on_packet = on_packet
        self._loop = asyncio.get_running_loop()
        self._pause: asyncio.TimerHandle | None = None
        self._listen()

    def send(self, packet: bytes, address: Address) -> None:
        if self._scope.may_reach(address.host):
            for udp in self._for(address.host):
                with suppress(OSError):
                    udp.sendto(packet, (address.host, address.port))

    def send_to_everyone(self, packet: bytes) -> list[OSError]:
        """Returns what the system refused on the interfaces that ought to work."""
        refusals = []
        for interface in self._scope.announced:
            hosts = filter(None, [interface.broadcast, _group_on(interface)])
            for host, udp in product(hosts, self._for(interface.host)):
                try:
                    if host == GROUP:
                        udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface.ip.packed)
                    elif host == GROUP_6:
                        udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, interface.index)
                    udp.sendto(packet, (host, DISCOVERY_PORT))
                except OSError as error:
                    if interface.kind is Kind.HOME:
                        refusals.append(error)
        return refusals

    def join_group(self) -> None:
        for interface in self._scope.interfaces:
            for udp in self._for(interface.host):
                with suppress(OSError):  # Already joined, or the interface has no multicast.
                    if (group := _group_on(interface)) == GROUP:
                        membership = socket.inet_aton(GROUP) + interface.ip.packed
                        udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
                    elif group:
                        membership = socket.inet_pton(udp.family, group) + struct.pack("I", interface.index)
                        udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, membership)

    def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._stop_listening()
        for udp in self.sockets:
            udp.close()

    def _for(self, host: str) -> list[socket.socket]:
        return [udp for udp in self.sockets if udp.family == family_of(host)]

    def _listen(self) -> None:
        self._burst_began = self._loop.time()
        self._burst_packets = 0
        for udp in self.sockets:
            self._loop.add_reader(udp, self._read, udp)

    def _stop_listening(self) -> None:
        for udp in self.sockets:
            self._loop.remove_reader(udp)

    def _read(self, udp: socket.socket) -> None:
        self._burst_packets += 1
        if self._burst_packets >= BURST_PACKETS:
            self._stop_listening()
            self._pause = self._loop.call_at(self._burst_began + BURST_S, self._listen)
        try:
            packet, (host, port, *_) = udp.recvfrom(MAX_PACKET + 1)
        except OSError:  # Windows reports an oversized packet, or an earlier one that bounced, here.
            return
        if port and self._scope.may_reach(host):
            self._on_packet(packet, Address(host, port))


def _group_on(interface: Interface) -> str | None:
    if interface.ip.version == 6:
        return GROUP_6 if interface.kind < Kind.LOOPBACK else None
    return None if interface.kind is Kind.LOOPBACK else GROUP


def open_private(scope: Scope, on_packet: OnPacket) -> Datagrams:
    """On any free port, for asking."""
    if not (sockets := _bind_each([scope.bind] if scope.bind else _EVERYWHERE, 0)):
        raise foreign_bind(scope.bind or "")
    return Datagrams(sockets, scope, on_packet)


def open_shared(scope: Scope, on_packet: OnPacket) -> Datagrams:
    """For what is sent to everyone. It has no socket if another program keeps the port to itself."""
    bind_shared = partial(_bind_each, port=DISCOVERY_PORT, shared=True)
    if scope.bind is None:
        sockets = bind_shared(_EVERYWHERE)
    else:
        # Unix delivers these to a socket bound to their destination, and Windows to one on the interface.
        destinations = [scope.interfaces[0].broadcast, _group_on(scope.interfaces[0])]
        sockets = bind_shared(filter(None, destinations)) or bind_shared([scope.bind])
    opened = Datagrams(sockets, scope, on_packet)
    opened.join_group()
    return opened


def _bind_each(hosts: Iterable[str], port: int, *, shared: bool = False) -> list[socket.socket]:
    sockets = []
    for host in hosts:
        with suppress(OSError):
            sockets.append(bind_udp(host, port, shared=shared))
    return sockets


def bind_udp(host: str, port: int, *, shared: bool = False) -> socket.socket:
    udp = socket.socket(family_of(host), socket.SOCK_DGRAM)
    try:
        for option in ("SO_REUSEADDR", "SO_REUSEPORT") if shared else ():
            if hasattr(socket, option):
                udp.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
        if udp.family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        if sys.platform == "win32" and not shared:
            # Or a socket on one address and a socket on all of them would both be given the port.
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        udp.bind((host, port))
    except OSError:
        udp.close()
        raise
    return udp
