"""A log written seat by seat with real proofs, and judged by the referee alone. There are no peers."""

from copy import copy
from functools import cache

from p2p_spades import bots
from p2p_spades.engine import Rules
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import NO_PARENT, Entry, ballot_paper, read_body, write_body
from p2p_spades.protocol.evidence import is_authentic, voters
from p2p_spades.protocol.keys import Identity, Tag
from p2p_spades.protocol.payloads import Charter, Reseat, Terms
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.record import write_record
from p2p_spades.protocol.referee import before_charter, judge
from p2p_spades.table.game.secrets import Secrets
from tests.protocol.vectors import listed

IDENTITIES = {name: Identity(bytes.fromhex(listed("seeds")[name])) for name in ("Ann", "Bob", "Cy", "Di")}


def person(name):
    identity = IDENTITIES[name]
    return Player(name, identity.key, identity.box, identity.box_signature)


def charter_body(players, rules, edition=NEWEST, host=0):
    charter = Charter(0, Terms("Friday", rules, "steady", edition=edition.number), tuple(players))
    return write_body(edition, bytes(16), 0, NO_PARENT, host, charter)


class Log:
    def __init__(self, players, **settings):
        rules = Rules.from_settings({"preset": "standard", "hands": 1, "players": players, **settings})
        body = charter_body(map(person, list(IDENTITIES)[:players]), rules)
        self.entries, self.states = (), (before_charter(read_body(body)),)
        self._secrets = {identity.key: Secrets(identity) for identity in IDENTITIES.values()}
        self.take(self.signed(body))

    @property
    def state(self):
        return self.states[-1]

    def secrets(self, seat):
        return self._secrets[self.state.players[seat].key]

    def identity(self, seat):
        return next(each for each in IDENTITIES.values() if each.key == self.state.players[seat].key)

    def signed(self, body, seat=None):
        signer = self.identity(self.state.due.seat if seat is None else seat)
        return Entry(body, (signer.sign(Tag.ENTRY, body),))

    def take(self, entry):
        """Raises `Foul`."""
        body = read_body(entry.body)
        assert is_authentic(self.state, entry, body)
        self.states += (judge(self.state, entry, body).checked().state,)
        self.entries += (entry,)

    def write(self, payload, seat=None):
        seat = self.state.due.seat if seat is None else seat
        self.take(self.signed(self.state.next_body(seat, payload), seat))

    def reseat(self, player):
        body = self.state.next_body(self.state.rules.left_of(self.state.due.seat), Reseat(player))
        yeses = (self.identity(seat).sign(*ballot_paper(body, seat, True)) for seat in voters(self.state))
        return Entry(body, tuple(yeses))

    @property
    def position(self):
        return self.secrets(self.state.due.seat).position(self.state, self.state.due.seat)

    def honest_payload(self):
        state, (seat, step) = self.state, self.state.due
        secrets = self.secrets(seat)
        unasked = secrets.complaint(state, seat, step) or secrets.unasked(state, seat, step)
        return unasked or secrets.move(state, seat, bots.choose("steady", self.position))

    def play(self, until=lambda state: False):
        while self.state.due and not until(self.state):
            self.write(self.honest_payload())
        return self

    def at(self, step, where=lambda state: True):
        """A copy, cut back to where that step was first due."""
        cut = copy(self)
        length = next(each.length for each in self.states if each.due.step is step and where(each))
        cut.entries, cut.states = self.entries[:length], self.states[: length + 1]
        cut._secrets = {identity.key: Secrets(identity) for identity in IDENTITIES.values()}
        return cut

    def record(self):
        return write_record(self.entries, None)


@cache
def played(players):
    return Log(players, spade_lead="always").play()
