"""The plain prompt for a screen reader. Ann holds 2♣ 9♣ J♣ 3♦ A♦ 5♥ 8♥ 10♥ Q♥ 2♠ 9♠ K♠ A♠."""

from contextlib import closing

import pytest

from p2p_spades.store import Home
from tests.ui.plain_keyboard import Keyboard


@pytest.fixture
def ann(table):
    with closing(Keyboard(table.session)) as keyboard:
        yield keyboard


def test_the_way_of_reading_and_the_pace_are_remembered(ann):
    ann.type("cards words", "brief", "pace 1,5", "pace nan")
    settings = Home.default().settings()
    assert (settings.cards_in_words, settings.brief, settings.pace) == (True, True, 1.5)
    assert "Give seconds from 0 to 60" in ann.shown


def test_brief_mode_reads_the_hand_once_and_names_each_suit_once(ann, table):
    ann.type("brief on")
    table.reach_play("QD 7D", dealer=1)
    assert ann.shown.count("Your hand:") == 1
    assert "Your hand: clubs two, nine, jack; diamonds three, ace; hearts " in ann.shown
    assert ann.shown.endswith("You can play: diamonds three, ace.\n")


def test_one_suit_can_be_asked_for(ann, table):
    table.begin()
    assert ann.type("hand spades").shown.endswith("Your spades: two, nine, king, ace.\n")


def test_a_new_pace_holds_from_the_next_move(table):
    with closing(Keyboard(table.session, pace_s=3600)) as ann:
        ann.type("pace 0")
        table.reach_play("QD 7D", dealer=1)
        ann.sees("You can play")
