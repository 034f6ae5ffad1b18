"""One player's computer: it drives a real `Peer` as the node does, and is the `World` that the peer runs in.

Its process can die before any one thing that the peer asks of the world, so also in the middle of a flush.
"""

from collections.abc import Callable
from dataclasses import dataclass

from p2p_spades.errors import Trouble
from p2p_spades.protocol.keys import SEED_BYTES, Identity
from p2p_spades.protocol.saved import read_journal
from p2p_spades.store import DiskFull
from p2p_spades.table import TICK_S
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Automation, Me, Provenance
from p2p_spades.table.peer import Peer
from p2p_spades.table.people.twin import PlayedElsewhere
from tests.simulator.disk import Disk
from tests.simulator.inspector import Violation
from tests.simulator.network import both_ways
from tests.simulator.person import Person

EPOCH = 1_800_000_000
MAX_STEPS = 1000
# How a bad network may end a stay in a lobby. Any other `Trouble` is a failure.
LOBBY_TROUBLES = ("has not answered", "closed the table", "table is full")


class Crash(BaseException):
    pass


@dataclass
class Fuse:
    """Lit by writing a note that `lit_by` accepts, it lets `calls` more calls to the world through."""

    lit_by: Callable[[bytes], bool]
    calls: int
    cuts_power: bool
    is_lit: bool = False


