"""What must hold of every decoder, whatever bytes it is given. Hypothesis and atheris drive the same checks.

Random bytes never get past a signature, so presences and payloads are signed here, by a key that has a seat.
"""

import hashlib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import msgpack

from p2p_spades.errors import Trouble
from p2p_spades.net import MAX_MESSAGE, Address, beacon
from p2p_spades.protocol.codec import Malformed, Unusable, decode, encode
from p2p_spades.protocol.entries import MAX_BODY_BYTES, read_body
from p2p_spades.protocol.events import Cheat, Step
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import Entries, Gossip, Hello, SignedPresence, read_message, write_message
from p2p_spades.protocol.players import BOT_NAMES
from p2p_spades.protocol.presence import Presence
from p2p_spades.protocol.saved import read_journal
from p2p_spades.protocol.standing import last_standing
from p2p_spades.store import BadJournal
from p2p_spades.store.frames import unframed
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.peer import Peer
from tests.cheating.scenes import audited, cheater_in, machine_in, past, plain_game, resumed
from tests.protocol.vectors import entries_of, listed, messages
from tests.table.room import Client, Room

VOTED_TWICE = listed("games")["two_votes"]["cheat"]["name"]  # the sample of evidence is true


def seed_of(name):
    return bytes.fromhex(listed("seeds")[name])


class Live:
    """One honest peer, and `sender`: a member of its table, or the host at whose door it knocks."""

    def __init__(self, client, sender):
        self.client, self.sender, self.room = client, sender, client.room
        self.has_left = False

    def hear(self, data, link=None):
        self._run(lambda: self.client.receive(link or self.sender.link, data))

    def hear_presence(self, body):
        signed = SignedPresence(body, self.sender.machine.identity.sign(Tag.PRESENCE, body))
        self.hear(write_message(self.sender.roster.table, Gossip((signed,))))

    def hear_entry(self, kind_and_payload):
        """An encoded map of those two fields becomes the end of the sender's next entry, byte for byte."""
        state = self.client.state
        version = state.edition.number
        place = {"version": version, "table": state.table, "index": state.length, "parent": state.head}
        seat = state.seats_of(self.sender.machine.key)[0]
        body = b"\x87" + msgpack.packb(place | {"seat": seat})[1:] + kind_and_payload[1:]
        entry = self.sender.signed(body[:MAX_BODY_BYTES])
        self.hear(write_message(state.table, Entries((entry,), 0)))

    def assert_sound(self):
        self._run(lambda: self.room.wait(1))
        told = self.client.saw(Cheat)
        assert {cheat.name for cheat in told} <= {self.sender.machine.name, VOTED_TWICE}
        if self.client.journal:
            record = read_journal(self.client.journal).record()
            assert record == self.client.peer.record()
            audit = audited(record)
            assert (audit.reason, audit.cheat) == (None, told[0] if told else None)

    def _run(self, action):
        if self.has_left:
            return
        try:
            action()
        except Trouble:
            if self.client.peer.table or self.client.peer.stage.listing:
                raise
            self.has_left = True  # only a guest may be sent away
        for _, _, data in self.room.in_flight:
            assert len(data) <= MAX_MESSAGE
            read_message(data)
        self.room.in_flight.clear()


def _lobby(name, other):
    room, start = Room(), plain_game().states[0]
    room.clients.append(Client(room, machine_in(room, name, seed_of(name))))
    return room.clients[0], cheater_in(room, other, start.table, seed=seed_of(other)), start


def hosting():
    (host, guest, start), seating = _lobby("Ann", "Bob"), Seating()
    seating.add_person(host.machine.person)
    seating.add_bots(2)
    host.machine.entropy = lambda size: start.table if size == 16 else host.room.random.randbytes(size)
    host.peer = Peer.host(host.machine, start.charter.terms, seating)
    live = Live(host, guest)
    live.hear(write_message(start.table, Hello(guest.machine.person, to_watch=False)))
    return live


def knocking(name="Bob", *, to_watch=False):
    guest, host, start = _lobby(name, "Ann")
    guest.peer = Peer.join(guest.machine, host.link, start.table, "Ann", to_watch=to_watch)
    return Live(guest, host)


def accepted():
    live = knocking()
    live.hear(messages()["room"])
    return live


