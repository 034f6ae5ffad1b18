"""Sees all that is sent, shown and held, and raises `Violation` the moment that a promise is broken.

It keeps its own tree of every entry, so it also catches a contradiction that no two peers ever compare.
"""

from collections import defaultdict
from dataclasses import dataclass

from p2p_spades.engine import Phase
from p2p_spades.protocol import messages, referee
from p2p_spades.protocol.audit import audit
from p2p_spades.protocol.entries import NO_PARENT, Entry, read_body
from p2p_spades.protocol.evidence import votes_in
from p2p_spades.protocol.saved import read_journal
from p2p_spades.protocol.state import State
from p2p_spades.table import events
from p2p_spades.table.game.attendance import STALLED_AFTER_S


class Violation(Exception):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


@dataclass
class Node:
    entry: Entry
    kind: str
    before: State
    after: State

    @property
    def is_reseat(self):
        return self.kind == "reseat"

    @property
    def author(self):
        return self.before.signer(self.before.due.seat)

    @property
    def turn(self):
        """On which the seat that is due may sign one entry."""
        return self.before.table, self.before.head

    def is_among(self, entries):
        return self.before.length < len(entries) and entries[self.before.length] == self.entry

    def __str__(self):
        return f"#{self.before.length} {self.kind} {self.entry.hash[:3].hex()}"


