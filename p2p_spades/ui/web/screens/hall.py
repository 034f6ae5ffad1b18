"""A tournament for the whole room, on a TV or in the computer's own browser."""

from collections.abc import Callable

from p2p_spades.app.hall import board
from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Paragraph, Widget, Widgets
from p2p_spades.ui.web.screens.pages import BrowserScreen, tap
from p2p_spades.ui.web.screens.public import Inviting
from p2p_spades.ui.web.screens.qr_code import code_widget
from p2p_spades.view.snapshot import Json


class HallScreen(BrowserScreen):
    """`main` are controls that lie on the board itself."""

    def __init__(
        self,
        hall: Hall,
        stack: Stack,
        preferences: Callable[[], Preferences],
        inviting: Inviting,
        menu: Widgets,
        main: Widgets = tuple,
    ) -> None:
        super().__init__(stack, preferences)
        self.hall, self._inviting, self._menu, self._main = hall, inviting, menu, main

    def content(self) -> Json:
        hall, code = self.hall, self._inviting.table_code()
        advice = self._inviting.advice() or (
            hall.notice if self.is_the_computers and not hall.is_over else ""
        )
        top: list[Widget] = [*board.headline(hall), *self._main(), *([Paragraph(advice)] if advice else [])]
        sections = [
            *([("To enter", [code_widget(code)])] if code else []),
            *board.sections(hall, is_on_a_tv=True),
        ]
        return {
            "screen": "board",
            "is_public": True,
            "is_parting": hall.household.has_closed,
            "title": hall.event.title,
            "widgets": top,
            "body": [
                {"title": title, "widgets": body, "is_broad": title == board.BRACKET}
                for title, body in sections
            ],
            "names": [each.name for each in hall.event.entrants],
            "tools": {"menu": tap("menu", self.stack.opening("Menu", self._menu))},
        }
