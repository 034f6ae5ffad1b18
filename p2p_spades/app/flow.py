"""From the first screen to the last: the name, then the home screen and one table after another."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from p2p_spades.app.home import HomePage
from p2p_spades.app.household.known_phones import known_phones
from p2p_spades.app.launcher import LendingLauncher, Start, Way
from p2p_spades.app.practice import offer_what_was_taught
from p2p_spades.app.settings import Device, Preferences, name_field
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Paragraph
from p2p_spades.errors import Trouble
from p2p_spades.study.teaching import openings
from p2p_spades.tournament.event import Tournament

if TYPE_CHECKING:
    from p2p_spades.app.hall.desk import Desk
    from p2p_spades.app.visit import Visit


class FrontEnd(Protocol):
    returns_home: bool  # after a table, and does not end the program

    async def present(self, page: Callable[[], Page], stack: Stack, answered: asyncio.Future[Any]) -> None:
        """Show that page beneath the stack, until it is answered. Backing out of it cancels `answered`."""

    async def attend(self, visit: Visit) -> None:
        """Show that session, until its player has left."""

    async def organise(self, desk: Desk) -> None:
        """Show that tournament, until its hall is left."""


class Flow:
    """`visit` or `desk` is the latest."""

    def __init__(self, launcher: LendingLauncher, device: Device) -> None:
        self.launcher = launcher
        self.preferences = Preferences(
            launcher.home, device, launcher.pace_s, name=launcher.name, bot_level=launcher.level
        )
        self.visit: Visit | None = None
        self.desk: Desk | None = None
        self._caught_a_cheat = False

    async def run(self, front_end: FrontEnd, start: Way | None, *, ask_name: bool) -> int:
        """Goes to the session that `start` makes, or without one to the home screen. Gives the exit status.

        Where the player comes back to the home screen it shows any `Trouble`, which is otherwise raised.
        """
        async with self.launcher.household:
            return await self._run(front_end, start, ask_name=ask_name)

    def advice(self) -> str:
        """How to go on with what was left last, if there is anything to go on with."""
        if self.visit:
            from p2p_spades.app.leaving import advice_after

            return advice_after(self.launcher.home, self.visit.session)
        return self.desk.hall.advice if self.desk else ""

    async def _run(self, front_end: FrontEnd, start: Way | None, *, ask_name: bool) -> int:
        if ask_name and not self.launcher.auto and not await self._learn_name(front_end):
            return 0
        goes_on, problem = not start and front_end.returns_home, ""
        while chosen := start or await self._at_home(front_end, problem):
            try:
                await (
                    self._organise(front_end, chosen)
                    if isinstance(chosen, Tournament)
                    else self._visit(front_end, chosen)
                )
            except Trouble as trouble:
                if not goes_on:
                    raise
                problem = str(trouble)
                continue
            if self.launcher.auto or not goes_on:
                break
            problem = ""
        return int(self._caught_a_cheat)

    async def _learn_name(self, front_end: FrontEnd) -> bool:
        answered: asyncio.Future[str] = asyncio.Future()
        field = name_field("Your name", "Go on", _answering(answered), self.launcher.name)
        page = Page("Your name", lambda: [Paragraph("What should the others call you?"), field])
        await front_end.present(lambda: page, Stack(), answered)
        if not answered.cancelled():
            with suppress(Trouble):  # a home that cannot be written is told of when a game needs it
                self.preferences.change(name=answered.result())
        return not answered.cancelled()

    async def _at_home(self, front_end: FrontEnd, problem: str) -> Way | None:
        answered: asyncio.Future[Way | None] = asyncio.Future()
        stack = Stack()
        stack.complaint = problem
        home = HomePage(stack, self.launcher, self.preferences, _answering(answered))
        if self.visit and self.visit.has_learnt:
            offer_what_was_taught(stack, _answering(answered))
        looking = asyncio.create_task(home.nearby.look(self.launcher.bind, lambda: stack.changed()))
        try:
            await front_end.present(home.page, stack, answered)
        finally:
            looking.cancel()
            await asyncio.wait([looking])
        return None if answered.cancelled() else answered.result()

    async def _organise(self, front_end: FrontEnd, event: Tournament) -> None:
        from p2p_spades.app.hall.desk import Desk
        from p2p_spades.app.hall.hall import Hall

        async with Hall(replace(self.launcher, pace_s=self.preferences.pace_s), event) as hall:
            self.visit, self.desk = None, Desk(hall)
            await front_end.organise(self.desk)

    async def _visit(self, front_end: FrontEnd, start: Start) -> None:
        from p2p_spades.app.household.far_away import far_away
        from p2p_spades.app.visit import Visit

        preferences = self.preferences
        launcher = replace(
            self.launcher,
            name=preferences.settings.name or self.launcher.name,
            level=preferences.bot_level,
            pace_s=preferences.pace_s,
        )
        asks_nothing = launcher.auto is not None and start not in openings.FOR_PEOPLE_ONLY
        self.desk = None
        visit = self.visit = Visit(start(launcher), preferences, asks_nothing=asks_nothing)
        visit.more = lambda: [*far_away(visit), *known_phones(visit.stack, launcher.household)]
        try:
            await front_end.attend(visit)
        finally:
            self._caught_a_cheat |= visit.caught_a_cheat


def _answering(answered: asyncio.Future[Any]) -> Callable[[Any], None]:
    """Only the first of two quick answers counts."""
    return lambda answer: None if answered.done() else answered.set_result(answer)