class Inspector:
    def __init__(self, evening):
        self._evening = evening
        self._tally = evening.tally
        self._read = {}  # each message, with the entry that it carries if that is all
        self._nodes = {}
        self._confirmed = {}
        self._signed = {}
        self._answers = defaultdict(dict)
        self._hands = {}
        self._held = {}
        self.latest = None  # where the game has got to, as far as anybody knows
        self.yeses = 0

    def knows(self, entry):
        return entry.hash in self._nodes

    def is_held(self, computer, data):
        """Whether that message is just an entry that the computer has."""
        node, table = self._read.get(data), computer.table
        return node and table and node.is_among(table.ledger.chain.entries)

    def excuse(self, computer):
        """It may hold less than it did."""
        self._held = {whose: head for whose, head in self._held.items() if whose[0] != computer.key}

    def yeses_on(self, parent):
        return sum(vote.yes for vote in self._answers.get(parent, {}).values())

    def see_sent(self, computer, data):
        if data in self._read:
            return
        self._read[data] = None
        match messages.read_message(data)[1]:
            case messages.Entries(entries):
                for entry in entries:
                    self._see_signed(computer, entry)
                if len(entries) == 1:
                    self._read[data] = self._nodes[entries[0].hash]
            case messages.Votes(votes):
                for vote in votes:
                    self._see_vote(computer, vote)
            case messages.Evidence():
                raise Violation("blame", f"{computer.name} sent evidence against an honest player")

    def see_shown(self, computer, event):
        match event:
            case events.Cheat(_, name, reason):
                raise Violation("blame", f"{computer.name} was told that {name} {reason}")
            case events.Turn(position):
                self.see_position(computer, position)
            case events.Dealt(game, cards):
                self._see_cards(computer, game, computer.person.seat, cards)
            case events.Claimed():
                self._tally["claims shown"] += 1
            case events.Rewound(taken_back=None):
                self._tally["late entries rewound"] += 1
            case events.Unheard(names):
                self._tally["asked to go on without somebody"] += bool(names)
            case events.Notice(text):
                self._tally["lobbies reopened by the table"] += "open again" in text
                self._tally["ballots that lost a voter"] += "cannot end without" in text
            case events.Stalled():
                self._tally["stalls shown"] += 1
            case events.AutoplayChanged(computer.person.seat, by_vote=True):
                self._see_voted_over(computer)

    def _see_voted_over(self, computer):
        me, had_it_since = computer.peer.me, computer.person.last_turn_at
        if not me.is_unattended and (had_it_since is None or me.now - had_it_since < STALLED_AFTER_S):
            raise Violation("hurried", f"a bot took over from {computer.name}, who was there and not slow")
        self._tally["bots for a quiet page" if me.is_unattended else "bots for a slow person"] += 1

    def see_chosen(self, computer, choice):
        """Whatever the player last saw offered must still be taken, however long ago that was."""
        for offered in () if self._evening.is_brisk else computer.person.offers:
            if reason := computer.peer.why_not(offered):
                raise Violation("offers", f"{computer.name} is offered {offered}, but: {reason}")
        self._tally["offered choices made"] += choice in computer.person.offers

    def see_position(self, computer, position):
        if position.cards:
            self._see_cards(computer, position.game, position.seat, position.cards)

    def see_held(self, computer):
        """After a whole flush, when all that the peer holds should outlast any crash."""
        if not (table := computer.peer.table):
            return
        state, whose = table.state, (computer.key, table.roster.table)
        if (head := self._held.get(whose, NO_PARENT)) == state.head:
            return
        self._held[whose] = state.head
        entries = table.ledger.chain.entries
        while (node := self._nodes.get(head)) and not node.is_among(entries):
            if self._confirmed.get((state.table, node.before.length)) is node:
                raise Violation("fork", f"{computer.name} no longer holds {node}, which was confirmed")
            head = node.before.head
        for entry in entries[node.after.length if node else 0 :]:
            self._node(computer, entry)

    def see_finished(self, computers):
        """They agree on the head. What they showed, journaled and recorded must lead there too."""
        state = computers[0].table.state
        for computer in computers:
            if not computer.person.over or computer.person.over.head != state.head.hex():
                raise Violation("result", f"{computer.name} was not shown the result")
        computer = self._evening.random.choice(computers)
        if read_journal(computer.disk.open()).entries != computer.table.ledger.chain.entries:
            raise Violation("result", f"{computer.name}'s journal is not the game that was played")
        audited = audit(computer.peer.record())
        if not audited.finished or audited.head != state.head.hex():
            raise Violation("result", f"{computer.name}'s record does not verify: {audited.reason}")
        self._count(computer.table.ledger.chain.entries)

    def _see_signed(self, computer, entry):
        node = self._node(computer, entry)
        if node.is_reseat:
            for vote in votes_in(node.before, entry):
                self._see_vote(computer, vote)
        elif (first := self._signed.setdefault(node.turn, node)) is not node:
            raise Violation("signed twice", f"{node.author.name} signed both {first} and {node}")

    def _see_vote(self, computer, vote):
        body = read_body(vote.body)
        answers = self._answers[body.parent]
        if vote.seat not in answers:
            self.yeses += vote.yes
            self._evening.trace.say(computer.name, f"sends {self._evening.trace.vote_words(vote)}")
        if answers.setdefault(vote.seat, vote) != vote:
            raise Violation("signed twice", f"seat {vote.seat} cast two votes at #{body.index}")

    def _node(self, computer, entry):
        if entry.hash in self._nodes:
            return self._nodes[entry.hash]
        body = read_body(entry.body)
        if body.parent == NO_PARENT:
            before = referee.before_charter(body)
        else:
            parent = computer.table.ledger.chain.entries[body.index - 1]
            before = (self._nodes.get(body.parent) or self._node(computer, parent)).after
        node = self._nodes[entry.hash] = Node(
            entry, body.kind, before, referee.judge(before, entry, body).state
        )
        self._evening.trace.say(computer.name, f"makes {node} for seat {before.due.seat}")
        if node.is_reseat or not before.length or before.head == self.latest.head:
            self.latest = node.after
        self._confirm_under(node)
        return node

    def _confirm_under(self, top):
        """An entry is confirmed once the key of another seat of its time has built on it; a reseat, at once.

        The heir of a late handover does not count: it has only the seat that the others gave away.
        """
        node, is_confirmed = top, top.is_reseat
        while node and self._confirmed.get(place := (node.before.table, node.before.length)) is not node:
            key = top.author.key
            is_confirmed = is_confirmed or (key != node.author.key and bool(node.before.seats_of(key)))
            if is_confirmed and (rival := self._confirmed.setdefault(place, node)) is not node:
                raise Violation("fork", f"both {rival} and {node} are confirmed")
            node = self._nodes.get(node.before.head)

    def _see_cards(self, computer, game, seat, cards):
        played = [book.by_seat.get(seat) for book in (*game.hand.finished, game.hand.book)]
        hand = frozenset(cards).union(card for card in played if card is not None)
        passes = game.hand.exchanged & {seat, game.rules.partner_of(seat)}
        if passes and (dealing := computer.table.state.dealing):  # a pass that lost to a reseat is made anew
            passes = tuple(dealing.deal.passed[each] for each in sorted(passes)), passes
        rounds = (
            computer.person.throw_ins // game.rules.players
        )  # which bring the same hand back to the same dealer
        place = (computer.table.roster.table, game.number, seat, game.hand.dealer, rounds, passes)
        place += (len(hand) if game.rules.picks else 0,)  # a drawn hand grows
        first, keys = self._hands.setdefault(place, (hand, {computer.key}))
        if hand != first or (
            len(hand) != game.rules.books and not game.hand.to_pass and game.hand.phase is not Phase.DRAWING
        ):
            raise Violation("cards", f"{computer.name} sees other cards in seat {seat} than were dealt to it")
        if computer.key not in keys:
            keys.add(computer.key)
            self._tally["hands seen by a second machine"] += 1

    def _count(self, entries):
        tally = self._tally
        for node in (self._nodes[entry.hash] for entry in entries):
            before, seat = node.before, node.before.due.seat
            heir = node.after.players[seat]
            tally["races"] += before.head in self._answers and node.turn in self._signed
            if node.is_reseat:
                tally["reseats to a bot" if heir.bot else "reseats to a person"] += 1
                tally["reseats that dealt again"] += node.after.dealing.passing_to is None
                tally["races won by the ballot"] += node.turn in self._signed
            elif before.head in self._answers:
                tally["races won by the late entry"] += 1
                tally["races won by the late entry after two yeses"] += self.yeses_on(before.head) == 2
            if node.kind == "handover":
                is_return = before.players[seat].bot and heir in before.people
                tally["seats taken back" if is_return else "handovers"] += 1
            tally["blind answers"] += node.kind == "blind"
            tally["take-backs"] += node.kind == "take_back"
        tally["games stopped by consent" if node.kind == "stop" else "games played to the last card"] += 1
        tally["entries"] += len(entries)


def holds_all(keeper, other):
    def votes(ledger):
        return {vote for ballot in ledger.ballots.values() for vote in ballot.votes.values()}

    return keeper.chain.head_at(other.state.length) == other.state.head and votes(other) <= votes(keeper)
