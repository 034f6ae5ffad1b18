"""What a page is made of: things to read, and controls. They say nothing of how they are drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import Any, Literal

Run = Callable[[], object]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["", "main", "lead", "quiet", "good", "bad"] = ""


@dataclass(frozen=True)
class Bullets:
    lines: Sequence[str]


@dataclass(frozen=True)
class Term:
    """A word and its meaning, or with `is_result` a row of a table of results."""

    term: str
    text: str
    is_result: bool = False


@dataclass(frozen=True)
class Picture:
    """A browser draws that `kind` from `data`. A terminal has the `lines` in its place."""

    kind: str
    data: Mapping[str, object]
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class Control:
    label: str
    _: KW_ONLY
    detail: str = ""
    id: str = ""  # needed where the label changes, or another control has the same
    key: str = ""  # on the full screen
    short: str = ""  # the label, in the full screen's row of keys
    typed: str = ""  # at the prompt, in place of the next free number
    line: str = ""  # at the prompt, in place of the label and the detail

    @property
    def identity(self) -> str:
        return self.id or self.label


@dataclass(frozen=True)
class Button(Control):
    run: Run
    icon: str = ""
    is_main: bool = False


@dataclass(frozen=True)
class Switch(Control):
    is_on: bool
    take: Callable[[bool], object]

    @property
    def chosen(self) -> str:
        return "on" if self.is_on else "off"

    def turn(self, _: int = 1) -> None:
        self.take(not self.is_on)


@dataclass(frozen=True)
class Select(Control):
    """`chosen` need not be among the `options`. `ask_for_other` lets a value be typed."""

    options: Mapping[str, Any]
    chosen: str
    take: Callable[[Any], object]
    ask_for_other: Run | None = None
    is_listed: bool = False  # the full screen gives each option a line, as trying one out has effects
    samples: Mapping[str, Mapping[str, str]] | None = None  # by option, the face that a browser draws for it

    @property
    def picks(self) -> dict[str, Run]:
        """What each option does, by its label."""

        def picking(value: object) -> Run:
            return lambda: self.take(value)

        picks = {label: picking(value) for label, value in self.options.items()}
        return picks | ({"other…": self.ask_for_other} if self.ask_for_other else {})

    def turn(self, by: int = 1, *, wraps: bool = True) -> None:
        labels = list(self.options)
        at = labels.index(self.chosen) + by if self.chosen in labels else 0
        if wraps or 0 <= at < len(labels):
            self.take(self.options[labels[at % len(labels)]])


@dataclass(frozen=True)
class Field(Control):
    """A line to type, and `go` the button beside it. `take` raises ValueError or Trouble to refuse it."""

    go: str
    take: Callable[[str], object]
    most: int
    value: str = ""
    is_remembered: bool = False  # by a browser, which offers it next time
    is_digits: bool = False


@dataclass(frozen=True)
class Fold(Control):
    widgets: "Sequence[Widget]"
    is_listed: bool = False  # the full screen shows it open


Text = Heading | Paragraph | Bullets | Term | Picture
AnyControl = Button | Switch | Select | Field | Fold
Widget = Text | AnyControl
Widgets = Callable[[], Sequence[Widget]]


def controls_in(widgets: Iterable[Widget]) -> list[AnyControl]:
    return [each for each in widgets if isinstance(each, Control)]


def lines_of(widget: Widget) -> Sequence[str]:
    """What a terminal has of it to read. A tab starts a second column."""
    match widget:
        case Heading(text) | Paragraph(text):
            return text.splitlines()
        case Term(term, text):
            return [f"{term}\t{text}"]
        case Bullets(lines) | Picture(lines=lines):
            return lines
    return ()


def prose(lines: Iterable[str], *, are_results: bool = False) -> list[Widget]:
    """Lines as reports have them: a tab ends a term, and an indented line is a detail of the one before."""

    def one(line: str, following: str) -> Widget:
        term, tab, text = line.partition("\t")
        if tab:
            return Term(term, text, are_results)
        return Paragraph(line, "quiet" if line[0] == " " else "lead" if following[:1] == " " else "")

    return [one(line, following) for line, following in pairwise([*lines, ""]) if line]


def sections(titled: Iterable[tuple[str, Sequence[str]]], *, are_results: bool = False) -> list[Widget]:
    return [
        widget
        for title, lines in titled
        for widget in (Heading(title), *prose(lines, are_results=are_results))
    ]
