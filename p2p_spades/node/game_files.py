"""One player's files for the game in hand: the journal, the record that is made from it, and the evening.

The referee is slow to import, so whatever needs it is imported at its use, on the worker's thread.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.node.saved_evenings import FORMAT, KeptEvening, SavedEvening, saved_evening
from p2p_spades.node.saved_games import MOST_OFFERED, notes_of, saved_game, unfinished_games
from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.computers import LABEL_BYTES
from p2p_spades.protocol.standing import last_standing
from p2p_spades.store import DamagedJournal, GameFolder, Home, Journal, record_path, write_atomically
from p2p_spades.store.held_file import HeldFile

if TYPE_CHECKING:
    from p2p_spades.table.me import Me, Provenance

_STAMPED_SINCE = 3  # an earlier edition's journal has no such kind of note


class GameFiles:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._journal: Journal | None = None
        self._path: Path | None = None
        self._earlier: Path | None = None
        self._folder: GameFolder | None = None
        self._evening: HeldFile | None = None
        self._kept: object = None
        self._edition = 0
        self.earlier_table = b""  # one that is resumed, which must not replace the evening that followed it
        self.damaged_copy: Path | None = None

    @property
    def game_number(self) -> int | None:
        return self._folder.number if self._folder else None

    @property
    def name_to_resume_by(self) -> str | None:
        """This player's, where others in this home have a seat in the same game."""
        with suppress(Trouble):
            if self._folder and len(seats := saved_game(self._folder).seats) > 1:
                return next((seat.name for seat in seats if seat.path == self._path), None)
        return None

    def open(self, path: Path) -> list[bytes]:
        """A damaged journal is set aside, and the game goes on from its sound part."""
        from p2p_spades.node.mending import LOST_SEED
        from p2p_spades.protocol.saved import read_journal

        try:
            self._use(Journal.open(path))
        except DamagedJournal as damage:
            saved = read_journal(notes := notes_of(path))
            if saved.owner.seed == LOST_SEED:
                raise Trouble(
                    f"{damage} This seat's keys were in the damaged part. `{PROGRAM} host --continue "
                    f"{self._folder_of(path).number}` goes on from the last score."
                ) from damage
            journal, self.damaged_copy = Journal.rewrite(path, notes, saved.edition)
            self._use(journal)
        notes = self._current().notes
        self._edition = read_journal(notes[:2]).edition
        return notes

    def open_evening(self, key: bytes) -> SavedEvening | None:
        """Those keys are then this program's alone."""
        self._evening = HeldFile(self._home.evening_path(key))
        return saved_evening(self._evening.path)

    def keep_evening(self, me: Me) -> None:
        evening = me.evening
        if self._evening and evening.table not in (b"", self.earlier_table) and evening is not self._kept:
            kept = KeptEvening(
                format=FORMAT,
                seed=me.identity.seed,
                name=me.name,
                person=me.lent_to,
                computer=me.computer.label or me.link[:LABEL_BYTES],
                open_door=me.automation.open_door,
                names=tuple(each.name for each in evening.room.members) if evening.room else (),
                written=int(me.now * 1000),
                evening=evening,
            )
            self._evening.write(encode(kept))
            self._kept = evening

    def discard_evening(self) -> None:
        if self._evening:
            self._evening.discard()
            self._evening.close()
        self._evening = None

    def follow_on_from(self, path: Path) -> None:
        self._earlier = path

    def begin(self, opened: int, table: bytes, key: bytes, notes: Sequence[bytes]) -> None:
        from p2p_spades.protocol.saved import read_journal

        self._earlier = self._path or self._earlier
        self._edition = read_journal(notes).edition
        self._home.games()  # earlier games get their numbers first, even if this one opened before them
        self._use(Journal.create(self._home.journal_path(opened, table, key), notes, self._edition))

    def put_aside_earlier_game(self, host: str) -> None:
        """The game just begun goes on from another, which nobody will come back to.

        A guest who joined afresh knows that one only by its host, its own name in it, and how it stood.
        """
        path = self._current().path
        now = last_standing(Journal.peek(path))
        if self._earlier:
            earlier = [saved_game(self._folder_of(self._earlier))]
        else:
            earlier = [
                game
                for game in islice(unfinished_games(self._home), MOST_OFFERED)
                if (game.hand, game.scores) == (now.hand, now.scores) and {host, now.name} <= {*game.names}
            ]
        for game in earlier:
            if game.folder.path != path.parent and not game.finished:
                game.folder.put_aside()

    def append(self, notes: Sequence[bytes], provenance: Provenance) -> None:
        from p2p_spades.node.provenance import stamps_for

        journal = self._current()
        stamps = stamps_for(journal.as_found, provenance) if self._edition >= _STAMPED_SINCE else ()
        journal.append([*notes, *stamps])

    def provenance(self, notes: Sequence[bytes]) -> Provenance:
        from p2p_spades.node.provenance import provenance_of

        return provenance_of(self._current(), notes)

    def sync(self) -> None:
        self._current().sync()

    def save_record(self, record: bytes) -> Path:
        path = record_path(self._current().path)
        write_atomically(path, record)
        return path

    def close(self) -> None:
        if self._evening:
            self._evening.close()
        if self._journal:
            self._journal.close()
        self._journal = self._evening = None

    def _use(self, journal: Journal) -> None:
        if self._journal:
            self._journal.close()
        self._journal, self._path = journal, journal.path
        self._folder = self._folder_of(journal.path)

    def _folder_of(self, journal: Path) -> GameFolder:
        return next(folder for folder in reversed(self._home.games()) if folder.path == journal.parent)

    def _current(self) -> Journal:
        assert self._journal, "the table begins a journal before it writes to one"
        return self._journal
