"""More people than seats: the line, the rotation, and asking for a seat."""

import pytest

from p2p_spades.engine import Rules
from p2p_spades.protocol.evening import Rotation
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.me import Automation
from tests.table.room import OBLIGING

PERSON = Automation(open_door=True)
EVERYBODY = ("Ann", "Bob", "Cy", "Di", "Eve", "Flo")

pytestmark = pytest.mark.usefixtures("without_real_proofs")


def gather(room, count, programs=()):
    host = room.host(automation=Automation())
    for name in EVERYBODY[1:count]:
        room.join(name, host, OBLIGING if name in programs else PERSON)
        assert host.choose(ch.Admit(name)) is None
    return room.clients


def seated(client):
    return [each and each.name for each in client.last(ev.Lobby).occupants]


def start(room, host):
    assert host.choose(ch.Start()) is None
    for client in room.clients:
        if not client.peer.table and not client.peer.why_not(ch.Accept()):
            client.choose(ch.Accept())
    room.wait(3)
    assert all(client.peer.table for client in room.clients)


def play_and_reopen(room, host):
    """Returns the names of the winners."""
    start(room, host)
    room.play()
    winners = {host.state.players[seat].name for seat in host.state.outcome.winners}
    room.wait(1)
    assert host.choose(ch.Rematch()) is None
    for client in room.clients:
        if client.peer.table:
            assert client.choose(ch.Rematch()) is None
    room.wait(1)
    return winners


def test_the_fifth_and_sixth_are_told_their_places_and_watch(room):
    ann, *_, eve, flo = gather(room, 6)
    assert flo.last(ev.Lobby).line == ev.InLine(("Eve", "Flo"), 2)
    assert flo.last(ev.Lobby).seat is None
    start(room, ann)
    assert eve.last(ev.Seated).seat is None
    assert eve.last(ev.InLine) == ev.InLine(("Eve", "Flo"), 1)
    assert ann.last(ev.Watchers).names == ("Eve", "Flo")


def test_the_first_in_line_takes_a_seat_that_falls_empty(room):
    ann, bob, *_ = gather(room, 6)
    bob.leave()
    assert seated(ann) == ["Ann", "Eve", "Cy", "Di"]


@pytest.mark.long
def test_winners_stay_on_even_when_the_host_loses(room):
    ann, *_ = gather(room, 6)
    ann.choose(ch.Rotate(Rotation.WINNERS))
    won, host_sat_out = dict.fromkeys(EVERYBODY, 0), False
    for _ in range(3):
        lobby = ann.last(ev.Lobby)
        host_sat_out |= lobby.seat is None
        winners = play_and_reopen(room, ann)
        assert set(seated(ann)) == winners | set(lobby.line.names)
        won |= {name: won[name] + 1 for name in winners}
    assert host_sat_out
    for client in room.clients:
        assert {name: wins.won for name, wins in client.last(ev.Lobby).score} == won


@pytest.mark.long
def test_next_in_line_has_everybody_sit_out_in_turn(room):
    ann, *_ = gather(room, 5)
    sat_out = []
    for _ in range(3):
        play_and_reopen(room, ann)
        sat_out += ann.last(ev.Lobby).line.names
    assert sat_out == ["Ann", "Bob", "Cy"]


def test_the_host_can_try_one_rotation_after_another(room):
    ann, *_ = gather(room, 4)
    play_and_reopen(room, ann)
    ann.choose(ch.Rotate(Rotation.RANDOM))
    assert seated(ann)[(ann.last(ev.Lobby).seat + 2) % 4] != "Cy"
    ann.choose(ch.Rotate(Rotation.SAME))
    assert seated(ann) == ["Ann", "Bob", "Cy", "Di"]


