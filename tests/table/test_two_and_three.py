"""Tables of two and of three, among real peers with real proofs."""

from dataclasses import replace

import msgpack
import pytest

from p2p_spades.engine import Phase, Pick, Rules
from p2p_spades.engine.endings import Outcome, Reason
from p2p_spades.protocol.codec import Malformed, decode, encode
from p2p_spades.protocol.messages import Room as RoomMessage
from p2p_spades.protocol.payloads import Carried
from p2p_spades.protocol.presence import Willing
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.lobby.next_table import last_game, rematch
from p2p_spades.table.me import Automation
from p2p_spades.view import prompts
from tests.cheating.scenes import audited, past
from tests.simulator.stand_ins import cheap_proofs
from tests.table.room import ONE_HAND, Room

TWO, THREE = replace(ONE_HAND, players=2), replace(ONE_HAND, players=3)


@pytest.mark.long
@pytest.mark.parametrize(("rules", "people"), [(TWO, 2), (TWO, 1), (THREE, 3), (THREE, 2)])
def test_a_game_is_played_to_its_end_through_a_restart(rules, people):
    room = Room()
    clients = room.seat(people, rules)
    room.play(until=lambda: clients[0].state.length > 25)
    clients[-1].resume()
    room.wait(2)
    room.play()
    assert len({client.last(ev.Over).head for client in clients}) == 1
    assert len(clients[0].last(ev.Dealt).cards) == rules.books
    assert audited(clients[0].peer.record()).finished


@pytest.mark.parametrize("pick", Pick)
def test_a_player_sees_the_second_card_only_after_choosing_and_the_other_sees_neither(pick):
    room = past("two_handed").scene(ev.Step.PICK, cheat=None).room
    mover = room.to_move
    (other,), offered = set(room.clients) - {mover}, mover.turn.offered
    assert not mover.saw(ev.Dealt)
    assert mover.choose(ch.Choose(pick)) is None
    dealt = mover.last(ev.Dealt)
    assert (len(dealt.cards), len(dealt.discards)) == (1, 1)
    assert (dealt.cards if pick is Pick.KEEP else dealt.discards) == (offered,)
    assert other.last(ev.Picked).pick is pick
    assert not [card for card in (*dealt.cards, *dealt.discards) if repr(card) in repr(other.turn)]
    assert not other.saw(ev.Dealt)


def test_one_of_two_who_is_away_cannot_be_voted_out_and_the_other_is_told_how_to_go_on():
    room = past("two_handed").scene(ev.Step.PICK, cheat=None).room
    absent = room.to_move
    (other,), seat = set(room.clients) - {absent}, absent.state.due.seat
    absent.is_up = False
    room.wait(5)
    assert "neither can give" in other.choose(ch.VoteReseat(seat))
    assert other.last(ev.NoQuorum).holds
    assert ch.CarryOn() in other.last(ev.Offers).choices


def test_two_of_three_vote_the_third_seat_to_a_bot_which_plays_the_same_cards():
    scene = past("three_handed").scene(ev.Step.BID, cheat=None)
    absent, seat = scene.room.to_move, scene.state.due.seat
    absent.is_up = False
    scene.honest.remove(absent)
    scene.room.wait(4)
    for client in scene.honest:
        assert client.choose(ch.VoteReseat(seat)) is None
    assert scene.state.players[seat].bot
    assert not scene.honest[0].last(ev.Reseated).redeal
    scene.room.play(until=lambda: scene.state.game.hand.phase is Phase.PLAYING)
    assert scene.state.game.hand.bids[seat] is not None


@pytest.mark.parametrize(("game", "step"), [("two_handed", ev.Step.PICK), ("three_handed", ev.Step.BID)])
def test_a_presence_about_a_seat_that_the_table_lacks_is_ignored(game, step):
    scene = past(game).scene(step, cheat=1)
    scene.cheat.announce(willing=Willing(3, scene.state.players[0]), wants=3, waits_for=3)
    scene.room.wait(1)
    assert not [each for client in scene.honest for each in client.saw(ev.ReseatVotes | ev.SeatAsked)]
    assert scene.room.to_move.choose(ch.VoteReseat(3))


def test_the_host_changes_the_size_of_the_table_and_nobody_loses_a_seat():
    room = Room()
    ann = room.host(automation=Automation(accepts_unasked=True))
    bob = room.join("Bob", ann)
    ann.choose(ch.Admit("Bob"))
    for choice in (ch.Swap(1, 3), ch.AddBot(1), ch.SetRules(TWO, False)):
        assert ann.choose(choice) is None
    assert [each.name for each in bob.last(ev.Lobby).occupants] == ["Ann", "Bob"]
    assert ann.choose(ch.SetRules(THREE, False)) is None
    assert ann.choose(ch.AddBot()) is None
    assert "also runs the bot, so its owner could see every hand" in prompts.ready_question(
        bob.last(ev.Lobby)
    )
    room.join("Cy", ann)
    ann.choose(ch.Admit("Cy"))
    assert "3 are seated" in ann.choose(ch.SetRules(TWO, False))


def test_a_game_that_is_carried_on_keeps_its_size():
    ann = Room().host(carried=Carried(1, 0, (50, 60), (0, 0)))
    assert "cannot change" in ann.choose(ch.SetRules(TWO, False))


@pytest.mark.parametrize(
    "change", [{"seats": [None] * 4}, {"accepted": [2]}, {"missing": [3]}, {"sharing": [[0, 2]]}]
)
def test_a_room_that_does_not_fit_its_rules_is_malformed(change):
    fields = msgpack.unpackb(encode(Room().host(rules=TWO).peer.stage.room))
    assert decode(RoomMessage, msgpack.packb(fields))
    with pytest.raises(Malformed, match="seat"):
        decode(RoomMessage, msgpack.packb(fields | change))


@pytest.mark.parametrize(("scores", "staying"), [((24, 23, 24), (0, 2)), ((24, 24, 24), ())])
def test_after_a_draw_those_who_shared_the_lead_stay_on(scores, staying):
    with cheap_proofs():
        room = Room()
        ann, *_ = room.seat(3, Rules(players=3, hands=1))
        room.play()
    drawn = replace(ann.state, outcome=Outcome((), scores, Reason.HANDS))
    assert last_game(drawn, rematch(drawn, ())[1]).winners == staying