class Computer:
    def __init__(self, evening, name, automation, *, to_watch=False):
        self._evening = evening
        self.automation = automation
        self._clock_error_s = 0.0
        self._asleep_since = None
        self._backlog = []
        self.name = name
        self.to_watch = to_watch
        self.disk = Disk()
        self.has_room = True
        self._provenance = Provenance.AS_LEFT
        self.may_be_behind = False  # its player knows that the journal is a backup, a copy or damaged
        self.peer = self.person = self.link = self.key = self.fuse = None

    @property
    def is_awake(self):
        return self.peer is not None and self._asleep_since is None

    @property
    def table(self):
        return self.peer and self.peer.table

    def host(self, terms, bots):
        machine, seating = self._new_machine(), Seating(size=terms.rules.players)
        seating.add_person(machine.person)
        seating.add_bots(bots)
        self._trace("hosts")
        self._start(Peer.host(machine, terms, seating))

    def join(self, host):
        self._trace(f"knocks at {host.name}'s table")
        table = host.peer.stage.roster.table
        self._start(Peer.join(self._new_machine(), host.link, table, host.name, to_watch=self.to_watch))

    def resume(self):
        self._trace("resumes")
        saved, evening = read_journal(self.disk.open()), self.disk.evening
        machine = self._machine(saved.owner.seed)
        if evening.room and not evening.has_begun and evening.table != self.disk.name.table:
            self._evening.tally["lobbies resumed"] += 1
            machine.evening = evening
            self._start(Peer.resume_lobby(machine, evening.room))
        else:
            machine.provenance = self._provenance
            self._start(Peer.resume(machine, saved))

    def leave(self):
        if self.is_awake:
            self._trace("leaves")
            self.fuse, self.has_room = None, True
            self.peer.leave()
            self.peer.me.outbox.flush(self)
        self.end_process()

    def go_home(self):
        """With a goodbye, or without."""
        if self._evening.random.random() < 0.5:
            self.leave()
        else:
            self.crash(cuts_power=False)

    def crash(self, *, cuts_power, moment="at rest"):
        self._trace(f"{'LOSES POWER' if cuts_power else 'CRASHES'} {moment}")
        self._evening.tally[f"crashes {moment}"] += self.peer is not None
        self.end_process()
        if cuts_power:
            self._evening.tally["writes lost or torn"] += self.disk.cut_power(self._evening.random)

    def forget(self, provenance):
        """The journal is behind. A program would go on with one player unheard, so a person takes over."""
        self._trace("LOSES THE END OF ITS JOURNAL")
        self.end_process()
        self.may_be_behind, self.automation = True, Automation(open_door=True)
        self._provenance = provenance
        self._evening.inspector.excuse(self)

    def sleep(self):
        if self.is_awake:
            self._trace("falls asleep")
            self._evening.tally["sleeps"] += 1
            self._asleep_since = self._evening.clock.now

    def wake(self):
        """On some systems the monotonic clock stands still during sleep."""
        if self._asleep_since is None:
            return
        self._trace("wakes")
        if self._evening.random.random() < 0.5:
            self._clock_error_s -= self._evening.clock.now - self._asleep_since
        self._asleep_since = None
        backlog, self._backlog = self._backlog, []
        for action in backlog:
            self._evening.clock.after(0, self._run, self.peer, action)

    def later(self, seconds, action):
        """Unless this process has ended by then."""
        self._evening.clock.after(seconds, self._run, self.peer, action)

    def receive(self, sender, link, data):
        if self.peer:
            if self._asleep_since is not None and self._evening.random.random() < 0.8:
                return
            if data == self.peer.old_news:
                return  # as the worker does
            if self._evening.is_brisk and self._evening.inspector.is_held(self, data):
                return  # as any message may be lost, and two in three tell nothing new
            self._evening.trace.arrival(self, sender, data)
            self._run(self.peer, lambda peer: peer.receive(link, data))

    def linked(self, link):
        if self.is_awake and link in self.peer.contacts:
            self._run(self.peer, lambda peer: peer.linked(link))

    # The world

    def begin_journal(self, name, notes):
        self._before_writing(notes)
        self.disk.begin(name, notes)

    def append(self, notes):
        self._before_writing(notes)
        self.disk.append(notes)

    def sync(self):
        self._burn_fuse("between a write and its sync")
        self.disk.sync()

    def send(self, link, data):
        self.disk.evening = self.peer.me.evening
        if self.fuse:
            self._burn_fuse("among the sends")
        self._evening.inspector.see_sent(self, data)
        self._evening.network.send(self, link, data)

    def show(self, event):
        self._evening.trace.event(self, event)
        self.person.see(event)
        self._evening.inspector.see_shown(self, event)

    def ask(self, question):
        self._evening.inspector.see_position(self, question.position)
        move = self._evening.random.choice(question.position.legal)
        self.later(self._evening.thinking_s(), lambda peer: peer.answer(question, move))

    def _new_machine(self):
        self.disk = Disk()
        return self._machine(self._evening.random.randbytes(SEED_BYTES))

    def _machine(self, seed):
        random = self._evening.random
        self._clock_error_s = random.uniform(-3600, 3600) if random.random() < 0.15 else random.random()
        addresses = (f"192.0.2.{random.randint(1, 254)}:47810",)
        machine = Me(Identity(seed), self.name, self.automation, random.randbytes, self._now(), addresses)
        machine.home = self.name.encode()
        return machine

    def _now(self):
        return EPOCH + self._evening.clock.now + self._clock_error_s

    def _start(self, peer):
        self.peer, self.link, self.key = peer, peer.me.link, peer.me.key
        self.person = Person(self._evening, self)
        if self is not self._evening.network.copy:
            self._evening.network.listeners[self.link] = self
        self._evening.network.link_up(both_ways([self], self._evening.computers))
        self._run(peer, self._tick)

    def _tick(self, peer):
        self.later(TICK_S * (1 + self._evening.random.random() / 50), self._tick)
        peer.tick()
        self.person.glance()

    def _run(self, peer, action):
        if peer is not self.peer:
            return
        if self._asleep_since is not None:
            self._backlog.append(action)
            return
        try:
            peer.wake(max(peer.me.now, self._now()))
            action(peer)
            steps = 0
            while peer.step(self):
                if (steps := steps + 1) > MAX_STEPS:
                    raise Violation("spin", f"{self.name}'s peer never runs out of steps")
        except Crash as crash:
            self.crash(cuts_power=self.fuse.cuts_power, moment=str(crash))
        except DiskFull:
            self._trace("HAS A FULL DISK")
            self._evening.tally["full disks"] += 1
            self.end_process()
        except PlayedElsewhere:
            if not peer.stage.roster.mine.resuming:
                raise
            self._trace("stops, as the seat is played elsewhere")
            self._evening.tally["copies stopped"] += 1
            self.end_process()
        except Trouble as trouble:
            if peer.table or not any(words in str(trouble) for words in LOBBY_TROUBLES):
                raise
            self._trace(f"gives up: {trouble}")
            self.end_process()
        else:
            if self is not self._evening.network.copy:
                self._evening.inspector.see_held(self)

    def _before_writing(self, notes):
        if not self.has_room:
            raise DiskFull("the disk is full")
        if self.fuse and any(map(self.fuse.lit_by, notes)):
            self.fuse.is_lit = True
        self._burn_fuse("before a write")

    def _burn_fuse(self, moment):
        if self.fuse and self.fuse.is_lit:
            self.fuse.calls -= 1
            if self.fuse.calls < 0:
                raise Crash(moment)

    def end_process(self):
        self.peer = self.fuse = self._asleep_since = None
        self._backlog = []

    def _trace(self, text):
        self._evening.trace.say(self.name, text)
