"""Pages at the prompt, and that a typed answer goes to the question that was asked."""

import asyncio
import re

import pytest

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button
from p2p_spades.store import Home
from p2p_spades.table import choices as ch
from p2p_spades.ui.plain.pages import PagePrompt
from p2p_spades.ui.plain.program import device
from tests.table.seated import BOT
from tests.ui.plain_keyboard import Keyboard


@pytest.fixture
def ann(table):
    keyboard = Keyboard(table.session)
    yield keyboard
    keyboard.close()


def test_a_number_means_the_line_that_it_was_printed_beside():
    tables, joined, printed = ["Cy's", "Di's"], [], []
    page = Page("Tables", lambda: [Button(name, lambda name=name: joined.append(name)) for name in tables])
    prompt = PagePrompt(Stack(), lambda *lines: printed.extend(lines), lambda: page)
    asyncio.run(prompt.present())
    tables[:] = ["Bob's", "Cy's"]
    for number in "12":
        prompt.answer(number)
    asyncio.run(prompt.present())
    assert (joined, printed[-1]) == (["Cy's"], "Di's is no longer on offer.")


@pytest.mark.parametrize(("typed", "choice"), [("yes", ch.Admit), ("no", ch.TurnAway), ("admit", ch.Admit)])
def test_at_a_full_lobby_the_answer_is_for_the_guest_who_was_asked_about(ann, table, typed, choice):
    table.open()
    table.knock("Robo")
    table.knock("Fay")
    table.does("Fay", ch.WaitInLine())
    table.wait(1)
    assert ann.settle().questions[-1] == "Let Fay in? yes or no"
    ann.type(typed)
    assert (table.session.taken, table.session.refused) == ([choice("Fay")], [])


def test_on_a_turn_a_yes_that_could_mean_either_of_two_guests_lets_in_neither(ann, table):
    table.begin()
    for name in ("Eve", "Flo"):
        table.knock(name, to_watch=True)
    assert "type admit Flo" in ann.shown
    assert "Say which" in ann.type("yes").shown
    ann.type("admit Flo", "yes")
    assert table.session.taken == [ch.Admit("Flo"), ch.Admit("Eve")]


def test_a_turn_closes_the_menu_so_that_a_bid_is_not_taken_for_a_line_of_it(ann, table):
    table.begin(dealer=2)
    assert "3  End the game now" in ann.type("menu").shown
    table.move("3")
    assert "the menu is closed" in ann.shown
    ann.type("3")
    assert table.session.taken == [ch.Choose(3)]


def test_a_command_works_from_within_the_menu(ann, table):
    table.begin()
    ann.type("menu", "bell off")
    assert (Home.default().settings().bell, ann.questions[-1]) == (False, "Your bid")


@pytest.mark.parametrize(("answer", "taken"), [("yes", [ch.AddBot(), ch.Start()]), ("no", []), ("seats", [])])
def test_starting_with_an_empty_seat_asks_first(ann, table, answer, taken):
    table.open(names=("Ann", BOT, BOT))
    assert ann.type("start").questions[-1] == "Start with bots? yes or no"
    ann.type(answer)
    assert table.session.taken == taken


def test_two_people_are_asked_how_they_want_to_play(ann, table):
    table.open(names=("Ann", "Bob"))
    assert "2  As partners against bots" in ann.type("start").shown
    ann.type("2")
    assert table.session.taken == [ch.Swap(1, 2), ch.AddBot(), ch.AddBot(), ch.Start()]


def test_a_knock_does_not_make_a_half_typed_bid_early(ann, table):
    table.begin()
    asked = len(ann.settle().questions)
    table.knock("Eve", to_watch=True)
    assert len(ann.sees("Eve asks").questions) == asked


def test_the_rules_form_keeps_its_edits_through_a_chat_line_and_a_knock(ann, table):
    table.open(names=("Ann",), hints=False)
    ann.type("menu", "3", "5", "1", "3", "5", "2")  # a nil of 100, and then the rule named as its topic is
    assert ann.shown.splitlines()[-1] == "  b  Done"
    table.knock("Bob")
    ann.type("say one moment", "yes", "")
    admit, rules = table.session.taken[1:]
    assert (admit, rules.rules.nil, rules.rules.bidding) == (ch.Admit("Bob"), 100, "mirror")


def test_chat_is_read_back_as_it_was_said(ann, table):
    table.begin()
    table.does("Bob", ch.Say("I like the Q♠"))
    assert "Bob: I like the Q♠" in ann.type("cards words", "menu", "4").shown


def test_the_last_score_sheet_is_printed_again(ann, table):
    table.reach_play()
    table.play_out()
    number = re.search(r"(\d+)  See the last score sheet", ann.type("menu").shown)[1]
    assert ann.type(number).shown.count("Score after hand 1") == 2


def test_a_pace_between_the_usual_ones_turns_to_its_neighbours():
    for by, pace_s in ((1, 3), (-1, 1.5)):
        preferences = Preferences(Home.default(), device(is_scripted=False), 2)
        preferences.controls(at_a_table=True)[-1].turn(by)
        assert preferences.pace_s == pace_s
