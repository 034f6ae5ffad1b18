"""Whoever would lose protection by a change of seats is told so first, and can say no."""

import pytest

from p2p_spades.engine import Rules
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.table.me import Automation
from p2p_spades.view import sentences
from tests.table.test_shared_computers import on

pytestmark = pytest.mark.usefixtures("without_real_proofs")


def shared_by_ann_and_bob(room, *others):
    """They have seats 0 and 2. Ed watches through their computer."""
    ours = on(Computer(b"a" * 16))
    ann = room.host(kind=ours, rules=Rules(hands=2), bots=2 - len(others))
    seated = [ann, room.join("Bob", ann, kind=ours), *(room.join(name, ann) for name in others)]
    ed = room.join("Ed", ann, to_watch=True, kind=ours)
    room.wait(2)
    for each in (*seated, ed):
        each.machine.automation = Automation()
    return (*seated, ed)


def has_a_seat(room, client):
    plays = len(client.saw(ev.CardPlayed))
    room.play(until=lambda: len(client.saw(ev.CardPlayed)) > plays + 8)
    return client.state.own_seat(client.machine.key) is not None


@pytest.mark.parametrize("yes", [True, False])
def test_a_third_seat_for_one_computer_needs_the_fourth_players_leave(room, yes):
    *_, cy, ed = shared_by_ann_and_bob(room, "Cy")
    (bots,) = (seat for seat, each in enumerate(cy.state.players) if each.bot)
    ed.choose(ch.AskForSeat(bots))
    names = [each.shown_name for each in cy.state.occupants]
    assert sentences.sentence(cy.last(ev.Exposing), names, cy.last(ev.Seated).seat) == (
        "If Ed takes Pip-bot's seat, Ann's computer will run every seat but yours, "
        "and its owner could work out your hand."
    )
    cy.choose(ch.HandOver(bots, "Ed"))
    assert not has_a_seat(room, ed)
    assert cy.choose(ch.AllowSeat(yes)) is None
    room.wait(1)
    assert has_a_seat(room, ed) == yes
    assert cy.last(ev.Exposing) == ev.Exposing()


def test_so_does_a_seat_that_another_player_hands_over_unasked(room):
    *_, cy, di, ed = shared_by_ann_and_bob(room, "Cy", "Di")
    di.choose(ch.HandOver(di.last(ev.Seated).seat, "Ed"))
    assert not has_a_seat(room, ed)
    assert "Cy must agree" in di.last(ev.Notice).text
    cy.choose(ch.AllowSeat(True))
    assert has_a_seat(room, ed)


def test_and_one_that_is_voted_away(room):
    ann, bob, cy, di, ed = shared_by_ann_and_bob(room, "Cy", "Di")
    di.leave()
    for each in (ann, bob, cy):
        assert each.choose(ch.VoteReseat(di.last(ev.Seated).seat, "Ed")) is None
    assert not has_a_seat(room, ed)
    cy.choose(ch.AllowSeat(True))
    assert has_a_seat(room, ed)


def test_somebody_who_is_handed_a_seat_beside_one_computer_is_asked(room):
    (ann,) = room.seat(people=1)
    eve = room.join("Eve", ann, Automation(), to_watch=True)
    room.wait(2)
    ann.choose(ch.HandOver(1, "Eve"))
    assert (has_a_seat(room, eve), eve.last(ev.Exposing)) == (False, ev.Exposing(1, "Eve", "Ann"))
    eve.choose(ch.AllowSeat(True))
    assert has_a_seat(room, eve)


def test_at_a_table_of_three_a_bot_needs_the_leave_of_whoever_does_not_run_it(room):
    ann, bob, cy = room.seat(3, Rules(players=3, hands=1))
    cy.leave()
    for each in (ann, bob):
        each.machine.automation = Automation()
        each.choose(ch.VoteReseat(2))
    room.play()
    (exposed,) = (each for each in (ann, bob) if each.saw(ev.Exposing))
    assert not ann.saw(ev.Reseated)
    exposed.choose(ch.AllowSeat(True))
    assert ann.saw(ev.Reseated)


def test_nobody_is_asked_about_a_change_that_costs_nobody(room):
    ann, *rest = room.seat()
    eve = room.join("Eve", ann, Automation(), to_watch=True)
    room.wait(2)
    ann.choose(ch.HandOver(0, "Eve"))
    assert has_a_seat(room, eve)
    assert not any(each.saw(ev.Exposing) for each in (ann, *rest, eve))
