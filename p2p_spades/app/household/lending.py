"""The seats that this computer runs at one table. Each is a whole peer, with its own keys and journal."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack, aclosing
from functools import partial
from typing import TYPE_CHECKING

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stay import Stay
from p2p_spades.app.visit import Visit
from p2p_spades.errors import ShutOut, Trouble
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.node.plans import Joining, Plan, Resuming
from p2p_spades.node.saved_evenings import Saved
from p2p_spades.node.tasks import Tasks
from p2p_spades.protocol.text import folded
from p2p_spades.store import StoreTrouble
from p2p_spades.table import events as ev
from p2p_spades.view.pacing import paced
from p2p_spades.view.view import View

if TYPE_CHECKING:
    from p2p_spades.app.household.household import Door
    from p2p_spades.app.household.session import LendingSession

MAX_LENT_SEATS = 8


class LentSeat(Stay):
    """`name` is as the table has it. `is_in` and `has_ended` are ahead of the screen."""

    def __init__(self, person: bytes, name: str, session: PeerSession, preferences: Preferences) -> None:
        super().__init__(
            Visit(session, preferences, way_back="Your seat is kept, and you can come back to it.")
        )
        self.visit.leave = self._leave_or_step_away
        self.person, self.name, self.session = person, name, session
        self.is_in = self.has_ended = False

    @property
    def is_in_a_game(self) -> bool:
        return bool(self.view.sitting and self.view.sitting.has_played and not self.has_ended)

    def notice(self, event: ev.Event) -> None:
        if isinstance(event, ev.Over | ev.Cheat):
            self.has_ended = True
        elif isinstance(event, ev.Lobby | ev.Seated):
            self.is_in, self.has_ended = True, False
            if event.seat is not None and (occupant := event.occupants[event.seat]):
                self.name = occupant.name

    def _leave_or_step_away(self) -> None:
        """In a game the peer stays, as the others may need its vote, and its player may come back."""
        if self.is_in_a_game:
            self.step_away()
        else:
            self.visit.end()
        self.visit.stack.changed()


class Lending:
    def __init__(self, owner: LendingSession, door: Door) -> None:
        self.owner, self.door, self._household = owner, door, owner.launcher.household
        self._seats: dict[bytes, LentSeat] = {}  # by person
        self._keys: dict[bytes, asyncio.Lock] = defaultdict(asyncio.Lock)  # a person's, until they have left
        self._one_at_a_time = asyncio.Lock()  # or two who sit down together would both host
        self._tasks = Tasks(owner.feed.fail)
        self._household.begin_lending(self)
        self._tasks.start(self._show_the_table(self._household.public_view))

    @property
    def placed(self) -> list[LentSeat]:
        return self.seats

    @property
    def takes_newcomers(self) -> bool:
        return self.owner.is_at_a_table

    def show(self, event: ev.Event) -> None:
        self.owner.show(event)

    @property
    def seats(self) -> list[LentSeat]:
        return [seat for seat in self._seats.values() if not seat.visit.has_ended]

    def seat_of(self, person: bytes) -> LentSeat | None:
        seat = self._seats.get(person)
        return seat if seat and not seat.visit.has_ended else None

    def namesake(self, name: str) -> LentSeat | None:
        return next((seat for seat in self.seats if folded(seat.name) == folded(name)), None)

    def sit(self, persons: Sequence[bytes], name: str) -> None:
        """Under the id that this table knows, if it knows one."""
        person = next((each for each in persons if each in self._keys), persons[0])
        if self.seat_of(person):
            return
        if len(self.seats) >= MAX_LENT_SEATS:
            raise Trouble(f"This computer already runs {MAX_LENT_SEATS} seats. Somebody must leave first.")
        self._lend(person, name)

    def restore(self, places: Iterable[Saved]) -> None:
        for place in places:
            self._lend(place.person, place.name, Resuming(place))

    async def close(self, why: str, ended: int | None, *, for_good: bool) -> None:
        """Otherwise the seats are kept for `resume`. A seat may have yet to hear that a game has `ended`."""
        household = self._household
        self.door.hide_code()
        seats = [
            seat for seat in self.seats if seat.view.sitting and ended and seat.session.game_number == ended
        ]
        try:
            await asyncio.gather(*(seat.wait_for_the_result() for seat in seats))
            if for_good:
                for seat in seats:
                    self._leave_the_result(seat)
                    seat.visit.end()
                for seat in seats:
                    await self._keys[seat.person].acquire()
        finally:
            for seat in self.seats:
                self._leave_the_result(seat)
            household.end_lending(why)
            await self._tasks.stop_and_wait()

    def _leave_the_result(self, seat: LentSeat) -> None:
        """On its page, to be read."""
        seat.visit.stack.close_all()
        member = self._household.member_who_is(seat.person)
        if member and seat.view.ending and not member.pastime:
            seat.view.offers, seat.visit.leave, member.pastime = ev.Offers(), member.end_pastime, seat

    def _lend(self, person: bytes, name: str, plan: Plan | None = None, *, tries: int = 2) -> None:
        session = PeerSession(self.owner.launcher.for_a_phone(name, person), plan or self.owner.first_plan())
        seat = self._seats[person] = LentSeat(person, name, session, self._household.preferences_of(person))
        self._tasks.start(self._keep(seat, tries))
        self._seats_changed()

    async def _keep(self, seat: LentSeat, tries: int) -> None:
        why, is_restored = "You have left the table.", isinstance(seat.session.plan, Resuming)
        try:
            async with AsyncExitStack() as entered, seat.visit.until_it_ends():
                await entered.enter_async_context(self._keys[seat.person])
                async with self._one_at_a_time:
                    if not is_restored and (way := self._way_in(has_knocked=tries == 1)):
                        seat.session.plan = way
                    await entered.enter_async_context(seat.session)
                await seat.follow(partial(self._overhear, seat), is_restored=is_restored)
        except Trouble as trouble:
            why, is_on_disk = str(trouble), isinstance(trouble, StoreTrouble)
            if seat.is_in_a_game or (is_on_disk if seat.is_in else is_restored):
                raise  # so that the computer stops, tells everybody why, and can resume
            if not (seat.is_in or is_on_disk or isinstance(trouble, ShutOut)) and tries > 1:
                self._lend(seat.person, seat.name, tries=tries - 1)  # the table moved on while it knocked
            elif not seat.is_in:
                self.owner.show(ev.Notice(f"{seat.name} could not sit down. {trouble}"))
        self.owner.lose(seat)
        seat.visit.stack.close_all()
        if self._seats.get(seat.person) is seat:
            del self._seats[seat.person]
            if member := self._household.member_who_is(seat.person):
                member.news = why
        self._seats_changed()

    def _way_in(self, *, has_knocked: bool) -> Joining | None:
        """To the latest table, as some may have stayed behind. A watcher may be at one that all have left."""
        seats = [
            each for each in self.seats if not (has_knocked and each.view.ending and each.view.seat is None)
        ]
        sessions = [*filter(None, [self.owner.own]), *(seat.session for seat in seats)]
        ways = (each.way_in() for each in sorted(sessions, key=lambda each: -each.since))
        return next((Joining(way, watch=False) for way in ways if way), None)

    def _overhear(self, seat: LentSeat, event: ev.Event) -> None:
        was_called = seat.name
        seat.notice(event)
        self.owner.overhear(seat, event)
        if seat.name != was_called:
            self._seats_changed()

    def _seats_changed(self) -> None:
        self.owner.lent_seats_changed()
        self._household.changed()

    async def _show_the_table(self, view: View) -> None:
        async with aclosing(paced(self.owner.public_table.events(), self.owner.launcher.pace_s)) as events:
            async for event in events:
                view.apply(event)
                for member in self._household.members.values():
                    is_for_all = (
                        isinstance(event, ev.Lobby | ev.Seated | ev.Over | ev.CaughtUp) and not member.seat
                    )
                    if isinstance(event, ev.Seated | ev.Over):
                        member.tv_stack.close_all()  # nobody is at a TV to close what is now out of date
                    if not view.replaying and (member.phone.shows_the_table or is_for_all):
                        member.changed()
