"""What is only read, both at a table and from the home screen: score sheets and the review."""

from collections.abc import Sequence
from functools import partial

from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Button, Heading, Picture, Widget, prose
from p2p_spades.table import events as ev
from p2p_spades.view import scoreboard
from p2p_spades.view.chart import running_score
from p2p_spades.view.scoreboard import Row
from p2p_spades.view.sitting import Sitting

THINKING = "Thinking over each bid and play…"


def sheet(columns: Sequence[Sequence[Row]]) -> Picture:
    def line(rows: Sequence[Row]) -> str:
        sums = "; ".join(f"{row.label} {row.figure}" for row in rows if row.kind in ("gain", "loss"))
        return f"{rows[0].label}\t{rows[-1].figure} ({sums})"

    lines = [*map(line, columns)]
    return Picture("sheet", {"columns": [[row._asdict() for row in column] for column in columns]}, lines)


def chart(sitting: Sitting) -> list[Picture]:
    """Nothing until there are two hands to compare."""
    running = running_score(sitting)
    if running is None or len(running.hands) < 3:
        return []
    sides = [side._asdict() | {"words": side.words} for side in running.sides]
    data = {"hands": running.hands, "span": running.span, "sides": sides}
    return [Picture("chart", data, [side.words for side in running.sides])]


def score_sheets_entry(stack: Stack, sitting: Sitting | None) -> list[Button]:
    """For a menu, once a hand has been scored."""
    if not (sitting and sitting.scored):
        return []
    return [Button("Score sheets", stack.opening("Score sheets", partial(score_sheets, sitting)), "scores")]


def score_sheets(sitting: Sitting) -> list[Widget]:
    """The latest first."""
    widgets: list[Widget] = [*chart(sitting)]
    for scored in reversed(sitting.scored):
        widgets += [Heading(f"Hand {scored.game.number}"), sheet(scoreboard.arithmetic(sitting, scored))]
    return widgets


def review(sitting: Sitting, hands: Sequence[ev.HandScored]) -> list[Widget]:
    """Slow: for `Stack.worked_out`."""
    from p2p_spades.study.review import review_of

    return prose(review_of(hands, sitting.credit, sitting.names))
