"""The few controls that every screen is made of. Each works by keys and by mouse."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prompt_toolkit.data_structures import Point

from p2p_spades.ui.full.toolkit.canvas import Box, Click, clip, width_of
from p2p_spades.ui.full.toolkit.shell import Action, Screen


def buttons_width(actions: Sequence[Action]) -> int:
    return sum(width_of(action.shown_key + action.label) + 5 for action in actions) - 2


def draw_buttons(box: Box, actions: Sequence[Action], x: int = 0, lit: Action | None = None) -> None:
    """A row of keys, each with what it does. One that does not fit is left out, but still works."""
    for action in actions:
        if x + buttons_width([action]) > box.width:
            return
        x = box.write(x, 0, f" {action.shown_key} ", "key", action.do)
        x = box.write(x, 0, f" {action.label}", "focus" if action is lit else "", action.do) + 2


def draw_page(box: Box, title: str, actions: Sequence[Action], aside: str = "") -> Box:
    """The bar at the top and the keys at the bottom. Returns the room between them."""
    bar = box.row(0).fill("bar").inset(1)
    used = bar.write(0, 0, f"♠ {title}" if box.look.spell("♠") == "♠" else title, "strong")
    bar.part(used + 2, 0).right(0, aside)
    draw_buttons(box.row(-1).fill("bar"), actions)
    return box.part(0, 1, height=box.height - 2)


class Field:
    """One line of typed text. Any `text` that it starts with is a suggestion, which typing replaces."""

    def __init__(self, max_chars: int, text: str = "") -> None:
        self.text = text
        self._max_chars = max_chars
        self._at = len(text)
        self._suggested = bool(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self._at], self.text[self._at :]
        if self._suggested and len(key) == 1:
            before = ""
        self._suggested = False
        match key:
            case "Backspace":
                before = before[:-1]
            case "Delete":
                after = after[1:]
            case "Clear":
                before = ""
            case "Left":
                before, after = before[:-1], before[-1:] + after
            case "Right":
                before, after = before + after[:1], after[1:]
            case "Home":
                before, after = "", self.text
            case "End":
                before, after = self.text, ""
            case _ if len(key) == 1 and len(before + after) < self._max_chars:
                before += key
        self.text, self._at = before + after, len(before)

    def paste(self, text: str) -> None:
        for char in " ".join(text.split())[: self._max_chars]:
            self.press(char)

    def draw(self, box: Box) -> None:
        before = self.text[: self._at]
        while width_of(before) > box.width - 2:
            before = before[1:]
        box.write(0, 0, before + self.text[self._at :], "focus" if self._suggested else "")
        box.canvas.cursor = Point(box.left + width_of(before), box.top)


@dataclass(frozen=True)
class Item:
    """A line of a menu. One with nothing to `do` is a remark, and a `heading` starts a group.

    Where `detail` is one of several values, `turn` moves to the next (1) or the one before (-1).
    """

    label: str
    do: Click | None = None
    detail: str = ""
    key: str = ""
    heading: bool = False
    turn: Callable[[int], object] | None = None
    help: str = ""
    identity: Hashable = None  # where the label will not do

    def is_same(self, other: "Item | None") -> bool:
        return other is not None and (self.identity or self.label) == (other.identity or other.label)


def labels_width(items: Sequence[Item]) -> int:
    """The column in which every detail clears its label."""
    return max((width_of(item.label) for item in items if item.detail), default=0) + 4


class Menu:
    """A list whose items may come and go while it is shown. The highlight stays with its item."""

    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self._items = items
        self._kept: Item | None = None
        self._place = 0

    @property
    def chosen(self) -> Item | None:
        """The highlighted item: the first, until the player moves."""
        live = self._live()
        nearest = live[min(self._place, len(live) - 1)] if live else None
        return next((item for item in live if item.is_same(self._kept)), nearest)

    def press(self, key: str) -> bool:
        """Act on `key`, and say whether it was one of the menu's."""
        live, chosen = self._live(), self.chosen
        if chosen is None:
            return False
        if key in ("Up", "Down", "Tab"):
            self._move_to(live[(self._place_of(chosen) + (-1 if key == "Up" else 1)) % len(live)])
            return True
        if key in ("Left", "Right") and chosen.turn:
            self._turn(chosen, -1 if key == "Left" else 1)
            return True
        keyed = chosen if key == "Enter" else next((item for item in live if item.key == key.upper()), None)
        if keyed:
            self._activate(keyed)
        return keyed is not None

    def draw(self, box: Box, label_width: int, *, with_details: bool = True) -> None:
        items, chosen = self._items(), self.chosen
        at = next((y for y, item in enumerate(items) if item.do and item.is_same(chosen)), 0)
        first = max(0, min(at - box.height // 2, len(items) - box.height))
        for y, item in enumerate(items[first : first + box.height]):
            shown = item if with_details or item.turn else replace(item, detail="")
            self._draw_item(box.row(y), shown, first + y == at and chosen is not None, label_width)
        if first:
            box.right(0, "▲")
        if first + box.height < len(items):
            box.right(box.height - 1, "▼")

    def _draw_item(self, row: Box, item: Item, lit: bool, label_width: int) -> None:
        if item.heading:
            row.heading(0, item.label)
            return
        if item.do is None:
            row.write(2, 0, item.label, "quiet")
            return
        row.on_click(partial(self._activate, item))
        if lit:
            row = row.fill("focus")
            row.write(0, 0, "►")
        x = row.write(2, 0, item.key, "strong") + 2 if item.key else 2
        row.write(x, 0, clip(item.label, ((item.detail and label_width) or row.width) - x - 1))
        x, faint = label_width, "" if lit else "quiet"
        if item.turn:
            x = row.write(x, 0, "◄ ", faint, partial(self._turn, item, -1))
            x = row.write(x, 0, clip(item.detail, row.width - x - 3))
            row.write(x, 0, " ►", faint, partial(self._turn, item, 1))
        else:
            row.write(x, 0, item.detail, faint)

    def _live(self) -> list[Item]:
        return [item for item in self._items() if item.do]

    def _move_to(self, item: Item) -> None:
        self._kept, self._place = item, self._place_of(item)

    def _place_of(self, item: Item) -> int:
        return next((place for place, other in enumerate(self._live()) if other.is_same(item)), 0)

    def _activate(self, item: Item) -> None:
        self._move_to(item)
        if item.do:
            item.do()

    def _turn(self, item: Item, by: int) -> None:
        self._move_to(item)
        if item.turn:
            item.turn(by)


class MenuScreen(Screen):
    """A screen whose keys and mouse wheel go to its menu first."""

    _menu: Menu

    def press(self, key: str) -> None:
        if not self._menu.press(key):
            super().press(key)

    def scroll(self, key: str) -> None:
        self._menu.press(key)


class WayOutScreen(Screen):
    """A screen with no list to hold its way out. ↓ gives Enter the job of Esc, until the next key."""

    _is_leaving = False

    def with_way_out(self, label: str, leave: Click, *others: Action) -> list[Action]:
        if self._is_leaving:
            return [Action("Enter", label, leave), Action("↑", "Stay", partial(self.press, "Up"))]
        return [*others, Action("Esc", label, leave), Action("↓", "Choose", partial(self.press, "Down"))]

    def press(self, key: str) -> None:
        super().press("Enter" if key == "Esc" and self._is_leaving else key)
        self._is_leaving = key == "Down"
