"""A tournament for programs. docs/json.md is the contract."""

from pathlib import Path

from p2p_spades.tournament.event import Tournament
from p2p_spades.tournament.pairings import schedule
from p2p_spades.tournament.standings import standings
from p2p_spades.view.snapshot import Json


def entrants_event(event: Tournament) -> Json:
    return {
        "event": "tournament",
        "title": event.title,
        "format": event.format,
        "teams": [team.names for team in event.teams],
        "spare": [each.name for each in event.spare],
        "paused": event.is_paused,
    }


def result_events(event: Tournament, home: Path) -> dict[bytes, Json]:
    """By each one's table, the earliest round first."""
    games = [(each.round, each.game) for each in schedule(event).matches if each.game and each.is_over]
    return {
        game.table: {
            "event": "result",
            "round": number,
            "teams": [event.teams[team].names for team in game.teams],
            "scores": game.scores or None,
            "winner": None if game.winner is None else game.teams.index(game.winner),
            "awarded": game.is_awarded,
            "record": str(home / game.record) if game.record else None,
        }
        for number, game in sorted(games, key=lambda each: each[0])
    }


def standings_event(event: Tournament) -> Json:
    teams = [
        {
            "names": event.teams[its.team].names,
            **{key: each for key, each in its._asdict().items() if key != "team"},
        }
        for its in standings(event)
    ]
    return {"event": "standings", "final": schedule(event).is_over, "teams": teams}
