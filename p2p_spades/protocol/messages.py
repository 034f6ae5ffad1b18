"""What one peer says to another. Any message may be lost or repeated: what matters is said again."""

from dataclasses import dataclass, replace
from typing import Annotated

from p2p_spades.protocol.codec import (
    Bytes32,
    Count,
    EditionNumber,
    Kinds,
    Malformed,
    Seat,
    Signature,
    TableId,
    added,
    decode,
    encode,
    sized,
)
from p2p_spades.protocol.computers import ComputerLabel
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import Entry, Evidence, Vote
from p2p_spades.protocol.evening import MAX_RESULTS, LastGame, Result
from p2p_spades.protocol.payloads import PlayableTerms
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import MAX_WATCHERS

ENVELOPE_VERSION = 1  # in every edition, so that any two programs can tell which must upgrade
MAX_PRESENCE_BYTES = 8 * 1024
MAX_GOSSIP = 24
MAX_VOTES = 48


@dataclass(frozen=True)
class Hello:
    """A knock, repeated until it is answered with a seat, a game to watch, or a no."""

    player: Player
    to_watch: bool
    would_wait: bool = added(False)  # in line, if there is no seat
    wants: Seat | None = added(None)  # in a game that has begun
    computer: ComputerLabel | None = added(None)

    def among(self, seats: range) -> "Hello":
        """Without a wish for a seat that this table lacks."""
        return self if self.wants in seats else replace(self, wants=None)


@dataclass(frozen=True)
class Waiting:
    """The knock was heard, and nobody has answered it yet."""


@dataclass(frozen=True)
class TurnedAway:
    closed: bool = False


def _check_seats(players: int, seats: tuple[int, ...]) -> None:
    if max(seats, default=0) >= players:
        raise Malformed("a seat that the table lacks")


@dataclass(frozen=True)
class Underway:
    """The game has begun. `available` are the seats of bots and of absent players."""

    players: Annotated[tuple[Player, ...], sized(2, 4)]
    available: Annotated[tuple[Seat, ...], sized(0, 4)]

    def __post_init__(self) -> None:
        _check_seats(len(self.players), self.available)


@dataclass(frozen=True)
class Room:
    """The lobby as its host has it. `proposal` numbers the one that is open, and is 0 while none is."""

    serial: Count
    terms: PlayableTerms
    seats: Annotated[tuple[Player | None, ...], sized(2, 4)]
    proposal: Count
    accepted: Annotated[tuple[Seat, ...], sized(0, 4)]
    missing: Annotated[tuple[Seat, ...], sized(0, 4)]
    line: Annotated[tuple[Player, ...], sized(0, MAX_WATCHERS)] = added(())
    watchers: Annotated[tuple[Player, ...], sized(0, MAX_WATCHERS)] = added(())
    games: Annotated[tuple[Result, ...], sized(0, MAX_RESULTS)] = added(())  # tonight's
    last: LastGame | None = added(None)
    sharing: Annotated[tuple[Annotated[tuple[Seat, ...], sized(2, 4)], ...], sized(0, 2)] = added(())
    rank: Count = added(0)  # of two lobbies for the same people, the higher stands
    heir: Bytes32 | None = added(None)  # whom the host asks to be the host

    def __post_init__(self) -> None:
        players, last = self.terms.rules.players, self.last
        if len(self.seats) != players or (last and len(last.people) != players):
            raise Malformed(f"not {players} seats, as the rules have")
        shared = (seat for seats in self.sharing for seat in seats)
        _check_seats(players, (*self.accepted, *self.missing, *shared, *(last.bots if last else ())))

    @property
    def is_agreed(self) -> bool:
        return set(self.accepted) == set(self.terms.rules.seats)

    @property
    def members(self) -> list[Player]:
        return [each for each in (*self.seats, *self.line, *self.watchers) if each and not each.bot]

    def has_member(self, key: bytes) -> bool:
        return any(each.key == key for each in self.members)

    def has_watcher(self, key: bytes) -> bool:
        return any(each.key == key for each in self.watchers)


@dataclass(frozen=True)
class SignedPresence:
    body: Annotated[bytes, sized(1, MAX_PRESENCE_BYTES)]
    signature: Signature


@dataclass(frozen=True)
class Gossip:
    presences: Annotated[tuple[SignedPresence, ...], sized(1, MAX_GOSSIP)]


@dataclass(frozen=True)
class Status:
    """What the sender holds, and so a request for whatever it lacks."""

    length: Count
    head: Bytes32


@dataclass(frozen=True)
class Entries:
    """Entries in order, and how many the sender holds in all."""

    entries: tuple[Entry, ...]
    length: Count


@dataclass(frozen=True)
class Votes:
    votes: Annotated[tuple[Vote, ...], sized(1, MAX_VOTES)]


Message = Hello | Waiting | TurnedAway | Underway | Room | Gossip | Status | Entries | Votes | Evidence

MESSAGES = Kinds[Message](
    {
        "hello": Hello,
        "waiting": Waiting,
        "turned_away": TurnedAway,
        "underway": Underway,
        "room": Room,
        "gossip": Gossip,
        "status": Status,
        "entries": Entries,
        "votes": Votes,
        "evidence": Evidence,
    }
)


@dataclass(frozen=True)
class Envelope:
    version: Count
    table: TableId
    kind: str
    fields: object
    edition: EditionNumber = added(1)  # the newest that the sender's program has


class OtherEdition(Malformed):
    """The message is from an older or a newer program, so only its envelope is read."""

    def __init__(self, envelope: Envelope) -> None:
        super().__init__(f"edition {envelope.edition}, not {NEWEST.number}")
        self.envelope = envelope


def write_message(table: bytes, message: Message) -> bytes:
    return encode(Envelope(ENVELOPE_VERSION, table, MESSAGES.name_of(message), message, NEWEST.number))


def read_message(data: bytes) -> tuple[bytes, Message]:
    """The table that it is about, and the message. Raises `Malformed`."""
    envelope = decode(Envelope, data)
    if envelope.version != ENVELOPE_VERSION:
        raise Malformed(f"protocol version {envelope.version}, not {ENVELOPE_VERSION}")
    if envelope.edition != NEWEST.number:
        raise OtherEdition(envelope)
    return envelope.table, MESSAGES.read(envelope.kind, envelope.fields)
