"""What a house rule's value may be.

Each kind of option knows how to check a value, read it as people write it and say what it takes, so the
command line, files, screens and docs need no knowledge of any one rule.
"""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import TypeAlias

from p2p_spades.engine.faces import Card
from p2p_spades.engine.moves import read_cards
from p2p_spades.engine.refusals import BadRules, Unreadable, did_you_mean, plain_word, quote

Value: TypeAlias = int | str | bool | None

# Here, below both the protocol and the store. Once released, an edition gains no rule and no kind of entry.
NEWEST_EDITION = 3

_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,12}|[1-9]\d{0,2}(,\d{3}){1,3})")
_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


class Topic(Enum):
    """The headings under which the rules are listed, in order."""

    DECK = "The deck"
    BIDDING = "Bidding"
    PLAY = "Play"
    SCORING = "Scoring"
    END = "The end"


@dataclass(frozen=True)
class Option(ABC):
    """One house rule. `suggestions` are the values that a screen cycles through; the first is the default.

    `edition` is the one that brought it, and the default is how earlier ones play.
    `later_values` are those that an edition after the rule's own has brought, each with that edition.
    """

    key: str
    help: str
    suggestions: tuple[Value, ...]
    _: KW_ONLY
    topic: Topic = Topic.PLAY
    edition: int = 1
    later_values: tuple[tuple[Value, int], ...] = ()

    @property
    def default(self) -> Value:
        return self.suggestions[0]

    def edition_of(self, value: Value) -> int:
        """The oldest edition that plays this way."""
        return 1 if value == self.default else dict(self.later_values).get(value, self.edition)

    @property
    @abstractmethod
    def takes(self) -> str:
        """The values allowed, in words."""

    @abstractmethod
    def allows(self, value: object) -> bool: ...

    def check(self, value: object) -> None:
        if not self.allows(value):
            raise BadRules(f"{self.key} cannot be {quote(value)}. {self._advice(value)}")

    def read(self, written: object) -> Value:
        """The value that a person means, whether it comes from `--set`, TOML or JSON."""
        value = self._meaning(written)
        self.check(value)
        assert value is None or isinstance(value, int | str)
        return value

    def show(self, value: Value) -> str:
        """The value as `--set` takes it."""
        return str(value).lower()

    @abstractmethod
    def _meaning(self, written: object) -> object:
        """The value meant, or what was written if that cannot be told."""

    def _advice(self, value: object) -> str:
        return f"It takes {self.takes}."


@dataclass(frozen=True)
class Number(Option):
    lowest: int
    highest: int
    off: tuple[int | None, ...] = ()  # the value that turns the rule off, if there is one

    @property
    def takes(self) -> str:
        ending = {(): "", (None,): ", or none", (0,): "; 0 is off"}[self.off]
        return f"{self.lowest} to {self.highest}{ending}"

    def allows(self, value: object) -> bool:
        return (
            None in self.off if value is None else type(value) is int and self.lowest <= value <= self.highest
        )

    def _meaning(self, written: object) -> object:
        if isinstance(written, float) and written.is_integer():
            return int(written)
        if isinstance(written, str):
            text = written.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
            if _WHOLE_NUMBER.fullmatch(text):
                return int(text.replace(",", ""))
            if self.off and text.casefold() in ("none", "off"):
                return self.off[0]
        return self.off[0] if written is None and self.off else written


@dataclass(frozen=True)
class Switch(Option):
    @property
    def takes(self) -> str:
        return "true or false"

    def allows(self, value: object) -> bool:
        return isinstance(value, bool)

    def _meaning(self, written: object) -> object:
        if isinstance(written, str):
            return _SWITCH_WORDS.get(written.strip().casefold(), written)
        return bool(written) if type(written) is int and written in (0, 1) else written


@dataclass(frozen=True)
class Choice(Option):
    @property
    def takes(self) -> str:
        return ", ".join(map(self.show, self.suggestions))

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and value in self.suggestions

    def _meaning(self, written: object) -> object:
        word = "none" if written is None else written
        return plain_word(word) if isinstance(word, str) and self.allows(plain_word(word)) else written

    def _advice(self, value: object) -> str:
        return did_you_mean(value, map(self.show, self.suggestions))


@dataclass(frozen=True)
class CardList(Option):
    """Different cards in a chosen order, kept as their names with a space between."""

    among: frozenset[Card]
    kinds: str  # `among`, in words
    most: int

    @property
    def takes(self) -> str:
        return f'{self.kinds}, such as "{self.suggestions[1]}", or none'

    def allows(self, value: object) -> bool:
        if not isinstance(value, str):
            return value is None
        names = value.split(" ", self.most)
        return len(set(names)) == len(names) <= self.most and set(names) <= set(map(str, self.among))

    def show(self, value: Value) -> str:
        return "none" if value is None else str(value)

    def _meaning(self, written: object) -> object:
        if isinstance(written, list) and all(isinstance(each, str) for each in written):
            written = ",".join(written)
        if isinstance(written, str):
            if plain_word(written) in ("none", "off", ""):
                return None
            with suppress(Unreadable):
                return " ".join(map(str, read_cards(written)))
        return written
