"""A tournament's result as one page to print."""

from html import escape
from itertools import groupby
from pathlib import Path

from p2p_spades.engine.wording import describe
from p2p_spades.store import Home, write_atomically
from p2p_spades.tournament.event import Tournament
from p2p_spades.tournament.pairings import schedule
from p2p_spades.tournament.standings import standings
from p2p_spades.view import tournament_words as words

_STYLE = """
body { max-width: 48em; margin: 1em auto; font: 11pt/1.3 Georgia, serif; }
h1, h2, .lead { margin: 0.2em; text-align: center; }
table { width: 100%; margin: 1em 0; border-collapse: collapse; }
th, td { padding: 0.1em 0.5em; border-bottom: 1px solid #999; text-align: right; }
th:nth-child(2), td:nth-child(2) { text-align: left; }
.games { columns: 2; font-size: 9pt; }
.many { columns: 3; font-size: 6.5pt; line-height: 1.1; }
.games h3, .games p { margin: 0; }
.games h3 { margin-top: 0.4em; font-size: 1em; break-after: avoid; }
footer { margin-top: 1em; font-size: 8pt; }
"""
_MANY_GAMES = 40


def page_path(home: Home, event: Tournament) -> Path:
    return home.tournament_path(event.id).with_suffix(".html")


def save_page(home: Home, event: Tournament) -> Path:
    path = page_path(home, event)
    write_atomically(path, _page(event).encode())
    return path


def _page(event: Tournament) -> str:
    head = _tag(
        "tr", *(_text("th", each) for each in ("", "Team", "Won", "Lost", "Points for", "Points against"))
    )
    rows = [
        _tag("tr", *(_text("td", each) for each in (place, _team(event, team), *figures)))
        for place, (team, *figures) in enumerate(standings(event), 1)
    ]
    played = [each for each in schedule(event).matches if each.is_over]
    games = [
        _text("h3", stage) + "".join(_text("p", words.match_words(event, each)) for each in matches)
        for stage, matches in groupby(played, key=lambda each: each.stage)
    ]
    return "\n".join(
        [
            f'<!doctype html><html lang="en"><meta charset="utf-8">{_text("title", event.title)}',
            _tag("style", _STYLE),
            _text("h1", event.title),
            _text("h2", words.champions(event) or "The standings so far"),
            f'<p class="lead">{escape(words.format_words(event))}</p>',
            _tag("table", head, *rows),
            f'<div class="games{" many" * (len(played) > _MANY_GAMES)}">{"".join(games)}</div>',
            _text("footer", " ".join(describe(event.rules))),
        ]
    )


def _team(event: Tournament, team: int) -> str:
    return words.team_name(event, team) + " (withdrawn)" * event.teams[team].is_withdrawn


def _tag(name: str, *markup: str) -> str:
    return f"<{name}>{''.join(markup)}</{name}>"


def _text(name: str, text: object) -> str:
    return _tag(name, escape(str(text)))
