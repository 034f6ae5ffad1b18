from dataclasses import replace
from datetime import datetime

import pytest

from p2p_spades.protocol.evening import Wins
from p2p_spades.study.statistics import Summary, as_a_bot
from p2p_spades.study.tally import tally_of, tonights
from p2p_spades.study.tally_words import tally_sections

FRIDAY = datetime(2027, 1, 1, 20)


def game(winners, losers, hours=0, drawn=False):
    ended = int(FRIDAY.timestamp() + hours * 3600)
    return Summary(ended - 3600, [winners.split(), losers.split()], [] if drawn else [0], ended=ended)


GAMES = [
    game("Ann Cy", "Bob Di", -48),
    game("Cy ann", "Bob Eve", 0),
    game("Bob Cy", "Ann Di", 1),
    game("Ann Bob", "Cy Di", 5, drawn=True),
]


def test_a_person_is_one_person_in_any_letter_case_and_a_draw_ends_a_streak():
    people = tally_of(reversed(GAMES)).people
    assert list(people) == ["Cy", "Ann", "Bob", "Eve", "Di"]
    assert people["Ann"] == Wins(games=4, won=2, streak=0, longest_streak=2)
    assert tally_of(GAMES[:3]).people["Cy"].streak == 3


def test_a_partnership_is_the_same_from_either_seat():
    assert tally_of(GAMES).partnerships["Ann", "Cy"] == Wins(2, 2, 2, 2)


def test_head_to_head_counts_only_the_games_on_opposite_sides():
    assert tally_of(GAMES).head_to_head["Ann", "Bob"] == (3, 2, 1)


def test_tonight_runs_on_past_midnight():
    assert tonights(GAMES, datetime(2027, 1, 2, 2).timestamp()) == GAMES[1:]
    assert tonights(GAMES, datetime(2027, 1, 2, 9).timestamp()) == []


def test_a_game_belongs_to_the_evening_in_which_it_ended():
    across_five = game("Ann Cy", "Bob Di", 9.5)
    assert tonights([across_five], across_five.ended + 60) == [across_five]


def test_tonight_comes_before_all_time():
    headings = [heading for heading, _ in tally_sections(GAMES, FRIDAY.timestamp())]
    assert headings.index("Tonight: 3 games") < headings.index("All time: 4 games")


def test_practice_is_shown_apart():
    practice = replace(game("Eve", "Flo"), is_practice=True)
    sections = dict(tally_sections([GAMES[1], practice], FRIDAY.timestamp()))
    assert "Flo" not in str(sections["Tonight, and all time: 1 game"])
    assert sections["Practice, which does not count: 1 game"] == ["Eve\twon 1 of 1", "Flo\twon 0 of 1"]


@pytest.mark.parametrize("name", ["Al (a bot)", "Bot 1 (a bot)"])
def test_a_person_may_be_called_anything(name):
    assert list(tally_of([Summary(0, [[name], [as_a_bot("Bot 1")]], [0])]).people) == [name]
