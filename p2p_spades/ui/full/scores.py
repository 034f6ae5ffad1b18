"""The scores: the board beside the felt, the sheet after each hand, and the result."""

from collections.abc import Sequence

from p2p_spades.table import events as ev
from p2p_spades.ui.full.cards import Finish, write_card
from p2p_spades.ui.full.chart import LEAST_ROWS, draw_chart
from p2p_spades.ui.full.toolkit.canvas import Box, clip, wrap
from p2p_spades.view import scoreboard
from p2p_spades.view.chart import RunningScore, running_score
from p2p_spades.view.scoreboard import Row
from p2p_spades.view.sitting import Sitting

SHEET_COLUMN = 34
SHEET_WIDTH = 2 * SHEET_COLUMN + 4

Styled = tuple[str, str]

_STYLES = {"side": "strong", "seat": "quiet", "before": "", "gain": "good", "loss": "bad", "total": "key"}


def draw_board(box: Box, sitting: Sitting) -> None:
    game = sitting.game
    if game is None:
        return
    for y in range(box.height):
        box.write(0, y, "│", "chalk")
    box, sides = box.part(2, 0, box.width - 3), scoreboard.side_scores(sitting, game)
    rows_each = 3 if box.height >= 3 * len(sides) + 3 else 2
    for place, side in enumerate(sides):
        _draw_row(box, place * rows_each, Row(side.name, str(side.score), "side"))
        box.write(0, place * rows_each + 1, side.books, "gold" if side.has_made_bid else "")
        box.right(place * rows_each + 1, side.bags)
    rest = box.part(0, len(sides) * rows_each)
    if sitting.last_book:
        rest.write(0, 0, "Last book", "chalk")
        for place, (seat, card) in enumerate(sitting.last_book.by_seat.items()):
            finish: Finish = "lit" if seat == sitting.last_book.winner else "face"
            if rest.height > 4:
                x = write_card(rest, 0, 1 + place, card, finish, game.rules.suit_of(card))
                rest.write(x + 1, 1 + place, sitting.labels[seat], "gold" if finish == "lit" else "")
            else:
                write_card(rest, 5 * place, 1, card, finish, game.rules.suit_of(card))
    elif sitting.check_phrase:
        rest.write(0, 0, "Check phrase", "chalk")
        rest.paragraph(1, sitting.check_phrase)
    if sitting.scored and rest.height > 8:
        _draw_history(rest.part(0, 6), sitting)


def draw_sheet(box: Box, sitting: Sitting, scored: ev.HandScored, footer: Styled) -> None:
    _draw_panel(box, f"Hand {scored.game.number}", ("", ""), scoreboard.arithmetic(sitting, scored), footer)


def draw_result(box: Box, sitting: Sitting, ending: ev.Over | ev.Cheat) -> None:
    title, headline, won, columns = scoreboard.result(sitting, ending)
    if isinstance(ending, ev.Cheat):
        _draw_panel(box, title, (headline, "bad"), columns, (ending.record, ""))
    else:
        title, style = (f"★ {title} ★", "good") if won else (title, "strong")
        _draw_panel(box, title, (headline, style), columns, ("", ""), running_score(sitting))


def _draw_panel(
    box: Box,
    title: str,
    headline: Styled,
    blocks: Sequence[Sequence[Row]],
    footer: Styled,
    chart: RunningScore | None = None,
) -> None:
    """Blocks of figures, two abreast, with their last rows level. They shrink to make room for a chart."""
    above = wrap(headline[0], SHEET_WIDTH) if headline[0] else []
    below = wrap(footer[0], SHEET_WIDTH) if footer[0] else []
    room = box.height - 3 - len(above)
    for kinds in (("seat", "before"), ("gain", "loss")) if chart else ():
        if room - _rows_of(blocks) < LEAST_ROWS:
            blocks = [[row for row in block if row.kind not in kinds] for block in blocks]
    block_rows, figures = max(map(len, blocks), default=0) + 1, _rows_of(blocks)
    chart_rows = min(room - figures, 2 * LEAST_ROWS) if chart and room - figures >= LEAST_ROWS else 0
    height = len(above) + bool(above) + figures + (chart_rows or len(below) - (not below))
    margin = int(box.height >= height + 4)
    window = box.middle(SHEET_WIDTH + 6, height + 2 + 2 * margin).fill("")
    inside = window.frame().inset(2, margin)
    window.centre(0, f" {title} ", "strong")
    for y, line in enumerate(above):
        inside.centre(y, line, headline[1])
    top = len(above) + bool(above)
    for place, (*rows, total) in enumerate(blocks):
        column = inside.part(place % 2 * (SHEET_COLUMN + 4), top + place // 2 * block_rows, SHEET_COLUMN)
        for y, row in enumerate(rows):
            _draw_row(column, y, row)
        _draw_row(column.row(block_rows - 2).fill(_STYLES[total.kind]), 0, total)
    if chart and chart_rows:
        draw_chart(inside.part(0, top + figures, height=chart_rows), chart)
    for y, line in enumerate(below):
        inside.centre(top + figures + y, line, footer[1])


def _rows_of(blocks: Sequence[Sequence[Row]]) -> int:
    return (max(map(len, blocks), default=0) + 1) * ((len(blocks) + 1) // 2)


def _draw_row(box: Box, y: int, row: Row) -> None:
    label, figure, style = row.label, row.figure, _STYLES[row.kind]
    box.write(0, y, clip(label, box.width - len(figure) - 1), style if style in ("strong", "quiet") else "")
    box.right(y, figure, style)


def _draw_history(box: Box, sitting: Sitting) -> None:
    box.write(0, 0, "Hand by hand", "chalk")
    sides = [side for side, _ in scoreboard.sides(sitting)]
    for y, scored in enumerate(sitting.scored[-(box.height - 1) :], start=1):
        box.write(0, y, str(scored.game.number), "chalk")
        box.right(y, "".join(f"{scored.sheet.points[side]:+6}" for side in sides))
