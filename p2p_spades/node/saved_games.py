"""The games in a home, as far as they can be known without replaying them."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_spades.errors import Trouble
from p2p_spades.node.imported import imported_bytes, imported_standing
from p2p_spades.protocol.codec import Unusable
from p2p_spades.protocol.computers import LABEL_BYTES
from p2p_spades.protocol.standing import Standing, last_standing
from p2p_spades.protocol.text import folded
from p2p_spades.store import BadJournal, DamagedJournal, GameFolder, Home, Journal, is_locked
from p2p_spades.store.cache import read_cache, write_cache
from p2p_spades.store.loans import lender_of

if TYPE_CHECKING:
    from p2p_spades.protocol.saved import SavedJournal

MOST_OFFERED = 20


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        raise BadJournal(f"{path} cannot be read ({error}). It may need a newer p2p-spades.") from error


def notes_of(path: Path) -> list[bytes]:
    """A journal's notes, or its sound part if it is damaged. It changes nothing."""
    try:
        return Journal.peek(path)
    except DamagedJournal as damage:
        from p2p_spades.node.mending import sound_part  # listing games must not wait for the referee

        try:
            return sound_part(path, damage.sound_frames)
        except Unusable as error:
            raise BadJournal(f"{damage} Too little of it is left to go on from: {error}.") from error


@dataclass(frozen=True)
class SavedSeat:
    """One player's journal of a game. It is `finished` once it, or an imported record, has the end.

    `computer` is the label that it shared with other seats. If it was lent, `person` is to whom.
    """

    name: str
    path: Path
    finished: bool
    practice: bool = False
    computer: bytes = b""
    person: bytes = b""
    ended_elsewhere: bool = False  # only the imported record has the end, so it must not be opened

    @property
    def in_use(self) -> bool:
        return is_locked(self.path)

    def read(self) -> "SavedJournal":
        from p2p_spades.protocol.saved import read_journal  # listing games must not wait for the referee

        with reading(self.path):
            return read_journal(notes_of(self.path))

    def record(self) -> bytes:
        return self.read().record()


@dataclass(frozen=True)
class SavedGame:
    """`problem` says why a journal of this game could not be read. If none could, there are no seats.

    Nor are there in a game that was only imported.
    """

    folder: GameFolder
    seats: tuple[SavedSeat, ...] = ()
    opened: int = 0
    names: tuple[str, ...] = ()
    sides: tuple[tuple[int, ...], ...] = ()
    scores: tuple[int, ...] = ()
    hand: int = 1
    problem: str | None = None
    is_over: bool = False  # even if another player in this home has yet to hear of it
    ended: int = 0  # where a journal says when
    never_played: frozenset[str] = frozenset()  # the people whose every move a bot made

    @property
    def number(self) -> int:
        return self.folder.number

    @property
    def own_names(self) -> set[str]:
        """Of whoever played at this computer itself, or failing that, on its phones."""
        return {seat.name for seat in self.seats if not seat.person} or {seat.name for seat in self.seats}

    @property
    def aside(self) -> bool:
        return self.folder.aside

    @property
    def finished(self) -> bool:
        """Whether no seat is left to resume."""
        return self.is_readable and all(seat.finished for seat in self.seats)

    @property
    def is_practice(self) -> bool:
        return any(seat.practice for seat in self.seats)

    @property
    def is_readable(self) -> bool:
        return bool(self.names)

    @property
    def free_seats(self) -> list[SavedSeat]:
        """Those that wait to be taken up again."""
        return [seat for seat in self.seats if not seat.finished and not seat.in_use]

    def record(self) -> bytes:
        """Where several played from this home, one may have seen more of the game than another."""
        ended = [seat for seat in self.seats if seat.finished]
        records = [seat.record() for seat in ended[:1] or self.seats]
        if self.folder.imported:
            records.append(imported_bytes(self.folder.imported))
        return max(records, key=len)


