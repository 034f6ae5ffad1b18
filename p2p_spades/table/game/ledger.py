"""Decides what becomes of every signed thing: an entry of the log, a vote, evidence, or nothing.

All of the table's safety is here. The state names one writer, so only a reseat can race with an entry, and
two rules settle that race: a seat answers a ballot once, and after a yes it holds back the absent seat's late
entry until somebody has said no.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from p2p_spades.protocol.chain import RECENT_STATES, Chain
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import Body, Entry, Evidence, Vote, ballot_paper, read_body
from p2p_spades.protocol.events import Cheat, Reseated, Rewound
from p2p_spades.protocol.evidence import is_authentic, is_cast, verdict, voters, votes_in
from p2p_spades.protocol.keys import Identity, Tag, is_signed_by
from p2p_spades.protocol.payloads import Payload, Reseat
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.referee import judge
from p2p_spades.protocol.rulings import Foul, Ruling
from p2p_spades.protocol.state import State
from p2p_spades.table.computer import Computer


@dataclass(frozen=True)
class Committed:
    entry: Entry
    before: State
    ruling: Ruling

    @property
    def reseated(self) -> list[int]:
        return [event.seat for event in self.ruling.events if isinstance(event, Reseated)]

    @property
    def takes_back(self) -> bool:
        return any(isinstance(event, Rewound) for event in self.ruling.events)


@dataclass
class Ballot:
    """The answers on one parent, by seat. There is never a second ballot there: numbered ballots fork."""

    state: State
    seat: int
    votes: dict[int, Vote]
    heir: Player | None = None  # known once the seat on the absent one's left has proposed

    @property
    def proposer(self) -> int:
        return self.state.rules.left_of(self.seat)

    @property
    def is_lost(self) -> bool:
        return any(not vote.yes for vote in self.votes.values())


News = Committed | Rewound | Vote | Evidence


class Ledger:
    def __init__(self, identity: Identity, start: State, computer: Computer) -> None:
        self._computer = computer
        self._identity = identity
        self._news: list[News] = []
        self._had_voted_at: dict[bytes, int] = {}  # by signature, as a journal can hold a vote twice
        self.chain = Chain(start)
        self.ballots: dict[bytes, Ballot] = {}
        self.evidence: Evidence | None = None
        self.convicted: Cheat | None = None

    @property
    def state(self) -> State:
        return self.chain.state

    @property
    def cheat(self) -> Cheat | None:
        """By evidence, or by a complaint in the log."""
        return self.convicted or self.state.cheat

    @property
    def has_ended(self) -> bool:
        return self.convicted is not None or self.state.due is None

    @property
    def is_holding_back(self) -> bool:
        ballot = self.ballots.get(self.state.head)
        return bool(ballot and not ballot.is_lost and self._has_answered(ballot))

    @property
    def open_ballot(self) -> Ballot | None:
        """Neither lost nor carried. The late entry may be here, but those who said yes hold it back."""
        for ballot in self.ballots.values():
            answer = self.chain.between(ballot.state.length, ballot.state.length + 1)
            if ballot.heir and not ballot.is_lost and all(len(entry.signatures) == 1 for entry in answer):
                return ballot
        return None

    def votes_by(self, key: bytes) -> int:
        ballots = self.ballots.values()
        return sum(ballot.state.players[seat].key == key for ballot in ballots for seat in ballot.votes)

    def own_votes_at(self, length: int) -> int:
        """A peer that has only so many entries still holds ballots that are too old for this one."""
        old = sum(length < at + RECENT_STATES <= self.state.length for at in self._had_voted_at.values())
        return old + self.votes_by(self._identity.key)

    def take_news(self) -> list[News]:
        """What has happened since the last call, for the caller to journal, show and pass on."""
        news, self._news = self._news, []
        return news

    def restore(self, entry: Entry) -> None:
        """An entry from this peer's own journal, which was verified before it was put there."""
        self._commit(entry, judge(self.state, entry, read_body(entry.body)))

    def restore_vote(self, vote: Vote) -> None:
        if is_signed_by(self._identity.key, *ballot_paper(vote.body, vote.seat, vote.yes), vote.signature):
            self._had_voted_at[vote.signature] = read_body(vote.body).index
        self.offer_vote(vote)

    def write(self, payload: Payload) -> None:
        state = self.state
        assert state.due, "nobody writes after the end"
        body = state.next_body(state.due.seat, payload)
        self.restore(Entry(body, (self._identity.sign(Tag.ENTRY, body),)))

    def offer_entry(self, entry: Entry) -> bool:
        """False if it comes from further on, so that entries before it are missing."""
        if self.convicted or self.chain.is_recent(entry.hash) or not (body := _readable(entry.body)):
            return True
        state = self.chain.state_before(body)
        if state is None:
            return body.index < self.state.length
        if not is_authentic(state, entry, body):
            return True
        if len(entry.signatures) > 1:
            for vote in votes_in(state, entry):
                self.offer_vote(vote)
        elif state is not self.state:
            self._weigh_rival(self.chain.between(state.length, state.length + 1)[0], entry)
        elif not self.is_holding_back:
            try:
                ruling = judge(state, entry, body)
                self._computer.check_once(entry.body, ruling.checked)
                self._commit(entry, ruling)
            except Foul:
                self.offer_evidence(Evidence(entries=(entry,)))
        return True

    def offer_evidence(self, evidence: Evidence) -> None:
        if len(evidence.entries) == 1 and self.chain.is_recent(evidence.entries[0].hash):
            return  # it was allowed, and checking a shuffle again is not cheap
        if not self.cheat and (cheat := verdict(evidence, self.chain.state_before)):
            self.evidence, self.convicted = evidence, cheat
            self._news.append(evidence)

    def offer_vote(self, vote: Vote) -> None:
        if (
            self.convicted
            or not (body := _readable(vote.body))
            or not (state := self.chain.state_before(body))
        ):
            return
        earlier = self.ballots[state.head].votes.get(vote.seat) if state.head in self.ballots else None
        if vote == earlier or state.due is None or not is_cast(state, vote):
            return
        if earlier:
            self.offer_evidence(Evidence(votes=(earlier, vote)))
            return
        try:
            ruling = judge(state, Entry(vote.body, (vote.signature,) * len(voters(state))), body)
        except Foul:
            return
        ballot = self.ballots.setdefault(state.head, Ballot(state, state.due.seat, {}))
        ballot.votes[vote.seat] = vote
        if vote.seat == ballot.proposer and vote.yes:
            ballot.heir = ruling.state.players[ballot.seat]
        self._news.append(vote)
        yeses = [each for _, each in sorted(ballot.votes.items()) if each.yes and each.body == vote.body]
        if len(yeses) == len(voters(state)):
            self._carry(ballot, Entry(vote.body, tuple(yes.signature for yes in yeses)), ruling)

    def propose(self, heir: Player) -> bool:
        """Whether that opened a ballot: it does not if there has been one here, or the referee refuses it."""
        state, told = self.state, len(self._news)
        assert state.due, "nobody is reseated after the end"
        body = state.next_body(state.rules.left_of(state.due.seat), Reseat(heir))
        self._vote(state, body, yes=True)
        return len(self._news) > told

    def unanswered(self) -> Iterator[Ballot]:
        """The proposals on which this peer has a vote and has not used it."""
        for ballot in list(self.ballots.values()):
            if ballot.heir and self._own_voters(ballot.state):
                yield ballot

    def answer(self, ballot: Ballot, *, yes: bool) -> None:
        self._vote(ballot.state, ballot.votes[ballot.proposer].body, yes=yes)

    def _has_answered(self, ballot: Ballot) -> bool:
        return any(seat in ballot.votes for seat in ballot.state.seats_of(self._identity.key))

    def _own_voters(self, state: State) -> list[int]:
        answered = self.ballots[state.head].votes if state.head in self.ballots else {}
        mine = state.seats_of(self._identity.key)
        # The proposer first: a power cut must not keep a yes and lose the proposal that it answers.
        in_order = state.rules.clockwise_from(state.due.seat)[1:] if state.due else ()
        return [seat for seat in in_order if seat in mine and seat not in answered]

    def _vote(self, state: State, body: bytes, *, yes: bool) -> None:
        for seat in self._own_voters(state):
            self.offer_vote(Vote(body, seat, yes, self._identity.sign(*ballot_paper(body, seat, yes))))

    def _weigh_rival(self, held: Entry, rival: Entry) -> None:
        if len(held.signatures) == 1:  # an entry that lost to a reseat blames nobody
            self.offer_evidence(Evidence(entries=(held, rival)))
            self.offer_evidence(Evidence(entries=(rival,)))

    def _carry(self, ballot: Ballot, entry: Entry, ruling: Ruling) -> None:
        if self.chain.is_recent(entry.hash):
            return
        if ballot.state is not self.state:
            self.chain.rewind_to(ballot.state)
            self._news.append(Rewound(ballot.seat, ballot.state.in_play()[0]))
        self._commit(entry, ruling)

    def _commit(self, entry: Entry, ruling: Ruling) -> None:
        self._news.append(Committed(entry, self.state, ruling))
        self.chain.extend(entry, ruling.state)
        for parent in [parent for parent in self.ballots if not self.chain.is_recent(parent)]:
            del self.ballots[parent]


def _readable(data: bytes) -> Body | None:
    try:
        return read_body(data)
    except Malformed:
        return None
