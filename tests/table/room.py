"""Real peers, with real proofs, joined in memory. Nothing is lost unless a test cuts a link."""

import random
from collections import deque

from p2p_spades import bots
from p2p_spades.engine import Rules
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.saved import read_journal
from p2p_spades.table import TICK_S
from p2p_spades.table.choices import Choose
from p2p_spades.table.events import Refused, Turn, TurnEnded
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Automation, Me, Provenance
from p2p_spades.table.peer import Peer

NAMES = ("Ann", "Bob", "Cy", "Di")
ONE_HAND = Rules.from_settings({"hands": 1})
OBLIGING = Automation(accepts_unasked=True, open_door=True)


class Client:
    """One player's machine, and the `World` that its peer runs in."""

    def __init__(self, room, machine):
        self.room = room
        self.machine = machine
        self.link = machine.link
        self.peer = None
        self.is_up = True
        self.clock_error_s = 0
        self.journal = []
        self.received = []
        self.events = []
        self.turn = None
        self._questions = deque()

    def begin_journal(self, name, notes):
        self.journal = list(notes)

    def append(self, notes):
        self.journal += notes

    def sync(self):
        pass

    def send(self, link, data):
        self.room.in_flight.append((self, link, data))

    def show(self, event):
        self.events.append(event)
        if isinstance(event, Turn | TurnEnded):
            self.turn = getattr(event, "position", None)

    def ask(self, question):
        self._questions.append(question)

    def run(self, action):
        self.peer.wake(self.now)
        action(self.peer)
        while self.peer.step(self):
            pass
        while self._questions:
            question = self._questions.popleft()
            self.peer.answer(question, *bots.advice("steady", question.position))
            while self.peer.step(self):
                pass

    def receive(self, link, data):
        self.received.append(data)
        if data != self.peer.old_news:  # as the worker does
            self.run(lambda peer: peer.receive(link, data))

    def choose(self, choice):
        """Returns the reason, if the choice is refused."""
        before = len(self.events)
        self.run(lambda peer: peer.choose(choice))
        refusals = [event.reason for event in self.events[before:] if isinstance(event, Refused)]
        self.room.deliver()
        return refusals[0] if refusals else None

    def dress(self, look):
        self.run(lambda peer: peer.dress(look))
        self.room.deliver()

    def saw(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.saw(kind)[-1]

    @property
    def now(self):
        return self.room.now + self.clock_error_s

    @property
    def state(self):
        return self.peer.table.state

    def leave(self):
        self.run(Peer.leave)
        self.room.deliver()
        self.is_up = False

    def resume(self, automation=OBLIGING, provenance=Provenance.AS_LEFT):
        saved = read_journal(self.journal)
        self.machine = Me(
            Identity(saved.owner.seed), saved.owner.name, automation, self.room.random.randbytes, self.now
        )
        self.machine.provenance = provenance
        self.events, self.turn, self.is_up = [], None, True
        self.peer = Peer.resume(self.machine, saved)
        self.run(Peer.tick)


class Room:
    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.now = 1_800_000_000.0
        self.clients = []
        self.in_flight = deque()
        self.cut = set()  # frozensets of two clients that cannot hear each other
        self.is_paused = lambda: False  # while it is, messages stay in flight

    def client(self, name, automation=OBLIGING, kind=Client):
        machine = Me(Identity(self.random.randbytes(32)), name, automation, self.random.randbytes, self.now)
        self.clients.append(kind(self, machine))
        return self.clients[-1]

    def host(
        self, name="Ann", rules=ONE_HAND, bots=0, automation=OBLIGING, hints=False, kind=Client, carried=None
    ):
        client, seating = self.client(name, automation, kind), Seating(size=rules.players)
        seating.add_person(client.machine.person)
        seating.add_bots(bots)
        client.peer = Peer.host(client.machine, Terms(name, rules, "steady", hints, carried), seating)
        client.run(Peer.tick)
        return client

    def join(self, name, host, automation=OBLIGING, to_watch=False, kind=Client):
        client = self.client(name, automation, kind)
        table = host.peer.stage.roster.table
        client.peer = Peer.join(client.machine, host.link, table, host.machine.name, to_watch=to_watch)
        client.run(Peer.tick)
        self.deliver()
        return client

    def seat(self, people=4, rules=ONE_HAND, **options):
        """A table at its first choice, with bots in the last seats."""
        host = self.host(NAMES[0], rules, bots=rules.players - people, **options)
        return [host, *(self.join(name, host) for name in NAMES[1:people])]

    def deliver(self):
        while self.in_flight and not self.is_paused():
            sender, link, data = self.in_flight.popleft()
            for client in self.clients:
                if client.link == link and client.is_up and frozenset((sender, client)) not in self.cut:
                    client.receive(sender.link, data)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            self.now += TICK_S
            for client in self.clients:
                if client.is_up:
                    client.run(Peer.tick)
            self.deliver()

    @property
    def to_move(self):
        return next((client for client in self.clients if client.is_up and client.turn), None)

    def play(self, until=lambda: False):
        """Everybody chooses as the steady bot would, until nobody has a turn."""
        while (client := self.to_move) and not until():
            assert client.choose(Choose(bots.choose("steady", client.turn))) is None
