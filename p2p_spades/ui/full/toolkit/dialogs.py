"""Small windows over a screen: a question, a line to type, a list to pick from, and pages to read."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from p2p_spades.protocol.text import tidy
from p2p_spades.ui.full.toolkit.canvas import Box, Click, clip, width_of, wrap
from p2p_spades.ui.full.toolkit.shell import Action, Screen, take_action
from p2p_spades.ui.full.toolkit.widgets import (
    Field,
    Item,
    Menu,
    MenuScreen,
    WayOutScreen,
    buttons_width,
    draw_buttons,
    draw_page,
    labels_width,
)

Section = tuple[str, list[str]]  # a heading and its lines

DIALOG_WIDTH = 72  # enough to cover the home screen's menu, or a score sheet
READING_WIDTH = 100
_PAGING = {"PageUp": "G", "PageDown": "H"}  # where the controls turn the pages


def draw_window(
    box: Box, title: str, actions: Sequence[Action], width: int, height: int, lit: Action | None = None
) -> Box:
    """A framed window in the middle of `box`, with its buttons. Returns the room inside it."""
    box.row(-1).fill("bar")  # the keys of the screen behind do nothing now
    window = box.middle(width + 6, height + 5).fill("")
    inside = window.frame().inset(2)
    window.centre(0, f" {title} ", "strong")
    draw_buttons(inside.row(-1), actions, max(inside.width - buttons_width(actions), 0) // 2, lit)
    return inside.part(0, 1, height=inside.height - 3)


class Pause(Screen):
    """A screen that says only what the program is waiting for."""

    def __init__(self, text: str) -> None:
        self._text = text

    def draw(self, box: Box) -> None:
        box.centre(box.height // 2, self._text)


class Message(Screen):
    floats = True

    def __init__(self, title: str, text: str, close: Click) -> None:
        self._title, self._text, self._close = title, text, close
        self._lit: Action | None = None

    def actions(self) -> Sequence[Action]:
        return [Action("Enter", "OK", self._close)]

    def press(self, key: str) -> None:
        if key == "Esc":
            self._close()
        else:
            super().press(key)

    def draw(self, box: Box) -> None:
        lines = [line for part in self._text.splitlines() for line in wrap(part, DIALOG_WIDTH)]
        inside = draw_window(box, self._title, self.actions(), DIALOG_WIDTH, len(lines), self._lit)
        for y, line in enumerate(lines):
            inside.write(0, y, line)


class Confirm(Message):
    """Enter takes only an answer that an arrow has lit, so a key pressed twice answers nothing unread."""

    def __init__(self, title: str, text: str, yes: Action, no: Action) -> None:
        super().__init__(title, text, no.do)
        self._yes, self._no = yes, no

    def actions(self) -> Sequence[Action]:
        hint = (
            Action("Enter", "Choose", self._lit.do)
            if self._lit
            else Action("← →", "Choose", partial(self.press, "Left"))
        )
        return [self._yes, self._no, hint]

    def press(self, key: str) -> None:
        if key in ("Left", "Up"):
            self._lit = self._yes
        elif key in ("Right", "Down"):
            self._lit = self._no
        else:
            super().press(key)


@dataclass(eq=False)
class Ask(WayOutScreen):
    """Asks for a line of text. `problem` gives why the last one would not do."""

    title: str
    text: str
    field: Field
    submit: Callable[[str], object]
    cancel: Click
    problem: Callable[[], str]

    floats = True

    @property
    def takes_text(self) -> bool:
        return True

    def actions(self) -> Sequence[Action]:
        ok = Action("Enter", "OK", lambda: self.submit(tidy(self.field.text)))
        return self.with_way_out("Cancel", self.cancel, ok)

    def press(self, key: str) -> None:
        self.field.press(key)
        super().press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def draw(self, box: Box) -> None:
        height = len(wrap(self.text, DIALOG_WIDTH)) + 3 + max(len(wrap(self.problem(), DIALOG_WIDTH)), 2)
        inside = draw_window(box, self.title, self.actions(), DIALOG_WIDTH, height)
        y = inside.paragraph(0, self.text)
        self.field.draw(inside.part(0, y, height=3).frame("rule").inset(1))
        inside.paragraph(y + 3, self.problem(), "bad")


class Pick(MenuScreen):
    floats = True

    def __init__(self, title: str, items: Callable[[], Sequence[Item]], close: Click) -> None:
        self._title, self._items, self._close = title, items, close
        self._menu = Menu(items)

    def actions(self) -> Sequence[Action]:
        return [
            Action("Enter", "Choose", partial(self._menu.press, "Enter")),
            Action("Esc" if self._is_on_a_setting else "← Esc", "Back", self._close),
        ]

    @property
    def _is_on_a_setting(self) -> bool:
        return bool(self._menu.chosen and self._menu.chosen.turn)

    def press(self, key: str) -> None:
        if key == "Esc" or (key == "Left" and not self._is_on_a_setting):
            self._close()
        else:
            self._menu.press(key)

    def draw(self, box: Box) -> None:
        items = self._items()
        inside = draw_window(box, self._title, self.actions(), DIALOG_WIDTH, len(items))
        spare = inside.width - 3 - max((width_of(item.detail) for item in items), default=0)
        self._menu.draw(inside, max(min(DIALOG_WIDTH // 2, spare), labels_width(items)))


class Reader(Screen):
    """Pages of text. A tab in a line starts a second column. Any `controls` take the place of scrolling."""

    def __init__(
        self,
        title: str,
        sections: Callable[[], Sequence[Section]],
        controls: Callable[[], Sequence[Action]],
        close: Click,
        from_the_end: bool = False,
    ) -> None:
        self._title, self._sections, self._controls, self._close = title, sections, controls, close
        self._first = sys.maxsize if from_the_end else 0
        self._page = 1

    def actions(self) -> Sequence[Action]:
        scrolling = [
            Action("↓", "More", partial(self.press, "PageDown")),
            Action("↑", "Earlier", partial(self.press, "PageUp")),
        ]
        return [Action("Enter", "Back", self._close), *(self._controls()[::-1] or scrolling)]

    def press(self, key: str) -> None:
        if take_action(self._controls(), _PAGING.get(key, key)):
            return
        steps = {"Up": -1, "Down": 1, "PageUp": -self._page, "PageDown": self._page, " ": self._page}
        self._first += steps.get(key, 0)
        if key in ("Home", "End"):
            self._first = 0 if key == "Home" else sys.maxsize
        if key in ("Esc", "Enter", "?"):
            self._close()

    def scroll(self, key: str) -> None:
        self.press(key)

    def draw(self, box: Box) -> None:
        page = draw_page(box, self._title, self.actions()).inset(2, 1)
        page = page.middle(READING_WIDTH, page.height)
        rows = self._rows(page.width)
        self._page = page.height - 1
        self._first = max(0, min(self._first, len(rows) - page.height))
        for y, (term, indent, text) in enumerate(rows[self._first : self._first + page.height]):
            if indent is None:
                page.heading(y, term)
            else:
                page.write(0, y, term, "strong")
                page.write(indent, y, text)
        if self._first + page.height < len(rows):
            box.inset(2).right(box.height - 2, "▼ more", "strong")

    def _rows(self, width: int) -> list[tuple[str, int | None, str]]:
        rows: list[tuple[str, int | None, str]] = []
        for heading, lines in self._sections():
            rows += [(heading, None, "")] if heading else []
            widest = max((width_of(line.rpartition("\t")[0]) for line in lines), default=0)
            column = min(widest + 2, width * 2 // 3)
            for line in lines:
                term, tab, text = line.rpartition("\t")
                indent = column if tab else 0
                indent += len(text) - len(text.lstrip())
                for number, part in enumerate(wrap(text.lstrip(), width - indent)):
                    rows.append(("" if number else clip(term, column - 2), indent, part))
            rows.append(("", 0, ""))
        return rows[:-1]
