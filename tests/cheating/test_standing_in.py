"""A vote for a bot is carried out by the seat's own program, which may be the cheat or its victim."""

from p2p_spades.protocol.events import Reseated, Step
from p2p_spades.protocol.players import bot_for
from p2p_spades.protocol.presence import Willing
from p2p_spades.table.choices import Autoplay, KeepWaiting, VoteReseat
from p2p_spades.table.events import AutoplayChanged
from tests.cheating.scenes import plain_game
from tests.table.seated import STALLED_S


def voting_too_soon():
    """The scene, the cheat's victim, and the other two."""
    scene = plain_game().scene(Step.BID, cheat=1)
    seat = scene.state.due.seat
    scene.cheat.announce(willing=Willing(seat, bot_for(seat, scene.state.players)))
    return scene, scene.at(seat), [scene.at(seat + 2), scene.at(seat + 3)]


def test_the_only_voter_cannot_put_a_person_on_a_bot_before_their_own_minute_is_up():
    scene, victim, others = voting_too_soon()
    for other in others:
        other.choose(Autoplay(True))
    scene.room.wait(STALLED_S - 3)
    assert victim.turn
    scene.room.wait(3)
    assert victim.last(AutoplayChanged).by_vote


def test_an_early_vote_does_not_use_up_the_time_in_which_the_others_can_say_no():
    scene, victim, (other, _) = voting_too_soon()
    scene.room.wait(STALLED_S + 10)
    assert other.choose(KeepWaiting(scene.state.due.seat)) is None
    scene.room.wait(40)
    assert victim.turn


def test_a_program_that_ignores_the_vote_loses_its_seat_by_ballot():
    scene = plain_game().scene(Step.BID)
    scene.room.wait(STALLED_S)
    for client in scene.honest:
        assert client.choose(VoteReseat(scene.seat)) is None
    scene.room.wait(STALLED_S)
    assert scene.honest[0].last(Reseated).seat == scene.seat


def test_so_does_one_that_only_says_that_a_bot_is_playing():
    scene = plain_game().scene(Step.BID)
    for _ in range(2):
        scene.cheat.announce(autoplay=False, stand_in=False)
        scene.cheat.announce(autoplay=True, stand_in=True)
        scene.room.wait(STALLED_S / 2)
    for client in scene.honest:
        assert client.choose(VoteReseat(scene.seat)) is None
    scene.room.wait(STALLED_S)
    assert scene.honest[0].last(Reseated).seat == scene.seat
