"""Arrows and Enter are enough for everything."""

import pytest

from p2p_spades.engine import card
from p2p_spades.table import choices as ch
from tests.ui.full.terminal import DOWN, ENTER, LEFT, RIGHT, UP


@pytest.mark.parametrize(
    ("line", "shown", "keys"),
    [
        ("Host a table", "Choose the rules", (UP, ENTER)),
        ("Past games", "No games yet", (ENTER,)),
        ("Join by address", "Type the address", (DOWN, ENTER)),
        ("Settings", "How well bots play", (LEFT,)),
        ("How to play", "The idea", (ENTER,)),
    ],
)
def test_every_page_of_the_home_screen_has_a_way_back(sit, line, shown, keys):
    sit().click(line).sees(shown).type(*keys).no_longer_sees(shown).sees("Tables nearby")


def test_all_the_rules_are_read_from_the_form(sit):
    sit().click("Host a table").sees("Choose the rules").type(UP, UP, ENTER).sees("The rules at this table")


def test_typing_goes_on_after_a_stray_arrow(sit):
    sit(ask_name=True).sees("Your name").type(DOWN).sees("Enter  Cancel").type("a", ENTER).sees("Hello, Anna")


def test_waiting_at_the_door_is_given_up_but_not_by_enter_alone(ann):
    ann.sees("Finding your seat").type(ENTER, DOWN).sees("Enter  Give up")
    assert ann.type(ENTER).ends() == 0


def test_a_full_table_is_given_up(ann, table):
    table.begin(me="Eve")
    table.knock("Eve")
    assert ann.sees("► Watch").type(UP, ENTER).ends() == 0


def test_a_card_is_queued(ann, table):
    table.reach_play("AC", dealer=0)
    ann.sees("Waiting for Cy").type(RIGHT, UP).sees("Queue 2♣").type(DOWN, ENTER).no_longer_sees("Go back")
    table.does("Cy", ch.Choose(card("5C")))
    table.does("Di", ch.Choose(card("7C")))
    assert table.next_move() == card("2C")


def test_the_host_can_give_their_own_seat_to_somebody_in_line(ann, table):
    table.open()
    table.knock("Eve")
    table.does("Eve", ch.WaitInLine())
    table.wait(1)
    table.does("Ann", ch.Admit("Eve"))
    ann.sees("Waiting for a seat: Eve.").type("s").sees("Change Ann…")
