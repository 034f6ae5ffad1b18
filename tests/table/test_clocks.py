"""The turn's clock and the game's, with real peers."""

from dataclasses import replace

import pytest

from p2p_spades.engine import Rules
from p2p_spades.engine.endings import Reason
from p2p_spades.protocol.audit import trusting
from p2p_spades.protocol.motions import to_stop
from p2p_spades.protocol.payloads import Carried, Stop
from p2p_spades.protocol.referee import hands
from p2p_spades.protocol.rulings import Foul
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.me import Automation
from tests.sizes import sampled

pytestmark = pytest.mark.usefixtures("without_real_proofs")


def seat(room, people=2, **settings):
    return room.seat(people, Rules.from_settings(settings))


def play_the_hand(room, client):
    hands_scored = len(client.saw(ev.HandScored))
    room.play(until=lambda: len(client.saw(ev.HandScored)) > hands_scored)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_when_a_turns_time_is_up_a_bot_makes_that_one_move(room, players):
    clients = seat(room, players, players=players, turn_seconds=12)
    slow = room.to_move
    length, at = slow.state.length, slow.state.due.seat
    room.wait(11.5)
    assert slow.state.length == length
    room.wait(1)
    assert slow.state.length > length
    for client in clients:
        assert [each.left_s for each in client.saw(ev.TurnClock) if each.seat == at][:11] == [
            12,
            *range(10, 0, -1),
        ]
    assert "Your time ran out" in slow.last(ev.Notice).text
    room.play(until=lambda: slow.turn)
    assert slow.turn


def test_a_person_who_chooses_in_time_has_the_whole_time_again(room):
    seat(room, 4, turn_seconds=5)
    for _ in range(6):
        room.wait(4)
        length = room.to_move.state.length
        room.play(until=lambda length=length: room.clients[0].state.length > length)
    assert not any("ran out" in each.text for client in room.clients for each in client.saw(ev.Notice))


def test_a_screens_lag_is_not_taken_from_its_person(room):
    seat(room, 4, turn_seconds=5)
    slow = room.to_move
    slow.machine.screen_lag_s = 3
    room.wait(7.5)
    assert (room.to_move, slow.last(ev.TurnClock).left_s) == (slow, 1)


@sampled("how", ["pauses", "vanishes"], every=2)
def test_both_clocks_stand_still_while_somebody_is_gone(room, how):
    clients = seat(room, 4, turn_seconds=30, minutes=2)
    slow = room.to_move
    other = next(each for each in clients if each is not slow)
    if how == "pauses":
        other.choose(ch.PauseGame())
    other.is_up = how == "pauses"
    room.wait(130)
    assert room.to_move is slow
    assert slow.last(ev.GameClock) == ev.GameClock(2)


@sampled("players", [4, 3, 2], every=3)
def test_when_the_games_time_is_up_the_hand_is_finished_and_is_the_last(room, players):
    ann, *_ = clients = seat(room, players, players=players, minutes=1)
    play_the_hand(room, ann)
    room.wait(61)
    assert [each.last(ev.GameClock) for each in clients] == [ev.GameClock(0)] * players
    assert not ann.saw(ev.Over)
    room.play()
    outcome = ann.last(ev.Over).outcome
    assert (outcome.reason, outcome.scores) == (Reason.TIME, ann.last(ev.HandScored).sheet.scores)
    assert len(ann.saw(ev.HandScored)) == 2
    assert trusting(ann.peer.record()).finished


def test_the_time_played_survives_a_crash(room):
    ann, bob = seat(room, minutes=2)
    room.wait(71)
    for client in (ann, bob):
        client.resume()
    room.wait(3)
    assert ann.last(ev.GameClock) == ev.GameClock(1)
    room.wait(50)
    assert bob.last(ev.GameClock) == ev.GameClock(0)


def test_somebody_who_takes_a_seat_later_knows_how_long_the_game_has_run(room):
    ann, _ = seat(room, minutes=2)
    room.wait(71)
    eve = room.join("Eve", ann, Automation(), to_watch=True)
    room.wait(3)
    assert eve.last(ev.GameClock) == ev.GameClock(1)


def called_time(client, clients, scores, bags, *, between_hands=True):
    """The referee's ruling, had that been the score before the ninth hand."""
    state = client.state
    game = replace(state.charter.terms, carried=Carried(9, 0, scores, bags)).carried_game
    dealing = replace(state.dealing, authors=()) if between_hands else state.dealing
    motion = to_stop(state.charter_hash, 9, at_time=True)
    consents = tuple(each.machine.identity.sign(*motion.paper(at)) for at, each in enumerate(clients))
    return hands.stop(replace(state, game=game, dealing=dealing), Stop(consents, at_time=True)).state.outcome


def test_a_level_score_at_the_time_limit_goes_as_tie_says(room):
    ann, *_ = clients = seat(room, 4, preset="standard", minutes=40, tie="bags")
    assert called_time(ann, clients, (370, 370), (2, 6)).winners == (0, 2)
    with pytest.raises(Foul, match="play on"):
        called_time(ann, clients, (370, 370), (4, 4))


def test_consents_to_the_time_limit_stop_nothing_else(room):
    ann, *_ = clients = seat(room, 4, minutes=1)
    with pytest.raises(Foul, match="middle of a hand"):
        called_time(ann, clients, (100, 50), (0, 0), between_hands=False)
    motion = to_stop(ann.state.charter_hash, 1, at_time=True)
    consents = tuple(each.machine.identity.sign(*motion.paper(at)) for at, each in enumerate(clients))
    with pytest.raises(Foul, match="without everybody's consent"):
        hands.stop(ann.state, Stop(consents))


def test_one_fast_clock_ends_nobodys_game(room):
    ann, _ = seat(room, minutes=1)
    ann.peer.table._clocks.played_s = 600
    room.wait(1)
    play_the_hand(room, ann)
    assert not ann.saw(ev.Over)
    assert ev.GameClock(0) not in ann.saw(ev.GameClock)


def test_a_program_that_will_not_call_time_is_named(room):
    ann, bob = seat(room, minutes=1)
    bob.peer.table._clocks.played_s = 0
    bob.peer.table._clocks._look = lambda: None
    room.wait(91)
    assert "the program of Bob has not agreed" in ann.last(ev.Notice).text


def test_a_hand_that_is_thrown_in_after_time_is_up_is_still_played(room):
    ann, *_ = seat(room, 4, minutes=1, min_table_bid=10)
    room.wait(61)
    while not ann.saw(ev.ThrownIn):
        room.to_move.choose(ch.Choose(1))
    assert {each.hand for client in room.clients for each in client.peer.table.roster.mine.consents} == {2}
    room.play()
    assert (len(ann.saw(ev.HandScored)), ann.last(ev.Over).outcome.reason) == (1, Reason.TIME)


def test_nobody_is_voted_over_while_their_own_clock_runs(room):
    clients = seat(room, 2, players=2, turn_seconds=300)
    slow = room.to_move
    room.wait(100)
    other = next(each for each in clients if each is not slow)
    assert other.choose(ch.VoteReseat(slow.state.due.seat))
    assert not other.saw(ev.Stalled)


@pytest.mark.long
def test_a_player_who_gets_a_seat_back_has_the_time_that_the_others_have_played(room):
    clients = seat(room, 4, minutes=2)
    gone = room.to_move
    at, gone.is_up = gone.state.due.seat, False
    room.wait(5)
    for client in clients:
        if client.is_up:
            client.choose(ch.VoteReseat(at))
    room.wait(125)
    gone.resume()
    room.wait(3)
    assert gone.last(ev.GameClock) == ev.GameClock(0)
