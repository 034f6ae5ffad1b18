"""The launcher that front ends are given, whose sessions can also lend seats to phones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from p2p_spades.node import Launcher, Session
from p2p_spades.node.plans import Plan

if TYPE_CHECKING:
    from p2p_spades.app.phones import Lend


@dataclass(frozen=True)
class LendingLauncher(Launcher):
    """`lend` opens the browsers' side, which lies in a front end."""

    lend: Lend = field(kw_only=True)
    pace_s: float = 0
    takes_a_seat: bool = True

    @property
    def page_port(self) -> int | None:
        """Whoever names a port has probably opened only that one and the next."""
        return self.port + 1 if self.port and self.port < 65535 else None

    def without_a_seat(self) -> Self:
        return replace(self, takes_a_seat=False)

    def session_for(self, plan: Plan, *, practice: bool = False) -> Session:
        from p2p_spades.app.phones import lending_session

        return super().session_for(plan, practice=True) if practice else lending_session(self, plan)


Start = Callable[[LendingLauncher], Session]
