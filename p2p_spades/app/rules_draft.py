"""Rules while somebody is choosing them: a preset, the game's length, and each of the engine's `OPTIONS`.

The values may clash on the way from one playable game to another, so they are kept loose until they are used.
"""

from collections.abc import Mapping

from p2p_spades.app.rule_names import GAMES
from p2p_spades.engine import OPTIONS, PRESETS, Option, Rules
from p2p_spades.engine.options import CardList, Number, Topic, Value
from p2p_spades.engine.wording import counted

_LENGTH_KEYS = {"target", "hands", "floor"}
_LENGTHS = [
    *((target, None) for target in (100, 200, 300, 350, 500)),
    *((None, hands) for hands in (1, 2, 4, 8, 12)),
]


def _length_words(target: Value, hands: Value) -> str:
    parts = [f"to {target}" if target else "", counted(hands, "hand") if isinstance(hands, int) else ""]
    return " or ".join(filter(None, parts)) or "no end"


def can_be_typed(option: Option) -> bool:
    """Whether it takes more values than it suggests."""
    return isinstance(option, Number | CardList)


class RulesDraft:
    def __init__(self, rules: Rules, saved: Mapping[str, Rules]) -> None:
        self.values = rules.by_key()
        self.saved = dict(saved)
        self._turned_to = ""
        self._listed: tuple[str, set[str]] = ("", set())

    def rules(self) -> Rules:
        """Raises `BadRules` while the values clash."""
        return Rules.from_json(self.values)

    def put(self, option: Option, value: Value) -> None:
        self.values[option.key] = value

    @property
    def players(self) -> int:
        return next(each for each in GAMES if each == self.values["players"])

    def set_players(self, players: int) -> None:
        self.values["players"] = players

    def now_saved(self, saved: Mapping[str, Rules], latest: str) -> None:
        self.saved, self._turned_to = dict(saved), latest

    @property
    def presets(self) -> dict[str, Rules]:
        return {**PRESETS, **self.saved}

    def preset(self) -> str | None:
        """The preset that these values are, but for length and size. Of two alike, the last chosen."""
        alike = [name for name in self.presets if self._differences(name) <= {*_LENGTH_KEYS, "players"}]
        return min(
            alike, key=lambda name: (name != self._turned_to, len(self._differences(name))), default=None
        )

    def _differences(self, preset: str) -> set[str]:
        return {key for key, value in self.presets[preset].by_key().items() if value != self.values[key]}

    def differing(self) -> tuple[str, list[Option]]:
        """A heading, and the rules that differ from the nearest built-in preset.

        One that is put back stays listed, so that it does not vanish from under the player's finger.
        """
        nearest = min(PRESETS, key=lambda name: len(self._unlike(name)))
        keys = self._unlike(nearest) | (self._listed[1] if self._listed[0] == nearest else set())
        self._listed = (nearest, keys)
        return f"Changed from {nearest}", [option for option in OPTIONS if option.key in keys]

    def _unlike(self, built_in: str) -> set[str]:
        usual = PRESETS[built_in].by_key()
        return {key for key in usual.keys() - _LENGTH_KEYS if usual[key] != self.values[key]}

    def topics(self) -> dict[str, list[Option]]:
        return {topic.value: [option for option in OPTIONS if option.topic is topic] for topic in Topic}

    def choose_preset(self, name: str) -> None:
        """A length or a size that the player chose stays, unless the preset is one of their own."""
        before = self.presets.get(self.preset() or "")
        target, hands, players = self.values["target"], self.values["hands"], self.values["players"]
        is_chosen = before not in PRESETS.values() or (
            before and (before.target, before.hands) != (target, hands)
        )
        self._turned_to, self._listed, self.values = name, ("", set()), self.presets[name].by_key()
        if name not in self.saved:
            self.values["players"] = players
            if is_chosen:
                self.set_length((target, hands))

    def set_length(self, length: tuple[Value, Value]) -> None:
        """As with `--hands`, a number of hands drops the preset's floor, but not the player's own."""
        preset, (target, hands) = self.preset() or "", length
        if preset in PRESETS and self.values["floor"] in (None, PRESETS[preset].floor):
            self.values["floor"] = Rules.from_settings({"preset": preset, "hands": hands}).floor
        self.values |= {"target": target, "hands": hands}

    def length(self) -> str:
        return _length_words(self.values["target"], self.values["hands"])

    def lengths(self) -> dict[str, tuple[Value, Value]]:
        return {_length_words(*length): length for length in _LENGTHS}
