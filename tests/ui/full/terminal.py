"""The real application in a terminal emulator, with a keyboard and a mouse.

Each terminal runs its own event loop on a thread, so that a test reads like what its players do, one after
another.
"""

import asyncio
import re
import threading
from contextlib import ExitStack

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from p2p_spades.ui.full import run
from tests.table.seated import PATIENCE_S

ENTER, ESC, UP, DOWN, RIGHT, LEFT, CTRL_C = "\r", "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x03"


class Terminal:
    def __init__(self, launcher, start=None, *, size=(80, 24), encoding="utf-8", **options):
        self.screen = pyte.Screen(*size)
        self.encoding = encoding
        self.written = ""
        self.outcome = None
        self._unflushed = ""
        self._screens = []  # all that have been drawn
        self._lines = {}
        self._gone_at = {}
        self._ended = False
        self._stream = pyte.Stream(self.screen)
        self._changed = threading.Condition()
        self._stack = ExitStack()
        self._keyboard = self._stack.enter_context(create_pipe_input())
        options = {"ask_name": False} | options
        self._thread = threading.Thread(target=self._run, args=(launcher, start, options), daemon=True)
        self._thread.start()

    def close(self):
        if not self._ended:
            self.type(CTRL_C, CTRL_C)
        self._thread.join(PATIENCE_S)
        self._stack.close()

    # What the application writes to

    def write(self, text):
        self._unflushed += text

    def flush(self):
        with self._changed:
            text, self._unflushed = self._unflushed, ""
            self.written += text
            self._stream.feed(text)
            self._screens.append(self.text)
            self._changed.notify_all()

    def isatty(self):
        return True

    # What a player does

    def type(self, *keys):
        self._keyboard.send_text("".join(keys))
        return self

    def click(self, text, below=0):
        x, y = self.wait_until(lambda: self.find(text), f"{text!r} to click")
        return self.click_at(x, y + below)

    def click_at(self, x, y):
        return self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def escape(self, closing):
        """Esc is also how an arrow key begins, so wait for it to act before typing more."""
        return self.sees(closing).type(ESC).no_longer_sees(closing)

    def menu(self, item):
        return self.sees("Esc  Menu").type(ESC).sees("Back to the table").click(item)

    def resize(self, columns, rows):
        with self._changed:
            self.screen.resize(rows, columns)
        self._session.app.invalidate()  # as SIGWINCH would, which only a main thread can have

    # What a player sees

    @property
    def lines(self):
        with self._changed:
            screen, columns = self.screen, range(self.screen.columns)
            self._lines |= {y: "".join(screen.buffer[y][x].data for x in columns) for y in screen.dirty}
            screen.dirty.clear()
            return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text):
        """The column and row where `text` starts."""
        for y, line in enumerate(self.lines):
            if text in line:
                cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
                return next(x for x in range(len(cells)) if "".join(cells[x:]).startswith(text)), y
        return None

    def sees(self, *texts):
        self.wait_until(lambda: all(text in self.text for text in texts), repr(texts))
        return self

    def no_longer_sees(self, text):
        """It must have been drawn, however briefly, since it was last seen to go."""
        with self._changed:
            since = self._gone_at.get(text, 0)
            self.wait_until(lambda: any(text in each for each in self._screens[since:]), f"{text!r} to come")
            self.wait_until(lambda: text not in self.text, f"{text!r} to go")
            self._gone_at[text] = len(self._screens)
        return self

    def matches(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text), repr(pattern))

    def wait_until(self, condition, what):
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._ended, PATIENCE_S)
            found = condition()
            assert found, f"Waited in vain for {what} ({self.outcome!r}):\n{self.text}"
            return found

    def ends(self):
        """The exit status, or the exception that ended the application."""
        self.wait_until(lambda: self._ended, "the end")
        return self.outcome

    @property
    def afterwards(self):
        """What was written once the normal screen was back."""
        _, left, after = self.written.rpartition("\x1b[?1049l")
        assert left, "The normal screen was never restored."
        return after

    def _run(self, launcher, start, options):
        output = Vt100_Output(self, lambda: Size(self.screen.lines, self.screen.columns), enable_cpr=False)
        try:
            with (
                create_app_session(self._keyboard, output) as self._session,
                asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
            ):
                self.outcome = runner.run(run(launcher, start, **options))
        except BaseException as error:
            self.outcome = error
        with self._changed:
            self._ended = True
            self._changed.notify_all()
