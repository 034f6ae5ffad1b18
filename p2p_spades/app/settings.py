"""One person's settings, in force at once, and the controls that change them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any, NamedTuple

from p2p_spades.app.widgets import Field, Fold, Select, Switch, Widget
from p2p_spades.bots import DEFAULT_LEVEL
from p2p_spades.protocol.look import Look
from p2p_spades.protocol.text import MAX_NAME_CHARS, check_name
from p2p_spades.store import Home, Settings
from p2p_spades.store.settings import SETTINGS, Medium, Setting
from p2p_spades.view.looks import COLOURS, FACES, as_a_setting, look_of, look_written


class Device(NamedTuple):
    """What a front end says of itself. `guide` is the section on it in "How to play"."""

    medium: Medium
    guide: tuple[str, Sequence[str]]
    is_scripted: bool = False  # its lines were written in advance, for the game and for no form


class Preferences:
    """The pace and `for_now` are as the command line has them. A phone has its own `saved` and `keep`."""

    def __init__(
        self,
        home: Home,
        device: Device,
        pace_s: float,
        *,
        saved: Settings | None = None,
        keep: Callable[..., None] | None = None,
        **for_now: Any,
    ) -> None:
        self.home, self.device, self._keep = home, device, keep or home.remember
        self.settings = replace(saved or home.settings(), pace=pace_s, **for_now)

    @property
    def pace_s(self) -> float:
        return self.settings.pace or 0

    @property
    def bot_level(self) -> str:
        return self.settings.bot_level or DEFAULT_LEVEL

    def change(self, **changes: Any) -> None:
        """A setting that cannot be saved raises `Trouble`, and still holds until the program ends."""
        self.settings = replace(self.settings, **changes)
        self._keep(**changes)

    def controls(self, *only: str, at_a_table: bool = False) -> list[Widget]:
        return [
            self._control(each)
            for each in SETTINGS.values()
            if self.device.medium in each.media and (each.is_personal or not at_a_table)
            if each.key in only or not only
        ]

    def wardrobe(self) -> list[Widget]:
        now = look_of(self.settings.name or "", look_written(self.settings.look))

        def choice(label: str, looks: dict[str, Look], chosen: str) -> Select:
            samples = {word: vars(look) for word, look in looks.items()}
            return Select(
                label, looks, chosen, lambda it: self.change(look=as_a_setting(it)), samples=samples
            )

        return [
            choice("Face", {face: replace(now, face=face) for face in FACES}, now.face),
            choice("Colour", {colour: replace(now, colour=colour) for colour in COLOURS}, now.colour),
        ]

    def _control(self, setting: Setting) -> Widget:
        def take(value: object) -> None:
            self.change(**{setting.key: value})

        value = getattr(self.settings, setting.key)
        if setting.key == "name":
            return name_field(setting.label, "Save", take, self.settings.name or "")
        if setting.key == "look":
            return Fold(setting.label, self.wardrobe())
        if len(setting.values) == 2:
            off, on = setting.values.values()
            return Switch(
                setting.label,
                value == on,
                lambda is_on: take(on if is_on else off),
                detail=setting.help_for(""),
            )
        chosen = setting.word_for(value)
        values = setting.values
        if chosen not in values:  # a pace from the command line takes its place among the others
            values = dict(sorted({**values, chosen: value}.items(), key=itemgetter(1)))
        return Select(setting.label, values, chosen, take, detail=setting.help_for(chosen))


def name_field(label: str, go: str, take: Callable[[str], object], name: str = "") -> Field:
    return Field(label, go, lambda typed: take(check_name(typed)), MAX_NAME_CHARS, name, is_remembered=True)
