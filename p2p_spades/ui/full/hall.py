"""A tournament on the full screen: the code for phones while it is shown, and otherwise the board."""

from collections.abc import Sequence

from p2p_spades.app.hall.desk import Desk
from p2p_spades.ui.full.pages import Pages, sections_of
from p2p_spades.ui.full.phone_code import draw_code
from p2p_spades.ui.full.toolkit.canvas import Box
from p2p_spades.ui.full.toolkit.dialogs import Reader
from p2p_spades.ui.full.toolkit.shell import Action, Shell, take_action
from p2p_spades.ui.full.toolkit.widgets import draw_page
from p2p_spades.view import tournament_words as words


async def organise(shell: Shell, desk: Desk) -> None:
    pages, desk.stack.changed = Pages(desk.stack), shell.refresh
    screen = _Board(desk, pages)
    shell.show(lambda: [screen, *pages.screens()])
    await desk.hall.until_left()


class _Board(Reader):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__("", lambda: sections_of(desk.board()), tuple, lambda: None)
        self._desk, self._pages = desk, pages

    def actions(self) -> Sequence[Action]:
        desk = self._desk
        hiding = [Action("H", "Hide the code", desk.hall.door.hide_code)] if desk.hall.code else []
        main = self._pages.actions(desk.organising.main())
        return [
            *main,
            Action("Enter", "Organise", desk.open_menu),
            *hiding,
            Action("Esc", "Leave", desk.ask_to_leave),
        ]

    def press(self, key: str) -> None:
        if not take_action(self.actions(), key):
            super().press(key)

    def draw(self, box: Box) -> None:
        hall = self._desk.hall
        self._title = hall.event.title
        if hall.code is None:
            return super().draw(box)
        beside = draw_code(draw_page(box, self._title, self.actions()), hall.code)
        names = [each.name for each in hall.event.spare]
        y = beside.paragraph(0, f"{words.format_words(hall.event)}. {len(hall.event.entrants)} in so far.")
        y = beside.paragraph(y, ", ".join(reversed(names)), "good")
        beside.paragraph(y, hall.notice, "quiet")
        return None
