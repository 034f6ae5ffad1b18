"""Cases that too few seeds reach for the quick run to be sure of them, set up by hand."""

import pytest

from p2p_spades.protocol.entries import Vote
from p2p_spades.protocol.notes import read_note
from p2p_spades.table import choices
from p2p_spades.table.events import Over, Reseated, Watchers
from p2p_spades.table.lobby.usher import SEAT_KEPT_FOR_S
from p2p_spades.table.me import Automation
from tests.simulator.stand_ins import cheap_proofs
from tests.table.room import Room


@pytest.fixture
def room():
    with cheap_proofs():
        yield Room()


@pytest.mark.parametrize("seat", [0, 2])
def test_a_machine_with_two_votes_casts_the_one_that_a_power_cut_tore_off(room, seat):
    players = room.seat(people=3)
    absent, bob, other = players[seat], players[1], players[2 - seat]
    assert bob.state.seats_of(bob.machine.key) == (1, 3)
    room.play(until=lambda: room.to_move is absent)
    absent.leave()
    assert other.choose(choices.VoteReseat(seat)) is None

    bob.run(lambda peer: peer.choose(choices.VoteReseat(seat)))
    _, second = [at for at, note in enumerate(bob.journal) if isinstance(read_note(note), Vote)]
    del bob.journal[second:]
    room.in_flight.clear()
    bob.resume()
    room.wait(3)

    assert other.state.players[seat].bot


def test_the_torn_vote_is_cast_though_the_absent_player_is_back_with_a_late_entry(room):
    absent, bob, other = room.seat(people=3)
    room.play(until=lambda: room.to_move is absent)
    room.cut = {frozenset((absent, each)) for each in (bob, other)}
    assert absent.choose(choices.Choose(absent.turn.legal[0])) is None
    room.wait(6)
    assert other.choose(choices.VoteReseat(0)) is None

    bob.run(lambda peer: peer.choose(choices.VoteReseat(0)))
    _, second = [at for at, note in enumerate(bob.journal) if isinstance(read_note(note), Vote)]
    del bob.journal[second:]
    room.in_flight.clear()
    bob.resume(Automation())
    room.wait(1)
    room.cut = set()
    room.wait(3)

    assert [each.saw(Reseated)[0].seat for each in (absent, bob, other)] == [0, 0, 0]


def test_a_guest_who_died_while_knocking_does_not_keep_a_seat(room):
    ann = room.host(automation=Automation())
    room.join("Bob", ann).is_up = False
    assert ann.choose(choices.Admit("Bob")) is None
    room.wait(SEAT_KEPT_FOR_S + 1)
    assert ann.peer.stage.listing.players == ("Ann",)


def test_a_watcher_who_knocks_after_the_last_card_can_be_let_in(room):
    ann = room.host(bots=3, automation=Automation())
    assert ann.choose(choices.Start()) is None
    room.play()
    eve = room.join("Eve", ann, to_watch=True)
    assert ann.choose(choices.Admit("Eve")) is None
    room.wait(3)
    assert eve.last(Over) == ann.last(Over)


def test_a_watcher_knocks_again_when_all_who_knew_of_it_are_gone(room):
    ann, *others = room.seat()
    eve = room.join("Eve", ann, to_watch=True)
    room.wait(2)
    ann.leave()
    for client in (*others, eve):
        client.is_up = False
    room.wait(5)
    for client in (*others, eve):
        client.resume()
    room.wait(6)
    assert others[0].last(Watchers) == Watchers(("Eve",))


def test_a_watcher_knocks_again_at_a_player_who_is_heard_only_through_others(room):
    ann, bob, *_ = room.seat()
    room.join("Eve", ann, to_watch=True)
    room.wait(2)
    ann.leave()
    room.wait(5)
    bob.resume()
    room.wait(6)
    assert [watcher.name for watcher in bob.peer.stage.audience.watchers] == ["Eve"]
