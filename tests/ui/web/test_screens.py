"""What a screen gives its browser, and which taps it takes. No browser is needed."""

import json
from dataclasses import replace

import pytest

from p2p_spades.engine import BASIC, OPTIONS, STANDARD, Gift, card, cards
from p2p_spades.store import Settings
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import felt
from p2p_spades.view.view import View
from tests.ui.web.bare_page import objects_in
from tests.ui.web.tapping import Tapping, seat_screen
from tests.view.samples import seated


@pytest.fixture
def seat(table):
    return Tapping(seat_screen(table.session), table)


def test_a_tap_that_comes_again_on_a_later_turn_plays_nothing(table, seat):
    table.reach_play()
    turn = seat.state["play"]
    for name in ("AD", "AD", "3D"):
        seat.screen.act({"act": turn, "value": name})
    table.move("2D 4D 7D")
    assert seat.state["my_turn"]
    seat.screen.act({"act": turn, "value": "3D"})
    assert (table.session.taken, table.session.refused) == ([ch.Choose(card("AD"))], [])


@pytest.mark.parametrize("value", ["QS", "AS", "", "4", 4, None, ["AD"]])
def test_a_move_that_is_not_legal_never_reaches_the_table(table, seat, value):
    table.reach_play()
    before = seat.state
    for body in ({"act": before["play"], "value": value}, {"act": value}, value):
        seat.screen.act(body)
    assert seat.state == before
    assert table.session.taken == table.session.refused == []


def test_a_double_tap_does_not_answer_the_next_question_too(table, seat):
    table.open(names=("Ann",))
    table.knock("Bob")
    table.knock("Cy")
    let_in = {"act": seat.find("Let in")["act"]}
    seat.screen.act(let_in)
    assert seat.state["question"]["text"] == "Cy asks to play."
    seat.screen.act(let_in)
    assert table.session.taken == [ch.Admit("Bob")]


def test_only_the_host_is_offered_the_rules_and_the_seats(table, seat):
    table.open(me="Bob")
    assert not any(chair["act"] for chair in seat.state["chairs"])
    assert "Change the rules" not in json.dumps(seat.state)


def test_the_form_has_every_rule_and_takes_any_number_but_no_clash(table, seat):
    table.open()
    seat.tap("Change the rules")
    assert {each.get("detail") for each in objects_in(seat.state)} >= {option.help for option in OPTIONS}
    seat.tap("Blind nil", "200")
    assert 'does not go with "Nil: off"' in seat.state["panel"]["foot"][0]["text"]
    seat.tap("Nil", "other…")
    seat.tap("Your own", "many")
    assert "cannot be" in seat.state["complaint"]
    seat.tap("Your own", "75")
    seat.tap("Use these rules")
    assert table.session.taken == [ch.SetRules(replace(BASIC, nil=75, blind_nil=200), True)]


def test_cards_are_picked_one_by_one_and_then_passed_together(table, seat):
    table.begin(replace(STANDARD, nil_pass=2))
    table.move("0 3 4 3")
    for name in ("AS", "2C", "KS", "AS"):
        seat.screen.act({"act": seat.state["pick"], "value": name})
    assert table.session.taken == []
    [gift] = seat.state["calls"]
    seat.screen.act({"act": seat.state["play"], "value": gift["move"]})
    assert table.session.taken == [ch.Choose(Gift(cards("KS AS")))]


def test_a_cheat_is_told_of_even_before_the_charter_is_signed(table, seat):
    table.pause_at(ev.Step.SIGN, 1)
    table.begin()
    table.cheat()
    assert "Bob signed two different moves" in seat.state["complaint"]


def test_what_a_phones_keyboard_adds_unseen_is_dropped(table, seat):
    table.open(me="Bob")
    seat.screen.act({"act": seat.state["tools"]["chat"]})
    seat.tap("Your message", "\u200fHello ")
    assert table["Ann"].saw(ev.Said) == [ev.Said("Bob", "Hello")]
    seat.screen.act({"act": seat.state["tools"]["menu"]})
    seat.tap("Type a new address")
    seat.tap("Address", "127.0.0.1 ")
    assert ch.TryAddress("127.0.0.1") in table.session.taken + table.session.refused


def test_no_two_remarks_share_a_key_or_the_page_would_take_the_second_for_seen():
    view, keys = View(print), set()
    for _ in range(50):
        view.apply(seated())
        for _ in range(6):
            view.apply(ev.Notice("The same again."))
            keys.add(felt.talk(view, Settings())["remarks"][-1]["key"])
    assert len(keys) == 50 * 6


def test_a_made_nil_a_set_and_a_boston_are_moments(table, seat):
    table.begin(STANDARD, hands=[" ".join(rank + suit for rank in "23456789TJQKA") for suit in "SHDC"])
    table.move("10 3 0 2")
    table.play_out()
    assert [each["text"] for each in seat.state["sheet"]["moments"]] == [
        "Boston! You and Cy took every book",
        "Cy made nil!",
        "Bob and Di got set",
    ]


def test_a_top_spade_is_marked_as_one(table, seat):
    table.begin(replace(BASIC, top_spades="2S"))
    assert [each["words"] for each in seat.state["hand"] if each["is_top"]] == ["two of spades, a top spade"]
