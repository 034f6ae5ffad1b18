"""Work that runs beside its owner, and whose failure must not be lost."""

import asyncio
from collections.abc import Callable, Coroutine


class Tasks:
    """`fail` is given whatever one of them raises. Unlike a `TaskGroup`, it then cancels nothing."""

    def __init__(self, fail: Callable[[BaseException], None]) -> None:
        self._fail = fail
        self._running: list[asyncio.Task[None]] = []

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._running.append(task)
        task.add_done_callback(self._collect)

    def stop(self) -> None:
        for task in self._running:
            task.cancel()

    async def stop_and_wait(self) -> None:
        self.stop()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _collect(self, task: asyncio.Task[None]) -> None:
        self._running.remove(task)
        if not task.cancelled() and (failure := task.exception()):
            self._fail(failure)
