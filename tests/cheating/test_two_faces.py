"""Each of these messages is in order by itself. They convict their signer when they meet."""

from p2p_spades.protocol.events import Cheat, Step
from p2p_spades.protocol.payloads import Bid, Shuffle
from p2p_spades.table.choices import Choose
from tests.cheating.forgeries import handover_to
from tests.cheating.scenes import plain_game

TWO_MOVES = "signed two different moves for one turn"


def test_two_bids_to_different_players():
    scene = plain_game().scene(Step.BID)
    low, high = scene.sign(Bid(2)), scene.sign(Bid(5))
    scene.keep_the_honest_apart()
    scene.send(low, to=scene.honest[:1])
    scene.send(high, to=scene.honest[1:])
    assert not any(client.saw(Cheat) for client in scene.honest)
    scene.room.cut.clear()
    scene.room.wait(1)
    scene.assert_convicted(TWO_MOVES)


def test_honest_players_who_built_on_one_face_are_not_blamed():
    scene = plain_game().scene(Step.BID)
    low, high = scene.sign(Bid(2)), scene.sign(Bid(5))
    first, second, third = (scene.at(scene.seat + step) for step in (1, 2, 3))
    scene.room.cut = {frozenset((third, first)), frozenset((third, second))}
    scene.send(high, to=[third])
    scene.send(low, to=[first, second])
    assert (first.choose(Choose(3)), second.choose(Choose(3))) == (None, None)
    scene.room.cut.clear()
    scene.room.wait(1)
    scene.assert_convicted(TWO_MOVES)


def test_two_cuts_each_with_a_true_proof():
    scene = plain_game().scene(Step.CUT, lambda state: len(state.dealing.authors) == 7)
    one, other = (scene.sign(Shuffle(scene.holder.shuffle(scene.deal, scene.context))) for _ in range(2))
    scene.send(one, to=scene.honest[:1])
    scene.send(other, to=scene.honest[1:2])
    scene.assert_convicted(TWO_MOVES)


def test_a_bid_taken_back_after_hearing_the_others():
    scene = plain_game().scene(Step.BID)
    before = scene.state
    scene.send(scene.sign(Bid(2)))
    scene.room.play()
    assert None not in scene.state.game.hand.bids
    scene.send(scene.sign(Bid(5), before), to=scene.honest[:1])
    scene.assert_convicted(TWO_MOVES)


def test_one_bid_in_two_spellings():
    scene = plain_game().scene(Step.BID)
    one, other = scene.sign(Bid(2)), scene.sign(Bid(2), payload={"bid": 2})
    scene.send(one)
    scene.send(other)
    scene.assert_convicted(TWO_MOVES)


def test_a_seat_that_keeps_handing_itself_over_instead_of_moving():
    scene = plain_game().scene(Step.BID)
    to_itself = handover_to(scene, scene.state.players[scene.seat])
    for _ in range(2):
        scene.send(scene.sign(to_itself))
    scene.assert_refused(to_itself, "instead of moving")
