"""The teams in order: by wins, by their games against each other, and by points for less points against."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from p2p_spades.tournament.event import Game, Tournament
from p2p_spades.tournament.pairings import schedule


class Standing(NamedTuple):
    """An awarded game counts as won and lost, and has no points."""

    team: int
    won: int
    lost: int
    points_for: int
    points_against: int


def standings(event: Tournament) -> list[Standing]:
    """A final puts its winner first and its loser second, whatever else they did. Who withdrew is last."""
    games, teams = [each for each in event.games if each.is_over], range(len(event.teams))
    finalists = schedule(event).finalists

    def place(its: Standing) -> tuple[int, bool]:
        placed = finalists.index(its.team) if its.team in finalists else len(finalists)
        return placed, event.teams[its.team].is_withdrawn

    return sorted(_in_order([_standing(team, games, teams) for team in teams], games), key=place)


def _in_order(records: Sequence[Standing], games: Sequence[Game]) -> list[Standing]:
    """By wins among themselves, and so again for any who are level, for as long as that parts them."""
    teams = [each.team for each in records]
    wins = {team: _standing(team, games, teams).won for team in teams}
    levels = sorted({*wins.values()}, reverse=True)
    if len(levels) == 1:
        return sorted(records, key=lambda each: each.points_against - each.points_for)
    groups = ([each for each in records if wins[each.team] == level] for level in levels)
    return [each for group in groups for each in _in_order(group, games)]


def champion(event: Tournament) -> int | None:
    if not schedule(event).is_over:
        return None
    return min((each.team for each in standings(event)), key=lambda team: event.teams[team].is_withdrawn)


def _standing(team: int, games: Sequence[Game], against: Collection[int]) -> Standing:
    own = [each for each in games if team in each.teams and all(other in against for other in each.teams)]
    points = [dict(zip(each.teams, each.scores, strict=False)) for each in own]
    return Standing(
        team,
        sum(each.winner == team for each in own),
        sum(each.winner not in (team, None) for each in own),
        sum(each.get(team, 0) for each in points),
        sum(score for each in points for other, score in each.items() if other != team),
    )
