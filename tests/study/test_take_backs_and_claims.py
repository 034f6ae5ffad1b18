from p2p_spades.study import review
from p2p_spades.study.export import as_json, as_text
from p2p_spades.study.replay import Replay
from p2p_spades.study.story import story_of
from p2p_spades.study.take_backs_and_claims import sure_from
from tests.cheating.scenes import audited
from tests.protocol.vectors import record_of


def story():
    return story_of(audited(record_of("take_back")))


def test_an_export_has_the_hand_that_counted_and_lists_what_was_taken_back():
    exported = as_json(story())
    assert len(set(exported["hands"][0]["plays"])) == 52
    bid, play = exported["take_backs"]
    assert (bid["move"], bid["plays"], len(play["plays"])) == (13, [], 7)
    text = "\n".join(as_text(story()))
    assert "In the bidding: " in text
    assert text.count("takes back") == 2
    assert "The rest is surely" in text


def test_a_replay_remarks_on_each_once_and_steps_over_the_undone_moves():
    replay = Replay(story())
    frames = [replay.lines()]
    while replay.step(1):
        frames.append(replay.lines())
    assert len(frames) == 1 + 4 + 52
    remarks = [at for at, lines in enumerate(frames) for line in lines if "takes back" in line]
    assert remarks == [0, 4 + 7]
    assert sum("surely" in line for lines in frames for line in lines) == 1


def test_a_review_judges_no_card_from_a_claim_on():
    game = story().chapters[0].game
    judged = [len(position.game.hand.plays) for position, _ in review._decisions(game, lambda *_: "Ann")]
    assert max(judged) < len(sure_from(game).hand.plays) < 48
