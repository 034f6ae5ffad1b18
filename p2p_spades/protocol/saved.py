"""A journal, read back."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import Entry, Evidence, Vote, read_body
from p2p_spades.protocol.notes import Admitted, Owner, Whereabouts, read_note
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.record import write_record
from p2p_spades.protocol.referee import before_charter, judge
from p2p_spades.protocol.standing import Standing
from p2p_spades.protocol.state import State


@dataclass
class SavedJournal:
    owner: Owner
    entries: list[Entry] = field(default_factory=list)
    votes: list[Vote] = field(default_factory=list)
    evidence: Evidence | None = None
    address_book: dict[bytes, tuple[str, ...]] = field(default_factory=dict)
    watchers: list[Player] = field(default_factory=list)
    standing: Standing | None = None

    @property
    def edition(self) -> int:
        return read_body(self.entries[0].body).version

    def record(self) -> bytes:
        return write_record(self.entries, self.evidence)

    def states(self) -> Iterator[State]:
        return _states(self.entries)

    def final_state(self) -> State:
        return state_after(self.entries)


def state_after(entries: Sequence[Entry]) -> State:
    return deque(_states(entries), maxlen=1)[0]


def _states(entries: Sequence[Entry]) -> Iterator[State]:
    """After each entry. Their signatures and proofs are taken on trust."""
    state = before_charter(read_body(entries[0].body))
    for entry in entries:
        state = judge(state, entry, read_body(entry.body)).state
        yield state


def read_journal(notes: Sequence[bytes]) -> SavedJournal:
    """Raises `Malformed`."""
    match [read_note(note) for note in notes]:
        case [Owner() as owner, Entry(), *_] as read:
            saved = SavedJournal(owner)
        case _:
            raise Malformed("it does not begin with its owner and a charter")
    for note in read:
        match note:
            case Entry():
                # A reseat takes the place of the late entries that it beat.
                saved.entries[read_body(note.body).index :] = [note]
            case Vote():
                saved.votes.append(note)
            case Evidence():
                saved.evidence = note
            case Whereabouts(key, addresses):
                saved.address_book[key] = addresses
            case Admitted(watcher):
                saved.watchers.append(watcher)
            case Standing():
                saved.standing = note
    return saved
