"""The prompt's renderer: a page is printed with its controls numbered, and a typed line works one of them.

A number means the control that it was printed beside, however the page has changed since.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count

from p2p_spades.app import widgets as w
from p2p_spades.app.stack import Confirmation, Page, Stack
from p2p_spades.view.game_text import indented

ANSWERS = {"yes": True, "y": True, "no": False, "n": False}
BACK = "b"


class PagePrompt:
    """`front` lies beneath the stack. A page with nothing to choose is printed, and is then done with."""

    def __init__(
        self, stack: Stack, show: Callable[..., None], front: Callable[[], Page] | None = None
    ) -> None:
        self._stack, self._show, self._front = stack, show, front
        self._numbered: dict[str, w.AnyControl] = {}
        self._printed: tuple[list[Page], list[str]] = [], []  # with which pages open

    @property
    def page(self) -> Page | None:
        return self._stack.pages[-1] if self._stack.pages else self._front and self._front()

    @property
    def question(self) -> str | None:
        if (page := self.page) is None:
            return None
        if isinstance(page, Confirmation):
            return f"{page.title} yes or no"
        if field := page.field:
            return field.label + (f" (Enter for {field.value})" if field.value else "")
        main = _main_of(page)
        return "Type its number" + (f" (Enter for {main.label})" if main else "")

    async def present(self) -> None:
        """Prints whatever the page on top has to say that it has not just said."""
        stack = self._stack
        while page := self.page:
            if stack.is_busy:
                self._show(*([] if page.field else _text_of(page.body())))
                await stack.settle()
            if stack.complaint:
                break
            self._print(page)
            if w.controls_in([*page.body(), *page.foot()]) or not stack.pages:
                break
            stack.close()
        self._show(*stack.complaint.splitlines())
        stack.complaint = ""

    def answer(self, line: str) -> None:
        if page := self.page:
            self._stack.attempt(partial(self._answer, page, line))

    def _answer(self, page: Page, line: str) -> None:
        stack, word = self._stack, line.casefold()
        if isinstance(page, Confirmation):
            self._work(page, w.controls_in(page.foot())[ANSWERS.get(word, False)])
        elif field := page.field:
            if line or field.value:
                field.take(line or field.value)
            else:
                stack.close()
        elif listed := self._numbered.get(word):
            now = [each for each in _controls_of(page) if each.identity == listed.identity]
            if not now:
                raise ValueError(f"{listed.label} is no longer on offer.")
            self._work(page, now[0])
        elif not word and (main := _main_of(page)):
            main.run()
        elif word in (BACK, "back", "") and stack.pages:
            stack.go_back()
        elif word:
            raise ValueError(f"The choices are {', '.join([*self._numbered, *[BACK] * bool(stack.pages)])}.")
        else:
            self._printed = [], []

    def _work(self, page: Page, control: w.AnyControl) -> None:
        stack = self._stack

        def close_and(pick: w.Run) -> None:
            stack.close()
            pick()

        match control:
            case w.Button():
                control.run()
            case w.Switch():
                control.turn()
            case w.Select():
                options = [w.Button(label, partial(close_and, pick)) for label, pick in control.picks.items()]
                stack.open(
                    Page(
                        f"{control.label}, now {control.chosen}",
                        lambda: [w.Paragraph(control.detail), *options],
                    )
                )
            case w.Field():
                stack.ask(control.label, "", control)
            case w.Fold():
                stack.unfold(page, control)

    def _print(self, page: Page) -> None:
        lines = _text_of(page.body()) if isinstance(page, Confirmation) or page.field else self._menu(page)
        (before, said), self._printed = self._printed, (list(self._stack.pages), lines)
        self._show(*(line for line in lines if before != self._stack.pages or line not in said))

    def _menu(self, page: Page) -> list[str]:
        controls, free = _controls_of(page), map(str, count(1))
        taken = {each.typed for each in controls}
        typed = [each.typed or next(number for number in free if number not in taken) for each in controls]
        self._numbered = dict(zip(typed, controls, strict=True))
        if not controls:
            return _text_of(page.body())
        listed = {id(each): f"  {word}  {_line_of(each)}" for word, each in self._numbered.items()}
        text = _text_of(each for each in (*page.body(), *page.foot()) if not isinstance(each, w.Heading))
        by_number = sorted(self._numbered, key=lambda word: (0, int(word)) if word.isdecimal() else (1, 0))
        back = [f"  {BACK}  {page.back or 'Go back'}"] if self._stack.pages else []
        return [page.title, *text, *(listed[id(self._numbered[word])] for word in by_number), *back]


def _controls_of(page: Page) -> list[w.AnyControl]:
    controls = w.controls_in([*page.body(), *page.foot()])
    return [each for each in controls if not isinstance(each, w.Fold) or each.widgets]


def _main_of(page: Page) -> w.Button | None:
    return next((each for each in page.foot() if isinstance(each, w.Button) and each.is_main), None)


def _line_of(control: w.AnyControl) -> str:
    match control:
        case w.Switch(chosen=value) | w.Select(chosen=value) | w.Field(value=value):
            return f"{control.label}: {value}"
    return control.line or ": ".join(filter(None, (control.label, control.detail)))


def _text_of(widgets: Iterable[w.Widget]) -> list[str]:
    """Whatever follows a heading is indented."""
    lines: list[str] = []
    indent: Callable[[Sequence[str]], list[str]] = list
    for widget in widgets:
        if isinstance(widget, w.Heading):
            lines.append(f"{widget.text}:")
            indent = indented
        else:
            lines += indent(
                [re.sub("(?<=[:·])\t", " ", line).replace("\t", ": ") for line in w.lines_of(widget)]
            )
    return lines
