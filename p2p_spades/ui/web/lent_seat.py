"""A seat that this computer runs for somebody with a phone."""

from collections.abc import Callable

from p2p_spades.app.settings import Preferences
from p2p_spades.app.visit import Visit
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browser_seat import BrowserSeat


class LentSeat(BrowserSeat):
    """`name` is as the table has it, where a second Ann is Ann 2. `has_ended` is ahead of the screen."""

    def __init__(self, name: str, session: PeerSession, preferences: Preferences) -> None:
        super().__init__(Visit(session, preferences))
        self.visit.leave = self._leave_or_step_away
        self.name, self.session = name, session
        self.has_ended = False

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

        async with self.visit.until_it_ends():
            await self.follow(notice)

    def _leave_or_step_away(self) -> None:
        """In a game the peer stays, as the others may need its vote, and its player may come back."""
        if self.is_in_a_game:
            self.step_away()
        else:
            self.visit.end()
