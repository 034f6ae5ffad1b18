"""The parts of a table that a seat and a TV show alike."""

from collections.abc import Sequence
from dataclasses import asdict

from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import widgets as w
from p2p_spades.view import evening, prompts, scoreboard, snapshot
from p2p_spades.view.chart import running_score
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View

LATEST_REMARKS = 3


def table(view: View, sitting: Sitting) -> Json:
    return {"screen": "table", **snapshot.table(view, sitting), "remarks": remarks(view, LATEST_REMARKS)}


def terms(lobby: ev.Lobby, controls: Sequence[Json] = (), rotation: Json | None = None) -> list[Json]:
    """The evening, any `controls`, and the rules. The host's `rotation` stands in for the sentence on it."""
    between = evening.rotation_line(lobby)
    return [
        *(w.paragraph(line, "main") for line in evening.unseated_lines(lobby)),
        *([w.heading("Tonight")] if lobby.score else []),
        *(w.figure(*row) for row in evening.score_rows(lobby.score)),
        *([rotation] if rotation else [w.paragraph(between, "quiet")] if between else []),
        *controls,
        w.heading("Rules"),
        w.bullets(prompts.terms(lobby)),
    ]


def remarks(view: View, most: int) -> list[Json]:
    return [asdict(remark) for remark in list(view.talk.remarks)[-most:]]


def score_sheet(view: View, sitting: Sitting) -> Json | None:
    """What covers the felt: the result, or the sheet of the hand just played."""
    if sitting.ending:
        title, headline, won, columns = scoreboard.result(sitting, sitting.ending)
        return {
            "title": title,
            "won": won,
            "body": [w.paragraph(headline, "main"), w.sheet(columns), *w.chart(running_score(sitting))],
            "foot": [],
        }
    if view.sheet:
        body = [w.sheet(scoreboard.arithmetic(sitting, view.sheet))]
        return {"title": f"Hand {view.sheet.game.number}", "won": False, "body": body, "foot": []}
    return None
