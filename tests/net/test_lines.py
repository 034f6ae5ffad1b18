"""One connection speaks for a key only with that key's proof."""

import os
from contextlib import ExitStack

import pytest
import zmq

from p2p_spades.net import Received, listener
from p2p_spades.net.line import MAX_KEYS, Keyring, Line
from p2p_spades.net.wire import ADDRESS, ADDRESSED, DATA, PING
from tests.net.support import bare_dealer, next_message, node, on_a_loop


def keyring(peers):
    ring = Keyring()
    ring.secrets = {node(secret).key: secret for secret in (os.urandom(32) for _ in range(peers))}
    return ring, *ring.secrets


def joined(dialler, own, listening, other):
    near, far = Line(dialler, own, other, is_dialled=True), Line(listening, other, own, is_dialled=False)
    for sender, receiver in [(near, far), (far, near), (near, far)]:
        receiver.hear_roll_call(sender.roll_call())
    return near, far


def test_each_end_proves_all_its_keys():
    (ours, ann, bo), (theirs, cy, di) = keyring(2), keyring(2)
    near, far = joined(ours, ann, theirs, cy)
    assert (near.held({ann, bo, cy, di}), far.held({ann, bo, cy, di})) == ({cy, di}, {ann, bo})
    assert far.unwrap(near.wrap(bo, di, b"hello")) == (bo, di, b"hello")
    assert near.wrap(ann, cy, b"hello") == DATA + b"hello"


def test_a_go_between_cannot_pass_on_a_proof_that_it_was_given():
    (ours, ann, bo), (middle, eve), (theirs, cy) = keyring(2), keyring(1), keyring(1)
    middle.challenge = theirs.challenge
    to_eve, _ = joined(ours, ann, middle, eve)
    _, at_cy = joined(middle, eve, theirs, cy)
    at_cy.hear_roll_call(to_eve.roll_call())
    assert not at_cy.held({ann, bo})
    assert at_cy.unwrap(to_eve.wrap(bo, cy, b"passed on")) is None


def test_a_proof_cannot_be_sent_back():
    (ours, ann, bo), (middle, eve) = keyring(2), keyring(1)
    middle.challenge = ours.challenge
    near, _ = joined(ours, ann, middle, eve)
    near.hear_roll_call(near.roll_call())
    assert not near.held({ann, bo})


@pytest.mark.parametrize("key", [bytes(32), (1).to_bytes(32, "little"), node().key], ids=["0", "1", "sound"])
def test_a_key_with_no_proof_is_not_believed(key):
    (ours, ann), (theirs, cy) = keyring(1), keyring(1)
    _, far = joined(ours, ann, theirs, cy)
    far.hear_roll_call(ours.challenge + key + bytes(16))
    assert not far.holds(key)
    assert far.unwrap(ADDRESSED + ADDRESS.pack(key, bytes(16), cy)) is None


def test_a_roll_call_that_is_cut_short_or_too_long_does_no_harm():
    (ours, ann, *others), (theirs, cy) = keyring(MAX_KEYS + 2), keyring(1)
    near, far = joined(ours, ann, theirs, cy)
    for size in (0, 31, 33, 79):
        assert not far.hear_roll_call(near.roll_call()[:size])
    assert not far.hear_roll_call(near.roll_call() + bytes(4800))
    assert len(far.held({ann, *others})) == MAX_KEYS


@on_a_loop
async def test_a_stranger_that_names_a_kept_peer_is_neither_heard_as_it_nor_sent_its_messages():
    bo = node().key
    async with node() as ann:
        ann.keep({bo: []})
        with bare_dealer(ann) as (dealer, key):
            await dealer.send(PING + bytes(2) + node().key + key + bytes(16) + bo + bytes(16))
            await dealer.recv()
            await dealer.send(ADDRESSED + ADDRESS.pack(bo, bytes(16), ann.key) + b"forged")
            await dealer.send(DATA + b"true")
            assert await ann.receive() == Received(key, b"true")
            ann.send(bo, b"for Bo")
            ann.send(key, b"for you")
            assert await dealer.recv() == DATA + b"for you"


@on_a_loop
async def test_a_kept_key_cannot_hold_many_connections_under_other_keys(monkeypatch):
    monkeypatch.setattr(listener, "SILENCE_S", 600)
    ring, bo, *fronts = keyring(listener.MAX_CONNECTIONS_OF_A_PEER + 2)
    async with node() as ann:
        ann.keep({bo: []})
        with ExitStack() as stack:
            monitors = []
            for front in fronts:
                dealer, _ = stack.enter_context(bare_dealer(ann, secret=ring.secrets[front]))
                monitors.append(stack.enter_context(dealer.get_monitor_socket(zmq.EVENT_DISCONNECTED)))
                line = Line(ring, front, ann.key, is_dialled=True)
                for _ in range(2):
                    await dealer.send(PING + bytes(2) + line.roll_call())
                    line.hear_roll_call((await dealer.recv())[1:])
                await dealer.send(line.wrap(bo, ann.key, b"it is Bo"))
                assert await next_message(ann) == Received(bo, b"it is Bo")
            await monitors[0].recv_multipart()
