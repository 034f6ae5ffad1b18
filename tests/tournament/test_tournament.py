"""The pure value: who meets whom, and who comes first."""

import os
import shutil
from collections import Counter
from dataclasses import replace
from itertools import combinations, count
from random import Random

import pytest

from p2p_spades.engine import BASIC
from p2p_spades.errors import Trouble
from p2p_spades.node.saved_tournaments import tournament_bytes, unfinished_tournament
from p2p_spades.store import Home, write_atomically
from p2p_spades.tournament import entries, running
from p2p_spades.tournament.event import DOUBLE_KNOCKOUT, FORMATS, KNOCKOUT, ROUND_ROBIN, Tournament
from p2p_spades.tournament.pairings import schedule
from p2p_spades.tournament.standings import champion, standings
from tests.protocol.test_vectors import VECTORS

SIZES = range(2, 17)
ENTROPY = Random(0).randbytes


def entered(*names, **options):
    event = Tournament(bytes(16), options.pop("rules", BASIC), "easy", **options)
    for name in names:
        event = entries.enter(event, name, name.encode())
    return event


def begun(teams, way=ROUND_ROBIN, **options):
    event = entered(*(f"P{each}" for each in range(2 * teams)), format=way, **options)
    return running.moved_on(entries.start(event, Random(0)), ENTROPY)


def due(event):
    return [each for each in event.games if not each.is_over]


def beats(event, winner, loser, by=10):
    (game,) = (each for each in due(event) if {*each.teams} == {winner, loser})
    scores = [100 + by * (team == winner) for team in game.teams]
    return running.moved_on(
        running.finish(event, game, scores, game.teams.index(winner), "a record"), ENTROPY
    )


def played_out(event, random):
    """In any order. No team is ever wanted at two tables."""
    while games := due(event):
        assert max(Counter(team for game in games for team in game.teams).values()) == 1
        event = beats(event, *random.sample(random.choice(games).teams, 2), by=random.randint(1, 99))
    assert schedule(event).is_over
    assert len(schedule(event).matches) == len(event.games)
    return event


def order(event):
    return [each.team for each in standings(event)]


@pytest.mark.parametrize("teams", SIZES)
def test_in_a_round_robin_everybody_meets_once(teams):
    event = played_out(begun(teams), Random(teams))
    assert sorted(tuple(sorted(each.teams)) for each in event.games) == [*combinations(range(teams), 2)]
    wins = [each.won for each in standings(event)]
    assert wins == sorted(wins, reverse=True)


