"""The full screen's renderer: each page becomes a question, a line to type, a menu, or pages to read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from p2p_spades.app import widgets as w
from p2p_spades.app.stack import Confirmation, Page, Stack
from p2p_spades.ui.full.cards import BANNER_WIDTH, draw_banner
from p2p_spades.ui.full.toolkit.canvas import Box, Click, wrap
from p2p_spades.ui.full.toolkit.dialogs import DIALOG_WIDTH, Ask, Confirm, Message, Pick, Reader
from p2p_spades.ui.full.toolkit.shell import Action, Screen
from p2p_spades.ui.full.toolkit.widgets import (
    Field,
    Item,
    Menu,
    MenuScreen,
    WayOutScreen,
    draw_page,
    labels_width,
)


class Pages:
    """A page keeps its screen while it is open, and so its highlight, its scrolling and its typing."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self._screens: dict[Page, Screen] = {}

    def screens(self) -> list[Screen]:
        stack = self.stack
        self._screens = {page: self._screens.get(page) or self.screen_for(page) for page in stack.pages}
        screens = list(self._screens.values())
        screens[:-1] = [each for each in screens[:-1] if not each.floats]  # or one window peeps round another
        if stack.complaint and not (screens and screens[-1].takes_text):
            screens.append(Message("That did not work", stack.complaint, partial(stack.complain, "")))
        return screens

    def screen_for(self, page: Page, close: Click | None = None) -> Screen:
        close = self._attempting(close or self.stack.go_back)
        if isinstance(page, Confirmation):
            no, yes = self.actions(page.foot())
            return Confirm(page.title, _text_of(page.body()), yes, no)
        if field := page.field:
            text, typing = _text_of(page.body()) or field.label, Field(field.most, field.value)
            return Ask(
                page.title, text, typing, self._attempting(field.take), close, lambda: self.stack.complaint
            )
        if page.is_wide:
            return _Form(self, page, close)
        if w.controls_in(page.body()):
            way_back = [Item(page.back, close)] if page.back else []  # first, against an Enter pressed twice
            return Pick(page.title, lambda: [*way_back, *self.items(page, page.body())], close)
        return Reader(
            page.title,
            lambda: sections_of(page.body()),
            lambda: self.actions(page.foot()),
            close,
            page.is_a_log,
        )

    def actions(self, widgets: Iterable[w.Widget]) -> list[Action]:
        """For the controls that have keys. A select has two, for the value before and the next."""
        actions = []
        for each in w.controls_in(widgets):
            if isinstance(each, w.Button) and each.key:
                actions.append(Action(each.key, each.short or each.label, self._attempting(each.run)))
            elif isinstance(each, w.Select) and each.key:
                for key, by, word in zip(each.key.split(), (-1, 1), ("-", "+"), strict=True):
                    actions.append(
                        Action(
                            key, f"{each.label} {word}", self._attempting(partial(each.turn, by, wraps=False))
                        )
                    )
        return actions

    def items(self, page: Page, widgets: Iterable[w.Widget], *, with_keys: bool = False) -> list[Item]:
        return [item for widget in widgets for item in self._items(page, widget, with_keys)]

    def _items(self, page: Page, widget: w.Widget, with_keys: bool) -> Iterator[Item]:
        if not isinstance(widget, w.Control):
            lines = [part for line in w.lines_of(widget) for part in wrap(line, DIALOG_WIDTH - 2)]
            yield from (Item(line, heading=isinstance(widget, w.Heading)) for line in lines)
            return
        attempting = self._attempting
        item = partial(Item, widget.label, help=widget.detail, identity=widget.identity)
        match widget:
            case w.Button():
                yield item(attempting(widget.run), widget.detail, widget.key if with_keys else "")
            case w.Select(is_listed=True):
                yield Item(widget.label, heading=True)
                for label, pick in widget.picks.items():
                    is_chosen = label == widget.chosen
                    line, detail = f"{'√' if is_chosen else ' '} {label}", widget.detail * is_chosen
                    yield Item(line, attempting(self.stack.closing(pick)), detail)
            case w.Select() | w.Switch():
                enter = (isinstance(widget, w.Select) and widget.ask_for_other) or widget.turn
                yield item(attempting(enter), widget.chosen, turn=attempting(widget.turn))
            case w.Field():
                yield item(attempting(self.stack.ask, widget.label, "", widget), widget.value)
            case w.Fold(is_listed=True):
                yield from self.items(
                    page, [w.Heading(widget.label), *widget.widgets] if widget.widgets else []
                )
            case w.Fold():
                yield Item(
                    f"{widget.label}…", attempting(self.stack.unfold, page, widget), help=widget.detail
                )

    def _attempting(self, run: Callable[..., object], *first: object) -> Callable[..., None]:
        return lambda *rest: self.stack.attempt(partial(run, *first, *rest))


