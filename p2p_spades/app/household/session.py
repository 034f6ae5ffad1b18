"""The computer's own session, with the seats that it lends beside it.

A front end sees an ordinary session that also takes `ShowCode`. Nothing of the web is imported until then,
unless this home knows some phones already.
"""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import replace
from typing import Any, Self

from p2p_spades.app.awake import MAY_SLEEP, keep_awake
from p2p_spades.app.background import in_background
from p2p_spades.app.household.host_desk import HostDesk
from p2p_spades.app.household.lending import Lending, LentSeat
from p2p_spades.app.launcher import LendingLauncher
from p2p_spades.engine import BASIC
from p2p_spades.errors import Trouble
from p2p_spades.net import Switchboard
from p2p_spades.node import worker
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.node.plans import CarryingOn, Hosting, Plan, Resuming
from p2p_spades.node.saved_evenings import together
from p2p_spades.node.session import Feed
from p2p_spades.node.wiring import warn_of_permission
from p2p_spades.protocol.computers import LABEL_BYTES
from p2p_spades.protocol.look import Look
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.view import phone_codes
from p2p_spades.view.public_table import PublicTable


def lending_session(launcher: LendingLauncher, plan: Plan) -> "LendingSession":
    """A lent seat is resumed along with the computer's own, if there was one."""
    if isinstance(plan, Resuming):
        if launcher.home.tournament_path(plan.saved.computer).exists():
            raise Trouble('That game is part of a tournament. Choose it under "Run a tournament".')
        own = [each for each in together(launcher.home, plan.saved) if not each.person]
        return LendingSession(replace(launcher, takes_a_seat=bool(own)), Resuming(own[0]) if own else plan)
    return LendingSession(launcher, plan)


