"""The parts of a table that a seat and a TV show alike."""

from collections.abc import Sequence

from p2p_spades.app import reading
from p2p_spades.app.widgets import Paragraph, Widget
from p2p_spades.store import Settings
from p2p_spades.table import events as ev
from p2p_spades.view import scoreboard, snapshot, words
from p2p_spades.view.moments import moments
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.snapshot import Json
from p2p_spades.view.talk import REACTIONS
from p2p_spades.view.view import View

LATEST_REMARKS = 6


def table(
    view: View, sitting: Sitting, under_the_sheet: Sequence[Widget] = (), *, is_public: bool = False
) -> Json:
    content = {"screen": "table", **snapshot.table(view, sitting)}
    if sitting.ending:
        sheet = _result(view, sitting, sitting.ending, is_public=is_public)
    elif view.sheet:
        body = [reading.sheet(scoreboard.arithmetic(sitting, view.sheet))]
        sheet = {
            "title": f"Hand {view.sheet.game.number}",
            "body": body,
            "moments": _moments(sitting, view.sheet),
        }
    else:
        return content
    return content | {"sheet": {"won": False, "winners": [], **sheet, "foot": under_the_sheet}}


def talk(view: View, settings: Settings) -> Json:
    """What passes by, and whose names are in it."""
    news = [each for each in list(view.talk.remarks)[-LATEST_REMARKS:] if not each.is_history]
    remarks = [vars(each) | {"picture": each.speaker and REACTIONS.get(each.text)} for each in news]
    return {
        "remarks": [each for each in remarks if settings.reactions or not each["picture"]],
        "spoken": [{"key": each.key, "text": each.text} for each in view.talk.spoken],
        "names": [*filter(None, view.names), *view.line.names, *view.people.watchers, *view.knocks],
    }


def _result(view: View, sitting: Sitting, ending: ev.Over | ev.Cheat, *, is_public: bool) -> Json:
    """A TV cheers, and leaves the sums to the phones."""
    title, headline, won, columns = scoreboard.result(sitting, ending)
    seats = ending.outcome.winners if isinstance(ending, ev.Over) else ()
    body: list[Widget] = [Paragraph(headline, "main"), reading.sheet(columns), *reading.chart(sitting)]
    if is_public and seats:
        title, won = (
            f"{words.listed(sitting.names[seat] for seat in seats)} {'win' if seats[1:] else 'wins'}!",
            True,
        )
        del body[1]
    if sitting.people.line.place:
        body.append(Paragraph(f"{words.line_words(sitting.people.line)} Stay here for the next game."))
    last = [each for each in sitting.scored[-1:] if each.sheet.outcome]
    return {
        "title": title,
        "won": won,
        "winners": [vars(view.look_of(sitting.occupants[seat])) for seat in seats],
        "body": body,
        "moments": _moments(sitting, last[0]) if last else [],
    }


def _moments(sitting: Sitting, scored: ev.HandScored) -> list[Json]:
    return [each._asdict() for each in moments(sitting, scored)]
