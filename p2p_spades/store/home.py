"""The folder for settings and games. Several players may use one at once.

No two of them write the same game file, since a journal and its record are named for one seat's key. The
settings are shared, so they change only under a lock.

    settings.toml
    p2p-spades.log
    link.txt                                          private: the link to the page that `open` last served
    phones.json                                       private: the browsers that have been let in
    evenings/<key>.evening                            private: one peer's lobby, or which game it is at
    tournaments/<id>.tournament                       private: its teams and games
    tournaments/<id>.html                             its result, to print
    games/numbers.txt                                 each game's number
    games/finished.json                               a cache of which games are over
    games/<UTC date and time>-<table>/<key>.journal   private
    games/<UTC date and time>-<table>/<key>.spades    the record, safe to share
    games/<UTC date and time>-<table>/imported.spades a record from another computer
    games/<UTC date and time>-<table>/standing.json   a cache of how that record ends
    games/<UTC date and time>-<table>/figures.json    a cache for the statistics
    games/<UTC date and time>-<table>/aside, left_out empty: not offered for resuming, not in the tally
"""

import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import platformdirs

from p2p_spades.engine import PRESETS, BadRules, Rules
from p2p_spades.engine.refusals import did_you_mean, plain_word, quote
from p2p_spades.engine.rules import read_settings
from p2p_spades.store.disk import explained, held_lock, make_folder, sync_file, write_atomically
from p2p_spades.store.numbers import numbered
from p2p_spades.store.settings import Settings, blaming, settings_from, settings_toml
from p2p_spades.store.toml_files import BadFile, plain_keys, read_toml

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_END_OF_9999_S = 253_402_300_799
LONGEST_PRESET_NAME = 40
# A preset that came later gives way to a player's own preset or file of that name.
_RESERVED_NAMES = ("basic", "standard")
_IMPORTED = "imported.spades"
_BYTES_OF_A_HAND = 64 * 1024


def record_path(journal_path: Path) -> Path:
    return journal_path.with_suffix(".spades")


@dataclass(frozen=True)
class GameFolder:
    number: int
    path: Path

    @cached_property
    def journals(self) -> tuple[Path, ...]:
        return _journals_in(self.path)

    @cached_property
    def imported(self) -> Path | None:
        return self.path / _IMPORTED if (self.path / _IMPORTED).is_file() else None

    @property
    def files(self) -> tuple[Path, ...]:
        """All that tell of the game. With none, it has been deleted."""
        return (*self.journals, self.imported) if self.imported else self.journals

    @property
    def aside(self) -> bool:
        return (self.path / "aside").exists()

    @property
    def table(self) -> bytes:
        """The start of its id, by the folder's name, which somebody may have changed."""
        with suppress(ValueError):
            return bytes.fromhex(self.path.name[-8:].rjust(8, "x"))
        return self.number.to_bytes(4)

    def is_of(self, table: bytes) -> bool:
        return self.path.name.endswith(_short(table))

    @property
    def is_left_out(self) -> bool:
        """Of the tally."""
        return (self.path / "left_out").exists()

    def leave_out(self, *, is_out: bool) -> None:
        self._mark("left_out", is_on=is_out)

    def put_aside(self) -> None:
        """Marks the game as one not to offer for resuming. Nothing is deleted."""
        self._mark("aside", is_on=True)

    def bring_back(self) -> None:
        self._mark("aside", is_on=False)

    def _mark(self, name: str, *, is_on: bool) -> None:
        if is_on:
            write_atomically(self.path / name, b"")
        else:
            with explained("write", self.path):
                (self.path / name).unlink(missing_ok=True)


