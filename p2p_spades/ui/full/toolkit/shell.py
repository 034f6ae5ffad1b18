"""The terminal: a stack of screens in one prompt_toolkit application.

This is the only module that knows how keys and clicks arrive. The screen is drawn again after one of them, a
resize or `refresh`, and never on a timer. A failure anywhere ends the application, which restores the
terminal.
"""

import asyncio
import os
import re
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from p2p_spades.ui.full.toolkit.canvas import Box, Canvas, Click, wrap
from p2p_spades.ui.full.toolkit.look import Look, look_for, palette
from p2p_spades.ui.keyboard import Keyboard
from p2p_spades.ui.suspending import suspend, suspendable

T = TypeVar("T")

MIN_COLUMNS, MIN_ROWS = 80, 24
ESCAPE_WAIT_S = 0.05

_KEY_NAMES = {
    Keys.ControlM: "Enter", Keys.ControlJ: "Enter", Keys.Escape: "Esc", Keys.ControlI: "Tab",
    Keys.ControlH: "Backspace", Keys.Delete: "Delete", Keys.ControlU: "Clear",
    Keys.Left: "Left", Keys.Right: "Right", Keys.Up: "Up", Keys.Down: "Down",
    Keys.Home: "Home", Keys.End: "End", Keys.PageUp: "PageUp", Keys.PageDown: "PageDown",
}  # fmt: skip
_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
_WHEEL = {MouseEventType.SCROLL_UP: "Up", MouseEventType.SCROLL_DOWN: "Down"}


@dataclass(frozen=True)
class Action:
    """Something that a player can do now. One value serves as its key, its button and its line in a menu."""

    key: str
    label: str
    do: Click

    @property
    def shown_key(self) -> str:
        return _ARROWS.get(self.key, self.key)


def action_for(actions: Sequence[Action], key: str) -> Action | None:
    name = "space" if key == " " else key.casefold()
    return next((action for action in actions if action.key.casefold() == name), None)


def take_action(actions: Sequence[Action], key: str) -> bool:
    """Do the action that has this key, and say whether there was one."""
    action = action_for(actions, key)
    if action:
        action.do()
    return action is not None


