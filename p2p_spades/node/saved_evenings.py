"""Where each of this home's peers was when it stopped, and which of them come back together."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from p2p_spades.engine.wording import listed
from p2p_spades.node.saved_games import SavedSeat, saved_game
from p2p_spades.protocol.codec import Bytes32, Count, Malformed, TableId, between, decode, read
from p2p_spades.protocol.text import Name
from p2p_spades.store import Home, is_locked
from p2p_spades.store.held_file import latest_first

if TYPE_CHECKING:
    from p2p_spades.table.evening import Evening

FORMAT = 1


@dataclass(frozen=True)
class KeptEvening:
    """The whole file. `name` is its owner's, and `names` are of all who were in the lobby."""

    format: Annotated[int, between(FORMAT, FORMAT)]
    seed: Bytes32
    name: Name
    person: bytes
    computer: bytes
    open_door: bool
    names: tuple[Name, ...]
    written: Count
    evening: object


@dataclass(frozen=True)
class _Outline:
    """As much of an `Evening` as can be read without the referee, which is slow to import."""

    table: TableId
    since: Count
    has_begun: bool
    has_left: bool


@dataclass(frozen=True)
class SavedEvening:
    path: Path
    kept: KeptEvening
    outline: _Outline

    practice = False

    @property
    def name(self) -> str:
        return self.kept.name

    @property
    def person(self) -> bytes:
        return self.kept.person

    @property
    def computer(self) -> bytes:
        return self.kept.computer

    @property
    def in_use(self) -> bool:
        return is_locked(self.path)

    @property
    def words(self) -> str:
        where = "After a game" if self.outline.has_begun else "In the lobby"
        return f"{where}, with {listed(self.kept.names or [self.name])}"

    def read(self) -> Evening:
        """Raises `Malformed`."""
        from p2p_spades.table.evening import Evening

        return read(Evening, self.kept.evening)


Saved = SavedSeat | SavedEvening


def saved_evening(path: Path) -> SavedEvening | None:
    """One that cannot be read costs a lobby, and no game."""
    with suppress(OSError, Malformed):
        kept = decode(KeptEvening, path.read_bytes())
        return SavedEvening(path, kept, read(_Outline, kept.evening))
    return None


def saved_evenings(home: Home) -> list[SavedEvening]:
    """Whoever came to a table last is first."""
    evenings = filter(None, map(saved_evening, latest_first(home.evenings_path, ".evening")))
    return sorted(evenings, key=lambda each: -each.outline.since)


def seats_at(home: Home, table: bytes) -> list[SavedSeat]:
    return [seat for folder in home.games() if folder.is_of(table) for seat in saved_game(folder).seats]


def place_of(home: Home, evening: SavedEvening) -> Saved | None:
    """What to resume: a journal, if there is one, as it is made before the evening says so."""
    seats = [seat for seat in seats_at(home, evening.outline.table) if seat.path.stem == evening.path.stem]
    is_in_a_lobby = evening.kept.names and not evening.outline.has_begun
    return seats[0] if seats else evening if is_in_a_lobby else None


def broken_off(home: Home) -> Iterator[tuple[SavedEvening, Saved]]:
    """For each computer that stopped in a lobby or at a result, and since when no other game has begun."""
    evenings = saved_evenings(home)
    for computer in dict.fromkeys(each.computer for each in evenings):
        own = [each for each in evenings if each.computer == computer]
        were_in = [each for each in own if each.kept.names or each.outline.has_begun]
        if not (staying := [each for each in were_in if not each.outline.has_left]):
            continue
        latest, tables = staying[0], {each.outline.table for each in own}
        stopped = max(each.kept.written for each in own)
        later = [each.outline for each in evenings if each.outline.since > stopped]
        if any(each.has_begun and each.table not in tables for each in later) or latest.in_use:
            continue
        place = place_of(home, latest)
        if isinstance(place, SavedEvening) or (place and place.finished and not place.ended_elsewhere):
            yield latest, place


def together(home: Home, saved: Saved) -> list[Saved]:
    """That seat and the others of its computer, one for each person. The furthest on are first."""
    evenings = [each for each in saved_evenings(home) if each.computer == saved.computer]
    folders = [each for each in home.games() if each.path == saved.path.parent]
    here = [
        each
        for each in evenings
        if each.path == saved.path or any(folder.is_of(each.outline.table) for folder in folders)
    ]
    gone = {each.path.stem for each in here if each.outline.has_left and each.person}
    staying = [each for each in evenings if not each.outline.has_left]
    places = [place_of(home, each) for each in staying] if any(each in staying for each in here) else []
    journals = [
        seat
        for folder in folders
        for seat in saved_game(folder).seats
        if seat.computer == saved.computer and not (seat.finished or seat.path.stem in gone)
    ]
    by_person: dict[bytes, Saved] = {}
    for place in (*places, *journals):
        if place and not place.in_use:
            by_person.setdefault(place.person, place)
    return list((by_person | {saved.person: saved}).values())
