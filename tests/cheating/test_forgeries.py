import pytest

from p2p_spades.protocol.events import Cheat, Step
from p2p_spades.protocol.payloads import Bid
from tests.cheating.forgeries import FORGERIES
from tests.cheating.scenes import past
from tests.sizes import sampled
from tests.whole_games.player import run


@sampled("name", FORGERIES, every=4)
def test_each_honest_peer_refuses_by_itself(name):
    forgery = FORGERIES[name]
    scene = forgery.scene()
    scene.assert_refused(forgery.forge(scene), forgery.reason)


@pytest.mark.parametrize("name", ["a_revoke", "one_wrong_share", "a_bid_out_of_turn"])
def test_what_one_player_is_sent_convicts_the_cheat_for_all(name):
    forgery = FORGERIES[name]
    scene = forgery.scene()
    scene.send(scene.sign(forgery.forge(scene)), to=scene.honest[:1])
    scene.assert_convicted(forgery.reason)


def test_a_player_who_was_away_is_told_and_a_restart_forgets_nothing():
    forgery = FORGERIES["a_revoke"]
    scene = forgery.scene()
    witness, _, away = scene.honest
    away.leave()
    scene.send(scene.sign(forgery.forge(scene)))
    witness.resume()
    assert witness.saw(Cheat)
    away.resume()
    scene.room.wait(2)
    scene.assert_convicted(forgery.reason)


def test_verify_tells_a_stranger_what_the_players_were_told(tmp_path):
    forgery, record = FORGERIES["a_rogue_key_that_cancels_the_other_three"], tmp_path / "game.spades"
    scene = forgery.scene()
    scene.send(scene.sign(forgery.forge(scene)))
    record.write_bytes(scene.honest[0].peer.record())
    told, verify = scene.honest[0].last(Cheat), run(tmp_path / "home", "verify", record)
    assert f"{told.name} {told.reason}" in verify.stdout
    assert verify.returncode == 1


def test_a_person_cannot_hide_behind_the_bot_that_they_run():
    scene = past("continued").scene(Step.BID, lambda state: state.players[state.due.seat].bot)
    scene.assert_refused(Bid(14), "bid 14")
    assert "(as Bot" in scene.honest[0].last(Cheat).name
