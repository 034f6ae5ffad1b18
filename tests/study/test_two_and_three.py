"""Records, positions and matches of a table of two, and of three."""

import json

import pytest

from p2p_spades.engine import Game, Pick, Position, card, cards
from p2p_spades.protocol.audit import trusting
from p2p_spades.study import export
from p2p_spades.study.advise import advise
from p2p_spades.study.match import match
from p2p_spades.study.replay import Replay
from p2p_spades.study.review import review, review_lines
from p2p_spades.study.statistics import summary_of
from p2p_spades.study.story import story_of
from p2p_spades.study.verify import verdict_lines
from tests.engine.helpers import after, house
from tests.protocol.small_tables import played

both_sizes = pytest.mark.parametrize("players", [2, 3])


def story(players):
    return story_of(trusting(played(players).record()))


def answer_to(position):
    answers = []
    advise([json.dumps(position)], answers.append, "expert")
    return json.loads(answers[0])


@both_sizes
def test_a_record_is_told_with_one_item_for_each_seat(players):
    told = story(players)
    (hand,) = json.loads(json.dumps(export.as_json(told)))["hands"]
    assert [len(held) for held in hand["cards"]] == [told.seated.rules.books] * players
    assert len(hand["bids"]) == len(hand["score"]["scores"]) == len(summary_of(told).sides) == players
    assert any("In no hand: " in line for line in export.as_text(told))
    assert told.ending in verdict_lines(told.audit)
    assert "Seat" not in told.ending


@both_sizes
def test_a_replay_has_a_frame_for_each_bid_and_card(players):
    replay, frames = Replay(story(players)), 0
    assert "Bids: none yet." in replay.lines()
    while replay.step(1):
        frames += bool(replay.lines())
    assert frames == players * (1 + story(players).seated.rules.books)


def test_advise_answers_a_turn_of_the_draw():
    answer = answer_to({"rules": {"players": 2}, "dealer": 1, "seat": 0, "offered": "QS"})
    assert (answer["legal"], answer["choice"]) == (["keep", "discard"], "keep")


@both_sizes
def test_advise_scores_a_finished_hand(players):
    game = played(players).state.game
    assert answer_to(Position(game).to_json())["scores"] == list(game.sheet().scores)


@both_sizes
def test_a_bot_is_level_with_itself(players):
    rules = house("standard", players=players, hands=1)
    assert match("steady", "steady", rules, 3, workers=1).mean == pytest.approx(0)
    assert match("steady", "steady", rules, 3, workers=1, whole_games=True).mean == 0.5


@pytest.mark.long
def test_a_review_finds_the_book_that_was_needed_and_ducked():
    start = after(Game.start(house(players=2), dealer=1), *[Pick.KEEP] * 26, 11, 1)
    eleven = "AC 2C KC 3C QC 4C JC 5C TC 6C AD 2D KD 3D QD 4D JD 5D TD 6D 7D 9D "
    ducked = after(start, *cards(eleven + "9H 2H 3S AH"))
    found = review([ducked], lambda game, _: "Ann" if game.hand.to_move == 0 else None)
    assert (card("2H"), card("AH")) in [(slip.made, slip.other) for slip in found.slips]
    assert "Ann played 2♥. Better was A♥" in " ".join(review_lines(found, ["Ann", "Bob"]))
