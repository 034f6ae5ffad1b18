"""The computer's own session, with the seats that it lends beside it.

A front end sees an ordinary session that also takes `ShowCode`. Nothing of the web is imported until then.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Iterable
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from p2p_spades.engine import BASIC
from p2p_spades.net import Address
from p2p_spades.node import Launcher, SavedSeat, Session
from p2p_spades.node.plans import CarryingOn, Hosting, Plan, Resuming, Setup
from p2p_spades.node.saved_games import saved_game
from p2p_spades.node.wiring import warn_of_permission
from p2p_spades.protocol.computers import LABEL_BYTES
from p2p_spades.store import Home
from p2p_spades.store.loans import Loan, loan_of
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.view.public_table import PublicTable

if TYPE_CHECKING:
    from p2p_spades.ui.web.lender import Lender
    from p2p_spades.ui.web.site import Site


@dataclass(frozen=True)
class LendingLauncher(Launcher):
    """With `seatless` the computer takes no seat. `site` is given where one is open already."""

    pace_s: float = 0
    seatless: bool = False
    site: Site | None = None

    @property
    def page_port(self) -> int | None:
        """Whoever names a port has probably opened only that one and the next."""
        return self.port + 1 if self.port and self.port < 65535 else None

    def session_for(self, plan: Plan, *, practice: bool = False) -> Session:
        if practice:
            return super().session_for(plan, practice=True)
        if isinstance(plan, Resuming) and (loan := loan_of(plan.saved.path)):
            lenders = [each for each in _seats_beside(self.home, plan.saved) if each.path.name == loan.lender]
            return LendingSession(self, Resuming(lenders[0])) if lenders else SeatlessSession(self, plan)
        return SeatlessSession(self, plan) if self.seatless else LendingSession(self, plan)


def phones_table(launcher: Launcher) -> Session:
    """A home screen's way to `p2p-spades phones`. The first phone chooses the rules."""
    assert isinstance(launcher, LendingLauncher)
    return replace(launcher, seatless=True).host(launcher.home.settings().rules or BASIC)


class LendingSession(Session):
    def __init__(self, launcher: LendingLauncher, plan: Plan) -> None:
        super().__init__(replace(launcher, computer=Computer(os.urandom(LABEL_BYTES))), plan)
        self.public_table = PublicTable()
        self._launcher = launcher
        self._lending = AsyncExitStack()
        self._opening = asyncio.Lock()
        self._lender: Lender | None = None
        self._table_offers = ev.Offers()
        self._is_at_a_table = False

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as closing:
            await self._arrive()
            closing.push_async_exit(self._depart)
            closing.push_async_exit(self._lending)
            if isinstance(self._plan, Resuming) and (loans := self._loans(self._plan.saved)):
                await (await self.lender(port_in(loans.values()))).restore(loans)
            self._leaving = closing.pop_all()
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *rest: Any) -> None:
        await self._leaving.__aexit__(failure, *rest)

    async def lender(self, port: int | None = None) -> Lender:
        from p2p_spades.ui.web.lender import Lender
        from p2p_spades.ui.web.site import Site

        async with self._opening:
            if self._lender is None:
                if (site := self._launcher.site) is None:
                    site = Site(self._setup.bind)
                    await site.open(port or self._launcher.page_port)
                    self._lending.push_async_callback(site.close)
                self._lender = Lender(self, site, self._launcher.pace_s)
                if self._launcher.site:
                    self._lending.callback(self._lender.dismiss)
                self._lending.push_async_callback(self._lender.close)
        return self._lender

    def send(self, choice: ch.Choice) -> None:
        if not isinstance(choice, ch.ShowCode | ch.HideCode):
            super().send(choice)
        elif isinstance(choice, ch.HideCode) or choice in self._code_choices():
            self._start(self._change_code(choice))
        elif choice.name:
            self.show(ev.Refused("Nobody of that name plays on a phone through this computer."))
        else:
            self.show(ev.Refused("You are not at a table yet."))

    def show(self, event: ev.Event) -> None:
        self._overhear(event)
        if isinstance(event, ev.Offers):
            self._table_offers = event
            event = replace(event, choices=(*event.choices, *self._code_choices()))
        elif isinstance(event, ev.Lobby | ev.Seated) and not self._is_at_a_table:
            self._is_at_a_table = True
            self.show(self._table_offers)
        super().show(event)
        if isinstance(event, ev.Seated) and self._lender:
            self._lender.invitations.hide()

    # As the lender's owner

    def lent_setup(self) -> Setup:
        """A person is at each phone, whoever makes the choices on this computer."""
        return replace(self._setup, port=None, auto=None, accept_unasked=False, bot_delay_s=0, is_lent=True)

    def first_plan(self) -> Plan:
        return Hosting(self._setup.home.settings().rules or BASIC, 0, open_door=False, hints=False)

    def journal_name(self) -> str:
        return self.journal_path.name if self.journal_path else ""

    def lent_seats_changed(self) -> None:
        self.show(self._table_offers)

    async def _arrive(self) -> None:
        await super().__aenter__()

    async def _depart(self, failure: type[BaseException] | None, *_: object) -> None:
        await super().__aexit__(failure)

    def _overhear(self, event: ev.Event) -> None:
        self.public_table.hear(self, event)

    def _code_choices(self) -> list[ch.Choice]:
        names = self._lender.names if self._lender else []
        return [ch.ShowCode(name) for name in (None, *names)] if self._is_at_a_table else []

    async def _change_code(self, choice: ch.ShowCode | ch.HideCode) -> None:
        lender = await self.lender()
        if isinstance(choice, ch.ShowCode):
            lender.show_code(choice.name)
        else:
            lender.invitations.hide()

    def _loans(self, saved: SavedSeat) -> dict[SavedSeat, Loan]:
        """The seats of that game that were lent along with this one."""
        loans = {each: loan_of(each.path) for each in _seats_beside(self._setup.home, saved)}
        ours = ("", self.journal_name()) if self.journal_path else None
        return {
            seat: loan
            for seat, loan in loans.items()
            if loan and (seat == saved or not seat.in_use) and (ours is None or loan.lender in ours)
        }


