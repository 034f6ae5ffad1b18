"""A tournament as the whole room sees it: the champions, the tables, the standings and the bracket."""

from collections.abc import Sequence
from itertools import groupby

from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.hall.playing import Playing
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Bullets, Button, Heading, Paragraph, Picture, Term, Widget
from p2p_spades.engine.wording import counted, describe
from p2p_spades.tournament.event import ROUND_ROBIN, Tournament
from p2p_spades.tournament.pairings import Match, schedule
from p2p_spades.tournament.standings import champion
from p2p_spades.view import scoreboard
from p2p_spades.view import tournament_words as words
from p2p_spades.view.snapshot import Json

BRACKET = "The bracket"

Section = tuple[str, Sequence[Widget]]


def board(hall: Hall) -> list[Widget]:
    return [*headline(hall), *under_the_headline(hall)]


def under_the_headline(hall: Hall) -> list[Widget]:
    return [each for title, body in sections(hall) for each in (Heading(title), *body)]


def headline(hall: Hall) -> list[Widget]:
    event = hall.event
    if (team := champion(event)) is not None:
        faces = [vars(hall.household.look_of(each.name, each.person)) for each in event.teams[team].players]
        text = words.champions(event) or ""
        return [Picture("champions", {"text": text, "winners": faces}, [text])]
    return [Paragraph(words.PAUSED, "main")] if event.is_paused else []


def sections(hall: Hall, *, is_on_a_tv: bool = False) -> list[Section]:
    """A TV has no room for the standings beside a bracket that is still being played."""
    event = hall.event
    if not event.has_begun:
        entered = f"{counted(len(event.spare), 'player')} so far"
        lines = words.entered(event)
        return [
            (
                entered,
                [Paragraph(f"{words.format_words(event)}.", "quiet"), *([Bullets(lines)] if lines else [])],
            )
        ]
    playing = [table for table in hall.tables if table.view.sitting and not table.view.ending]
    bracket = [each for each in schedule(event).matches if each.must_be_won]
    rows = [Term(*row, is_result=True) for row in words.standings_rows(event)]
    parts: list[Section] = [
        ("Playing now", [_cards([("", [*(_live(event, each) for each in playing)])])] if playing else []),
        ("The standings", rows if event.format == ROUND_ROBIN or hall.is_over or not is_on_a_tv else []),
        (
            "The play-off" if event.format == ROUND_ROBIN else BRACKET,
            [_bracket(event, bracket)] if bracket else [],
        ),
        ("In no team", [Bullets(words.entered(event))] if event.spare else []),
    ]
    return [(title, body) for title, body in parts if body]


def games_and_rules(hall: Hall, stack: Stack) -> list[Button]:
    """For anybody's menu."""
    games = Button("Every game", stack.opening("Every game", lambda: _results(hall.event)), "scores")
    rules = stack.opening("The rules", lambda: [Bullets(describe(hall.event.rules))])
    return [*([games] if hall.event.has_begun else []), Button("The rules", rules, "rules")]


def _results(event: Tournament) -> list[Widget]:
    """Every game, played or to come."""
    return [
        each
        for stage, matches in groupby(schedule(event).matches, key=lambda each: each.stage)
        for each in (Heading(stage), Bullets([words.match_words(event, match) for match in matches]))
    ]


def _live(event: Tournament, table: Playing) -> tuple[Json, str]:
    sitting, names = table.view.sitting, [words.team_name(event, team) for team in table.game.teams]
    game = sitting and sitting.game
    scores = scoreboard.side_scores(sitting, game) if sitting and game else []
    figures = [str(each.score) for each in scores] or ["", ""]
    note = (
        f"Hand {game.number}, book {min(len(game.hand.finished) + 1, game.rules.books)}"
        if game
        else "Dealing"
    )
    sides = [
        {"name": name, "figure": figure, "has_won": False}
        for name, figure in zip(names, figures, strict=True)
    ]
    line = ", ".join(f"{name} {figure}".strip() for name, figure in zip(names, figures, strict=True))
    return {"sides": sides, "note": note}, f"{note}\t{line}"


def _bracket(event: Tournament, matches: Sequence[Match]) -> Picture:
    def card(match: Match) -> tuple[Json, str]:
        game = match.game
        scores = dict(zip(game.teams, game.scores, strict=False)) if game else {}
        sides = [
            {
                "name": words.team_name(event, slot),
                "figure": str(scores.get(slot, "")) if isinstance(slot, int) else "",
                "has_won": bool(game and game.winner == slot),
                "is_open": not isinstance(slot, int),
            }
            for slot in match.slots
        ]
        note = "Awarded" if game and game.is_awarded else ""
        return {"sides": sides, "note": note}, f"{match.stage}\t{words.match_words(event, match)}"

    return _cards(
        [(stage, [*map(card, its)]) for stage, its in groupby(matches, key=lambda each: each.stage)]
    )


def _cards(stages: Sequence[tuple[str, Sequence[tuple[Json, str]]]]) -> Picture:
    """Each match is given as a page draws it, and as a terminal's line."""
    data = [{"title": title, "matches": [card for card, _ in cards]} for title, cards in stages]
    return Picture("matches", {"stages": data}, [line for _, cards in stages for _, line in cards])
