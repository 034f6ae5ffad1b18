"""Three honest peers and a changed client, at any entry of an honest game.

A deal costs about a second, so a scene plays none: it resumes the players of a frozen game, from journals
that end where the cheat is to begin.
"""

from dataclasses import replace
from functools import cache, partial

from p2p_spades import deck
from p2p_spades.protocol.audit import audit
from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.entries import Entry, Vote, ballot_paper, read_body
from p2p_spades.protocol.events import Cheat
from p2p_spades.protocol.evidence import voters
from p2p_spades.protocol.keys import Identity, Tag
from p2p_spades.protocol.messages import Entries, write_message
from p2p_spades.protocol.motions import to_stop
from p2p_spades.protocol.notes import Owner, write_note
from p2p_spades.protocol.presence import Echo
from p2p_spades.protocol.referee import before_charter, judge
from p2p_spades.protocol.rulings import flaw_in
from p2p_spades.table.game.secrets import Secrets
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster
from tests.protocol.vectors import entries_of, listed
from tests.table.room import OBLIGING, Client, Room

_flaw_in = cache(flaw_in)  # every record of one game begins with the same proofs


def audited(record):
    return audit(record, partial(map, _flaw_in))


def states_of(entries):
    """The state before each entry, and after the last."""
    states = [before_charter(read_body(entries[0].body))]
    for entry in entries:
        states.append(judge(states[-1], entry, read_body(entry.body)).state)
    return states


class Past:
    """One of the frozen games, with its players' seeds."""

    def __init__(self, game):
        self.name = game
        self.entries = entries_of(game)
        self.states = states_of(self.entries)
        seeds = listed("seeds")
        self.seeds = {person.name: bytes.fromhex(seeds[person.name]) for person in self.states[0].people}
        self._secrets = {name: Secrets(Identity(seed)) for name, seed in self.seeds.items()}

    def find(self, step, where=lambda state: True):
        return next(state for state in self.states if state.due and state.due.step is step and where(state))

    def writes(self, state, kind):
        """Whether the entry that followed was of that kind."""
        return read_body(self.entries[state.length].body).kind == kind

    def cards(self, state):
        """Those of the person who is due."""
        return self._secrets[state.players[state.due.seat].name].cards(state, state.due.seat)

    def scene(self, step, where=lambda state: True, *, cheat=0):
        """The cheat sits `cheat` seats to the left of the one that is due. With None, all are honest."""
        state = self.find(step, where)
        return Scene(self, state, None if cheat is None else state.rules.left_of(state.due.seat, cheat))


past = cache(Past)
plain_game = partial(past, "plain")


class Cheater(Client):
    """Keeps up appearances with a presence each tick, and otherwise sends only what a test tells it to."""

    def enter(self, table, people):
        self.roster = Roster(self.machine, table)
        self.roster.enrol({person.key: person.name for person in people})
        self.claimed_length = 0
        self.secrets = Secrets(self.machine.identity)
        return self

    def run(self, action=None):
        self.machine.now = self.room.now
        runs = [each.peer.stage.roster.mine.run for each in self.room.clients if each.peer]
        self.roster.update(echoes=tuple(Echo(run.nonce, 0) for run in runs), length=self.claimed_length)
        self.roster.beat(self.claimed_length)
        self.machine.outbox.flush(self)

    def receive(self, link, data):
        self.received.append(data)

    def announce(self, **presence):
        self.roster.update(**presence)
        self.machine.outbox.flush(self)
        self.room.deliver()

    def post(self, message, to, table=None):
        data = message if isinstance(message, bytes) else write_message(table or self.roster.table, message)
        for client in to:
            self.send(client.link, data)

    def signed(self, body):
        return Entry(body, (self.machine.identity.sign(Tag.ENTRY, body),))

    def vote(self, body, seat, *, yes):
        return Vote(body, seat, yes, self.machine.identity.sign(*ballot_paper(body, seat, yes)))


def cheater_in(room, name, table, people=(), seed=None):
    room.clients.append(Cheater(room, machine_in(room, name, seed)).enter(table, people))
    return room.clients[-1]


