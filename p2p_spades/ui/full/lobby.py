"""The lobby: the chairs on the felt, beside the evening and the rules."""

from p2p_spades.app.lobby import LobbyControls, terms
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Paragraph
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.full.pages import Pages, draw_side
from p2p_spades.ui.full.session_screen import SessionScreen
from p2p_spades.ui.full.toolkit.canvas import Box, wrap
from p2p_spades.ui.full.toolkit.shell import Action, Shell
from p2p_spades.view import prompts
from p2p_spades.view.sitting import edge_of

CHAIR_ROWS = 4


class LobbyScreen(SessionScreen):
    def __init__(self, shell: Shell, visit: Visit, pages: Pages, lobby: ev.Lobby) -> None:
        super().__init__(shell, visit, pages)
        self.lobby = lobby

    def titles(self) -> tuple[str, str]:
        addresses = self.view.addresses
        return (
            f"{self.lobby.table}'s table",
            f"Address: {addresses[0]}"
            if addresses and self.lobby.hosting and not self.view.phone_code
            else "",
        )

    def draw_stage(self, box: Box) -> None:
        lobby = self.lobby
        felt = box.part(0, 0, box.width * 3 // 5).fill("felt")
        width = min((felt.width - 4) // 2, 26)
        ring = felt.part(0, 0, height=felt.height - 3).middle(
            min(felt.width - 2, 2 * width + 10), 3 * CHAIR_ROWS + 2
        )
        centre, step = (ring.width - width) // 2, (ring.height - CHAIR_ROWS) // 2
        corners = [(centre, 2 * step), (0, step), (centre, 0), (ring.width - width, step)]
        for seat in lobby.rules.seats:
            corner = corners[edge_of(lobby.rules, seat, lobby.seat or 0)]
            self._draw_chair(ring.part(*corner, width, CHAIR_ROWS), seat)
        for y, line in enumerate(wrap(self._status(), felt.width - 2)):
            felt.centre(felt.height - 3 + y, line, "gold")
        warnings = [Paragraph(line) for line in prompts.sharing(lobby) if lobby.hosting]  # a guest is asked
        draw_side(box.part(felt.width, 0).inset(1), [*warnings, *terms(lobby)])

    def own_actions(self) -> list[Action]:
        host = LobbyControls(self.visit, self.lobby)
        controls = [*filter(None, [host.start()]), *host.seating(), *host.controls()]
        return self.pages.actions([*controls, *self.seat_pages.codes()])

    def _status(self) -> str:
        lobby, status = self.lobby, prompts.lobby_status(self.lobby)
        if lobby.proposed or not self.view.may(ch.Start()):
            return status
        return f"{status} {'S changes the seats' if lobby.missing else 'Press Enter to start'}."

    def _draw_chair(self, box: Box, seat: int) -> None:
        lobby, occupant = self.lobby, self.lobby.occupants[seat]
        relation, readiness = prompts.chair(lobby, seat)
        inside = box.frame("gold" if seat == lobby.seat else "chalk")
        box.centre(0, f" {relation} ", "chalk")
        if occupant is None:
            inside.centre(0, "empty", "chalk")
        else:
            inside.centre(0, occupant.shown_name, "strong")
            inside.centre(1, "√ ready" if readiness == "ready" else readiness, "chalk")
        if arrange := LobbyControls(self.visit, lobby).arranging(seat):
            box.on_click(arrange)
