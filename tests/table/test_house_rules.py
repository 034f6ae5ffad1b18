"""Passing, misdeals, the lowest club and a team's blind bid, among real peers with real proofs."""

import pytest

from p2p_spades.engine import Blind, Call, Gift, Rules
from p2p_spades.protocol.payloads import Carried, Terms
from p2p_spades.table import events as ev
from p2p_spades.table.choices import AskTakeBack, Choose, VoteReseat
from tests.cheating.scenes import audited, past
from tests.table.room import Room


def passing_scene(passes_made=0):
    return past("passing").scene(
        ev.Step.GIVE, lambda state: len(state.game.hand.exchanged) == passes_made, cheat=None
    )


def pass_the_first_cards(client):
    gift = Gift(client.turn.cards[: client.turn.game.hand.passing])
    assert client.choose(Choose(gift)) is None
    return set(gift.cards)


def test_only_the_partners_see_what_is_passed_and_a_restart_forgets_none_of_it():
    scene = passing_scene()
    giver, seat = scene.room.to_move, scene.state.due.seat
    held, partner = set(giver.turn.cards), scene.at(seat + 2)
    given = pass_the_first_cards(giver)
    for client in (partner, giver):
        client.resume()
    scene.room.wait(2)
    assert [set(scene.at(seat + step).last(ev.CardsPassed).cards) for step in range(4)] == [given, set()] * 2
    assert given < set(partner.turn.cards)
    back = pass_the_first_cards(partner)
    assert set(giver.last(ev.Dealt).cards) == held - given | back
    assert giver.choose(AskTakeBack()), "no take-back crosses an exchange"
    scene.room.play(until=lambda: scene.room.to_move is giver)
    assert set(giver.turn.passed) == given
    assert audited(giver.peer.record()).reason is None


def test_a_bot_that_is_given_the_seat_in_mid_exchange_holds_the_cards_passed_and_plays_on():
    scene = passing_scene(passes_made=1)
    absent, seat = scene.room.to_move, scene.state.due.seat
    absent.is_up = False
    scene.honest.remove(absent)
    scene.room.wait(4)
    for client in scene.honest:
        assert client.choose(VoteReseat(seat)) is None
    scene.room.play(until=lambda: len(scene.state.game.hand.plays) >= 8)
    assert len(scene.state.game.hand.plays) >= 8
    assert audited(scene.honest[0].peer.record()).reason is None


def test_nobody_is_asked_to_say_that_they_lack_the_lowest_club():
    scene = past("passing").scene(ev.Step.MIX, cheat=None)
    assert scene.room.to_move.turn.legal == (scene.state.game.rules.lowest_club,)
    assert scene.state.game.hand.first_leader != (scene.state.game.hand.dealer + 1) % 4
    assert not [
        turn for client in scene.honest for turn in client.saw(ev.Turn) if Call.LACK in turn.position.legal
    ]


def test_a_misdeal_is_called_only_by_choice_and_brings_a_new_deal_of_the_same_hand():
    game = past("thrown_in")
    scene = game.scene(ev.Step.BID, lambda state: game.writes(state, "misdeal"), cheat=None)
    before, caller = scene.state.game, scene.room.to_move
    assert {Call.MISDEAL, 3} <= set(caller.turn.legal)
    assert caller.choose(Choose(Call.MISDEAL)) is None
    assert all(client.last(ev.ThrownIn).game.hand.to_move == before.hand.to_move for client in scene.honest)
    after = scene.state.game
    assert (after.number, after.hand.dealer) == (before.number, (before.hand.dealer + 1) % 4)
    assert after.hand.bids == (None,) * 4


def test_a_team_bids_blind_before_either_has_been_dealt_a_card():
    scene = past("blind_team").scene(ev.Step.BLIND, cheat=None)
    seat = scene.state.due.seat
    assert scene.at(seat).choose(Choose(7)) is None
    partner = scene.at(seat + 2)
    assert (partner.turn.game.hand.proposed, partner.saw(ev.Dealt)) == (7, [])
    assert partner.choose(Choose(Blind.BLIND)) is None
    assert scene.state.game.tally(seat % 2) == (0, 7)


def test_sets_are_carried_to_the_next_table():
    rules = Rules(sets_lose=3)
    game = Terms("Ann", rules, "easy", carried=Carried(4, 1, (0, 0), (0, 0), (2, 1), (1, 0))).carried_game
    assert Terms("Ann", rules, "easy", carried=Carried.of(game)).carried_game.sets == (2, 1)


@pytest.mark.long
def test_four_cards_are_passed_and_a_tie_is_carried_into_an_extra_hand():
    rules = Rules.from_settings({"hands": 8, "tie": "bags", "nil": 100, "nil_pass": 4, "min_player_bid": 2})
    room = Room()
    ann, _ = room.seat(2, rules, carried=Carried(9, 3, (370, 370), (4, 4)))
    assert ann.choose(Choose(0)) is None
    room.play()
    assert max(len(each.cards) for each in ann.saw(ev.CardsPassed)) == 4
    assert ann.last(ev.Over).outcome.winners
    assert audited(ann.peer.record()).finished
