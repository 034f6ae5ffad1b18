"""Standard input and output that never hold up the event loop, and never hold up an exit.

Windows cannot select on a pipe, so blocking calls run on threads. They are daemon threads on bare file
descriptors: the interpreter waits for an executor's threads, and aborts if one holds a buffer's lock.
"""

import io
import os
import select
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from functools import cache
from importlib import import_module
from typing import TextIO

from p2p_spades.app.background import in_background

MAX_LINE_BYTES = 65_536
LINE_TOO_LONG = f"A line can have at most {MAX_LINE_BYTES} bytes."


class Overlong(str):
    """Stands for a line that was too long to keep."""


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where NUL says that it is one
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def on_a_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


@cache
def _raw_input() -> io.RawIOBase:
    """Unlike `os.read`, this gives UTF-8 from a Windows console."""
    return open(0, "rb", buffering=0, closefd=False)


def read_input(size: int = MAX_LINE_BYTES) -> bytes:
    """Input that is closed, or that a background job may not read, has ended."""
    try:
        return (_raw_input().read(size) if sys.stdin else None) or b""
    except OSError:
        return b""


def write_output(data: bytes) -> None:
    while data:
        data = data[os.write(1, data) :]


def has_room_for(data: bytes) -> bool:
    """Whether writing it is sure not to wait. Windows cannot tell."""
    if sys.platform == "win32" or len(data) > select.PIPE_BUF:
        return False
    return bool(select.select([], [1], [], 0)[1])


def split_lines(read: Callable[[], bytes] = read_input) -> Iterator[str]:
    """Lines without their endings, each as soon as it is whole, in bounded memory."""
    begun = b""
    while chunk := read():
        *whole, begun = (begun + chunk).split(b"\n")
        yield from map(_decoded, whole)
        begun = begun[: MAX_LINE_BYTES + 1]
    if begun:
        yield _decoded(begun)


def _decoded(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        return Overlong()
    return line.decode("utf-8-sig", "replace").removesuffix("\r")


async def input_lines() -> AsyncIterator[str]:
    """Reads only on demand, so a flood waits in the pipe."""
    if sys.platform == "win32":
        # There, loading numpy hangs while another thread waits for input.
        await in_background(lambda: import_module("p2p_spades.bots.expert.search"))
    lines = split_lines()
    while (line := await in_background(lambda: next(lines, None))) is not None:
        yield line


def read_line() -> str | None:
    """None at the end of input. From a pipe it takes a byte at a time, as the next lines are for the game."""
    return next(split_lines(lambda: read_input(MAX_LINE_BYTES if is_terminal(sys.stdin) else 1)), None)