class Screen:
    """A screen, or a dialog over one. Only the top screen gets input."""

    floats = False

    def draw(self, box: Box) -> None:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        return ()

    @property
    def takes_text(self) -> bool:
        return False

    def asks_before_quitting(self, quit_now: Click) -> bool:
        """Ctrl-C was pressed. Says whether a question has been opened in its place."""
        return False

    def press(self, key: str) -> None:
        """`key` is one typed character, or a name such as "Enter"."""
        take_action(self.actions(), key)

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys, so only a screen with a text field heeds it."""

    def scroll(self, key: str) -> None:
        """The mouse wheel, as "Up" or "Down"."""


class Shell(UIControl):
    def __init__(self, restyled: Callable[[Look], Look]) -> None:
        self._screens: Callable[[], Sequence[Screen]] = tuple
        self._restyled = restyled
        self._flow: asyncio.Task[Any] | None = None
        self._errands: set[asyncio.Task[None]] = set()
        self._failure: BaseException | None = None
        self._look = look_for(get_app_session().output)
        self._app: Application[None] = Application(
            Layout(Window(self)),
            style=palette(self.look.depth),
            color_depth=self.look.depth,
            key_bindings=self._bindings(),
            input=Keyboard(get_app_session().input, self._is_paste),
            full_screen=True,
            mouse_support=True,
        )
        self._app.ttimeoutlen = ESCAPE_WAIT_S
        self._canvas = Canvas(0, 0, self.look)

    async def run(self, flow: Coroutine[Any, Any, T]) -> T:
        """Hold the terminal for as long as `flow` runs."""
        task = asyncio.create_task(flow)
        self._flow = task
        screen = asyncio.create_task(self._hold_terminal(task))
        try:
            await asyncio.wait([task, screen], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in (task, *self._errands):
                each.cancel()
            await asyncio.wait([task, screen])
        if self._failure:
            raise self._failure
        screen.result()
        return task.result()

    @property
    def look(self) -> Look:
        return self._restyled(self._look)

    def show(self, screens: Callable[[], Sequence[Screen]]) -> None:
        """`screens` gives those that are open now, from the bottom up."""
        self._screens = screens
        self.refresh()

    def refresh(self) -> None:
        self._app.invalidate()

    def ring(self) -> None:
        self._app.output.bell()

    def print_after(self, text: str) -> None:
        """Leave text on the normal screen, once `run` is over."""
        with suppress(OSError):  # the terminal has gone
            self._app.output.write(self.look.spell(text) + "\n")
            self._app.output.flush()

    def spawn(self, errand: Coroutine[Any, Any, None]) -> None:
        """Run `errand` beside the screen, and draw again when it is done."""

        async def run() -> None:
            with self._guarded():
                await errand
            self.refresh()

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    # What prompt_toolkit calls

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        canvas = self._canvas = Canvas(width, height, self.look)
        with self._guarded():
            self._draw(canvas)
        lines, cursor = list(canvas.lines()), canvas.cursor
        return UIContent(
            get_line=lines.__getitem__,
            line_count=height,
            cursor_position=cursor and Point(canvas.index_of(cursor), cursor.y),
            show_cursor=cursor is not None,
        )

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        kind, at = mouse_event.event_type, mouse_event.position
        with self._guarded():
            if kind in _WHEEL and self._takes_input:
                self._screens()[-1].scroll(_WHEEL[kind])
                return None
            if kind is MouseEventType.MOUSE_DOWN and mouse_event.button is MouseButton.LEFT:
                if click := self._canvas.click_at(self._canvas.column_of(at), at.y):
                    self._canvas.forget_input()  # a second click waits to see what the first one did
                    click()
                return None
        return NotImplemented  # so that moving the mouse draws nothing

    def _draw(self, canvas: Canvas) -> None:
        box = canvas.box
        if not self._fits:
            need = f"It is {box.width}×{box.height}, and Spades needs {MIN_COLUMNS}×{MIN_ROWS}."
            lines = wrap(
                f"This window is too small. {need} Please make it bigger, or start with --ui plain.",
                box.width,
            )
            for y, line in enumerate(lines):
                box.middle(box.width, len(lines)).centre(y, line)
            return
        screens = self._screens()
        covering = [index for index, screen in enumerate(screens) if not screen.floats]
        for screen in screens[max(covering, default=0) :]:
            canvas.forget_input()
            screen.draw(box)

    @property
    def _fits(self) -> bool:
        size = self._app.output.get_size()
        # On Windows prompt_toolkit keeps the last column for itself.
        return size.columns >= MIN_COLUMNS - (os.name == "nt") and size.rows >= MIN_ROWS

    @property
    def _takes_input(self) -> bool:
        return bool(self._screens()) and self._fits

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def press(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            name = _KEY_NAMES.get(key) if isinstance(key, Keys) else key
            with self._guarded():
                if self._takes_input and key is Keys.BracketedPaste:
                    self._screens()[-1].paste(event.data)
                elif self._takes_input and name:
                    self._screens()[-1].press(name)

        for key in (Keys.Any, Keys.BracketedPaste, *_KEY_NAMES):
            bindings.add(key, eager=key is not Keys.Any)(press)
        bindings.add(Keys.ControlC)(lambda _: self._ask_to_quit())
        bindings.add(Keys.SIGINT)(lambda _: self._quit())
        bindings.add(Keys.ControlZ)(lambda _: suspend())
        bindings.add(Keys.ControlL)(lambda _: self._app.renderer.clear())
        return bindings

    def _is_paste(self, text: str) -> bool:
        """A slow link delivers a few keys at once, but not several words, or several lines of a field."""
        if self._screens() and self._screens()[-1].takes_text:
            return re.search(r"[\r\n]\s*\S", text) is not None
        keys = text.partition("/")[0]  # what follows opens a field
        return len(keys.split()) > 1 and re.search(r"[^\W\d]{3}", keys) is not None

    def _ask_to_quit(self) -> None:
        """A second Ctrl-C is a yes."""
        if not (self._fits and any(each.asks_before_quitting(self._quit) for each in self._screens())):
            self._quit()

    def _quit(self) -> None:
        self._fail(KeyboardInterrupt())

    async def _hold_terminal(self, flow: "asyncio.Task[Any]") -> None:
        def exit_with_flow() -> None:
            flow.add_done_callback(
                lambda _: self._app.is_running and not self._app.is_done and self._app.exit()
            )

        try:
            with suspendable(self._app):
                await self._app.run_async(pre_run=exit_with_flow, set_exception_handler=False)
        except EOFError:  # the terminal has gone
            self._quit()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._fail(error)

    def _fail(self, failure: BaseException) -> None:
        self._failure = self._failure or failure
        if self._flow:
            self._flow.cancel()
