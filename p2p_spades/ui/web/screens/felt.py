"""The parts of a table that a seat and a TV show alike."""

from collections.abc import Sequence
from dataclasses import asdict

from p2p_spades.app import reading
from p2p_spades.app.widgets import Paragraph, Widget
from p2p_spades.view import scoreboard, snapshot, words
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View

LATEST_REMARKS = 3


def table(view: View, sitting: Sitting, under_the_sheet: Sequence[Widget] = ()) -> Json:
    content = {"screen": "table", **snapshot.table(view, sitting), "remarks": remarks(view)}
    if sitting.ending:
        title, headline, won, columns = scoreboard.result(sitting, sitting.ending)
        body = [Paragraph(headline, "main"), reading.sheet(columns), *reading.chart(sitting)]
        if sitting.people.line.place:
            body.append(Paragraph(f"{words.line_words(sitting.people.line)} Stay here for the next game."))
    elif view.sheet:
        title, won = f"Hand {view.sheet.game.number}", False
        body = [reading.sheet(scoreboard.arithmetic(sitting, view.sheet))]
    else:
        return content
    return content | {"sheet": {"title": title, "won": won, "body": body, "foot": under_the_sheet}}


def remarks(view: View) -> list[Json]:
    return [asdict(remark) for remark in list(view.talk.remarks)[-LATEST_REMARKS:] if not remark.is_history]
