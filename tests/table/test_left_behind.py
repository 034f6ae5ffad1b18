"""Tables that cannot go on as they are, and people who come back to one that has moved."""

import pytest

from p2p_spades.table import choices
from p2p_spades.table.events import Invited, Knock, Lobby, NoQuorum, Notice, Offers, Over, Unheard
from p2p_spades.table.me import Automation
from tests.table.room import Client

CLOSED_DOOR = Automation(accepts_unasked=True)

pytestmark = pytest.mark.usefixtures("without_real_proofs")


class NoRoom(Client):
    def begin_journal(self, name, notes):
        self.is_up = False

    def send(self, link, data):
        if self.is_up:
            super().send(link, data)


def test_a_table_that_fails_before_the_draw_goes_back_to_its_lobby(room):
    ann = room.host()
    guests = [room.join("Bob", ann), room.join("Cy", ann)]
    room.join("Di", ann, kind=NoRoom)
    assert ann.peer.table
    room.wait(12)
    assert "Di went before the game began" in ann.last(Notice).text
    for each in (ann, *guests):
        assert [who and who.name for who in each.last(Lobby).occupants] == ["Ann", "Bob", "Cy", None]
    room.join("Eve", ann)
    room.play()
    assert ann.saw(Over)


def test_a_host_who_resumes_a_table_that_failed_before_the_draw_is_asked_and_reopens_it(room):
    ann = room.host()
    bob, _ = room.join("Bob", ann), room.join("Cy", ann)
    room.join("Di", ann, kind=NoRoom)
    ann.resume(Automation())
    room.wait(12)
    assert ann.last(Unheard) == Unheard(("Di",))
    assert ann.choose(choices.GoOnWithout()) is None
    room.wait(2)
    assert [who and who.name for who in bob.last(Lobby).occupants] == ["Ann", "Bob", "Cy", None]


def test_late_word_of_a_lobby_that_was_given_up_invites_nobody(room):
    ann, *others = players = room.seat()
    room.play()
    for each in others:
        each.run(lambda peer: peer.choose(choices.Rematch()))
    late = list(room.in_flight)
    room.wait(2)
    assert ann.choose(choices.Rematch()) is None
    host = next(each for each in players if each.last(Lobby).hosting)
    assert host.choose(choices.Start()) is None
    assert len({each.state.table for each in players}) == 1
    ann.events.clear()
    room.in_flight += late
    room.wait(1)
    assert not ann.saw(Invited)


def test_a_ballot_that_has_lost_a_voter_tells_everybody_how_to_go_on(room):
    players = room.seat()
    absent = room.to_move
    seat = players.index(absent)
    proposer, second, dead = (players[(seat + step) % 4] for step in (1, 2, 3))
    absent.leave()
    for voter in (second, dead):
        voter.choose(choices.VoteReseat(seat))
    dead.is_up = False
    proposer.choose(choices.VoteReseat(seat))
    absent.resume()
    room.wait(6)
    room.play()
    room.wait(2)
    for each in (absent, proposer, second):
        assert each.last(NoQuorum).holds
        assert f"cannot end without {dead.machine.name}" in each.last(Notice).text
        assert "cannot end without" in each.choose(choices.VoteReseat(players.index(dead)))
        assert choices.CarryOn() in each.last(Offers).choices


def carry_on(room, host, *guests):
    for each in (host, *guests):
        assert each.choose(choices.CarryOn()) is None
    room.wait(1)


def test_somebody_whose_bot_has_lost_its_computer_is_seated_when_the_rest_carry_on(room):
    players = room.seat()
    ann = room.to_move
    seat = players.index(ann)
    ann.leave()
    for voter in players:
        if voter is not ann:
            voter.choose(choices.VoteReseat(seat))
    runner, rest = players[(seat + 2) % 4], [players[(seat + 1) % 4], players[(seat + 3) % 4]]
    runner.is_up = False
    ann.resume()
    room.wait(6)
    carry_on(room, *rest, ann)
    assert rest[0].choose(choices.Start()) is None
    assert ann.state.own_seat(ann.machine.key) == seat
    assert ann.state.table == rest[0].state.table


@pytest.mark.parametrize("when", ["in the lobby", "in the game", "after a restart"])
def test_somebody_who_resumes_after_the_rest_carried_on_is_invited_and_gets_her_seat(room, when):
    ann, bob, cy, di = room.seat()
    for each in (ann, bob):
        each.leave()
    for each in (cy, di):
        each.machine.automation = CLOSED_DOOR
    carry_on(room, cy, di)
    if when != "in the lobby":
        cy.choose(choices.Start())
    if when == "after a restart":
        for each in (cy, di):
            each.resume(CLOSED_DOOR)
    ann.resume()
    room.wait(3)
    assert ann.saw(Invited)
    carry_on(room, ann)
    if when == "in the lobby":
        cy.choose(choices.Start())
    room.wait(3)
    room.play()
    assert (ann.state.own_seat(ann.machine.key), ann.last(Over)) == (0, cy.last(Over))
    assert cy.saw(Knock) == di.saw(Knock) == []
