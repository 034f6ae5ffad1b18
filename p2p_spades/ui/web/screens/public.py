"""The table for the whole room: large, with no hand and nothing to press."""

from collections.abc import Callable

from p2p_spades.app.lobby import terms
from p2p_spades.app.settings import switch_for
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Paragraph, Widgets
from p2p_spades.engine import SEATS
from p2p_spades.store.settings import SETTINGS
from p2p_spades.ui.web.screens import felt
from p2p_spades.ui.web.screens.pages import BrowserScreen, tap
from p2p_spades.ui.web.screens.qr_code import ShownCode, code_widget
from p2p_spades.view import prompts, snapshot
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View


class PublicScreen(BrowserScreen):
    """`view` is a watcher's, or holds only a lobby. The computer's own has `more` in its menu."""

    def __init__(
        self,
        view: View,
        code: Callable[[], ShownCode | None] = lambda: None,
        advice: Callable[[], str] = str,
        stack: Stack | None = None,
        more: Widgets = tuple,
    ) -> None:
        super().__init__(stack)
        self.view, self._code, self._advice, self._more = view, code, advice, more

    def content(self) -> Json:
        view, switches = self.view, [switch_for(SETTINGS[key]) for key in ("sound", "four_colours")]
        menu = tap("menu", self.stack.opening("Menu", lambda: [*self._more(), *switches]))
        common = {"is_public": True, "tools": {"menu": menu}}
        if view.sitting:
            return felt.table(view, view.sitting) | common
        lobby, code, advice = view.lobby, self._code(), self._advice()
        widgets = [code_widget(code)] if code else terms(lobby) if lobby else []
        empty = {"name": None, "is_bot": False, "relation": "", "readiness": ""}
        return common | {
            "screen": "lobby",
            "title": f"{lobby.table}'s table" if lobby else "Spades",
            "chairs": [
                snapshot.chair(lobby, seat) | {"relation": ""} if lobby else empty | {"edge": seat, "side": 0}
                for seat in SEATS
            ],
            "status": prompts.lobby_status(lobby) if lobby else "The first to sit down is the host.",
            "widgets": [*widgets, *([Paragraph(advice, "quiet")] if advice else [])],
            "remarks": felt.remarks(view),
        }