class LendingSession:
    """With no seat of its own, its events are a watcher's, and the first phone carries out its plan."""

    def __init__(self, launcher: LendingLauncher, plan: Plan) -> None:
        self._switchboard = launcher.switchboard or Switchboard(launcher.bind, launcher.port)
        self.launcher = replace(
            launcher, computer=Computer(os.urandom(LABEL_BYTES)), switchboard=self._switchboard
        )
        if isinstance(plan, Hosting | CarryingOn) and not launcher.takes_a_seat:
            self.launcher = replace(self.launcher, open_door=plan.open_door or launcher.auto is not None)
        self.has_a_player = launcher.takes_a_seat
        self.public_table = PublicTable()
        self.feed = Feed()
        self.is_at_a_table = not self.has_a_player
        self._plan = plan
        self.own = PeerSession(self.launcher, plan) if self.has_a_player else None
        self._lending: Lending | None = None
        self._desk = HostDesk(self.feed.show, self._show_again)
        self._lent_game_number: int | None = None
        self._offers = ev.Offers()
        self._lobby: ev.Lobby | None = None
        self._shown_lobby: ev.Event | None = None  # as the desk dressed it
        self._has_come_back = self._has_ended = self._may_sleep_unsaid = False

    @property
    def game_number(self) -> int | None:
        return self.own.game_number if self.own else self._lent_game_number

    @property
    def name_to_resume_by(self) -> str | None:
        return self.own.name_to_resume_by if self.own else None

    async def __aenter__(self) -> Self:
        household = self.launcher.household
        async with AsyncExitStack() as closing:
            await closing.enter_async_context(household)
            if self.own:
                self._plan = (await closing.enter_async_context(self.own)).plan
            else:
                await closing.enter_async_context(self._switchboard)
            closing.push_async_exit(self._close_the_lending)
            closing.callback(self.feed.stop)
            self.feed.start(self._count_tonights_games())
            self.feed.start(keep_awake(self._note_that_it_may_sleep))
            places = together(household.home, self._plan.saved) if isinstance(self._plan, Resuming) else []
            if lent := [each for each in places if each.person]:
                (await self.lending()).restore(lent)
                self._has_come_back = True
            elif not self.own:
                (await self.lending()).door.show_code()
                warn_of_permission(household.home, self.show)
            elif household.phones or household.door:
                await household.open_door(replace(self.launcher, port=None))  # only where they would look
                await self.lending()
            if not self.own:
                self.show(self._offers)
            self.feed.start(self._follow_own_seat(self.own) if self.own else self._follow_the_phones())
            self._leaving = closing.pop_all()
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *rest: Any) -> None:
        await self._leaving.__aexit__(failure, *rest)

    def events(self) -> AsyncIterator[ev.Event]:
        return self.feed.events()

    def send(self, choice: ch.Choice) -> None:
        if isinstance(choice, ch.HideCode) or choice in self._code_choices():
            self.feed.start(self._change_code(choice))
        elif isinstance(choice, ch.ShowCode):
            nobody = "Nobody of that name plays on a phone through this computer."
            self.show(ev.Refused(nobody if choice.name else "You are not at a table yet."))
        elif self._desk.takes(choice):
            pass
        elif self.own:
            self.own.send(choice)
        else:
            self.show(ev.Refused("This computer has no seat. Do that on a phone."))

    def set_attended(self, is_attended: bool) -> None:
        if self.own:
            self.own.set_attended(is_attended)

    def dress(self, look: Look) -> None:
        if self.own:
            self.own.dress(look)

    async def lending(self) -> Lending:
        door = await self.launcher.household.open_door(self.launcher)
        self._lending = self._lending or Lending(self, door)
        return self._lending

    # For the lent seats

    def show(self, event: ev.Event) -> None:
        match event:
            case ev.Offers():
                self._offers = event
                event = replace(event, choices=(*event.choices, *self._code_choices()))
            case ev.Lobby() | ev.Seated():
                self._lobby = event if isinstance(event, ev.Lobby) else None
                self._shown_lobby, self._has_ended = self._desk.dressed(event), False
                if not self.is_at_a_table:
                    self.is_at_a_table = True
                    self.show(self._offers)
            case ev.Asking() | ev.TableFull():
                self._lobby = None
            case ev.Over() | ev.Cheat():
                self._has_ended = True
        self.feed.show(self._desk.dressed(event))
        if isinstance(event, ev.Paused) and not self.own:
            self.feed.show(ev.Notice(phone_codes.MAY_CLOSE))
        if self._lending and isinstance(event, ev.Seated):
            self._lending.door.hide_code()
        if self._lending and self._has_come_back and isinstance(event, ev.Lobby | ev.CaughtUp):
            self._has_come_back = False
            if names := self.launcher.household.without_a_phone():
                self.show(ev.Notice(phone_codes.must_scan(names)))

    def overhear(self, seat: LentSeat, event: ev.Event) -> None:
        if isinstance(event, ev.Seated):
            self._lobby = None  # or the desk would have it shown again, as the game begins
        self._desk.overhear(seat.session, event)
        self.public_table.hear(seat, event)
        if isinstance(event, ev.Seated):
            self._lent_game_number = max(seat.session.game_number or 0, self._lent_game_number or 0) or None
        if isinstance(event, ev.Listening) and not self.own and seat in self._lent_seats[:1]:
            self.show(event)

    def lose(self, seat: LentSeat) -> None:
        self._desk.lose(seat.session)
        self.public_table.lose(seat)

    def first_plan(self) -> Plan:
        """For a phone that finds no table to come to."""
        if self.own or not isinstance(self._plan, Hosting | CarryingOn):
            return Hosting(self.launcher.home.settings().rules or BASIC, 0, open_door=False, hints=False)
        return self._plan

    def lent_seats_changed(self) -> None:
        self.show(self._offers)
        self._warn_of_sleep()
        if self._lending and not (self.own or self._lent_seats or self._lending.door.shows_the_tables_code):
            self._lending.door.show_code()

    @property
    def _lent_seats(self) -> list[LentSeat]:
        return self._lending.seats if self._lending else []

    def _note_that_it_may_sleep(self) -> None:
        self._may_sleep_unsaid = True
        self._warn_of_sleep()

    def _warn_of_sleep(self) -> None:
        """Somebody who plays at the computer keeps it awake, so this is said only once phones need it."""
        if self._may_sleep_unsaid and (self._lent_seats or not self.own):
            self._may_sleep_unsaid = False
            self.show(ev.Notice(MAY_SLEEP))

    def _show_again(self) -> None:
        self.show(self._offers)
        if self._lobby and self._desk.dressed(self._lobby) != self._shown_lobby:
            self.show(self._lobby)

    async def _close_the_lending(self, _: Any, failure: BaseException | None, *rest: Any) -> None:
        """A program leaves with the game. A person may only be stopping for the night."""
        if not self._lending:
            return
        is_a_program = self.launcher.accepts_unasked or self.launcher.auto is not None
        for_good = is_a_program and self._has_ended
        if self.own:
            self.own.will_resume = bool(self._lent_seats) and not for_good
        why = f"The computer has stopped. {failure}" if isinstance(failure, Trouble) else phone_codes.CLOSED
        await self._lending.close(why, self.game_number if self._has_ended else None, for_good=for_good)

    async def _count_tonights_games(self) -> None:
        def count() -> None:
            from p2p_spades.study.saved_figures import tonights_results

            for result in tonights_results(self.launcher.home, worker.now()):
                self.launcher.results[result.table] = result

        with suppress(Trouble):  # the tally says why
            await in_background(count)

    async def _follow_own_seat(self, own: PeerSession) -> None:
        async for event in own.events():
            self.public_table.hear(self, event)
            self.show(event)

    async def _follow_the_phones(self) -> None:
        shows_a_code = not isinstance(self._plan, Resuming)
        async with aclosing(self.public_table.events()) as events:
            async for event in events:
                self.show(event)
                if self._lending and isinstance(event, ev.Lobby) and not shows_a_code:
                    self._lending.door.show_code()
                if isinstance(event, ev.Lobby | ev.Seated):
                    shows_a_code = isinstance(event, ev.Lobby)

    def _code_choices(self) -> list[ch.Choice]:
        names = sorted((seat.name for seat in self._lent_seats), key=str.casefold)
        return [ch.ShowCode(name) for name in (None, *names)] if self.is_at_a_table else []

    async def _change_code(self, choice: ch.Choice) -> None:
        lending = await self.lending()
        if isinstance(choice, ch.ShowCode):
            lending.door.show_code(lending.namesake(choice.name) if choice.name else None)
        else:
            lending.door.hide_code()
