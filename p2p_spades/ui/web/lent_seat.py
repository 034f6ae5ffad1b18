"""A seat that this computer runs for somebody with a phone."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from p2p_spades.node import Session
from p2p_spades.store import Home
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browser_seat import BrowserSeat
from p2p_spades.ui.web.screens.view_screen import Showing


class LentSeat(BrowserSeat):
    """`name` is as the table has it, where a second Ann is Ann 2. `has_ended` is ahead of the screen."""

    def __init__(
        self, name: str, session: Session, codes: Mapping[str, Showing], home: Home, pace_s: float
    ) -> None:
        super().__init__(session, self._leave_or_step_away, codes, home, pace_s)
        self.name = name
        self.has_ended = False
        self._stay = asyncio.timeout(None)  # leaving is a deadline of "now"

    @property
    def is_in_a_game(self) -> bool:
        return bool(self.view.sitting and self.view.sitting.has_played and not self.has_ended)

    async def stay(self, overhear: Callable[[ev.Event], None]) -> None:
        """Until its player leaves."""

        def notice(event: ev.Event) -> None:
            if isinstance(event, ev.Over | ev.Cheat):
                self.has_ended = True
            elif isinstance(event, ev.Lobby | ev.Seated):
                self.has_ended = False
                if event.seat is not None and (occupant := event.occupants[event.seat]):
                    self.name = occupant.name
            overhear(event)

        with suppress(TimeoutError):
            async with self._stay:
                await self.follow(notice)

    def _leave_or_step_away(self) -> None:
        """In a game the peer stays, as the others may need its vote, and its player may come back."""
        if self.is_in_a_game:
            self.step_away()
        elif not self._stay.expired():
            self._stay.reschedule(0)
