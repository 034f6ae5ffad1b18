"""What a home remembers, and the file that it is kept in, which people may edit.

A field of `Settings` that is made by `_offered` is in every menu of settings, and has its word at the prompt.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, replace
from enum import Flag, auto
from pathlib import Path
from typing import Any

import tomli_w

from p2p_spades.bots import LEVEL_HELP
from p2p_spades.engine import BadRules, HandOrder, Rules
from p2p_spades.engine.options import Choice, Switch
from p2p_spades.engine.refusals import did_you_mean, plain_word, quote
from p2p_spades.store.toml_files import VERSION, BadFile, plain_keys

PACES = {"no pause": 0.0, "quick": 0.35, "usual": 0.7, "slow": 1.5, "very slow": 3.0}
LONGEST_PACE_S = 60
_PREAMBLE = "# Edit freely. p2p-spades rewrites this file, without comments, when a setting changes.\n"


class Medium(Flag):
    FULL = auto()
    PLAIN = auto()
    PAGE = auto()
    TERMINALS = FULL | PLAIN
    ALL = FULL | PLAIN | PAGE


@dataclass(frozen=True)
class Setting:
    """Its `values` are by their words. Of two, the second is "on". `help` may be by word too."""

    label: str
    word: str = ""  # its command at the prompt
    help: str | Mapping[str, str] = ""
    values: Mapping[str, object] = field(default_factory=lambda: {"off": False, "on": True})
    media: Medium = Medium.ALL
    is_personal: bool = True  # or else it is the computer's, and is not offered at a table
    key: str = ""

    def word_for(self, value: object) -> str:
        word = next((word for word, each in self.values.items() if each == value), None)
        return word or f"{value:g} seconds"  # only the pace can be between its words

    def help_for(self, word: str) -> str:
        return self.help if isinstance(self.help, str) else self.help.get(word, "")


def _offered(default: Any, *arguments: Any, **options: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(*arguments, **options)})


@dataclass(frozen=True)
class Settings:
    name: str | None = _offered(None, "My name", values={}, is_personal=False)
    bot_level: str | None = _offered(
        None, "How well bots play", "", LEVEL_HELP, {each: each for each in LEVEL_HELP}, is_personal=False
    )
    hand_order: HandOrder = _offered(
        "suit",
        "Order my hand by rank",
        "order",
        values={"suit": "suit", "rank": "rank"},
    )
    four_colours: bool = _offered(
        False,
        "Four-colour deck",
        help="Blue diamonds and green clubs",
        media=Medium.FULL | Medium.PAGE,
    )
    suit_letters: bool = _offered(False, "Letters for suits", media=Medium.TERMINALS)
    cards_in_words: bool = _offered(False, "Cards in words", media=Medium.PLAIN)
    brief: bool = _offered(
        False,
        "Say less",
        "brief",
        "Your hand is read once a deal. Type hand to hear it again",
        media=Medium.PLAIN,
    )
    bell: bool = _offered(True, "Bell on my turn", "bell", media=Medium.TERMINALS)
    play_forced_cards: bool = _offered(False, "Forced cards play themselves", "forced")
    pace: float | None = _offered(None, "Pace of the others' moves", "pace", values=PACES)  # in seconds
    sound: bool = _offered(True, "Sound", help="A chime on your turn", media=Medium.PAGE)
    large_cards: bool = _offered(
        False, "Large table", help="Large print, in high contrast", media=Medium.PAGE
    )
    speaks: bool = _offered(False, "Say the play aloud", help="Never your own hand", media=Medium.PAGE)
    reactions: bool = _offered(True, "Show reactions", media=Medium.PAGE)
    look: str | None = _offered(None, "My face and colour", values={}, media=Medium.PAGE)
    network_notice_shown: bool = False
    rules: Rules | None = None  # those last hosted
    presets: Mapping[str, Rules] = field(default_factory=dict)
    spellings: Mapping[str, str] = field(default_factory=dict)  # names that the tally counts as others


_DEFAULTS = vars(Settings())
SETTINGS = {
    each.name: replace(each.metadata["setting"], key=each.name) for each in fields(Settings) if each.metadata
}


def settings_from(table: Mapping[str, object], path: Path) -> Settings:
    with blaming(path):
        return Settings(**{key: _read(key, value, path) for key, value in table.items()})


def settings_toml(settings: Settings) -> bytes:
    table = {"version": VERSION} | {each.name: getattr(settings, each.name) for each in fields(settings)}
    table["rules"] = settings.rules and settings.rules.to_settings()
    table["presets"] = {name: _preset_table(rules) for name, rules in settings.presets.items()} or None
    table["spellings"] = settings.spellings or None
    text = _PREAMBLE + tomli_w.dumps({key: value for key, value in table.items() if value is not None})
    return text.encode(errors="replace")


def _preset_table(rules: Rules) -> dict[str, int | str]:
    table = rules.to_settings()
    return table | ({"take_backs": rules.take_backs} if table["preset"] == "tournament" else {})


@contextmanager
def blaming(place: Path | str) -> Iterator[None]:
    try:
        yield
    except BadRules as refusal:
        raise BadFile(f"{place}: {refusal}") from None


def _read(key: str, value: object, path: Path) -> Any:
    if key not in _DEFAULTS:
        raise BadFile(f"{path}: there is no setting called {quote(key)}. {did_you_mean(key, _DEFAULTS)}")
    if isinstance(_DEFAULTS[key], bool):
        return Switch(key, "", (False, True)).read(value)
    if key in SETTINGS and _DEFAULTS[key] is not None:
        values = SETTINGS[key].values
        return value if value in values.values() else values[str(Choice(key, "", tuple(values)).read(value))]
    if key == "presets":
        return {name: _preset(name, rules, path) for name, rules in _section(key, value, path).items()}
    if key == "spellings":
        return {name: _read("name", into, path) or name for name, into in _section(key, value, path).items()}
    if value in (None, ""):
        return None
    if key == "pace":
        return _pace(value)
    if key == "rules":
        return _rules(key, value, path)
    if not isinstance(value, str):
        raise BadFile(f"{path}: {key} must be text in quotes, not {quote(value)}.")
    return plain_word(value) if key == "bot_level" else value


def _pace(written: object) -> float:
    with suppress(ValueError):
        pace = float(written) if isinstance(written, str) else written
        if isinstance(pace, int | float) and not isinstance(pace, bool) and 0 <= pace <= LONGEST_PACE_S:
            return pace
    raise BadRules(f"pace must be a number of seconds from 0 to {LONGEST_PACE_S}, not {quote(written)}.")


def _preset(name: str, value: object, path: Path) -> Rules:
    """An earlier release saved these on top of a `tournament` that had take-backs, and so did not say so."""
    is_earlier = (
        isinstance(value, dict)
        and value.get("preset") == "tournament"
        and "take_backs" not in map(plain_word, value)
    )
    rules = _rules(name, value, path)
    return replace(rules, take_backs=True) if is_earlier else rules


def _rules(name: str, value: object, path: Path) -> Rules:
    if isinstance(value, Rules):
        return value
    settings = {"preset": value} if isinstance(value, str) else plain_keys(_section(name, value, path), path)
    if misplaced := sorted(settings.keys() & _DEFAULTS.keys()):
        raise BadFile(f"{path}: {misplaced[0]} is not a rule. Move that line above the first [section].")
    with blaming(f"{path}, in {quote(name)}"):
        return Rules.from_settings(settings)


def _section(name: str, value: object, path: Path) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadFile(f"{path}: {quote(name)} must be a [section], not {quote(value)}.")
    return value
