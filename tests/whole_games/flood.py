"""Garbage and strangers, a volley at a time, for the ports of a test's own players on loopback."""

import random
import socket
from collections import deque
from contextlib import suppress

import zmq
from nacl.bindings import crypto_scalarmult_base

from p2p_spades.net import MAX_STRANGER_MESSAGE, Address, beacon
from p2p_spades.net.ports import take_port
from p2p_spades.net.wire import DATA, PING
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.messages import Hello, write_message
from p2p_spades.table.me import Automation, Me

HERE = "127.0.0.1"
OPEN_AT_ONCE = 160
LINGER_MS = 20_000
PACKETS_A_VOLLEY = 100
ZMTP_GREETING = b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"CURVE".ljust(52, b"\0")


class Flood:
    """`offered` counts the bytes handed to the system or to ZeroMQ."""

    def __init__(self, addresses):
        self.offered = 0
        self._chance = random.Random(5)
        self._garbage = self._chance.randbytes(256 * 1024)
        self._context = zmq.Context()
        self._open = deque()
        # A forged beacon makes a player dial the port that it came from, so both halves of it are ours.
        self._tcp, self._udp = take_port(HERE, 0)
        self._targets = [self._ask(Address.parse(address)) for address in addresses]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (*self._open, self._tcp, self._udp):
            each.close()
        self._context.term()

    def volley(self):
        for target in self._targets:
            self._datagrams(target)
            for opening in (b"", self._garbage, ZMTP_GREETING + self._garbage):
                self._connection(target, opening)
            self._stranger(target, self._knocks)
            self._stranger(target, self._nonsense)
            self._stranger(target, self._huge_message)
        while len(self._open) > OPEN_AT_ONCE:
            self._open.popleft().close()

    def _ask(self, address):
        assert address.host == HERE
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.bind((HERE, 0))
            udp.settimeout(30)
            udp.sendto(beacon.QUERY, (HERE, address.port))
            return beacon.decode(udp.recv(beacon.MAX_PACKET), address)

    def _datagrams(self, target):
        for _ in range(PACKETS_A_VOLLEY // 4):
            peer = self._chance.choice(self._targets)
            for packet in (
                self._garbage[: self._chance.randrange(2000)],
                beacon.QUERY,
                beacon.encode(peer.announcement, peer.key),
                beacon.encode(peer.announcement, self._chance.randbytes(32)),
            ):
                self.offered += self._udp.sendto(packet, (HERE, target.address.port))

    def _connection(self, target, opening):
        tcp = socket.socket()
        self._open.append(tcp)
        tcp.settimeout(0.2)
        with suppress(OSError):  # being hung up on is the right answer
            tcp.connect((HERE, target.address.port))
            self.offered += tcp.send(opening)

    def _stranger(self, target, messages):
        identity = Identity(self._chance.randbytes(32))
        dealer = self._context.socket(zmq.DEALER)
        self._open.append(dealer)
        # With no linger, libzmq aborts if it is hung up on while it closes in the middle of a message.
        dealer.linger, dealer.reconnect_ivl = LINGER_MS, -1
        dealer.curve_secretkey = identity.link_secret
        dealer.curve_publickey = crypto_scalarmult_base(identity.link_secret)
        dealer.curve_serverkey = target.key
        dealer.connect(f"tcp://{target.address}")
        with suppress(zmq.Again):
            for frames in messages(identity, target.announcement.table):
                dealer.send_multipart(frames, zmq.DONTWAIT, copy=False)
                self.offered += sum(map(len, frames))

    def _knocks(self, identity, table):
        person = Me(identity, "Stranger", Automation(), self._chance.randbytes, 0).person
        return [[DATA + write_message(table, Hello(person, to_watch))] for to_watch in (False, True)] * 5

    def _nonsense(self, identity, table):
        sizes = (self._chance.randrange(MAX_STRANGER_MESSAGE // 16) for _ in range(40))
        return [[PING], [b""], [DATA + b"\x91" * 2000], *([DATA + self._garbage[:size]] for size in sizes)]

    def _huge_message(self, identity, table):
        """ZeroMQ alone would hold all of its frames before it showed the first."""
        return [[self._garbage[:200_000]] * 20]