class _Form(MenuScreen):
    """A menu on the whole screen. Its foot comes first, and any help and the page's side are beside it."""

    def __init__(self, pages: Pages, page: Page, close: Click) -> None:
        self._pages, self._page, self._close = pages, page, close
        self._menu = Menu(self._items)

    def actions(self) -> Sequence[Action]:
        chosen = self._menu.chosen
        step = ("← →", "Change", "Right") if chosen and chosen.turn else ("Enter", "Choose", "Enter")
        return [
            *self._pages.actions(self._page.foot()),
            Action(step[0], step[1], partial(self._menu.press, step[2])),
            *self._pages.actions(self._page.body()),
            Action("Esc", "Back", self._close),
        ]

    def draw(self, box: Box) -> None:
        inside = draw_page(box, self._page.title, self.actions()).inset(1, 1)
        inside = inside.middle(100, inside.height)
        note, side = _text_of(self._page.foot()), self._page.side()
        if not (note or side):
            self._menu.draw(inside, labels_width(self._items()))
            return
        width = max(inside.width // 2, 44)
        self._menu.draw(inside.part(0, 0, width), 23, with_details=False)
        beside = inside.part(width + 2, 0)
        beside.paragraph(0, self._menu.chosen.help if self._menu.chosen else "", "strong")
        beside.paragraph(4 if side else 5, note, "strong" if side else "bad")  # rules that clash have no side
        draw_side(beside.part(0, 5), side)

    def _items(self) -> list[Item]:
        page = self._page
        first = [] if page.back else self._pages.items(page, w.controls_in(page.foot()))
        body = self._pages.items(page, page.body())
        return [
            *first,
            *([Item("")] if first else []),
            *body,
            Item(""),
            Item(page.back or "Go back", self._close),
        ]


class Front(MenuScreen, WayOutScreen):
    """A page beneath the stack, under the banner. One that only asks for a line has a dialog for that."""

    def __init__(self, pages: Pages, page: Callable[[], Page]) -> None:
        self._pages, self._page = pages, page
        self._menu = Menu(self._items)

    def actions(self) -> Sequence[Action]:
        page = self._page()
        if page.back:
            return self.with_way_out(page.back, page.closed)
        return [
            Action("↑ ↓", "Choose", partial(self._menu.press, "Down")),
            Action("Enter", "Go", partial(self._menu.press, "Enter")),
            *self._pages.actions(each for each in w.controls_in(page.body()) if each.short),
        ]

    def draw(self, box: Box) -> None:
        inside = draw_page(box, "p2p-spades", self.actions(), self._page().title)
        below = inside.part(0, draw_banner(inside) + 1)
        self._menu.draw(below.middle(BANNER_WIDTH, below.height), 28)

    def _items(self) -> list[Item]:
        """Where there is only waiting, the way out is not listed, so that Enter alone does not take it."""
        page = self._page()
        items = [] if page.field else self._pages.items(page, page.body(), with_keys=True)
        return (
            [*items, Item(page.back, page.closed)] if page.back and any(each.do for each in items) else items
        )


def draw_side(box: Box, widgets: Iterable[w.Widget]) -> None:
    y = 0
    for widget in widgets:
        for line in w.lines_of(widget):
            if isinstance(widget, w.Heading):
                box.heading(y, line)
                y += 1
            elif isinstance(widget, w.Bullets):
                box.write(0, y, "·", "quiet")
                y = box.part(2, 0).paragraph(y, line)
            else:
                y = box.paragraph(y, line.replace("\t", ": "))
    if y > box.height:
        box.row(-1).fill("").right(0, "… press ? for all the rules", "quiet")


def _text_of(widgets: Iterable[w.Widget]) -> str:
    return "\n".join(line for widget in widgets for line in w.lines_of(widget))


def sections_of(widgets: Iterable[w.Widget]) -> list[tuple[str, list[str]]]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for widget in widgets:
        if isinstance(widget, w.Heading):
            sections.append((widget.text, []))
        else:
            sections[-1][1].extend(w.lines_of(widget))
    return [section for section in sections if any(section)]
