"""The launcher that front ends are given, whose sessions can also lend seats to phones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from p2p_spades.node import Launcher, Session
from p2p_spades.node.plans import Plan
from p2p_spades.tournament.event import Tournament

if TYPE_CHECKING:
    from p2p_spades.app.household.household import Household


@dataclass(frozen=True)
class LendingLauncher(Launcher):
    household: Household = field(kw_only=True)
    pace_s: float = 0
    takes_a_seat: bool = True

    @property
    def page_port(self) -> int | None:
        """Whoever names a port has probably opened only that one and the next."""
        return self.port + 1 if self.port and self.port < 65535 else None

    def without_a_seat(self) -> Self:
        return replace(self, takes_a_seat=False)

    def for_a_phone(self, name: str, person: bytes) -> Self:
        """A person is at each phone, whoever makes the choices on this computer."""
        return replace(
            self, name=name, person=person, auto=None, accepts_unasked=False, is_scripted=False, bot_delay_s=0
        )

    def session_for(self, plan: Plan, *, practice: bool = False) -> Session:
        from p2p_spades.app.household.session import lending_session

        return super().session_for(plan, practice=True) if practice else lending_session(self, plan)


Start = Callable[[LendingLauncher], Session]
Way = Start | Tournament
