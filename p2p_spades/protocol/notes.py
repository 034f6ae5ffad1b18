"""What a journal says. The names of kinds and fields are a stored format: they never change."""

from dataclasses import dataclass

from p2p_spades.protocol.codec import Bytes32, Count, Kinds, Seat, TableId, added, decode, encode
from p2p_spades.protocol.entries import Entry, Evidence, Vote
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import Addresses
from p2p_spades.protocol.standing import STANDING, Standing, StoredNote
from p2p_spades.protocol.text import Name

MAX_KEPT_SEATS = 32


@dataclass(frozen=True)
class KeptSeat:
    """`key` had `seat` at the earlier `table`, which this one goes on from."""

    table: TableId
    seat: Seat
    key: Bytes32


@dataclass(frozen=True)
class Owner:
    """The first note, and the only secret one."""

    seed: Bytes32
    name: Name
    kept_seats: tuple[KeptSeat, ...] = added(())
    runs_them_all: bool = added(False)  # its computer ran several people, and there were no others


@dataclass(frozen=True)
class Whereabouts:
    key: Bytes32
    addresses: Addresses


@dataclass(frozen=True)
class Admitted:
    watcher: Player


@dataclass(frozen=True)
class Stamp:
    """It ends a write: the `file`'s number on its disk, and the time in milliseconds."""

    file: str
    at: Count


Note = Stamp | Owner | Entry | Vote | Evidence | Whereabouts | Admitted | Standing

NOTES = Kinds[Note](
    {
        "owner": Owner,
        "entry": Entry,
        "vote": Vote,
        "evidence": Evidence,
        "whereabouts": Whereabouts,
        "admitted": Admitted,
        STANDING: Standing,
        "stamp": Stamp,
    }
)


def write_note(note: Note) -> bytes:
    return encode(StoredNote(NOTES.name_of(note), note))


def read_note(data: bytes) -> Note:
    """Raises `Malformed`."""
    stored = decode(StoredNote, data)
    return NOTES.read(stored.kind, stored.fields)
