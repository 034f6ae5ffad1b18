"""The table in the computer's own browser, where it has no seat. It can do all that the host can."""

from p2p_spades.app.lobby import LobbyControls
from p2p_spades.app.seat import SeatPages
from p2p_spades.app.tonight import evening_entries
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Widget
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens.public import Inviting, PublicScreen
from p2p_spades.ui.web.screens.seat import asked_in, hosts_chairs
from p2p_spades.view.snapshot import Json


class ComputerScreen(PublicScreen):
    def __init__(self, visit: Visit, inviting: Inviting) -> None:
        super().__init__(lambda: visit.view, lambda: visit.preferences, visit.stack, inviting, self._own_menu)
        self._visit, self._pages = visit, SeatPages(visit)

    def lobby(self, lobby: ev.Lobby) -> Json:
        chairs = [chair | {"relation": ""} for chair in hosts_chairs(self._visit, lobby)]
        return super().lobby(lobby) | {"chairs": chairs, "question": asked_in(self._visit, self._pages)}

    def _own_menu(self) -> list[Widget]:
        visit, pages = self._visit, self._pages
        host = LobbyControls(visit, visit.view.lobby) if visit.view.lobby else None
        return [
            *([*host.seating(), *host.controls()] if host else []),
            *pages.codes(),
            *evening_entries(visit.stack, visit.preferences.home, visit.view),
            *visit.more(),
            pages.leaving(),
        ]
