"""One player's time at a table, as a front end has it: events out, choices in."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Protocol, Self

from p2p_spades.node.tasks import Tasks

if TYPE_CHECKING:
    from p2p_spades.protocol.look import Look
    from p2p_spades.table.choices import Choice
    from p2p_spades.table.events import Event


class Session(Protocol):
    """Entering it, and `events`, raise `Trouble` where the player must act."""

    has_a_player: bool  # and not only seats that it lends

    @property
    def game_number(self) -> int | None: ...

    @property
    def name_to_resume_by(self) -> str | None: ...

    async def __aenter__(self) -> Self: ...

    async def __aexit__(self, failure: type[BaseException] | None, /, *rest: object) -> None: ...

    def events(self) -> AsyncIterator[Event]:
        """They go on after the result, for chat and a rematch."""

    def send(self, choice: Choice) -> None: ...

    def set_attended(self, is_attended: bool) -> None:
        """While it is not, the others see this player as away."""

    def dress(self, look: Look) -> None:
        """The others are shown it."""


class Feed(Tasks):
    """A session's events, and the tasks that make them. A task's failure is raised among the events."""

    def __init__(self) -> None:
        super().__init__(self.fail)
        self._unread: asyncio.Queue[Event | BaseException] = asyncio.Queue()

    def show(self, event: Event) -> None:
        self._unread.put_nowait(event)

    def fail(self, failure: BaseException) -> None:
        self._unread.put_nowait(failure)

    async def events(self) -> AsyncIterator[Event]:
        while True:
            event = await self._unread.get()
            if isinstance(event, BaseException):
                raise event
            yield event
