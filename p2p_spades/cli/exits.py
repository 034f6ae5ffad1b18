"""Every way out: the one place that prints an error, and the exit status that goes with it."""

import contextlib
import errno
import gc
import os
import signal
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import is_printable

DONE, FAILED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130

_T = TypeVar("_T")


class WrongUsage(Trouble):
    """The command line itself is at fault."""


def treat_signals_as_interrupts() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def run_async(work: Coroutine[Any, Any, _T]) -> _T:
    """An interrupt cancels `work`, so that it can say goodbye, and then raises KeyboardInterrupt."""
    import asyncio

    async def interruptible() -> _T:
        signal.signal(signal.SIGTERM, signal.getsignal(signal.SIGINT))  # the runner's own handler
        return await work

    sys.setswitchinterval(0.001)  # or each step of answering a key waits 5 ms for a thinking bot
    gc.freeze()  # or each full collection goes over every module again, and keeps a key waiting
    try:
        # ZeroMQ cannot use the loop that Windows would choose.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(interruptible())
    finally:
        work.close()
        treat_signals_as_interrupts()


def report(error: BaseException) -> int:
    """Prints what happened, followed by the error's notes, and returns the exit status."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # already leaving
    message, status = _explain(error)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again at exit, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    with contextlib.suppress(OSError):
        print(visible(" ".join([message, *getattr(error, "__notes__", ())])), file=sys.stderr, flush=True)
    treat_signals_as_interrupts()
    return status


def visible(message: str) -> str:
    """An error may quote what was typed, which must not be able to drive the terminal."""
    return "".join(char if is_printable(char) or char == "\n" else ascii(char)[1:-1] for char in message)


def _explain(error: BaseException) -> tuple[str, int]:
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted.", INTERRUPTED
    if isinstance(error, WrongUsage):
        return str(error), WRONG_USAGE
    from p2p_spades.cli import logs

    path = logs.note_failure(error)
    if isinstance(error, Trouble):
        return str(error), FAILED
    if isinstance(error, MemoryError):
        return "There is too little memory for that. Close other programs, and try again.", FAILED
    if isinstance(error, OSError) and _is_closed_pipe(error):
        return "The output was closed.", FAILED
    if isinstance(error, OSError):
        return f"The system refused: {error.strerror or error}. There is more in {path}.", FAILED
    return f"p2p-spades hit a bug ({type(error).__name__}). Please report it, with {path}.", FAILED


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)
