"""A journal's note of how its game stands, so that games can be listed without replaying them."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p_spades.protocol.codec import Count, Malformed, Seat, added, decode, read
from p2p_spades.protocol.text import Name

STANDING = "standing"


@dataclass(frozen=True)
class StoredNote:
    kind: str
    fields: object


@dataclass(frozen=True)
class Standing:
    """`ended` is by its owner's clock. `computer` is a label, and `person` an id if the seat was lent."""

    name: Name
    opened: Count
    names: tuple[Name, ...]
    sides: tuple[tuple[Seat, ...], ...]
    scores: tuple[int, ...]
    hand: Count
    finished: bool
    practice: bool
    ended: Count = added(0)
    computer: bytes = added(b"")
    person: bytes = added(b"")
    played_s: Count = added(0)  # under a time limit
    place: Count | None = added(None)  # in the line for the next game
    in_person: tuple[Name, ...] = added(())  # those who were seen to make a move themselves
    by_bots: tuple[Name, ...] = added(())  # and those for whom a bot was seen to make one
    stand_in: bool = added(False)  # a bot plays for its owner, by the others' vote


def last_standing(notes: Sequence[bytes]) -> Standing:
    """Raises `Malformed`."""
    for data in reversed(notes):
        if (note := decode(StoredNote, data)).kind == STANDING:
            return read(Standing, note.fields)
    raise Malformed("it does not say how the game stands")
