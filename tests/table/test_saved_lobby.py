"""A lobby of several computers, which stop, resume and change their host."""

from dataclasses import replace

import pytest

from p2p_spades.errors import ShutOut
from p2p_spades.protocol.codec import decode, encode
from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.messages import write_message
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.evening import Evening
from p2p_spades.table.me import Automation, Me
from p2p_spades.table.peer import Peer
from tests.table.test_evening import PERSON, gather, play_and_reopen, seated, start

pytestmark = pytest.mark.usefixtures("without_real_proofs")


def resume(client):
    was = client.machine
    client.machine = Me(was.identity, was.name, was.automation, was.entropy, client.now)
    client.machine.evening = decode(Evening, encode(was.evening))
    client.events, client.is_up = [], True
    client.peer = Peer.resume_lobby(client.machine, client.machine.evening.room)
    client.run(Peer.tick)
    client.room.wait(2)


def stop_for_the_night(client):
    client.run(lambda peer: peer.leave(for_good=False))
    client.room.deliver()
    client.is_up = False


def hosts(room):
    return [each.machine.name for each in room.clients if each.is_up and each.last(ev.Lobby).hosting]


@pytest.mark.parametrize("order", [1, -1])
def test_everybody_stops_for_the_night_in_a_lobby_and_resumes_in_any_order(room, order):
    ann, *_ = clients = gather(room, 6)
    ann.choose(ch.Rotate(Rotation.WINNERS))
    before = [each.last(ev.Lobby) for each in clients]
    for client in clients[::order]:
        stop_for_the_night(client)
    for client in clients[::order]:
        resume(client)
    assert [each.last(ev.Lobby) for each in clients] == before
    start(room, ann)


def test_whoever_hosts_next_starts_from_the_evening_as_last_heard(room):
    ann, bob, *_ = gather(room, 5)
    ann.choose(ch.Rotate(Rotation.SAME))
    play_and_reopen(room, ann)
    flo = room.join("Flo", ann, bob.machine.automation)
    ann.choose(ch.Admit("Flo"))
    before = ann.last(ev.Lobby)
    assert "Ann is the host" in flo.choose(ch.BeHost())
    ann.is_up = False
    room.wait(5)
    assert flo.last(ev.Lobby).host_is_away
    assert flo.choose(ch.BeHost()) is None
    room.wait(2)
    now = bob.last(ev.Lobby)
    assert (now.table, now.missing, len(now.score)) == ("Flo", {0}, 4)
    assert (seated(bob), now.line.names, now.score) == (seated(ann), before.line.names, before.score)
    assert now.rotation is Rotation.SAME

    resume(ann)
    room.wait(4)
    assert (hosts(room), ann.last(ev.Lobby).missing) == (["Flo"], set())


def test_two_who_take_over_at_once_end_at_one_table(room):
    ann, bob, cy, _ = gather(room, 4)
    ann.is_up = False
    room.wait(5)
    for client in (bob, cy):
        client.run(lambda peer: peer.choose(ch.BeHost()))
    room.wait(3)
    assert len(hosts(room)) == 1
    assert len({each.peer.stage.roster.table for each in room.clients[1:]}) == 1


def test_nobody_follows_a_guest_who_takes_over_from_a_host_who_is_here(room):
    _, bob, *others = gather(room, 4)
    room.wait(6)
    bob.run(lambda peer: peer._take_over(peer.stage))
    room.wait(3)
    assert {each.last(ev.Lobby).table for each in others} == {"Ann"}


def test_a_guest_who_crashes_after_agreeing_still_gets_the_game(room):
    ann, bob, cy, di = gather(room, 4)
    ann.choose(ch.Start())
    bob.choose(ch.Accept())
    bob.is_up = False
    for client in (cy, di):
        client.choose(ch.Accept())
    resume(bob)
    assert bob.last(ev.Seated).seat == 1


def test_an_answer_from_before_the_hosts_crash_is_not_taken_for_a_later_proposal(room):
    ann, *guests = gather(room, 4)
    ann.choose(ch.Start())
    guests[0].choose(ch.Accept())
    ann.choose(ch.Swap(1, 2))
    resume(ann)
    ann.choose(ch.Start())
    assert ann.last(ev.Lobby).accepted == {0}


def test_a_player_who_stayed_at_a_result_is_invited_to_the_game_that_began_without_them(room):
    ann, bob = gather(room, 2)
    for _ in range(2):
        ann.choose(ch.AddBot())
    start(room, ann)
    room.play()
    ann.choose(ch.Rematch())
    for choice in (ch.Remove(1), ch.AddBot(), ch.Start()):
        ann.choose(choice)
    room.wait(6)
    bob.choose(ch.Rematch())
    assert bob.saw(ev.TableFull)


def test_a_guest_whose_seat_was_given_to_the_line_overnight_resumes_in_line(room):
    ann, bob, *_ = gather(room, 5)
    ann.choose(ch.Start())
    bob.choose(ch.Accept())
    stop_for_the_night(bob)
    ann.choose(ch.CallUp("Eve", 1))
    room.clients.remove(bob)
    start(room, ann)
    room.clients.append(bob)
    resume(bob)
    room.wait(3)
    assert (bob.last(ev.Seated).seat, bob.last(ev.InLine).place) == (None, 1)


def test_a_host_with_no_person_keeps_no_seat_for_somebody_who_has_stopped(room):
    ann = room.host()
    bob = room.join("Bob", ann, PERSON)
    stop_for_the_night(bob)
    assert ann.last(ev.Lobby).occupants[1] is None


def test_a_script_whose_host_leaves_does_not_become_the_host(room):
    ann = room.host()
    room.join("Bob", ann, Automation(is_scripted=True))
    with pytest.raises(ShutOut, match="closed the table"):
        ann.leave()


@pytest.mark.parametrize("cut_off_s", [5, 20])
def test_somebody_who_takes_over_while_cut_off_comes_back_to_the_others(room, cut_off_s):
    ann, bob, cy = gather(room, 3)
    room.cut = {frozenset((bob, each)) for each in (ann, cy)}
    room.wait(cut_off_s)
    assert bob.choose(ch.BeHost()) is None
    room.wait(1)
    room.cut = set()
    room.wait(10)
    assert (hosts(room), seated(bob)[:3]) == (["Ann"], ["Ann", "Bob", "Cy"])


def test_a_room_of_the_same_rank_takes_nobody_from_a_settled_lobby(room):
    ann, *guests = gather(room, 6)
    room.wait(6)
    for each in guests:
        false = write_message(bytes(16), replace(ann.peer.stage.room, serial=99))
        room.in_flight += [(each, other.link, false) for other in room.clients if other is not each]
    room.wait(2)
    assert len({each.peer.stage.roster.table for each in room.clients}) == 1


def test_an_heir_who_never_takes_over_is_forgotten(room):
    ann, bob, cy = gather(room, 3)
    room.wait(1)
    bob.is_up = False
    ann.choose(ch.PassHosting("Bob"))
    room.wait(5)
    ann.leave()
    assert cy.last(ev.Lobby).hosting
