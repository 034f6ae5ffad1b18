"""The table for the whole room: large, and with no hand."""

from collections.abc import Callable
from typing import Protocol

from p2p_spades.app import reading
from p2p_spades.app.lobby import terms
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Paragraph, Widget, Widgets
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import felt
from p2p_spades.ui.web.screens.pages import BrowserScreen, tap
from p2p_spades.ui.web.screens.qr_code import ShownCode, code_widget
from p2p_spades.view import evening, prompts, snapshot
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View


class Inviting(Protocol):
    def table_code(self) -> ShownCode | None: ...

    def advice(self) -> str: ...


class PublicScreen(BrowserScreen):
    """The `view` is a watcher's, or holds only a lobby."""

    def __init__(
        self,
        view: Callable[[], View],
        preferences: Callable[[], Preferences],
        stack: Stack,
        inviting: Inviting,
        menu: Widgets = tuple,
    ) -> None:
        super().__init__(stack, preferences)
        self._view, self._own, self._inviting, self._menu = view, preferences, inviting, menu

    def content(self) -> Json:
        view = self._view()
        common = {
            "is_public": True,
            "tools": {"menu": tap("menu", self.stack.opening("Menu", self._entries))},
            **felt.talk(view, self.settings),
        }
        if view.sitting:
            return felt.table(view, view.sitting, is_public=True) | common
        lobby, code, advice = view.lobby, self._inviting.table_code(), self._inviting.advice()
        widgets: list[Widget] = [code_widget(code)] if code else []
        if lobby and any(lobby.occupants):
            brief = [Paragraph(line) for line in evening.lobby_lines(lobby)]
            widgets = [*widgets, *brief] if code else terms(lobby)
        empty = {"name": None, "look": None, "relation": "", "readiness": ""}
        content: Json = {
            "screen": "lobby",
            "title": "Spades",
            "chairs": [empty | {"edge": seat, "side": 0} for seat in range(4)],
            "status": "The first to sit down is the host." if code else "Nobody is at a table yet.",
            "widgets": [*widgets, *([Paragraph(advice, "quiet")] if advice else [])],
        }
        return common | content | (self.lobby(lobby) if lobby and any(lobby.occupants) else {})

    def lobby(self, lobby: ev.Lobby) -> Json:
        return {
            "title": f"{lobby.table}'s table",
            "chairs": [
                snapshot.chair(self._view(), lobby, seat) | {"relation": ""} for seat in lobby.rules.seats
            ],
            "status": prompts.lobby_status(lobby),
        }

    def _entries(self) -> list[Widget]:
        return [
            *self._menu(),
            *reading.score_sheets_entry(self.stack, self._view().sitting),
            *self._own().controls("sound", "four_colours", "large_cards", "speaks", "reactions"),
        ]
