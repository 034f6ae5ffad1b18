"""Whatever strangers do at a node's port, its kept peers go on talking."""

import asyncio
import os
import random
from contextlib import ExitStack, suppress

import pytest
import zmq

from p2p_spades.net import MAX_MESSAGE, MAX_STRANGER_MESSAGE, Received, listener, meter
from p2p_spades.net.listener import MAX_STRANGERS, PEER_WINDOW, STRANGER_MESSAGES_A_TICK, STRANGER_WINDOW
from p2p_spades.net.wire import DATA, PING, PONG
from tests.net.support import (
    bare_dealer,
    deliver,
    linked_pair,
    needs_all_of_loopback,
    next_message,
    node,
    on_a_loop,
    where,
)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """So that no test passes merely because a connection timed out."""
    monkeypatch.setattr(listener, "SILENCE_S", 600)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(listener, "SILENCE_S", 1.0)


async def hung_up(reader):
    with suppress(ConnectionError):
        await reader.read()


async def greet(dealer):
    await dealer.send(PING)
    assert (await dealer.recv()).startswith(PONG)


async def reported(monitor):
    await monitor.recv_multipart()
    monitor.close()


@pytest.mark.usefixtures("impatient")
@on_a_loop
async def test_garbage_and_silence_are_hung_up_on():
    garbage = random.Random(1)
    greeting = b"\xff" + bytes(8) + b"\x7f\x03\x01"
    openings = [b"", b"GET / HTTP/1.1\r\n\r\n", greeting, greeting + b"CURVE".ljust(52, b"\0")]
    async with linked_pair() as (ann, bo):
        connections = []
        for opening in openings:
            for size in (0, 10, 100_000):
                connections.append(await asyncio.open_connection(*where(ann)))
                connections[-1][1].write(opening + garbage.randbytes(size))
        for reader, writer in connections:
            await hung_up(reader)
            writer.close()
        assert await deliver(bo, ann, b"still here") == []


@on_a_loop
async def test_a_client_without_curve_is_not_heard():
    async with linked_pair() as (ann, bo):
        reader, writer = await asyncio.open_connection(*where(ann))
        ready = b"\x05READY\x0bSocket-Type\0\0\0\x06DEALER"
        writer.write(b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"NULL".ljust(52, b"\0"))
        writer.write(bytes([4, len(ready)]) + ready + b"\0\x03" + DATA + b"hi")
        await hung_up(reader)
        writer.close()
        assert await deliver(bo, ann, b"still here") == []


@needs_all_of_loopback
@on_a_loop
async def test_idle_connections_crowd_out_only_their_own_hosts():
    async with linked_pair() as (ann, bo):
        with bare_dealer(ann) as (newcomer, _):
            await greet(newcomer)
            crowd = [
                await asyncio.open_connection(*where(ann), local_addr=("127.0.0.2", 0))
                for _ in range(2 * MAX_STRANGERS)
            ]
            for reader, _ in crowd[:MAX_STRANGERS]:
                await hung_up(reader)
            await greet(newcomer)
        await deliver(bo, ann, b"still here")
        for _, writer in crowd:
            writer.close()


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(("kept", "window"), [(False, STRANGER_WINDOW), (True, PEER_WINDOW)])
@on_a_loop
async def test_an_endless_multipart_message_is_let_in_no_further_than_the_window(kept, window, monkeypatch):
    let_in, original = [], meter.Meter.buffer_updated
    monkeypatch.setattr(meter.Meter, "buffer_updated", lambda self, n: (let_in.append(n), original(self, n)))
    async with node() as ann:
        with bare_dealer(ann) as (dealer, key):
            ann.keep({key: []} if kept else {})
            await greet(dealer)
            monitor = dealer.get_monitor_socket(zmq.EVENT_DISCONNECTED)
            await dealer.send_multipart([bytes(10_000)] * 1000)
            await reported(monitor)
    assert window <= sum(let_in) < window + 100


@pytest.mark.parametrize("frames", [[DATA + b"one", DATA + b"two"], [DATA + bytes(MAX_MESSAGE + 100)]])
@on_a_loop
async def test_a_multipart_or_oversized_message_ends_even_a_peers_connection(frames):
    async with linked_pair() as (ann, bo):
        with bare_dealer(ann) as (dealer, key):
            ann.keep({key: [], bo.key: []})
            await greet(dealer)
            monitor = dealer.get_monitor_socket(zmq.EVENT_DISCONNECTED)
            await dealer.send_multipart(frames)
            await reported(monitor)
        assert await deliver(bo, ann, b"still here") == []


@on_a_loop
async def test_a_strangers_message_has_a_smaller_limit_and_odd_frames_are_ignored():
    async with node() as ann:
        with bare_dealer(ann) as (dealer, key):
            for frame in [b"", b"\xfe?", PING + b"\xff", DATA + bytes(MAX_STRANGER_MESSAGE + 1)]:
                await dealer.send(frame)
            await dealer.send(DATA + bytes(MAX_STRANGER_MESSAGE))
            assert await ann.receive() == Received(key, bytes(MAX_STRANGER_MESSAGE))


@on_a_loop
async def test_strangers_who_flood_are_cut_off_and_a_peers_message_is_not_lost():
    async with linked_pair() as (ann, bo):
        with ExitStack() as stack:
            dealers = [stack.enter_context(bare_dealer(ann))[0] for _ in range(8)]
            monitors = []
            for dealer in dealers:
                await greet(dealer)
                monitors.append(dealer.get_monitor_socket(zmq.EVENT_DISCONNECTED))
                with suppress(zmq.Again):  # Already cut off.
                    for _ in range(10 * STRANGER_MESSAGES_A_TICK):
                        await dealer.send(DATA + b"spam", zmq.DONTWAIT)
            bo.send(ann.key, b"sent once")
            for monitor in monitors:
                await reported(monitor)
        while await next_message(ann) != Received(bo.key, b"sent once"):
            pass


@on_a_loop
async def test_claiming_anothers_routing_id_does_not_take_over_its_connection():
    async with node() as ann:
        with bare_dealer(ann, routing_id=b"same") as (first, key):
            await greet(first)
            with bare_dealer(ann, routing_id=b"same") as (thief, _):
                await greet(thief)
                ann.send(key, b"private")
                assert await first.recv() == DATA + b"private"
                await first.send(DATA + b"true")
                assert await ann.receive() == Received(key, b"true")


@on_a_loop
async def test_a_kept_key_cannot_hold_many_connections():
    secret = os.urandom(32)
    async with node() as ann:
        ann.keep({node(secret).key: []})
        with ExitStack() as stack:
            oldest, _ = stack.enter_context(bare_dealer(ann, secret=secret))
            await greet(oldest)
            monitor = oldest.get_monitor_socket(zmq.EVENT_DISCONNECTED)
            for _ in range(listener.MAX_CONNECTIONS_OF_A_PEER):
                await greet(stack.enter_context(bare_dealer(ann, secret=secret))[0])
            await reported(monitor)
