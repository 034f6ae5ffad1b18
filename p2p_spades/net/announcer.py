"""A computer's side of discovery: it sends its tables' beacons, answers queries, and overhears others'."""

import socket
from collections import Counter
from collections.abc import Callable

from p2p_spades.net import beacon
from p2p_spades.net.address import Address
from p2p_spades.net.datagrams import Datagrams, open_shared
from p2p_spades.net.scope import Scope

# Between one beacon and the next.
MAX_ANSWERS = 200
MAX_ANSWERS_TO_A_HOST = 50


class Announcer:
    def __init__(
        self, udp: list[socket.socket], scope: Scope, on_beacon: Callable[[bytes, Address], None]
    ) -> None:
        self._on_beacon = on_beacon
        self._packets: list[bytes] = []
        self._answers: Counter[str] = Counter()
        # Everything leaves by the computer's own port, so a packet's source is the address to dial.
        self._own = Datagrams(udp, scope, self._hear)
        self._shared = open_shared(scope, self._hear)

    @property
    def answer(self) -> bytes:
        """The first beacon, if there is one. More would let a forged query amplify."""
        return self._packets[0] if self._packets else b""

    def announce(self, packets: list[bytes]) -> None:
        before, self._packets = self._packets, packets
        for packet in packets:
            if packet not in before:
                self._own.send_to_everyone(packet)

    def send_beacon(self) -> None:
        self._answers.clear()
        for packet in self._packets:
            self._own.send_to_everyone(packet)

    def join_group(self) -> None:
        self._shared.join_group()

    def close(self) -> None:
        self._packets = []
        for each in (self._own, self._shared):
            each.close()

    def _hear(self, packet: bytes, source: Address) -> None:
        if key := beacon.key_of(packet):
            self._on_beacon(key, source)
        elif self._packets and beacon.is_query(packet) and self._may_answer(source.host):
            self._answers[source.host] += 1
            self._own.send(self.answer, source)

    def _may_answer(self, host: str) -> bool:
        return self._answers[host] < MAX_ANSWERS_TO_A_HOST and self._answers.total() < MAX_ANSWERS
