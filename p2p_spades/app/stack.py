"""Pages, and the stack of those that lie open over a screen."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from p2p_spades.app.background import in_background
from p2p_spades.app.widgets import Button, Field, Fold, Paragraph, Run, Widget, Widgets, controls_in
from p2p_spades.errors import Trouble

READING = "Reading what was played…"
T = TypeVar("T")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Page:
    """Its widgets are asked for afresh whenever it is drawn, so it always shows how things stand now."""

    title: str
    body: Widgets
    foot: Widgets = tuple  # stays in sight while the body scrolls
    side: Widgets = tuple  # beside the body where there is room
    closed: Run = lambda: None
    back: str = ""  # the label of the way out, where it has one of its own
    is_wide: bool = False  # its lines need the whole screen
    is_a_log: bool = False  # it is read from its end
    is_tall: bool = False  # it keeps its height, so that its foot stays under the finger
    has_edits: Callable[[], bool] = bool  # which closing it would lose

    @property
    def field(self) -> Field | None:
        """The line to type, on a page that asks for nothing else."""
        match controls_in(self.body()):
            case [Field() as field]:
                return field
        return None


class Confirmation(Page):
    """A question whose foot is a no, and then a yes."""


class Stack:
    """`complaint` says why the last thing tried did not work."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.complaint = ""
        self.changed: Run = lambda: None
        self._unfinished: set[asyncio.Future[Any]] = set()
        self._errand: asyncio.Future[None] | None = None

    def attempt(self, run: Run, *, quietly: bool = False) -> None:
        """Every front end works a control through this."""
        complaint, self.complaint = self.complaint, ""
        try:
            run()
        except (Trouble, ValueError) as refusal:
            self.complaint = str(refusal)
        if complaint or self.complaint or not quietly:
            self.changed()

    def complain(self, text: str) -> None:
        self.complaint = text
        self.changed()

    def open(self, page: Page) -> None:
        while any(each.title == page.title for each in self.pages):  # after a double tap
            self.close()
        self.pages.append(page)

    def close(self) -> None:
        if self._errand:
            self._errand.cancel()
        self.pages.pop().closed()

    def go_back(self) -> None:
        """What a player's way out of a page does."""
        if self.pages[-1].has_edits():
            text = "They have not been used or saved."
            self.confirm(
                "Throw away your changes?", text, "Yes, throw them away", self.close, closes_all=False
            )
        else:
            self.close()

    def remove(self, page: Page) -> None:
        """From under any that it has opened."""
        if self.pages[-1:] == [page]:
            self.close()
        elif page in self.pages:
            self.pages.remove(page)

    def close_all(self) -> None:
        while self.pages:
            self.close()

    def opening(self, title: str, body: Widgets) -> Run:
        return partial(self.open, Page(title, body))

    def closing(self, run: Run) -> Run:
        def close_and_run() -> None:
            self.close_all()
            run()

        return close_and_run

    def confirm(self, title: str, text: str, yes: str, run: Run, *, closes_all: bool = True) -> None:
        def agree() -> None:
            (self.close_all if closes_all else self.close)()
            run()

        answers = [
            Button("Not now", self.close, key="N", short="No, go back"),
            Button(yes, agree, key="Y", is_main=True),
        ]
        self.open(Confirmation(title, lambda: [Paragraph(text)], lambda: answers))

    def ask(self, title: str, text: str, field: Field) -> None:
        """The page closes once the field has taken a line."""

        def take(typed: str) -> None:
            field.take(typed)
            self.remove(page)

        page = Page(title, lambda: [*([Paragraph(text)] if text else []), replace(field, take=take)])
        self.open(page)

    def unfold(self, page: Page, fold: Fold) -> None:
        """For a terminal, where a fold is a page of its own."""

        def body() -> Sequence[Widget]:
            folds = [
                each for each in page.body() if isinstance(each, Fold) and each.identity == fold.identity
            ]
            return (folds or [fold])[0].widgets

        self.open(
            replace(page, title=fold.label, body=body, closed=lambda: None, back="Done", has_edits=bool)
        )

    def spawn(self, errand: Coroutine[Any, Any, None]) -> None:
        """For a control that must wait for the network. Closing a page, or another errand, calls it off."""

        def report(done: asyncio.Future[None]) -> None:
            if not done.cancelled():
                self.complain(failure_words(done.exception()))

        if self._errand:
            self._errand.cancel()
        self._errand = self._track(errand)
        self._errand.add_done_callback(report)

    def worked_out(
        self, work: Callable[[], T], show: Callable[[T], Sequence[Widget]], meanwhile: str = READING
    ) -> Widgets:
        """For `work` that is too slow for the event loop."""
        result = self._track(in_background(work))
        result.add_done_callback(lambda done: done.cancelled() or done.exception())  # it may never be read

        def body() -> Sequence[Widget]:
            if not result.done():
                return [Paragraph(meanwhile, "quiet")]
            failure = failure_words(result.exception())
            return [Paragraph(failure, "bad")] if failure else show(result.result())

        return body

    @property
    def is_busy(self) -> bool:
        return bool(self._unfinished)

    async def settle(self) -> None:
        """For a prompt, which cannot draw a page again once more is known."""
        while self._unfinished:
            await asyncio.wait(self._unfinished)

    def _track(self, work: Coroutine[Any, Any, T]) -> asyncio.Future[T]:
        task = asyncio.create_task(work)
        self._unfinished.add(task)
        task.add_done_callback(self._unfinished.discard)
        task.add_done_callback(lambda _: self.changed())
        return task


def failure_words(failure: BaseException | None) -> str:
    """For a page, where the program goes on. A bug is also logged."""
    if failure and not isinstance(failure, Trouble):
        _log.error("a page's work failed", exc_info=failure)
        return f"p2p-spades hit a bug ({type(failure).__name__}). Please report it."
    return str(failure or "")
