"""Slow work beside the event loop."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")


async def in_background(work: Callable[[], _T]) -> _T:
    """Like `asyncio.to_thread`, but the program can exit while `work` still runs."""
    future: Future[_T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        with contextlib.suppress(RuntimeError):  # the loop may close first
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
