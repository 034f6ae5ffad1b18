"""Keeps the tables in step with the tournament. Every change is saved before it has any effect.

Pausing, replacing a player and `resume` are one case: a table is closed, and opened again from its journals.
"""

import asyncio
import os
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

from p2p_spades.app.awake import MAY_SLEEP, keep_awake
from p2p_spades.app.hall.playing import Finished, Playing, players_of
from p2p_spades.app.hall.printing import page_path, save_page
from p2p_spades.app.household.household import Door
from p2p_spades.app.household.lending import LentSeat
from p2p_spades.app.launcher import LendingLauncher
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.node.saved_tournaments import saved_tournament, tournament_bytes
from p2p_spades.node.wiring import warn_of_permission
from p2p_spades.store import InUse
from p2p_spades.store.held_file import HeldFile
from p2p_spades.table import events as ev
from p2p_spades.tournament import entries, running
from p2p_spades.tournament.event import Entrant, Tournament
from p2p_spades.tournament.pairings import schedule
from p2p_spades.view import phone_codes


class Hall:
    """`listeners` are told of each change, with any event for the computer's own screen."""

    door: Door
    _file: HeldFile

    def __init__(self, launcher: LendingLauncher, event: Tournament) -> None:
        self.launcher, self.household, self.event = launcher, launcher.household, event
        self.tables: dict[Playing, asyncio.Task[None]] = {}
        self.code: ev.PhoneCode | None = None
        self.notice = ""
        self.listeners: list[Callable[[ev.Event | None], object]] = []
        self.is_open = False
        self._left: asyncio.Future[None] = asyncio.Future()

    async def __aenter__(self) -> Self:
        home, household = self.launcher.home, self.household
        async with AsyncExitStack() as closing:
            await closing.enter_async_context(household)
            home.check_room()
            try:
                self._file = HeldFile(home.tournament_path(self.event.id))
            except InUse:
                raise Trouble("That tournament is running in another window. Go on there.") from None
            closing.callback(self._file.close)
            # It is read again, now that nobody else can write it.
            self.event = saved_tournament(home, self.event.id) or self.event
            self.door = await household.open_door(self.launcher)
            closing.push_async_exit(self._close)
            closing.callback(asyncio.create_task(keep_awake(partial(self.show, ev.Notice(MAY_SLEEP)))).cancel)
            self.is_open = True
            household.begin_lending(self, self)
            if not self.event.has_begun:
                self.door.show_code()
                warn_of_permission(home, self.show)
            if names := household.without_a_phone():
                self.show(ev.Notice(phone_codes.must_scan(names)))
            self.change(replace(self.event, is_closed=False))
            self._leaving = closing.pop_all()
        return self

    async def __aexit__(self, *failure: Any) -> None:
        await self._leaving.__aexit__(*failure)

    async def until_left(self, *meanwhile: Coroutine[None, None, None]) -> None:
        """Raises whatever stopped a table, or the work that a front end does `meanwhile`."""
        tasks = [asyncio.create_task(each) for each in meanwhile]
        for task in tasks:
            task.add_done_callback(self._stop_if_it_failed)
        try:
            await asyncio.shield(self._left)
        finally:
            for task in tasks:
                task.cancel()

    def leave(self) -> None:
        if not self._left.done():
            self._left.set_result(None)

    @property
    def is_over(self) -> bool:
        return schedule(self.event).is_over

    @property
    def advice(self) -> str:
        """For the terminal, once it has been left."""
        if self.is_over:
            return f"A page to print: {page_path(self.launcher.home, self.event)}"
        is_worth_resuming = not self.event.is_closed and (self.event.has_begun or self.event.people)
        return f"The tournament is saved. To go on with it: {PROGRAM} resume" if is_worth_resuming else ""

    def change(self, event: Tournament) -> None:
        """Raises `Trouble` if it cannot be saved, and then nothing has changed."""
        if not self.is_open:
            raise Trouble("The computer has left the tournament.")
        before, event = self.event, running.moved_on(event, os.urandom)
        self._file.write(tournament_bytes(event))
        self.event = event
        with suppress(Trouble):  # neither is needed to go on
            self._put_aside([each.table for each in before.games if not each.is_over])
            if self.is_over:
                save_page(self.launcher.home, event)
        if event.has_begun and not before.has_begun:
            self.door.hide_code()
        self._keep_in_step()

    # What a household asks of whoever lends its seats

    @property
    def placed(self) -> Sequence[Entrant]:
        return self.event.people

    @property
    def takes_newcomers(self) -> bool:
        return not self.is_over

    def seat_of(self, person: bytes) -> LentSeat | None:
        return next(filter(None, (table.seat_of(person) for table in self.tables)), None)

    def sit(self, persons: Sequence[bytes], name: str) -> None:
        self.change(entries.enter(self.event, name, persons[0]))

    def show(self, event: ev.Event) -> None:
        if isinstance(event, ev.PhoneCode | ev.CodeEnded):
            self.code = event if isinstance(event, ev.PhoneCode) else None
        elif isinstance(event, ev.Notice):
            self.notice = event.text
        self._tell(event)

    def _tell(self, event: ev.Event | None = None) -> None:
        for listener in self.listeners:
            listener(event)
        for member in self.household.members.values():
            if (
                not (seat := member.seat)
                or seat.has_stepped_away
                or seat.visit.stack.pages
                or member.phone.shows_the_table
            ):
                member.changed()

    def _keep_in_step(self) -> None:
        event = self.event
        due = {each.game: each for each in schedule(event).matches if each.is_ready and each.game}
        played = {each.table for each in event.games if each.record}
        for table, task in self.tables.items():
            is_wanted = (
                table.game in due and table.players == players_of(event, table.game) and not event.is_paused
            )
            if not (is_wanted or table.game.table in played or task.cancelling()):
                task.cancel()
        busy = {team for table in self.tables for team in table.game.teams}
        for game, match in due.items():
            if self.is_open and not event.is_paused and busy.isdisjoint(game.teams):
                table = Playing(self.launcher, event, game, running.rules_for(event, match), self._seen)
                self.tables[table] = asyncio.create_task(table.run(partial(self._report, table)))
                self.tables[table].add_done_callback(partial(self._clear, table))
        self._tell()
        self.household.changed()

    def _report(self, table: Playing, finished: Finished | None) -> None:
        if finished is None:
            self.change(running.begin_again(self.event, table.game))
            return
        (outcome, record), home = finished, self.launcher.home.path
        winner = outcome.winners[0] % 2 if outcome.winners else None
        self.change(
            running.finish(
                self.event, table.game, outcome.scores, winner, record.relative_to(home).as_posix()
            )
        )

    def _clear(self, table: Playing, task: asyncio.Task[None]) -> None:
        del self.tables[table]
        for member in self.household.members.values():
            if member.watched is table.view:
                member.watch(None)
        self._stop_if_it_failed(task)
        if self.is_open:
            self._keep_in_step()

    def _stop_if_it_failed(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (failure := task.exception()):
            self.is_open = False
            if not self._left.done():
                self._left.set_exception(failure)

    def _seen(self, table: Playing, event: ev.Event) -> None:
        if table.view.replaying:
            return
        if isinstance(event, ev.Seated | ev.Drawn | ev.CaughtUp | ev.BookTaken | ev.HandScored | ev.Rewound):
            self._tell()
        for member in self.household.members.values():
            if member.watched is table.view:
                member.changed()

    def _put_aside(self, were_due: Sequence[bytes]) -> None:
        """The games among those that will now never be finished."""
        kept = {each.table for each in self.event.games if not each.is_awarded}
        dropped = [table for table in were_due if table not in kept]
        for folder in self.launcher.home.games() if dropped else ():
            if any(map(folder.is_of, dropped)):
                folder.put_aside()

    async def _close(self, _: Any, failure: BaseException | None, *rest: Any) -> None:
        """The final standings stay on the pages."""
        if self.is_over and self.is_open and not failure:
            with suppress(Trouble):
                self.change(replace(self.event, is_closed=True))
        self.is_open, tasks = False, [*self.tables.values()]
        self.door.hide_code()
        why = f"The computer has stopped. {failure}" if isinstance(failure, Trouble) else phone_codes.CLOSED
        if self.event.is_closed:
            why = (
                "The tournament is over." if self.is_over else "The organiser has called the tournament off."
            )
        self.household.end_lending(why)
        for task in tasks:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
