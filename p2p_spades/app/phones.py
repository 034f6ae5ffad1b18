"""The computer's own session, with the seats that it lends beside it.

A front end sees an ordinary session that also takes `ShowCode`. Nothing of the web is imported until then.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, suppress
from dataclasses import replace
from typing import Any, Protocol, Self

from p2p_spades.app.launcher import LendingLauncher
from p2p_spades.engine import BASIC
from p2p_spades.net import Address, Sighting, Switchboard
from p2p_spades.node import SavedSeat
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.node.plans import CarryingOn, Hosting, Plan, Resuming, Setup
from p2p_spades.node.saved_games import saved_game
from p2p_spades.node.session import Feed
from p2p_spades.node.wiring import warn_of_permission
from p2p_spades.protocol.computers import LABEL_BYTES
from p2p_spades.store import Home
from p2p_spades.store.loans import Loan, loan_of
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.view.public_table import PublicTable


class LentSeats(Protocol):
    @property
    def names(self) -> list[str]: ...

    @property
    def game_number(self) -> int | None: ...

    @property
    def shows_the_tables_code(self) -> bool: ...

    def show_code(self, name: str | None) -> None: ...

    def hide_code(self) -> None: ...

    async def restore(self, loans: dict[SavedSeat, Loan]) -> None: ...


# Given the session that lends, and the port that its page would like.
Lend = Callable[["LendingSession", int | None], AbstractAsyncContextManager[LentSeats]]


def lending_session(launcher: LendingLauncher, plan: Plan) -> "LendingSession":
    """A lent seat is resumed along with the seat that lent it, if there was one."""
    if isinstance(plan, Resuming) and (loan := loan_of(plan.saved.path)):
        own = [each for each in _seats_beside(launcher.home, plan.saved) if each.path.name == loan.lender]
        return LendingSession(replace(launcher, takes_a_seat=bool(own)), Resuming(own[0]) if own else plan)
    return LendingSession(launcher, plan)


class LendingSession:
    """With no seat of its own, its events are a watcher's, and the first phone carries out its plan."""

    def __init__(self, launcher: LendingLauncher, plan: Plan) -> None:
        switchboard = launcher.switchboard or Switchboard(launcher.bind, launcher.port)
        self.launcher = replace(launcher, computer=Computer(os.urandom(LABEL_BYTES)), switchboard=switchboard)
        self.has_a_player = launcher.takes_a_seat
        self.public_table = PublicTable()
        self.feed = Feed()
        self.ended_games: set[int | None] = set()
        self._plan = plan
        self._own = PeerSession(self.launcher, plan) if self.has_a_player else None
        self._closing = AsyncExitStack()
        self._opening = asyncio.Lock()
        self._lent: LentSeats | None = None
        self._lent_game_number: int | None = None
        self._table_offers = ev.Offers()
        self._is_at_a_table = not self.has_a_player

    @property
    def game_number(self) -> int | None:
        return self._own.game_number if self._own else self._lent_game_number

    @property
    def name_to_resume_by(self) -> str | None:
        return self._own.name_to_resume_by if self._own else None

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as closing:
            closing.callback(self.feed.stop)
            if self._own:
                self._plan = (await closing.enter_async_context(self._own)).plan
            closing.push_async_exit(self._closing)
            self.feed.start(self._follow_own_seat(self._own) if self._own else self._follow_the_phones())
            if isinstance(self._plan, Resuming):
                if loans := self._loans(self._plan.saved):
                    await (await self.lent_seats(port_in(loans.values()))).restore(loans)
            elif not self._own:
                (await self.lent_seats()).show_code(None)
                self.show(self._table_offers)
                warn_of_permission(self.launcher.home, self.show)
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
        elif self._own:
            self._own.send(choice)
        else:
            self.show(ev.Refused("This computer has no seat. Do that on a phone."))

    def set_attended(self, is_attended: bool) -> None:
        if self._own:
            self._own.set_attended(is_attended)

    async def lent_seats(self, port: int | None = None) -> LentSeats:
        async with self._opening:
            if self._lent is None:
                lending = self.launcher.lend(self, port or self.launcher.page_port)
                self._lent = await self._closing.enter_async_context(lending)
        return self._lent

    # For the lent seats

    def show(self, event: ev.Event) -> None:
        if isinstance(event, ev.Offers):
            self._table_offers = event
            event = replace(event, choices=(*event.choices, *self._code_choices()))
        elif isinstance(event, ev.Lobby | ev.Seated) and not self._is_at_a_table:
            self._is_at_a_table = True
            self.show(self._table_offers)
        elif isinstance(event, ev.Over | ev.Cheat):
            self.ended_games.add(self.game_number)
        self.feed.show(event)
        if isinstance(event, ev.Seated) and self._lent:
            self._lent.hide_code()

    def lent_setup(self) -> Setup:
        """A person is at each phone, whoever makes the choices on this computer."""
        return replace(self.launcher, auto=None, accept_unasked=False, bot_delay_s=0, is_lent=True)

    def first_plan(self) -> Plan:
        """For a phone that finds no table to come to."""
        if self._own or not isinstance(self._plan, Hosting | CarryingOn):
            return Hosting(self.launcher.home.settings().rules or BASIC, 0, open_door=False, hints=False)
        return replace(self._plan, open_door=self._plan.open_door or self.launcher.auto is not None)

    def way_in(self) -> Sighting | Address | None:
        return self._own.way_in() if self._own else None

    def journal_name(self) -> str:
        return self._own.journal_path.name if self._own and self._own.journal_path else ""

    def lent_seats_changed(self) -> None:
        self.show(self._table_offers)
        if self._lent and not (self._own or self._lent.names or self._lent.shows_the_tables_code):
            self._lent.show_code(None)

    async def _follow_own_seat(self, own: PeerSession) -> None:
        async for event in own.events():
            self.public_table.hear(self, event)
            self.show(event)

    async def _follow_the_phones(self) -> None:
        was_in_a_game = False
        async with aclosing(self.public_table.events()) as events:
            async for event in events:
                self.show(event)
                if self._lent and isinstance(event, ev.Seated):
                    self._lent_game_number = self._lent.game_number or self._lent_game_number
                    was_in_a_game = True
                elif self._lent and isinstance(event, ev.Lobby) and was_in_a_game:
                    was_in_a_game = False
                    self._lent.show_code(None)

    def _code_choices(self) -> list[ch.Choice]:
        names = self._lent.names if self._lent else []
        return [ch.ShowCode(name) for name in (None, *names)] if self._is_at_a_table else []

    async def _change_code(self, choice: ch.Choice) -> None:
        lent = await self.lent_seats()
        if isinstance(choice, ch.ShowCode):
            lent.show_code(choice.name)
        else:
            lent.hide_code()

    def _loans(self, saved: SavedSeat) -> dict[SavedSeat, Loan]:
        """The seats of that game that were lent along with this one."""
        loans = {each: loan_of(each.path) for each in _seats_beside(self.launcher.home, saved)}
        return {
            seat: loan
            for seat, loan in loans.items()
            if loan
            and (seat == saved or not seat.in_use)
            and (not self._own or loan.lender in ("", self.journal_name()))
        }


def _seats_beside(home: Home, saved: SavedSeat) -> list[SavedSeat]:
    """The seats of the same game that are not finished with, and that one itself."""
    games = [saved_game(folder) for folder in home.games() if folder.path == saved.path.parent]
    return [seat for game in games for seat in game.seats if seat == saved or not seat.finished]


def port_in(loans: Iterable[Loan]) -> int | None:
    for loan in loans:
        with suppress(ValueError):
            return Address.parse(loan.address).port
    return None
