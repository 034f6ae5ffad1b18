"""Nodes and bare sockets on loopback. Other tables may be heard there, so tests go by their own keys."""

import asyncio
import functools
import os
import sys
from contextlib import asynccontextmanager, contextmanager

import pytest
import zmq
import zmq.asyncio

from p2p_spades.net import Announcement, Linked, Received, Switchboard
from p2p_spades.net.datagrams import bind_udp

HERE = "127.0.0.1"
TABLE = Announcement(1, bytes(range(16)), "Kitchen", ("Ann", "Bo"), "lobby", 2)

needs_all_of_loopback = pytest.mark.skipif(
    sys.platform != "linux", reason="needs broadcast on loopback, or a second loopback address"
)


def on_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            errors = []
            runner.get_loop().set_exception_handler(lambda _, context: errors.append(context))
            runner.run(asyncio.wait_for(test(*args, **kwargs), 60))
        assert not errors

    return run


def node(secret=None, bind=HERE, port=0):
    return Switchboard(bind, port).plug(secret or os.urandom(32))


@asynccontextmanager
async def linked_pair():
    async with node() as ann, node() as bo:
        ann.keep({bo.key: bo.addresses})
        bo.keep({ann.key: ann.addresses})
        await linked(ann, bo.key)
        await linked(bo, ann.key)
        yield ann, bo


async def linked(network, key):
    while await network.receive() != Linked(key):
        pass


async def next_message(network):
    while not isinstance(event := await network.receive(), Received):
        pass
    return event


async def deliver(sender, receiver, data):
    """Send again and again, as the layer above does. Returns the messages that came before this one."""

    async def repeat():
        while True:
            sender.send(receiver.key, data)
            await asyncio.sleep(0.05)

    repeating, before = asyncio.create_task(repeat()), []
    try:
        while (message := await next_message(receiver)) != Received(sender.key, data):
            before.append(message)
    finally:
        repeating.cancel()
    return before


async def sighting_of(key, finder):
    while not (found := [each for each in finder.sightings if each.key == key]):
        await finder.changed()
    return found[0]


@contextmanager
def bare_dealer(network, *, secret=None, **options):
    """A client that speaks CURVE and nothing more. Yields its socket and its key."""
    secret = secret or os.urandom(32)
    with zmq.asyncio.Context() as context, context.socket(zmq.DEALER) as dealer:
        dealer.linger = 0
        dealer.reconnect_ivl = -1
        dealer.curve_secretkey = secret
        dealer.curve_publickey = key = node(secret).key
        dealer.curve_serverkey = network.key
        for name, value in options.items():
            setattr(dealer, name, value)
        dealer.connect(f"tcp://{network.addresses[0]}")
        yield dealer, key


def bare_udp(host=HERE):
    udp = bind_udp(host, 0)
    udp.setblocking(False)
    return udp


def where(network):
    return network.addresses[0].host, network.addresses[0].port
