"""A code for phones, over the lobby or the table, beside the names of those who have sat down."""

from collections.abc import Sequence
from functools import partial

from p2p_spades.app.visit import Visit
from p2p_spades.table import choices as ch
from p2p_spades.table.events import PhoneCode
from p2p_spades.ui.full.toolkit.canvas import Box
from p2p_spades.ui.full.toolkit.shell import Action
from p2p_spades.ui.full.toolkit.widgets import WayOutScreen, draw_page
from p2p_spades.view import evening, phone_codes, prompts, words
from p2p_spades.view.questions import open_question

TEXT_WIDTH = 38


def draw_code(page: Box, code: PhoneCode) -> Box:
    """Gives the room that is left beside it."""
    rows = phone_codes.qr_cells(code.url)
    page = page.middle(len(rows[0]) + 3 + TEXT_WIDTH, len(rows) + 2)
    for y, row in enumerate(rows if page.look.unicode else (), 1):
        for x, (is_black, text) in enumerate(row):
            page.write(x, y, text, "on-black" if is_black else "on-white")
    beside = page.part(len(rows[0]) + 3, 1)
    scan, *typed = phone_codes.instructions(code)
    y = beside.paragraph(0, scan) + 1
    for line, style in zip(typed, ("", "strong", "strong"), strict=True):
        y = beside.paragraph(y, line, style)
    return beside.part(0, y + 1)


class CodeScreen(WayOutScreen):
    def __init__(self, visit: Visit) -> None:
        self._view, self._leave = visit.view, visit.leave

    def actions(self) -> Sequence[Action]:
        if any(self._view.occupants):
            return self.with_way_out("Hide the code", partial(self._view.choose, ch.HideCode()))
        return self.with_way_out("Give up", self._leave)

    def draw(self, box: Box) -> None:
        if (code := self._view.phone_code) is None:
            return
        self._draw_news(draw_code(draw_page(box, phone_codes.code_label(code.name), self.actions()), code))

    def _draw_news(self, box: Box) -> None:
        view, y = self._view, 0
        if names := [name for name in view.names if name]:
            y = box.paragraph(y, f"At the table: {words.listed(names)}.", "good")
        if question := open_question(view):
            box.paragraph(y, f"{question.text} Hide the code to answer.", "ask")
            return
        if view.lobby and names:
            y = (
                box.paragraph(
                    y, " ".join([prompts.lobby_status(view.lobby), *evening.lobby_lines(view.lobby)])
                )
                + 1
            )
        if view.talk.remarks and not (latest := view.talk.remarks[-1]).speaker:
            box.paragraph(y, latest.text, "quiet")