@pytest.mark.parametrize("teams", SIZES)
def test_a_short_round_robin_leads_to_a_play_off_of_the_best(teams):
    event = played_out(begun(teams, rounds=3, play_off=4), Random(teams))
    league = [each for each in schedule(event).matches if not each.must_be_won]
    assert (
        len({frozenset(each.teams) for each in league})
        == len(league)
        == min(3, teams - 1 + teams % 2) * (teams // 2)
    )
    table = order(replace(event, games=tuple(each.game for each in league), play_off=0))
    assert event.seeds == (*table[: 4 if teams > 3 else 2],)
    assert champion(event) == event.games[-1].winner in event.seeds


@pytest.mark.parametrize(("way", "lives"), [(KNOCKOUT, 1), (DOUBLE_KNOCKOUT, 2)])
@pytest.mark.parametrize("teams", SIZES)
def test_a_knock_out_ends_when_all_but_one_have_lost_their_lives(teams, way, lives):
    for seed in range(4):
        event = played_out(begun(teams, way), Random(seed))
        first, *rest = standings(event)
        assert [each.lost for each in rest] == [lives] * (teams - 1)
        assert (first.lost < lives, first.team) == (True, event.games[-1].winner)


def test_the_final_is_played_again_only_if_the_unbeaten_team_loses_it():
    event = beats(begun(2, DOUBLE_KNOCKOUT), 0, 1)
    assert champion(beats(event, 0, 1)) == 0
    assert champion(event := beats(event, 1, 0)) is None
    assert champion(beats(event, 1, 0)) == 1


@pytest.mark.parametrize("way", FORMATS)
@pytest.mark.parametrize("teams", SIZES[:-1])
def test_a_late_team_disturbs_no_game_that_has_begun(teams, way):
    event = entries.enter(begun(teams, way), "Late", b"late")
    later = running.moved_on(entries.admit(event, *entries.late_teams(event)), ENTROPY)
    assert {*event.games} <= {each.game for each in schedule(later).matches if each.is_ready}
    assert later.teams[-1].names == ["Late", "Ada-bot"]
    assert len(standings(played_out(later, Random(teams)))) == teams + 1


def test_no_team_comes_in_after_the_first_result():
    event = entries.enter(beats(begun(4), 0, 1), "Late", b"late")
    with pytest.raises(Trouble, match="before the first result"):
        entries.admit(event, event.spare)


@pytest.mark.parametrize("way", FORMATS)
@pytest.mark.parametrize("teams", [2, 3, 6, 11])
def test_teams_that_withdraw_lose_what_is_left(teams, way):
    event = running.withdraw(running.withdraw(begun(teams, way, play_off=2), 0), teams // 3)
    event = played_out(running.moved_on(event, ENTROPY), Random(teams))
    assert all(each.is_awarded for each in event.games if 0 in each.teams)
    assert not event.teams[champion(event)].is_withdrawn


def test_level_teams_are_ordered_by_their_game_and_then_by_points():
    def after(*results):
        event, left = begun(4), [*results]
        while left:
            result = next(each for each in left if {*each[:2]} in [{*game.teams} for game in due(event)])
            event = beats(event, *left.pop(left.index(result)))
        return order(event)

    assert after((0, 1, 1), (1, 2, 90), (1, 3, 90), (0, 2, 1), (3, 0, 1), (2, 3, 1)) == [0, 1, 2, 3]
    assert after((0, 1, 1), (1, 2, 30), (2, 0, 5), (0, 3, 1), (1, 3, 1), (2, 3, 1)) == [1, 0, 2, 3]


@pytest.mark.parametrize("seed", range(60))
def test_of_two_who_stay_level_the_winner_of_their_game_is_ahead(seed):
    event = played_out(begun(6, rounds=3), Random(seed))
    table = standings(event)
    level = {each.team for each in table if each.won == table[0].won}
    among = [game for game in event.games if {*game.teams} <= level]
    wins = Counter(game.winner for game in among)
    best = {team for team in level if wins[team] == wins[table[0].team]}
    assert len(best) != 2 or all(game.winner == table[0].team for game in among if {*game.teams} == best)


def test_a_leader_who_withdraws_is_not_listed_above_the_champions():
    event = beats(beats(begun(4), 0, 1), 2, 3)
    event = beats(
        event, 0, next(team for game in due(event) if 0 in game.teams for team in game.teams if team)
    )
    event = played_out(running.moved_on(running.withdraw(event, 0), ENTROPY), Random(0))
    assert (order(event)[0], order(event)[-1]) == (champion(event), 0)


def test_an_unfinished_tournament_is_found_behind_a_later_one_that_nobody_entered():
    home, unfinished = Home.default(), begun(2)
    for written, event in enumerate([unfinished, replace(entered(), id=bytes(range(16)))], 1):
        write_atomically(path := home.tournament_path(event.id), tournament_bytes(event))
        os.utime(path, (written, written))
    assert unfinished_tournament(home) == unfinished


def test_a_knock_out_game_is_never_a_draw():
    event = begun(2, KNOCKOUT)
    assert running.rules_for(event, schedule(event).matches[0]).tie == "extra_hand"
    again = running.moved_on(running.finish(event, event.games[0], (5, 5), None, "a record"), ENTROPY)
    assert [each.table != event.games[0].table for each in due(again)] == [True]


def test_those_who_ask_each_other_are_partners_and_an_odd_one_gets_a_bot():
    event = entered("Ann", "Bo", "Cy", "Di", "Ed")
    for name, wanted in (("Ann", "Ed"), ("Ed", "Ann"), ("Bo", "Ann")):
        event = entries.ask_partner(event, event.called(name), wanted)
    for seed in range(5):
        teams = [team.names for team in entries.start(event, Random(seed)).teams]
        assert ["Ann", "Ed"] in teams
        assert sorted(name for team in teams for name in team) == ["Ada-bot", "Ann", "Bo", "Cy", "Di", "Ed"]


def test_names_are_unique_and_a_33rd_person_is_refused():
    event, people = entered(), count()
    for name in ("Ann", "ANN", "Ada-bot", "Pip-bot", *["Bo"] * 28):
        event = entries.enter(event, name, bytes([next(people)]))
    assert [each.name for each in event.spare[:4]] == ["Ann", "ANN 2", "Ada-bot 2", "Pip-bot 2"]
    with pytest.raises(Trouble, match="room for 32 people"):
        entries.enter(event, "Zed", b"zed")


def test_two_handed_rules_make_teams_of_one_and_cutthroat_is_refused():
    event = entries.start(entered("Ann", "Bo", "Cy", rules=replace(BASIC, players=2)), Random(0))
    assert sorted(team.names for team in event.teams) == [["Ann"], ["Bo"], ["Cy"]]
    with pytest.raises(Trouble, match="two sides"):
        entries.set_up(entered(), rules=replace(BASIC, teams="cutthroat"))


def test_the_frozen_tournament_opens_with_the_same_games_due(tmp_path):
    home = Home(tmp_path)
    home.tournaments_path.mkdir()
    shutil.copy(VECTORS / "edition_3" / "reunion.tournament", home.tournament_path(bytes(16)))
    event = unfinished_tournament(home)
    ready = [each.game for each in schedule(event).matches if each.is_ready]
    assert ({*ready}, running.moved_on(event, ENTROPY)) == ({*due(event)}, event)
    assert ([each.teams for each in ready], order(event)[0]) == ([(1, 4), (2, 3)], 1)
