"""Several peers in one program."""

import asyncio
import os
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from itertools import product

import pytest

from p2p_spades.errors import Trouble
from p2p_spades.net import MAX_MESSAGE, Address, Linked, NoOutside, Received, Sighting, Switchboard, ask
from p2p_spades.net.scope import Scope
from p2p_spades.net.wire import DATA
from tests.net.support import HERE, TABLE, bare_dealer, deliver, linked, next_message, node, on_a_loop


def plug(switchboard, secret=None):
    return switchboard.plug(secret or os.urandom(32))


@asynccontextmanager
async def computer(peers):
    switchboard = Switchboard(HERE, 0)
    async with AsyncExitStack() as stack:
        yield switchboard, [await stack.enter_async_context(plug(switchboard)) for _ in range(peers)]


def introduce(everybody):
    for peer in everybody:
        peer.keep({each.key: each.addresses for each in everybody})


@on_a_loop
async def test_peers_in_one_program_need_no_socket(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    switchboard = Switchboard(None, outside=NoOutside())
    async with plug(switchboard) as host, plug(switchboard) as guest:
        guest.keep({host.key: []})
        assert await guest.receive() == Linked(host.key)
        guest.send(host.key, bytes(MAX_MESSAGE))  # too long for a stranger, here as anywhere
        guest.send(host.key, b"may I?")
        assert await host.receive() == Received(guest.key, b"may I?")
        host.keep({guest.key: []})
        assert await host.receive() == Linked(guest.key)


@on_a_loop
async def test_a_kept_peer_is_linked_when_it_comes():
    switchboard = Switchboard(None, outside=NoOutside())
    async with plug(switchboard) as ann:
        ann.keep({(bo := plug(switchboard)).key: []})
        async with bo:
            assert await ann.receive() == Linked(bo.key)


@on_a_loop
async def test_a_real_network_notices_a_new_address(monkeypatch):
    monkeypatch.setattr("p2p_spades.net.network.REFRESH_S", 0.5)
    async with Switchboard(HERE, 0) as switchboard:
        asked = asyncio.Event()
        monkeypatch.setattr(Scope, "hosts", property(lambda _: asked.set() or ["127.0.0.2"]))
        await asked.wait()
        assert [each.host for each in switchboard.addresses] == ["127.0.0.2"]


@on_a_loop
async def test_two_computers_need_one_connection_each_way_for_all_their_peers():
    async with computer(4) as (ours, here), computer(4) as (theirs, there):
        introduce([*here, *there])
        for one, other in product(here, there):
            await deliver(one, other, b"out")
            await deliver(other, one, bytes(MAX_MESSAGE))
        while any(len(each.outside._dials.live) != 1 for each in (ours, theirs)):
            await deliver(here[0], there[0], os.urandom(8))
        assert not ours.outside._dials._attempts


@on_a_loop
async def test_a_message_goes_only_to_the_peer_that_it_is_for():
    async with computer(2) as (_, (ann, bo)), node() as cy:
        cy.keep({ann.key: ann.addresses, bo.key: []})
        await linked(cy, bo.key)
        cy.send(bo.key, b"for Bo")
        cy.send(ann.key, b"for Ann")
        assert await next_message(ann) == Received(cy.key, b"for Ann")
        assert await next_message(bo) == Received(cy.key, b"for Bo")


@on_a_loop
async def test_a_caller_that_knows_only_curve_reaches_whichever_peer_it_wants():
    """As an earlier release does, which must be told to upgrade."""
    async with computer(3) as (_, peers):
        for peer in peers:
            with bare_dealer(peer) as (dealer, key):
                await dealer.send(DATA + b"status")
                assert await peer.receive() == Received(key, b"status")
                for each in peers:
                    each.send(key, each.key)
                assert await dealer.recv() == DATA + peer.key


@pytest.mark.parametrize("is_dialled", [True, False])
@on_a_loop
async def test_the_first_peer_may_leave_and_another_come(is_dialled):
    switchboard = Switchboard(HERE, 0)
    async with node() as far, AsyncExitStack() as staying:

        async def meet(peer):
            far.keep({**far.kept, peer.key: peer.addresses if is_dialled else []})
            peer.keep({} if is_dialled else {far.key: far.addresses})
            await deliver(far, peer, b"hello")
            await deliver(peer, far, b"hello")

        async with plug(switchboard) as first:
            await meet(first)
            await meet(second := await staying.enter_async_context(plug(switchboard)))
            addresses = switchboard.addresses
            first.send(far.key, b"goodbye")
        while await next_message(far) != Received(first.key, b"goodbye"):
            pass
        await deliver(far, second, b"still there?")
        await meet(await staying.enter_async_context(plug(switchboard)))
        assert switchboard.addresses == addresses


@on_a_loop
async def test_a_peer_that_moves_to_another_computer_is_followed():
    secret = os.urandom(32)
    async with node() as far, computer(1) as (switchboard, (stayer,)):
        async with plug(switchboard, secret) as mover:
            introduce([far, stayer, mover])
            await deliver(far, mover, b"before")
        async with node(secret) as mover:
            mover.keep({far.key: far.addresses, stayer.key: stayer.addresses})
            for each in (far, stayer):
                await deliver(each, mover, b"after")


@on_a_loop
async def test_a_peer_that_is_gone_does_not_keep_the_others_at_its_address_from_being_dialled():
    async with node() as far, computer(1) as (_, (ann,)):
        far.keep(dict.fromkeys((node().key, ann.key, node().key), ann.addresses))
        await deliver(far, ann, b"found")


@on_a_loop
async def test_an_address_answers_for_a_lobby_before_a_game():
    playing, lobby = replace(TABLE, stage="playing"), replace(TABLE, table=bytes(16))
    async with computer(3) as (switchboard, (ann, bo, cy)):
        address = switchboard.addresses[0]
        for peer in (ann, bo):
            peer.announce(playing)
        assert switchboard.tables == [await ask(address, HERE, 30)] == [Sighting(playing, ann.key, address)]
        cy.announce(lobby)
        assert await ask(address, HERE, 30) == Sighting(lobby, cy.key, address)
        assert len(switchboard.tables) == 2


@on_a_loop
async def test_the_port_is_kept_while_it_is_held_and_can_be_taken_again_at_once():
    async with node() as freed:
        port = freed.addresses[0].port
    switchboard = Switchboard(HERE, port)
    async with switchboard:
        async with plug(switchboard):
            pass
        with pytest.raises(Trouble, match="in use"):
            await node(port=port).__aenter__()
    leaver = await plug(switchboard).__aenter__()
    leaving = asyncio.create_task(leaver.__aexit__())
    await asyncio.sleep(0)
    async with plug(switchboard) as comer:
        assert comer.addresses == (Address(HERE, port),)
    await leaving