def saved_games(home: Home) -> list[SavedGame]:
    """In order of number. It reads every journal, which is too slow for anybody on the way to a table."""
    return [saved_game(folder) for folder in home.games() if folder.files]


def unfinished_games(home: Home) -> Iterator[SavedGame]:
    """Those not put aside, the latest first, each read only when it is wanted.

    A phone's practice is its own, and so are a tournament's games.
    A finished game is remembered with the sizes of its journals, and is not read again while they hold.
    """
    path = home.games_path / "finished.json"
    finished: dict[str, dict[str, int]] = read_cache(path) or {}
    is_stale = False
    try:
        for folder in reversed(home.games()):
            known = finished.get(folder.path.name)
            if (known and known == _sizes(folder, known)) or folder.aside or not folder.journals:
                continue
            game = saved_game(folder)
            if game.finished:
                finished[folder.path.name] = _sizes(folder, (journal.name for journal in folder.journals))
                is_stale = True
            elif not (game.seats and all(_is_anothers(home, seat) for seat in game.seats)):
                yield game
    finally:
        if is_stale:
            write_cache(path, finished)


def _is_anothers(home: Home, seat: SavedSeat) -> bool:
    return bool(seat.practice and seat.person) or home.tournament_path(seat.computer).exists()


def resumable(home: Home) -> list[tuple[SavedGame, SavedSeat]]:
    """The latest few, the latest first."""
    return [(game, seat) for game in islice(unfinished_games(home), MOST_OFFERED) for seat in game.free_seats]


def _sizes(folder: GameFolder, journals: Iterable[str]) -> dict[str, int]:
    with suppress(OSError):
        return {name: os.path.getsize(f"{folder.path}/{name}") for name in journals}  # noqa: PTH202 - quicker
    return {}


def seats_named(seats: Sequence[SavedSeat], name: str) -> list[SavedSeat]:
    """A second Ann sat as Ann 2, who is meant only where there is no Ann."""
    numbered = re.compile(rf"{re.escape(folded(name))} \d+")
    exact = [seat for seat in seats if folded(seat.name) == folded(name)]
    return exact or [seat for seat in seats if numbered.fullmatch(folded(seat.name))]


def saved_game(folder: GameFolder) -> SavedGame:
    standings, problem = {}, None
    for path in folder.journals:
        try:
            with reading(path):
                standings[path] = last_standing(notes_of(path))
        except Trouble as trouble:
            problem = str(trouble)
    try:
        imported = [imported_standing(folder.imported)] if folder.imported else []
    except Trouble as trouble:
        imported, problem = [], str(trouble)
    if not (known := [*standings.values(), *imported]):
        return SavedGame(folder, problem=problem)
    is_over = any(each.finished for each in imported)
    seats = tuple(_saved_seat(path, each, is_over) for path, each in standings.items())
    latest = _furthest(known)
    return SavedGame(
        folder,
        seats,
        latest.opened,
        latest.names,
        latest.sides,
        latest.scores,
        latest.hand,
        problem,
        any(each.finished for each in known),
        min((each.ended for each in known if each.ended), default=0),
        frozenset(name for each in known for name in each.by_bots).difference(
            *(each.in_person for each in known)
        ),
    )


def _saved_seat(path: Path, standing: Standing, is_over: bool) -> SavedSeat:
    """An earlier release kept no labels, so they are made from the names of its files."""
    computer, person = standing.computer, standing.person
    if not computer:
        lender = lender_of(path)
        computer = _label(path.parent.name, path.name if lender is None else lender)
        person = person if lender is None else _label(path.parent.name, path.stem)
    finished, is_behind = standing.finished or is_over, is_over and not standing.finished
    return SavedSeat(standing.name, path, finished, standing.practice, computer, person, is_behind)


def _label(folder: str, file: str) -> bytes:
    return hashlib.sha256(os.fsencode(f"{folder}/{file}")).digest()[:LABEL_BYTES]


def _furthest(standings: Sequence[Standing]) -> Standing:
    return max(standings, key=lambda standing: (standing.hand, standing.finished))
