"""Several people whose seats run in one program, and the pages that are their screens."""

import pytest

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.table.me import Automation
from p2p_spades.table.people import roster
from tests.table.room import NAMES, Client, Room

ASKS = Automation()


def on(computer):
    def client(room, machine):
        machine.computer = computer
        return Client(room, machine)

    return client


def names(client):
    return [each and each.name for each in client.last(ev.Lobby).occupants]


def test_only_a_seat_in_the_same_program_needs_no_knock():
    room, ours = Room(), Computer(b"a" * 16)
    ann = room.host(automation=ASKS, kind=on(ours))
    room.join("Bob", ann, ASKS, kind=on(ours))
    room.join("Cy", ann, ASKS, kind=on(Computer(ours.label)))
    assert [knock.name for knock in ann.saw(ev.Knock)] == ["Cy"]
    assert names(ann) == ["Ann", None, "Bob", None]


def test_two_guests_on_one_computer_become_partners_and_everybody_is_told_before_agreeing():
    room, theirs = Room(), on(Computer(b"b" * 16))
    ann = room.host()
    bob, cy = (room.join(name, ann, ASKS, kind=theirs) for name in ("Bob", "Cy"))
    di = room.join("Di", ann, ASKS)
    assert names(di) == ["Ann", "Bob", "Di", "Cy"]
    for client in (ann, bob, cy, di):
        assert (client.last(ev.Lobby).sharing, client.last(ev.Lobby).proposed) == (((1, 3),), True)
    assert not di.saw(ev.Said)


def test_a_bot_goes_to_the_computer_that_runs_fewest_seats():
    room, ours = Room(), on(Computer(b"a" * 16))
    ann = room.host(automation=ASKS, kind=ours)
    room.join("Bob", ann, kind=ours)
    room.join("Cy", ann)
    ann.choose(ch.Admit("Cy"))
    ann.choose(ch.Swap(1, 2))
    ann.choose(ch.AddBot())
    assert names(ann)[:3] == ["Ann", "Bob", "Cy"]
    assert ann.last(ev.Lobby).occupants[3].runner == "Cy"  # and not Bob, its partner


@pytest.fixture
def room():
    return Room()


def test_a_quiet_page_is_missing_from_the_lobby(room):
    ann = room.host()
    room.join("Bob", ann).machine.is_unattended = True
    room.wait(2)
    assert ann.last(ev.Lobby).missing == {1}


def test_people_who_come_back_to_kept_seats_are_shown_to_share_a_computer(room):
    ann, bob, cy, di = room.seat()
    for each in (ann, bob):
        each.leave()
    for each in (cy, di):
        each.choose(ch.CarryOn())
    theirs = Computer(b"b" * 16)
    for each in (ann, bob):
        each.resume()
        each.machine.computer = theirs
        room.wait(3)
        assert each.choose(ch.CarryOn()) is None
    assert di.last(ev.Lobby).sharing == ((0, 1),)


def test_a_presence_is_checked_once_for_a_computer_and_not_at_all_if_it_was_signed_there(monkeypatch):
    room, ours = Room(), on(Computer(b"a" * 16))
    ann = room.host("Ann", kind=ours)
    room.join("Bob", ann, kind=ours)
    cy = room.join("Cy", ann)
    room.wait(2)
    checked, is_signed_by = [], roster.is_signed_by
    monkeypatch.setattr(
        roster, "is_signed_by", lambda *signed: checked.append(signed) or is_signed_by(*signed)
    )
    room.wait(3)
    assert len(checked) == len(set(checked))
    assert cy.machine.key in {key for key, *_ in checked}


def test_a_proof_is_checked_once_for_a_computer_and_a_false_one_is_never_taken_as_checked():
    computer, checks = Computer(), []

    def fail():
        raise ValueError("false")

    for _ in NAMES:
        computer.check_once(b"sound", lambda: checks.append(1))
        with pytest.raises(ValueError, match="false"):
            computer.check_once(b"forged", fail)
    assert checks == [1]
