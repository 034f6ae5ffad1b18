"""However much strangers or members send, what a peer keeps stops growing, and its game goes on.

The sockets' own limits are tested with the transport.
"""

import gc
import sys
from dataclasses import replace
from types import FunctionType, ModuleType

import pytest

from p2p_spades.protocol import rulings
from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.entries import NO_PARENT, Entry, Evidence, read_body
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import (
    Entries,
    Gossip,
    Hello,
    SignedPresence,
    Status,
    Votes,
    read_message,
    write_message,
)
from p2p_spades.protocol.payloads import Bid, Reseat
from p2p_spades.protocol.players import bot_for
from p2p_spades.protocol.presence import MAX_LINES, MAX_WATCHERS, ChatLine, Presence
from p2p_spades.table.choices import Admit
from p2p_spades.table.events import Knock, Said, Seated, Step
from p2p_spades.table.game import audience
from p2p_spades.table.game.relay import MAX_BATCHES_A_BEAT
from p2p_spades.table.me import Automation
from p2p_spades.table.people.door import MAX_KNOCKS
from p2p_spades.table.people.roster import MAX_PRESENCES_A_BEAT
from tests.cheating.scenes import machine_in, plain_game
from tests.table.room import NAMES, Room

WAVE = 40


def bytes_kept_by(client):
    """All that the peer can reach, and its journal."""
    shared = (type, ModuleType, FunctionType)
    seen, waiting, size = {id(client.machine.entropy)}, [client.peer, client.journal], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, shared):
            seen.add(id(each))
            size += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return size


def assert_bounded(client, send_one):
    """Two waves fill whatever is allowed to fill. Over two more, a leak of one key a message would show."""
    sizes = []
    for _ in range(4):
        for _ in range(WAVE):
            send_one()
        client.room.wait(1)
        sizes.append(bytes_kept_by(client))
    assert sizes[3] - sizes[1] < 2 * WAVE * 32


def say(machine, client, message):
    client.receive(machine.link, write_message(client.peer.stage.roster.table, message))
    client.room.deliver()


def presence_of(machine, client, **fields):
    body = encode(
        Presence(
            client.peer.stage.roster.table,
            machine.key,
            run=machine.new_run(),
            addresses=("192.0.2.1:47810",),
            **fields,
        )
    )
    return Gossip((SignedPresence(body, machine.identity.sign(Tag.PRESENCE, body)),))


def come_and_go(client, *, to_watch):
    stranger = machine_in(client.room, "Eve")
    say(stranger, client, Hello(stranger.person, to_watch))
    say(stranger, client, presence_of(stranger, client, beat=1))
    say(stranger, client, Status(0, NO_PARENT) if to_watch else Status(1, NO_PARENT))
    say(stranger, client, presence_of(stranger, client, beat=2, leaving=True))


@pytest.fixture
def scene():
    return plain_game().scene(Step.BID, cheat=1)


def test_strangers_knocking_at_a_lobby():
    room = Room()
    host = room.host(bots=2, automation=Automation())
    assert_bounded(host, lambda: come_and_go(host, to_watch=False))
    assert len(host.saw(Knock)) == MAX_KNOCKS
    room.wait(6)
    room.join(NAMES[1], host)
    assert host.choose(Admit(NAMES[1])) is None


def test_strangers_coming_and_going_at_a_lobby_with_an_open_door():
    room = Room()
    host = room.host(bots=1)
    assert_bounded(host, lambda: come_and_go(host, to_watch=False))
    for name in NAMES[1:3]:
        room.join(name, host)
    assert host.saw(Seated)


def test_watchers_coming_and_going_at_a_game_with_an_open_door(scene, monkeypatch):
    monkeypatch.setattr(audience, "MAX_NOTES", WAVE)
    client = scene.honest[0]
    scene.keep_the_honest_apart()
    assert_bounded(client, lambda: come_and_go(client, to_watch=True))
    scene.room.cut.clear()
    scene.assert_nobody_blamed()


def test_a_seat_that_vouches_for_ever_new_watchers(scene):
    client, beats = scene.honest[0], iter(range(2**50, 2**51))

    def vouch():
        puppets = [machine_in(scene.room, f"Eve {number}") for number in range(MAX_WATCHERS // 4)]
        watchers = tuple(puppet.person for puppet in puppets)
        say(
            scene.cheat.machine,
            client,
            presence_of(scene.cheat.machine, client, beat=next(beats), watchers=watchers),
        )
        for puppet in puppets:
            say(puppet, client, presence_of(puppet, client, beat=1, nudged_at=scene.state.length, nudges=1))
            say(puppet, client, Status(scene.state.length, scene.state.head))

    scene.keep_the_honest_apart()
    assert_bounded(client, vouch)
    scene.room.cut.clear()
    scene.assert_nobody_blamed()


def test_entries_and_votes_from_a_future_that_never_comes(scene):
    def send_one():
        parent, state = scene.entropy(32), scene.state
        reseat = scene.body(Reseat(bot_for(state.due.seat, state.players)), parent=parent)
        scene.send(scene.sign(Bid(3), parent=parent, index=2**40))
        scene.send(Votes((scene.cheat.vote(reseat, scene.seat, yes=True),)))
        scene.send(Entry(scene.entropy(16_000), (bytes(64),)))
        scene.send(scene.entropy(1000))

    assert_bounded(scene.honest[0], send_one)
    scene.assert_nobody_blamed()


def test_chat_is_heard_only_so_fast(scene):
    client, cheat = scene.honest[0], scene.cheat.machine
    for beat in range(2**50, 2**50 + 200):
        say(
            cheat, client, presence_of(cheat, client, beat=beat, lines=(ChatLine(beat, "Hello"),) * MAX_LINES)
        )
    assert 0 < len(client.saw(Said)) <= MAX_PRESENCES_A_BEAT * MAX_LINES


def test_history_is_served_only_so_fast(scene):
    scene.cheat.received.clear()
    for _ in range(200):
        scene.send(Status(0, NO_PARENT), to=scene.honest[:1])
    batches = [data for data in scene.cheat.received if isinstance(read_message(data)[1], Entries)]
    assert 0 < len(batches) <= MAX_BATCHES_A_BEAT


def test_an_old_shuffle_sent_again_is_not_checked_again(scene, monkeypatch):
    checked = []
    monkeypatch.setattr(rulings, "flaw_in", checked.append)
    shuffle = next(entry for entry in scene.entries if read_body(entry.body).kind == "shuffle")
    for message in (shuffle, Evidence((shuffle,)), Evidence((replace(shuffle, signatures=(bytes(64),)),))):
        scene.send(message)
    assert checked == []
