"""A real process on a pseudo-terminal. Its output is searched, not emulated, so that watching is cheap."""

import os
import pty
import subprocess
import termios
import threading
import time
from contextlib import suppress

from tests.whole_games.player import PATIENCE_S, environment

AN_OPEN_TURN = "→"  # in the row of keys


class Screen:
    """`chunks` are (time, bytes)."""

    def __init__(self, command, home, release=None):
        self.chunks = []
        self._changed = threading.Condition()
        self._has_ended = False
        self._terminal, its_end = pty.openpty()
        termios.tcsetwinsize(its_end, (24, 80))
        variables = environment(home, release) | {"TERM": "xterm-256color"}
        self.started_at = time.perf_counter()
        self.process = subprocess.Popen(command, env=variables, stdin=its_end, stdout=its_end, stderr=its_end)
        os.close(its_end)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        os.close(self._terminal)

    def shows(self, text, first_chunk=0):
        """Waits until the text has been written, and returns when. A redraw may skip a space in it."""
        wanted, written = text.encode(), b""
        deadline = time.perf_counter() + PATIENCE_S
        with self._changed:
            while True:
                for at, chunk in self.chunks[first_chunk:]:
                    first_chunk += 1
                    written += chunk
                    if wanted in written:
                        return at
                left_s = deadline - time.perf_counter()
                if self._has_ended or left_s <= 0 or not self._changed.wait(left_s):
                    raise AssertionError(f"{text!r} never showed: {written[-2000:]!r}")

    def answers(self, keys, text):
        """How long the text took to show after the keys were pressed."""
        first_chunk, pressed_at = len(self.chunks), time.perf_counter()
        os.write(self._terminal, keys.encode())
        return self.shows(text, first_chunk) - pressed_at

    def _read(self):
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(self._terminal, 1 << 16):
                at = time.perf_counter()
                with self._changed:
                    self.chunks.append((at, chunk))
                    self._changed.notify_all()
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()