def machine_in(room, name, seed=None):
    return Me(Identity(seed or room.random.randbytes(32)), name, OBLIGING, room.random.randbytes, room.now)


def resumed(room, machine, entries):
    client = Client(room, machine)
    client.journal = [write_note(note) for note in (Owner(machine.identity.seed, machine.name), *entries)]
    room.clients.append(client)
    client.resume()
    return client


class Scene:
    """`seat` is the cheat's."""

    def __init__(self, game, state, seat):
        self.room, self.seat, self.honest, self.cheat = Room(seed=1), seat, [], None
        for name, seed in game.seeds.items():
            machine = machine_in(self.room, name, seed)
            if seat in state.seats_of(machine.key):
                self.cheat = cheater_in(self.room, name, state.table, state.people, seed)
            else:
                self.honest.append(resumed(self.room, machine, game.entries[: state.length]))
        self.room.wait(1)

    @property
    def state(self):
        return self.honest[0].state

    @property
    def entries(self):
        return self.honest[0].peer.table.ledger.chain.entries

    @property
    def deal(self):
        return self.state.dealing.deal

    @property
    def context(self):
        return self.state.context(self.seat)

    @property
    def entropy(self):
        return self.room.random.randbytes

    @property
    def holder(self):
        secret = self.cheat.machine.identity.hand_secret(self.state.dealing.opened_by, self.seat)
        return deck.Holder(self.seat, secret, self.entropy)

    def at(self, seat):
        key = self.state.players[seat % self.state.rules.players].key
        return next(client for client in self.room.clients if client.machine.key == key)

    def body(self, payload, state=None, /, **changes):
        state = state or self.state
        body = state.next_body(self.seat, payload)
        return encode(replace(read_body(body), **changes))

    def sign(self, payload, state=None, /, **changes):
        return self.cheat.signed(self.body(payload, state, **changes))

    def consent(self, seat, **changes):
        """The cheat's signature on the paper by which `seat` agrees to stop."""
        paper = {"charter_hash": self.state.charter_hash, "hand": self.state.game.number} | changes
        return self.cheat.machine.identity.sign(*to_stop(**paper).paper(seat))

    def yeses(self, body):
        """As if all three voters had said yes to it."""
        signers = {seat: self.at(seat).machine.identity for seat in voters(self.state)}
        return tuple(signer.sign(*ballot_paper(body, seat, True)) for seat, signer in signers.items())

    def send(self, message, to=None):
        if isinstance(message, Entry):
            message = Entries((message,), 0)
        self.cheat.post(message, self.honest if to is None else to)
        self.room.deliver()

    def keep_the_honest_apart(self):
        self.room.cut = {frozenset((one, other)) for one in self.honest for other in self.honest}

    def admit_watcher(self, name):
        watcher = self.room.join(name, self.honest[0], to_watch=True)
        self.room.wait(2)
        return watcher

    def assert_refused(self, entry, reason):
        """Each honest peer refuses the entry by itself, there and then."""
        head = self.state.head
        self.keep_the_honest_apart()
        self.send(entry if isinstance(entry, Entry) else self.sign(entry))
        assert {client.state.head for client in self.honest} == {head}
        self.assert_convicted(reason)

    def assert_convicted(self, reason):
        assert_convicted(self.honest, self.seat, self.cheat.machine.name, reason)

    def assert_nobody_blamed(self):
        """And the game goes on: whoever of the honest is due makes a move, which the others take."""
        self.room.wait(1)
        length = self.state.length
        assert self.room.to_move
        self.room.play(until=lambda: self.state.length > length)
        assert {client.state.head for client in self.honest} == {self.state.head}
        assert self.state.length > length
        for client in self.honest:
            shown = audited(client.peer.record())
            assert (client.saw(Cheat), shown.reason, shown.cheat) == ([], None, None)


def assert_convicted(honest, seat, name, reason):
    for client in honest:
        (told,) = client.saw(Cheat)
        assert told.seat == seat
        assert name in told.name
        assert reason in told.reason
        assert client.turn is None
        shown = audited(client.peer.record())
        assert (shown.reason, shown.cheat) == (None, told)