def test_a_program_that_knows_no_line_keeps_its_seat_though_the_host_waits(room):
    ann, *_ = gather(room, 6, programs=["Bob"])
    play_and_reopen(room, ann)
    assert seated(ann) == ["Eve", "Bob", "Flo", "Di"]
    assert "knows no waiting line" in ann.choose(ch.CallUp("Cy", 1))
    assert ann.choose(ch.CallUp("Cy", 2)) is None
    assert ann.last(ev.Lobby).line.names == ("Ann", "Flo")
    start(room, ann)


@pytest.mark.parametrize("bids", [0, 4])
def test_a_game_stopped_in_its_first_hand_changes_neither_seats_nor_score(room, bids):
    ann, *_ = clients = gather(room, 5)
    start(room, ann)
    room.play(until=lambda: len(ann.saw(ev.BidMade)) == bids)
    for client in clients[:4]:
        client.choose(ch.OfferStop())
    ann.choose(ch.Rematch())
    assert (seated(ann), ann.last(ev.Lobby).score) == (["Ann", "Bob", "Cy", "Di"], ())


def test_a_game_of_one_hand_that_bids_itself_counts(room):
    ann, *_ = gather(room, 4)
    ann.choose(ch.SetRules(Rules(hands=1, first_hand="bids_itself"), hints=False))
    winners = play_and_reopen(room, ann)
    assert {name for name, wins in ann.last(ev.Lobby).score if wins.won} == winners


def test_a_watcher_comes_along_and_is_seated_only_after_joining_the_line(room):
    ann, *_ = gather(room, 4)
    start(room, ann)
    eve = room.join("Eve", ann, PERSON, to_watch=True)
    ann.choose(ch.Admit("Eve"))
    room.wait(3)
    room.play()
    ann.choose(ch.Rematch())
    assert eve.last(ev.Lobby).watchers == ("Eve",)
    eve.choose(ch.WaitInLine())
    ann.choose(ch.Rotate(Rotation.NEXT))
    assert "Eve" in seated(eve)


def test_a_latecomer_joins_the_back_of_the_line(room):
    ann, *_ = gather(room, 5)
    start(room, ann)
    flo = room.join("Flo", ann, PERSON)
    flo.choose(ch.WaitInLine())
    ann.choose(ch.Admit("Flo"))
    room.wait(4)
    assert flo.saw(ev.InLine)[-1] == ev.InLine(("Eve", "Flo"), 2)


def test_a_request_for_a_seat_reaches_every_player_and_the_asker_hears_the_answer(room):
    ann, bob = gather(room, 2)
    ann.choose(ch.AddBot())
    ann.choose(ch.AddBot())
    start(room, ann)
    seat = next(seat for seat in (2, 3) if ann.last(ev.Seated).occupants[seat].runner == "Bob")
    eve = room.join("Eve", ann, PERSON)
    bob.machine.automation = Automation()
    eve.choose(ch.AskForSeat(seat))
    assert ann.last(ev.Knock).seat == bob.last(ev.Knock).seat == seat
    bob.choose(ch.Admit("Eve"))
    room.wait(3)
    assert ann.saw(ev.KnockEnded)[-1] == ev.KnockEnded("Eve")
    assert "whoever plays" in ann.choose(ch.RefuseSeat("Eve"))
    bob.choose(ch.RefuseSeat("Eve"))
    assert eve.saw(ev.SeatAnswered) == [ev.SeatAnswered("Eve", seat, "Bob", yes=False, to_you=True)]
    eve.choose(ch.AskForSeat(seat))
    bob.choose(ch.HandOver(seat, "Eve"))
    assert eve.last(ev.SeatAnswered).yes


def test_the_others_hear_of_a_pause_and_the_game_is_resumed_as_usual(room):
    ann, bob, *_ = gather(room, 4)
    start(room, ann)
    bob.choose(ch.PauseGame())
    bob.leave()
    assert ann.saw(ev.Paused) == bob.saw(ev.Paused) == [ev.Paused(1)]
    bob.resume()
    room.wait(3)
    room.play()
    assert ann.saw(ev.Over)
    assert not bob.saw(ev.Paused)