def playing(game, state):
    """The sender is the one who is due, and the others are here but say nothing."""
    room, sender = Room(), state.players[state.due.seat if state.due else 1]
    people = [player for player in state.players if player.name not in (sender.name, *BOT_NAMES)]
    me = min(people, key=lambda player: player.name == VOTED_TWICE)
    client = resumed(room, machine_in(room, me.name, seed_of(me.name)), past(game).entries[: state.length])
    others = {
        person.key: cheater_in(room, person.name, state.table, state.people, seed_of(person.name))
        for person in state.people
        if person != me
    }
    room.wait(0.5)
    return Live(client, others[sender.key])


def _before(step, game="plain"):
    return game, past(game).find(step)


@cache
def turns():
    """A game and a state for each thing that can be due."""
    elsewhere = {Step.BLIND: "whiz", Step.PASS: "seats", Step.GIVE: "passing", Step.MIX: "passing"}
    elsewhere |= dict.fromkeys((Step.TURN_UP, Step.PICK, Step.GATHER), "two_handed")
    found = {
        step.name: _before(step, elsewhere.get(step, "plain")) for step in Step if step is not Step.CHARTER
    }
    misdeals = past("thrown_in")
    found["MISDEAL"] = "thrown_in", misdeals.find(Step.BID, lambda state: misdeals.writes(state, "misdeal"))
    found |= {"LACK": _before(Step.PLAY, "passing"), "PROPOSE": _before(Step.BLIND, "blind_team")}
    return found | {"MIRROR": _before(Step.BID, "mirror"), "TAKE_BACK": _before(Step.PLAY, "take_back")}


def turn(name):
    return playing(*turns()[name])


STAGES = {
    "hosting": hosting,
    "knocking": knocking,
    "asking to watch": partial(knocking, "Eve", to_watch=True),
    "accepted": accepted,
    "drawing": partial(turn, "REVEAL"),
    "bidding": partial(turn, "BID"),
    "playing in edition 2": partial(turn, "TAKE_BACK"),
    "ended": lambda: playing("seats", past("seats").states[-1]),
}


def kind_and_payload(entry):
    body = read_body(entry.body)
    return {"kind": body.kind, "payload": body.payload}


@cache
def payloads():
    """One of each kind."""
    every = (kind_and_payload(entry) for game in listed("games") for entry in entries_of(game))
    return list({each["kind"]: each for each in every}.values())


def full_presence(live):
    """The sender's, with every field in use."""
    players = plain_game().states[0].players
    signed = msgpack.unpackb(messages()["gossip"])["fields"]["presences"]
    richest = max((msgpack.unpackb(each["body"]) for each in signed), key=lambda each: len(each["consents"]))
    stranger = machine_in(live.room, "Eve", seed_of("Eve")).person
    extras = {
        "key": live.sender.machine.key,
        "beat": 2**50,
        "run": live.sender.roster.mine.run,
        "consents": [each | {"tag": tag} for each in richest["consents"] for tag in ("stop", "take_back")],
        "addresses": ["192.0.2.1:47810"],
        "answer": {"proposal": 1, "yes": True},
        "nudged_at": 25,
        "willing": {"seat": 2, "player": players[2]},
        "wants": 3,
        "watchers": [stranger],
    }
    if (table := live.client.peer.table) and (state := table.state).due:
        made = state.dealing.latest_move(state.due.seat) if state.dealing else None
        request = {"seat": state.due.seat, "index": made.index if made else 0, "beat": 1}
        extras |= {
            "table": state.table,
            "take_back": {"request": request, "yes": True},
            "claim": {"head": state.head, "cards": list(range(39, 52)), "holding": bytes(480)},
        }
    return richest | msgpack.unpackb(encode(extras))


def check_message(data):
    try:
        table, message = read_message(data)
    except Malformed:
        return
    assert read_message(write_message(table, message)) == (table, message)


def check_presence(data):
    try:
        presence = decode(Presence, data)
    except Malformed:
        return
    assert decode(Presence, encode(presence)) == presence


def check_notes(notes):
    with suppress(Unusable):
        last_standing(notes)
    with suppress(Unusable):
        saved = read_journal(notes)
        saved.final_state()
        saved.record()


def check_journal(data):
    with suppress(BadJournal):
        notes, end = unframed(data, Path("fuzzed.journal"))
        assert end <= len(data)
        check_notes(notes)


def check_record(data):
    """With a true checksum after it."""
    audit = audited(data + hashlib.sha256(data).digest())
    assert audit.entries > 0 if audit.valid else audit.reason.isprintable()


def check_beacon(data):
    source = Address("192.0.2.1", 47810)
    if sighting := beacon.decode(data, source):
        assert beacon.decode(beacon.encode(sighting.announcement, sighting.key), source) == sighting
