import asyncio
import os
import socket

import pytest

from p2p_spades.errors import Trouble
from p2p_spades.net import MAX_MESSAGE, Address, Linked, Received, ask, beacon, ports
from p2p_spades.net.inbox import PEER_BYTES, PEER_EVENTS, STRANGER_EVENTS, Inbox
from tests.net.remote import Remote, link_up
from tests.net.support import (
    HERE,
    TABLE,
    bare_udp,
    deliver,
    linked,
    linked_pair,
    needs_all_of_loopback,
    next_message,
    node,
    on_a_loop,
    where,
)


@on_a_loop
async def test_messages_up_to_the_limit_arrive_with_their_senders_key():
    async with linked_pair() as (ann, bo):
        ann.send(bo.key, bytes(MAX_MESSAGE + 1))
        for data in [b"", b"hello", *(os.urandom(MAX_MESSAGE) for _ in range(5))]:
            ann.send(bo.key, data)
            assert await next_message(bo) == Received(ann.key, data)


@on_a_loop
async def test_a_stranger_knocks_is_answered_and_is_kept_without_an_address():
    async with node() as host, node() as guest:
        guest.keep({host.key: host.addresses})
        await linked(guest, host.key)
        guest.send(host.key, b"may I?")
        assert await host.receive() == Received(guest.key, b"may I?")
        host.send(guest.key, b"wait")
        assert await next_message(guest) == Received(host.key, b"wait")
        host.keep({guest.key: []})
        assert await host.receive() == Linked(guest.key)
        await deliver(guest, host, bytes(MAX_MESSAGE))


@on_a_loop
async def test_the_wrong_key_at_a_hint_hears_nothing_and_the_right_hint_still_links():
    async with node() as ann, node() as bo, node() as impostor:
        with socket.create_server((HERE, 0)) as mute:
            ann.keep({bo.key: [*impostor.addresses, Address(*mute.getsockname()), *bo.addresses]})
            await deliver(ann, bo, b"for Bo")
        bo.keep({impostor.key: impostor.addresses})
        assert await deliver(bo, impostor, b"the first that it hears") == []


@pytest.mark.parametrize("same_port", [True, False])
@needs_all_of_loopback
@on_a_loop
async def test_a_peer_that_restarts_knowing_no_address_is_found_again(same_port):
    secret = os.urandom(32)
    async with node() as ann:
        async with node(secret) as bo:
            ann.keep({bo.key: bo.addresses})
            await deliver(ann, bo, b"before")
            port = bo.addresses[0].port
        async with node(secret, port=port if same_port else 0) as bo:
            bo.announce(None if same_port else TABLE)
            await deliver(ann, bo, b"after")
            await deliver(bo, ann, b"back")


@on_a_loop
async def test_a_peer_is_dialled_where_it_said_that_it_listens():
    async with node() as ann, node() as bo:
        ann.keep({bo.key: []})
        bo.keep({ann.key: ann.addresses})
        await linked(ann, bo.key)
        bo.keep({})
        await deliver(ann, bo, b"by my own connection")


@on_a_loop
async def test_a_forged_beacon_does_not_break_a_live_link():
    async with linked_pair() as (ann, bo):
        ann.announce(TABLE)
        for _ in range(20):
            with bare_udp() as forger:
                forger.sendto(beacon.encode(TABLE, bo.key), where(ann))
        await ask(ann.addresses[0], HERE, 30)  # Answered only after the forgeries were read.
        ann.send(bo.key, b"sent once")
        assert await next_message(bo) == Received(ann.key, b"sent once")


@pytest.mark.parametrize("by_return_path", [True, False])
@on_a_loop
async def test_last_words_get_out_before_closing(by_return_path):
    async with node() as stayer:
        async with node() as leaver:
            dialler, listener = (stayer, leaver) if by_return_path else (leaver, stayer)
            dialler.keep({listener.key: listener.addresses})
            await linked(dialler, listener.key)
            leaver.send(stayer.key, b"goodbye")
        assert await next_message(stayer) == Received(leaver.key, b"goodbye")


@on_a_loop
async def test_sending_to_nobody_to_the_absent_or_after_closing_is_harmless():
    async with linked_pair() as (ann, bo):
        absent = node().key
        ann.keep({bo.key: [], absent: [], ann.key: ann.addresses, b"short": bo.addresses})
        for key in [absent, ann.key, b"short", b""] * 500:
            ann.send(key, b"lost")
        assert await deliver(ann, bo, b"found") == []
    ann.send(bo.key, b"late")
    ann.keep({bo.key: bo.addresses})
    ann.announce(TABLE)


@on_a_loop
async def test_a_port_in_use_says_what_to_do():
    async with node() as first:
        with pytest.raises(Trouble, match=r"in use\. Choose another with --port"):
            await node(port=first.addresses[0].port).__aenter__()


@on_a_loop
async def test_the_first_free_port_is_taken_and_any_port_once_all_are_gone(monkeypatch):
    async with node() as taken:
        async with node() as freed:
            known = [taken.addresses[0].port, freed.addresses[0].port]
        monkeypatch.setattr(ports, "PORTS", known)
        async with node(port=None) as second, node(port=None) as third:
            assert second.addresses[0].port == known[1]
            assert third.addresses[0].port not in known


def test_after_a_kill_the_same_port_can_be_taken_at_once():
    remotes = [Remote([], number, port=0, bind=HERE) for number in range(2)]
    try:
        link_up(remotes)
        remotes[0].kill()
        address = Address.parse(remotes[0].addresses[0])
        remotes[0] = Remote([], 0, port=address.port, bind=HERE)
        assert remotes[0].addresses == [str(address)]
    finally:
        for remote in remotes:
            remote.kill()


async def drain(inbox):
    events = []
    while True:
        waiting = asyncio.ensure_future(inbox.get())
        await asyncio.sleep(0)
        if waiting.cancel():
            return events
        events.append(waiting.result())


@on_a_loop
async def test_an_unread_inbox_is_bounded_and_senders_take_turns():
    inbox = Inbox()
    for number in range(2000):
        inbox.put(Received(number.to_bytes(32), b"stranger"), kept=False)
        inbox.put(Received(b"chatty", b"small"), kept=True)
        inbox.put(Received(b"bulky", bytes(MAX_MESSAGE)), kept=True)
        inbox.put(Linked(b"quiet"), kept=True)
    events = await drain(inbox)
    assert Linked(b"quiet") in events[:4]
    assert len(events) == STRANGER_EVENTS + PEER_EVENTS + PEER_BYTES // MAX_MESSAGE + 1
