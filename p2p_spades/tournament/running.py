"""A tournament's games, from being due to being over. Each function gives a new value."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from p2p_spades.engine import Rules
from p2p_spades.errors import Trouble
from p2p_spades.tournament import entries
from p2p_spades.tournament.event import ROUND_ROBIN, Game, Tournament
from p2p_spades.tournament.pairings import Match, play_off_size, schedule
from p2p_spades.tournament.standings import standings

Entropy = Callable[[int], bytes]


def moved_on(event: Tournament, entropy: Entropy) -> Tournament:
    """With all that follows by itself. A game has its table's id before any journal does."""
    while (after := _step(event, entropy)) != event:
        event = after
    return event


def rules_for(event: Tournament, match: Match) -> Rules:
    plays_on = match.must_be_won and event.rules.tie == "draw"
    return replace(event.rules, tie="extra_hand") if plays_on else event.rules


def finish(
    event: Tournament, game: Game, scores: Sequence[int], winner: int | None, record: str
) -> Tournament:
    """`scores` are in the order of its teams, and `winner` is 0 or 1 likewise."""
    if winner is None and any(each.must_be_won and each.game == game for each in schedule(event).matches):
        return begin_again(event, game)
    team = None if winner is None else game.teams[winner]
    return _with(event, game, replace(game, is_over=True, winner=team, scores=(*scores,), record=record))


def begin_again(event: Tournament, game: Game) -> Tournament:
    return replace(event, games=tuple(each for each in event.games if each != game))


def award(event: Tournament, game: Game, team: int | None) -> Tournament:
    if game.is_over or game not in event.games:
        raise Trouble("That game has a result already.")
    return _with(event, game, replace(game, is_over=True, winner=team))


def withdraw(event: Tournament, team: int) -> Tournament:
    teams = (replace(each, is_withdrawn=True) if at == team else each for at, each in enumerate(event.teams))
    return replace(event, teams=(*teams,))


def _with(event: Tournament, old: Game, new: Game) -> Tournament:
    return replace(event, games=tuple(new if each == old else each for each in event.games))


def _step(event: Tournament, entropy: Entropy) -> Tournament:
    if not event.has_begun:
        is_full = event.starts_unasked and len(event.spare) >= event.size * event.team_size
        return entries.start(event, Random(entropy(16))) if is_full else event
    matches = schedule(event).matches
    for match in (each for each in matches if each.is_ready):
        if match.game is None:
            return replace(event, games=(*event.games, Game(match.teams, entropy(16))))
        if len(staying := [team for team in match.teams if not event.teams[team].is_withdrawn]) < 2:
            return award(event, match.game, next(iter(staying or match.teams * match.must_be_won), None))
    is_due = event.format == ROUND_ROBIN and all(each.is_over or each.must_be_won for each in matches)
    if is_due and not event.seeds:
        in_order = sorted(
            (each.team for each in standings(event)), key=lambda team: event.teams[team].is_withdrawn
        )
        return replace(event, seeds=(*in_order[: play_off_size(event)],))
    return event
