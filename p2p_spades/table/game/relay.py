"""Gets every entry, vote and piece of evidence to every member, over whatever links there are.

Each new entry is passed to everybody who has just the ones before it, so one dead link costs a single hop.
That is only a guess about what others hold: their status, once a second, corrects it and repairs any loss.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from p2p_spades.protocol.chain import FORK_DEPTH
from p2p_spades.protocol.codec import MAX_ITEMS
from p2p_spades.protocol.entries import Entry
from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import MAX_VOTES, Entries, Message, Status, Votes
from p2p_spades.table.game.ledger import Committed, Ledger
from p2p_spades.table.outbox import Outbox
from p2p_spades.table.people.roster import Roster

MAX_BATCH_BYTES = 160 * 1024
MAX_BATCHES_A_BEAT = 32


class Relay:
    def __init__(self, ledger: Ledger, roster: Roster, outbox: Outbox) -> None:
        self._ledger = ledger
        self._roster = roster
        self._outbox = outbox
        self._has: dict[bytes, int] = {}  # how many entries each link is thought to hold
        self._batches: Counter[bytes] = Counter()
        self._asked: set[bytes] = set()

    def expect_fresh_start(self) -> None:
        self._has = dict.fromkeys(self._roster.links, 0)

    def beat(self) -> None:
        self._has = {link: length for link, length in self._has.items() if link in self._roster.links}
        self._batches.clear()
        self._asked.clear()
        self.greet(self._roster.links)

    def greet(self, links: Iterable[bytes]) -> None:
        self._send(links, self._status())
        votes = [vote for ballot in self._ledger.ballots.values() for vote in ballot.votes.values()]
        if votes:
            self._send(links, Votes(tuple(votes[-MAX_VOTES:])))
        if self._ledger.evidence:
            self._send(links, self._ledger.evidence)

    def spread(self, message: Message) -> None:
        self._send(self._roster.links, message)

    def pass_on(self, committed: Committed) -> None:
        before, entry = committed.before, committed.entry
        ready = [link for link in self._roster.links if self._has.get(link) == before.length]
        self._has.update(dict.fromkeys(ready, before.length + 1))
        if before.due and len(entry.signatures) == 1:
            author = link_of(before.signer(before.due.seat).key)
            ready = [link for link in ready if link != author]
        self._send(ready, Entries((entry,), self._ledger.state.length))

    def hear_status(self, link: bytes, status: Status) -> None:
        chain = self._ledger.chain
        self._has[link] = status.length
        if status.length > chain.state.length:
            self._ask_once(link)
        elif self._batches[link] < MAX_BATCHES_A_BEAT:
            is_on_this_chain = chain.head_at(status.length) == status.head
            start = status.length if is_on_this_chain else max(0, status.length - FORK_DEPTH)
            for batch in _batches(chain.between(start, start + MAX_ITEMS)):
                start += len(batch)
                self._batches[link] += 1
                self._has[link] = start
                self._send([link], Entries(batch, chain.state.length))

    def hear_entries(self, link: bytes, message: Entries) -> None:
        self._has[link] = max(self._has.get(link, 0), message.length)
        length = self._ledger.state.length
        if not all(map(self._ledger.offer_entry, message.entries)):
            self._ask_once(link)
        elif length < self._ledger.state.length < message.length:
            self._send([link], self._status())

    def _ask_once(self, link: bytes) -> None:
        if link not in self._asked:
            self._asked.add(link)
            self._send([link], self._status())

    def _status(self) -> Status:
        return Status(self._ledger.state.length, self._ledger.state.head)

    def _send(self, links: Iterable[bytes], message: Message) -> None:
        self._outbox.send(links, self._roster.table, message)


def _batches(entries: list[Entry]) -> Iterator[tuple[Entry, ...]]:
    batch: list[Entry] = []
    for entry in entries:
        if sum(len(each.body) for each in (*batch, entry)) > MAX_BATCH_BYTES:
            yield tuple(batch)
            batch = []
        batch.append(entry)
    if batch:
        yield tuple(batch)
