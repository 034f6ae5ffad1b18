"""A tournament in words, for every front end and for print."""

from collections.abc import Iterable

from p2p_spades.engine.wording import counted, listed
from p2p_spades.tournament import entries
from p2p_spades.tournament.event import DOUBLE_KNOCKOUT, KNOCKOUT, ROUND_ROBIN, Entrant, Game, Tournament
from p2p_spades.tournament.pairings import Match, Slot, schedule
from p2p_spades.tournament.standings import Standing, champion, standings

FORMATS = {
    ROUND_ROBIN: ("Round robin", "Everybody meets once"),
    KNOCKOUT: ("Knock-out", "Lose once, and you are out"),
    DOUBLE_KNOCKOUT: ("Double knock-out", "Lose twice, and you are out"),
}
PAUSED = "The organiser has paused the tournament. Every game is saved."


def team_name(event: Tournament, slot: Slot) -> str:
    return listed(event.teams[slot].names) if isinstance(slot, int) else "To be decided"


def meeting(event: Tournament, slots: Iterable[Slot]) -> str:
    return " against ".join(team_name(event, slot) for slot in slots)


def format_words(event: Tournament) -> str:
    name = FORMATS[event.format][0]
    if event.format != ROUND_ROBIN:
        return name
    rounds = f" of {counted(event.rounds, 'round')}" if event.rounds else ""
    return f"{name}{rounds}{f', and the top {event.play_off} play off' if event.play_off else ''}"


def standings_rows(event: Tournament) -> list[tuple[str, str]]:
    """Each team's place and name, and how it has done."""
    places = enumerate(standings(event), 1)
    return [(f"{place}. {team_name(event, its.team)}", _standing_words(event, its)) for place, its in places]


def _standing_words(event: Tournament, its: Standing) -> str:
    gone = ", withdrawn" if event.teams[its.team].is_withdrawn else ""
    return f"won {its.won}, lost {its.lost}, {its.points_for - its.points_against:+}{gone}"


def result(event: Tournament, game: Game) -> str:
    """Of one that is over."""
    order = (1, 0) if game.winner == game.teams[1] else (0, 1)
    first, second = (team_name(event, game.teams[at]) for at in order)
    if game.is_awarded:
        return (
            f"Awarded to {first}, against {second}."
            if game.winner is not None
            else f"{first} and {second} both withdrew."
        )
    scores = " to ".join(str(game.scores[at]) for at in order)
    return f"{first} {'drew with' if game.winner is None else 'beat'} {second}, {scores}."


def match_words(event: Tournament, match: Match) -> str:
    if match.game and match.is_over:
        return result(event, match.game)
    return meeting(event, match.slots)


def champions(event: Tournament) -> str | None:
    if (team := champion(event)) is None:
        return None
    return f"{team_name(event, team)} {'are the champions' if event.team_size > 1 else 'is the champion'}!"


def entered(event: Tournament) -> list[str]:
    """Those in no team: each pair, and then the others."""
    pairs = entries.pairs(event)
    alone = [each.name for each in event.spare if not any(each in pair for pair in pairs)]
    drawn = "Partners to be drawn: " if event.team_size > 1 and not event.has_begun else ""
    return [
        *(listed(each.name for each in pair) for pair in pairs),
        *([f"{drawn}{', '.join(alone)}"] if alone else []),
    ]


def own_news(event: Tournament, entrant: Entrant) -> list[str]:
    """What somebody who is at no table needs to know: how their last game went, and what comes next."""
    if (team := event.team_of(entrant)) is None:
        if event.has_begun:
            return ["You are in no team yet. The organiser can bring you in."]
        return ["You are in. This page takes you to your table when the organiser starts."]
    played = [result(event, each) for each in event.games if each.is_over and team in each.teams]
    return [*played[-1:], *filter(None, [_what_is_next(event, team)])]


def _what_is_next(event: Tournament, team: int) -> str | None:
    plan = schedule(event)
    if event.teams[team].is_withdrawn:
        return "Your team has withdrawn."
    if plan.is_over:
        return None
    if match := plan.next_for(team):
        other = next(
            (team_name(event, each) for each in match.teams if each != team), "a team that is still playing"
        )
        return f"Next, in {match.stage}: {other}. Stay on this page, and it takes you there."
    may_play_off = event.format == ROUND_ROBIN and event.play_off and not event.seeds
    return "Wait to see who plays off." if may_play_off else "You have played all your games."