@dataclass(frozen=True)
class Home:
    """Nothing is made on disk until something is written."""

    path: Path

    @classmethod
    def default(cls) -> Self:
        chosen = os.environ.get("P2P_SPADES_HOME") or _platforms_folder()
        return cls(Path(os.path.expanduser(chosen)).absolute())  # noqa: PTH111 - pathlib's raises on ~nobody

    @property
    def log_path(self) -> Path:
        return self.path / "p2p-spades.log"

    @property
    def link_path(self) -> Path:
        return self.path / "link.txt"

    @property
    def settings_path(self) -> Path:
        return self.path / "settings.toml"

    @property
    def games_path(self) -> Path:
        return self.path / "games"

    @property
    def phones_path(self) -> Path:
        return self.path / "phones.json"

    @property
    def evenings_path(self) -> Path:
        return self.path / "evenings"

    def evening_path(self, key: bytes) -> Path:
        return self.evenings_path / f"{_short(key)}.evening"

    @property
    def tournaments_path(self) -> Path:
        return self.path / "tournaments"

    def tournament_path(self, its_id: bytes) -> Path:
        return self.tournaments_path / f"{its_id.hex()}.tournament"

    def check_room(self) -> None:
        """By writing, as free space says nothing of a quota, or of a folder that may only be read."""
        with explained("save a game in", self.path):
            make_folder(self.games_path)
            with tempfile.TemporaryFile(dir=self.games_path) as file:
                file.write(os.urandom(_BYTES_OF_A_HAND))
                file.flush()
                sync_file(file.fileno())

    def make(self) -> None:
        with explained("write", self.path):
            make_folder(self.path)

    def journal_path(self, opened: int, table: bytes, key: bytes) -> Path:
        return self._folder(opened, table) / f"{_short(key)}.journal"

    def import_path(self, opened: int, table: bytes) -> Path:
        return self._folder(opened, table) / _IMPORTED

    def _folder(self, opened: int, table: bytes) -> Path:
        """`opened` is in seconds since 1970, by a clock that may be another computer's and may be absurd."""
        when = _EPOCH + timedelta(seconds=min(max(opened, 0), _END_OF_9999_S))
        return self.games_path / f"{when:%Y-%m-%d-%H%M%S}-{_short(table)}"

    def games(self) -> list[GameFolder]:
        """In order of number, which is the order in which they came to this home."""
        games = self.games_path
        with explained("read", games):
            names = os.listdir(games) if games.exists() else []  # noqa: PTH208 - twice as quick
            numbers = numbered(games, names, lambda name: bool(GameFolder(0, games / name).files))
        return [GameFolder(number, games / name) for number, name in numbers.items()]

    def settings(self) -> Settings:
        with explained("read", self.settings_path):
            if not self.settings_path.exists():
                return Settings()
        return settings_from(read_toml(self.settings_path), self.settings_path)

    def remember(self, **changes: object) -> None:
        self._change(lambda _: changes)

    def presets(self) -> dict[str, Rules]:
        """Those saved here, by name."""
        return dict(self.settings().presets)

    def preset_lost_to(self, name: str, rules: Rules) -> str | None:
        """The name of any other rules that saving these would replace."""
        others = (key for key, each in self.presets().items() if each != rules)
        return next((key for key in others if plain_word(key) == plain_word(name.strip())), None)

    def delete_preset(self, name: str) -> None:
        self._change(lambda settings: {"presets": _without(settings.presets, name)})

    def save_preset(self, name: str, rules: Rules, in_place_of: str | None = None) -> None:
        """It replaces a saved preset of that name."""
        name = name.strip()
        if plain_word(name) in _RESERVED_NAMES:
            raise BadRules(f"{quote(name)} is built in. Choose another name for these rules.")
        if not (0 < len(name) <= LONGEST_PRESET_NAME and name.isprintable()) or _looks_like_a_path(name):
            raise BadRules(
                f"{quote(name)} cannot name a preset. "
                f"Use 1 to {LONGEST_PRESET_NAME} characters, with no slash and no .toml at the end."
            )

        self._change(
            lambda settings: {
                "presets": _without(settings.presets, name, in_place_of or name) | {name: rules}
            }
        )

    def spell(self, name: str, into: str | None) -> None:
        """The tally is to count `name` as `into`, or with None as itself."""

        def respelt(settings: Settings) -> dict[str, object]:
            others = {
                key: each for key, each in settings.spellings.items() if key.casefold() != name.casefold()
            }
            moved = {key: into for key, each in others.items() if into and each.casefold() == name.casefold()}
            return {"spellings": others | moved | ({name: into} if into else {})}

        self._change(respelt)

    def rules_settings(self, name: str) -> dict[str, Any]:
        """A preset or a rules file, as `Rules.from_settings` takes it, for more keys to be laid on top."""
        if _looks_like_a_path(name):
            return _rules_file(Path(name))
        if plain_word(name) in _RESERVED_NAMES:
            return {"preset": plain_word(name)}
        saved = self.presets()
        for saved_name, rules in saved.items():
            if plain_word(saved_name) == plain_word(name):
                return rules.to_settings()
        if os.path.isfile(name):  # noqa: PTH113 - pathlib's raises on a name that is too long
            return _rules_file(Path(name))
        if plain_word(name) in PRESETS:
            return {"preset": plain_word(name)}
        raise BadRules(
            f"There is no preset or file called {quote(name)}. {did_you_mean(name, [*PRESETS, *saved])}"
        )

    def _change(self, changes_to: Callable[[Settings], Mapping[str, object]]) -> None:
        """A file that cannot be read stops this before anything is written."""
        path = self.settings_path
        self.make()
        with held_lock(path):
            before = self.settings()
            after = settings_from({**vars(before), **changes_to(before)}, path)
            if after != before:
                write_atomically(path, settings_toml(after))


def _without(presets: Mapping[str, Rules], *names: str) -> dict[str, Rules]:
    return {key: each for key, each in presets.items() if plain_word(key) not in map(plain_word, names)}


def _platforms_folder() -> str:
    """On macOS an earlier install may have ignored XDG_DATA_HOME, so take the folder that is in use."""
    folders = [platformdirs.user_data_dir("p2p-spades", appauthor=False)]
    if sys.platform == "darwin":
        folders.append(os.path.expanduser("~/Library/Application Support/p2p-spades"))  # noqa: PTH111
    in_use = (each for sign in ("games", "settings.toml") for each in folders if _holds(each, sign))
    return next(in_use, folders[0])


def _holds(folder: str, name: str) -> bool:
    return os.path.exists(Path(folder, name))  # noqa: PTH110 - pathlib's raises where it may not look


def _journals_in(folder: Path) -> tuple[Path, ...]:
    with explained("read", folder):
        return tuple(sorted(folder.glob("[!.]*.journal")))


def _short(identifier: bytes) -> str:
    return identifier.hex()[:8]


def _looks_like_a_path(name: str) -> bool:
    return "/" in name or "\\" in name or name.casefold().endswith(".toml")


def _rules_file(path: Path) -> dict[str, Any]:
    table = read_toml(path)
    if table.keys() == {"rules"} and isinstance(table["rules"], dict):  # copied from the settings
        table = plain_keys(table["rules"], path)
    if not table:
        raise BadFile(f'{path} has no rules in it. Write at least one, such as preset = "standard".')
    with blaming(path):
        return read_settings(table)
