"""The page's renderer: widgets become JSON, and a tap is looked up among the controls on offer.

It is looked up in the screen as it is now, not as the page last saw it. So a tap that is repeated, late or
made up finds nothing, and does nothing. `static/scripts/widgets.js` has one function for each kind.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

from p2p_spades.app import widgets as w
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Confirmation, Page, Stack
from p2p_spades.protocol.text import tidy
from p2p_spades.store import Settings
from p2p_spades.view.snapshot import Json

_PLAIN = {str, int, bool, type(None)}  # nearly all of a state
_IF_LOST = "Everything is saved there. If its program has stopped, resume it, and this page will carry on."
_IF_THE_COMPUTERS_IS_LOST = (
    "Everything is saved. If the program has stopped, resume it, and it opens a new page."
)


@dataclass(frozen=True)
class Act:
    """What a tap does. The page gets only the key, and sends it back with what was typed or chosen.

    One that the table always answers within a moment causes no drawing of its own.
    """

    key: str
    run: Callable[[str], object]
    is_answered: bool = False


def tap(key: str, run: w.Run) -> Act:
    return Act(key, lambda _: run())


class BrowserScreen:
    """A subclass gives the `content` beneath the stack, in which it may put widgets and acts anywhere.

    `call` may give a question that comes before the screen's own.
    """

    def __init__(
        self, stack: Stack | None = None, preferences: Callable[[], Preferences] | None = None
    ) -> None:
        self.stack, self.preferences = stack or Stack(), preferences
        self.is_the_computers = False
        self.call: Callable[[], Json | None] = lambda: None
        self.changed: w.Run = lambda: None
        self.stack.changed = lambda: self.changed()

    @property
    def settings(self) -> Settings:
        return self.preferences().settings if self.preferences else Settings()

    def content(self) -> Json:
        raise NotImplementedError

    def to_json(self) -> Json:
        return self._whole({})

    def act(self, body: object) -> bool:
        """Whether it was taken."""
        offered: dict[str, Act] = {}
        self._whole(offered)
        match body:
            case {"act": str(key), **rest} if key in offered and isinstance(
                value := rest.get("value", ""), str
            ):
                self.stack.attempt(partial(offered[key].run, value), quietly=offered[key].is_answered)
                return not self.stack.complaint
        self.changed()
        return False

    def _prefers(self) -> Json:
        """The settings that the page itself acts on."""
        settings = self.settings
        return {
            "sound": settings.sound,
            "four-colours": settings.four_colours,
            "large": settings.large_cards,
            "speaks": settings.speaks,
            "by-rank": settings.hand_order == "rank",
        }

    def _whole(self, offered: dict[str, Act]) -> Json:
        stack, panel = self.stack, None
        whole = self.content() | {"complaint": stack.complaint, "prefers": self._prefers()}
        whole["if_lost"] = _IF_THE_COMPUTERS_IS_LOST if self.is_the_computers else _IF_LOST
        if call := self.call():
            whole["question"] = call
        if stack.complaint:
            whole["dismiss"] = tap("dismiss", lambda: None)
        if stack.pages:
            top = stack.pages[-1]
            panel = _rendered(
                {
                    "title": top.title,
                    "body": [*top.body(), *top.side()],
                    "foot": top.foot(),
                    "is_tall": top.is_tall,
                    "is_nested": len(stack.pages) > 1,
                    "close": tap("close", stack.go_back),
                },
                f"{top.title}: ",
                offered,
            )
        whole = cast(Json, _rendered(whole, "", offered))
        question = cast(Json | None, whole.get("question"))
        if (
            panel
            and question
            and question.get("is_pressing")
            and not isinstance(stack.pages[-1], Confirmation)
        ):
            panel = cast(Json, panel) | {"question": question}  # or it would lapse unseen
        return whole | {"panel": panel}


class FrontScreen(BrowserScreen):
    """A page by itself, with no table."""

    def __init__(
        self,
        page: Callable[[], Page],
        stack: Stack | None = None,
        preferences: Callable[[], Preferences] | None = None,
    ) -> None:
        super().__init__(stack, preferences)
        self._page = page

    def content(self) -> Json:
        return front(self._page())


class PartingScreen(BrowserScreen):
    """The last that a page is given. It then stays, with no talk of looking for the computer."""

    def __init__(self, why: str) -> None:
        super().__init__()
        self._why = why

    def content(self) -> Json:
        later = "" if self.is_the_computers else "Leave this page open, and it will find the computer again."
        body = [w.Paragraph(each) for each in (self._why, later) if each]
        return front(Page("Spades has closed", lambda: body)) | {"is_parting": True}


def front(page: Page) -> Json:
    widgets = [*page.body(), *([w.Button(page.back, page.closed)] if page.back else [])]
    return {"screen": "front", "title": page.title, "is_wide": page.is_wide, "widgets": widgets}


def _rendered(value: object, scope: str, offered: dict[str, Act]) -> object:
    """Puts each `Act` in `offered`, and its key in its place."""
    if isinstance(value, dict):
        return {
            key: each if type(each) in _PLAIN else _rendered(each, scope, offered)
            for key, each in value.items()
        }
    if isinstance(value, list | tuple):
        return [_rendered(each, scope, offered) for each in value]
    if isinstance(value, w.Widget):
        scope += f"{value.identity}: " if isinstance(value, w.Fold) else ""
        return _rendered(_widget(value), scope, offered)
    if isinstance(value, Act):
        offered[scope + value.key] = value
        return scope + value.key
    return value


def _widget(widget: w.Widget) -> Json:
    kind = {"kind": type(widget).__name__.lower()}
    if isinstance(widget, w.Picture):
        return {"kind": widget.kind, **widget.data}
    if not isinstance(widget, w.Control):
        return {**kind, **vars(widget)}
    control, act = {**kind, "label": widget.label, "detail": widget.detail}, partial(Act, widget.identity)
    match widget:
        case w.Button(run=run):
            return {**control, "is_main": widget.is_main, "icon": widget.icon, "act": act(lambda _: run())}
        case w.Switch(take=turn):
            return {**control, "on": widget.is_on, "act": act(lambda value: turn(value == "on"))}
        case w.Select(picks=picks, chosen=chosen):
            options = list(picks) if chosen in picks else [chosen, *picks]
            pick = act(lambda label: label in picks and picks[label]())
            return {**control, "options": options, "chosen": chosen, "samples": widget.samples, "act": pick}
        case w.Field(take=take):
            typing = {
                "go": widget.go,
                "most": widget.most,
                "value": widget.value,
                "is_digits": widget.is_digits,
            }
            submit = act(lambda typed: take(tidy(typed)))
            return {**control, **typing, "remembered": widget.is_remembered, "act": submit}
        case w.Fold():
            return {**control, "widgets": widget.widgets}
