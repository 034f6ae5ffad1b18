"""One browser that has been let in, and the person whose it is."""

from __future__ import annotations

import asyncio
import os
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from p2p_spades.app.practice import offer_what_was_taught
from p2p_spades.app.settings import Device, Preferences
from p2p_spades.app.stack import Stack, failure_words
from p2p_spades.app.stay import QUIET_AFTER_S, Stay
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Run
from p2p_spades.errors import Trouble
from p2p_spades.store import Settings
from p2p_spades.store.phones import Phone
from p2p_spades.store.settings import settings_from
from p2p_spades.table import choices
from p2p_spades.view import looks
from p2p_spades.view.questions import open_question

if TYPE_CHECKING:
    from p2p_spades.app.household.household import Household, Placed
    from p2p_spades.app.household.lending import LentSeat
    from p2p_spades.app.launcher import Start
    from p2p_spades.view.view import View

MAX_PASTIMES = 8
PERSON_BYTES = 16


class Member:
    """Its `pastime` is a lesson, a practice, or the result at a table that has closed.

    `stack` lies over its home page, where `news` says why it has no seat, and `tv_stack` over the table.
    """

    preferences: Preferences

    def __init__(self, household: Household, key: str, device: Device) -> None:
        self.household, self.key, self._device = household, key, device
        self.phone = Phone("")
        self.stack, self.tv_stack = Stack(), Stack()
        self.pastime: Stay | None = None
        self.watched: View | None = None  # one of a tournament's tables
        self.news = self.heard_from = ""
        self.changed: Run = lambda: None
        self._heard_at_s = float("-inf")
        self._pastimes: set[asyncio.Task[None]] = set()
        self._take_up_settings()

    @property
    def person(self) -> bytes:
        return bytes.fromhex(self.phone.person)

    @property
    def seat(self) -> LentSeat | None:
        lender = self.household.lender
        return next(filter(None, map(lender.seat_of, self.phone.persons)), None) if lender else None

    @property
    def place(self) -> Placed | None:
        """In a tournament it has one between its games too."""
        placed = {each.person: each for each in self.household.lender.placed} if self.household.lender else {}
        return next(filter(None, map(placed.get, self.phone.persons)), None)

    @property
    def is_quiet(self) -> bool:
        return asyncio.get_running_loop().time() - self._heard_at_s > QUIET_AFTER_S

    @property
    def is_wanted(self) -> bool:
        """By its table, for whoever looks at something else."""
        if not (seat := self.seat) or seat.has_stepped_away:
            return False
        may_start = seat.view.may(choices.Start()) and not (seat.view.lobby and seat.view.lobby.proposed)
        return bool(may_start or seat.view.turn or open_question(seat.view))

    def hear(self, address: str) -> None:
        self.heard_from, self._heard_at_s = address, asyncio.get_running_loop().time()
        for stay in filter(None, (None if self.phone.shows_the_table else self.seat, self.pastime)):
            stay.hear_from_the_screen()

    def become(self, phone: Phone | None) -> None:
        """As the household has just saved it. None has been forgotten."""
        was, seat, self.phone = self.phone, self.seat, phone or Phone("")
        if was.person != self.phone.person:
            if seat:  # with any code that it has open
                seat.visit.stack.close_all()
            self.end_pastime()
            self.stack.close_all()
        if (was.person, was.address, was.name) != (self.phone.person, self.phone.address, self.phone.name):
            self._take_up_settings()
        self.changed()

    def change(self, **changes: Any) -> None:
        if replace(self.phone, **changes) != self.phone:
            self.household.look_again()
            if self.key in self.household.members:
                self.household.save({self.key: replace(self.phone, **changes)})

    def name_itself(self, name: str) -> None:
        """It never becomes somebody else who has that name: what is typed leads to no seat."""
        taken = [
            looks.look_written(each.preferences.settings.look) for each in self.household.members.values()
        ]
        settings = {"look": looks.as_a_setting(looks.unlike(taken, name))} | self._saved_settings
        self.change(person=self.phone.person or os.urandom(PERSON_BYTES).hex(), name=name, settings=settings)

    def go_to_its_seat(self) -> None:
        """Or without one, to its home page."""
        self.change(shows_the_table=False)
        self._drop_everything()
        if seat := self.seat:
            seat.step_away(is_away=False)
        self.changed()

    def be_called_to_a_table(self) -> None:
        """A tournament's, from whatever it was doing."""
        with suppress(Trouble):  # a disk that is full stops the table itself
            self.change(shows_the_table=False)
        self._drop_everything()

    def watch(self, view: View | None) -> None:
        self.watched = view
        self.tv_stack.close_all()
        self.changed()

    def show_the_table(self) -> None:
        self.change(shows_the_table=True)
        self.end_pastime()

    def take_up(self, start: Start) -> None:
        """A lesson or a practice, in place of any other."""
        household = self.household
        if sum(bool(each.pastime) for each in household.members.values() if each is not self) >= MAX_PASTIMES:
            raise Trouble(f"{MAX_PASTIMES} people are practising on this computer already. Try again later.")
        launcher = household.launcher.for_a_phone(self.phone.name or "You", self.person)
        session = start(replace(launcher, level=self.preferences.bot_level, computer=None))
        self.end_pastime()
        self.pastime = Stay(Visit(session, self.preferences, way_back="It is kept under My past games."))
        self.pastime.visit.leave = self.end_pastime
        task = asyncio.create_task(self._pass_the_time(self.pastime))
        self._pastimes.add(task)
        task.add_done_callback(self._pastimes.discard)
        self.changed()

    def end_pastime(self) -> None:
        if self.pastime:
            self.pastime.visit.stack.close_all()
            self.pastime.visit.end()
        self.pastime = None
        self.changed()

    async def close(self) -> None:
        for task in self._pastimes:
            task.cancel()
        await asyncio.gather(*self._pastimes, return_exceptions=True)

    def _drop_everything(self) -> None:
        self.watched = None
        self.end_pastime()
        self.stack.close_all()

    async def _pass_the_time(self, stay: Stay) -> None:
        try:
            await stay.visit.run(stay.follow, lambda _: None)
            if stay.visit.has_learnt and not self.place:
                offer_what_was_taught(self.stack, self.take_up)
        except Exception as failure:  # which must not stop the others' game
            self.news = failure_words(failure)
        finally:
            if self.pastime is stay:
                self.end_pastime()

    def _take_up_settings(self) -> None:
        home, launcher, saved = self.household.home, self.household.launcher, Settings()
        with suppress(Trouble):
            saved = settings_from(self._saved_settings, home.phones_path)
        pace_s = launcher.pace_s if saved.pace is None else saved.pace
        saved = replace(saved, bot_level=saved.bot_level or launcher.level)
        self.preferences = Preferences(
            home, self._device, pace_s, saved=saved, keep=self._keep_settings, name=self.phone.name
        )
        if seat := self.seat:
            seat.visit.preferences = self.preferences

    def _keep_settings(self, **changes: object) -> None:
        self.change(settings=self._saved_settings | changes)

    @property
    def _saved_settings(self) -> dict[str, object]:
        return self.phone.settings if isinstance(self.phone.settings, dict) else {}