class SeatlessSession(LendingSession):
    """For a computer with no seat. Its events are a watcher's, and the first phone carries out its plan."""

    has_a_player = False

    def __init__(self, launcher: LendingLauncher, plan: Plan) -> None:
        super().__init__(launcher, plan)
        self._wiring = None
        self._game_number: int | None = None

    @property
    def game_number(self) -> int | None:
        return self._game_number

    def send(self, choice: ch.Choice) -> None:
        if isinstance(choice, ch.ShowCode | ch.HideCode):
            super().send(choice)
        else:
            self.show(ev.Refused("This computer has no seat. Do that on a phone."))

    def lent_setup(self) -> Setup:
        return replace(super().lent_setup(), port=self._setup.port)

    def first_plan(self) -> Plan:
        if not isinstance(self._plan, Hosting | CarryingOn):
            return super().first_plan()
        return replace(self._plan, open_door=self._plan.open_door or self._setup.auto is not None)

    def lent_seats_changed(self) -> None:
        super().lent_seats_changed()
        if self._lender and not (self._lender.names or self._lender.invitations.table_code()):
            self._lender.show_code(None)

    async def _arrive(self) -> None:
        self._is_at_a_table = True
        self._start(self._follow_the_table())
        if not isinstance(self._plan, Resuming):
            (await self.lender()).show_code(None)
            self.show(self._table_offers)
            warn_of_permission(self._setup.home, self.show)

    async def _depart(self, failure: type[BaseException] | None, *_: object) -> None:
        self._cancel_tasks()

    def _overhear(self, event: ev.Event) -> None:
        pass

    async def _follow_the_table(self) -> None:
        was_in_a_game = False
        async with aclosing(self.public_table.events()) as events:
            async for event in events:
                self.show(event)
                if self._lender and isinstance(event, ev.Seated):
                    self._game_number, was_in_a_game = self._lender.game_number or self._game_number, True
                elif self._lender and isinstance(event, ev.Lobby) and was_in_a_game:
                    was_in_a_game = False
                    self._lender.show_code(None)


def _seats_beside(home: Home, saved: SavedSeat) -> list[SavedSeat]:
    """The seats of the same game that are not finished with, and that one itself."""
    games = [saved_game(folder) for folder in home.games() if folder.path == saved.path.parent]
    return [seat for game in games for seat in game.seats if seat == saved or not seat.finished]


def port_in(loans: Iterable[Loan]) -> int | None:
    for loan in loans:
        with suppress(ValueError):
            return Address.parse(loan.address).port
    return None
