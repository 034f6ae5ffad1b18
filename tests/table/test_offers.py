import json

import pytest

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.me import Automation
from p2p_spades.view.json_commands import read_command, write_command
from tests.simulator.stand_ins import cheap_proofs
from tests.table.seated import BOT, gathering


@pytest.fixture
def table():
    with cheap_proofs(), gathering() as table:
        yield table


def offered(client, kind):
    return [choice for choice in client.last(ev.Offers).choices if isinstance(choice, kind)]


def test_a_hint_is_offered_before_its_turn_and_only_then(table):
    table.begin()
    *_, offers, turn = table.me.saw(ev.Offers | ev.Turn)
    assert isinstance(turn, ev.Turn)
    assert ch.Hint() in offers.choices
    table.move("4")
    assert not offered(table.me, ch.Hint)


def test_with_two_seats_gone_there_is_a_reason_in_place_of_a_vote(table):
    table.begin(names=("Ann", "Bob", BOT, BOT))
    table.vanish("Bob")
    assert not offered(table.me, ch.VoteReseat)
    assert "runs two seats" in dict(table.me.last(ev.Offers).withheld)[ch.VoteReseat(1)]
    assert offered(table.me, ch.CarryOn)


def test_a_full_lobby_offers_to_let_somebody_in_once_there_is_room(table):
    table.open()
    table.knock("Eve")
    assert offered(table.me, ch.Admit | ch.TurnAway) == [ch.TurnAway("Eve")]
    table.does("Ann", ch.Remove(3))
    assert offered(table.me, ch.Admit) == [ch.Admit("Eve")]


def test_a_full_lobby_answers_each_knock_by_whether_that_guest_would_wait(table):
    table.open()
    table.room.join("Eve", table.host, Automation(auto="steady"))
    fay = table.room.join("Fay", table.host, Automation())
    assert offered(table.me, ch.Admit | ch.TurnAway) == [
        ch.TurnAway("Eve"),
        ch.Admit("Fay"),
        ch.TurnAway("Fay"),
    ]
    assert "seats are taken" in dict(table.me.last(ev.Offers).withheld)[ch.Admit("Eve")]
    table.does("Ann", ch.Admit("Fay"))
    assert fay.last(ev.Lobby).line == ev.InLine(("Fay",), 1)
    assert table.me.saw(ev.KnockEnded)[-1].name == "Fay"
    assert offered(table.me, ch.Admit | ch.TurnAway) == [ch.TurnAway("Eve")]


def test_a_watcher_is_offered_only_the_seats_that_can_change_hands(table):
    table.begin(names=("Ann", "Bob", BOT, BOT))
    table.admit("Eve", to_watch=True)
    assert offered(table["Eve"], ch.AskForSeat) == [ch.AskForSeat(2), ch.AskForSeat(3)]
    table.vanish("Bob")
    assert table["Eve"].last(ev.Offers).choices == (ch.WaitInLine(), ch.AskForSeat(2))


def test_each_offered_command_is_read_as_the_choice_that_it_stands_for(table):
    table.open(names=("Ann", "Bob", "Cy"))
    table.admit("Di")
    table.start()
    table.admit("Eve", to_watch=True)
    table.vanish("Bob")
    every = {choice for offers in table.me.saw(ev.Offers) for choice in offers.choices}
    assert {ch.AddBot(), ch.AddBot(3), ch.VoteReseat(1, "Eve"), ch.HandOver(0, "Eve"), ch.Start()} <= every
    assert {read_command(json.dumps(write_command(choice))) for choice in every} == every
