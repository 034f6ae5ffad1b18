"""Ties, the least bid of one player, a blind bid that loses double, and passing four cards."""

import pytest

from p2p_spades.engine import Game, Gift, IllegalMove, Impossible, Position, Reason, cards
from p2p_spades.engine.endings import plays_on
from p2p_spades.protocol.codec import Malformed, decode, encode
from p2p_spades.protocol.payloads import PlayableTerms, Terms
from p2p_spades.view.sentences import result
from tests.engine.helpers import after, finished, house, sheet

HELD = cards("2C 9C JC 3D AD 5H 8H QH 2S 7S 9S KS AS")


def level_after_eight(tie, bags=(0, 0), **settings):
    """370 all. The second side takes one more bag in the last hand."""
    rules = house(hands=8, tie=tie, **settings)
    return finished((3, 3, 3, 3), (3, 3, 3, 4), rules, number=8, scores=(310, 309), bags=bags)


def test_a_level_score_is_a_draw_unless_the_table_says_otherwise():
    assert level_after_eight("draw").sheet().outcome.winners == ()


@pytest.mark.parametrize("bag_limit", [0, 10])
def test_fewer_bags_win_a_tie(bag_limit):
    outcome = level_after_eight("bags", (2, 5), bag_limit=bag_limit).sheet().outcome
    assert (outcome.winners, outcome.scores, outcome.reason) == ((0, 2), (370, 370), Reason.HANDS)
    assert "fewer bags broke the tie" in result(outcome, ["Ann", "Bo", "Cy", "Di"])


@pytest.mark.parametrize(("tie", "bags"), [("extra_hand", (0, 0)), ("bags", (4, 3))])
def test_otherwise_a_ninth_hand_is_played_and_is_the_last_if_it_settles_things(tie, bags):
    ninth = level_after_eight(tie, bags).next_hand()
    assert Position.from_json(Position(ninth, HELD).to_json()).game == ninth
    ended = sheet((3, 3, 3, 3), (3, 3, 3, 4), ninth.rules, number=9, scores=ninth.scores, bags=ninth.bags)
    assert ended.outcome.winners == (1, 3)


def test_there_is_no_ninth_hand_unless_the_score_is_level():
    with pytest.raises(Impossible, match="already over"):
        Game.start(house(hands=8, tie="extra_hand"), 0, number=9, scores=(370, 369))


def test_only_those_level_for_first_compare_their_bags():
    game = Game.start(house(teams="cutthroat", tie="bags"), 0, scores=(90, 90, 80, 0), bags=(5, 4, 0, 0))
    assert game.stopped().winners == (1,)


@pytest.mark.parametrize(
    ("tie", "bags", "winners", "goes_on"),
    [
        ("draw", None, (), False),
        ("extra_hand", None, (), True),
        ("bags", (3, 3), (), True),
        ("bags", (3, 2), (1, 3), False),
    ],
)
def test_a_stop_at_a_level_score_heeds_the_tie_rule(tie, bags, winners, goes_on):
    game = Game.start(house(tie=tie), 0, number=3, scores=(120, 120), bags=bags)
    assert (game.stopped().winners, plays_on(game.rules, game.stopped())) == (winners, goes_on)


@pytest.mark.parametrize(("nil", "below"), [(0, ()), (100, (0,))])
def test_a_player_bids_the_least_or_nil(nil, below):
    position = Position(Game.start(house(min_player_bid=2, nil=nil), 3), HELD)
    assert position.legal == (*below, *range(2, 14))
    with pytest.raises(IllegalMove, match="at least 2"):
        position.check(1)


@pytest.mark.parametrize(("settings", "lost"), [({}, 60), ({"blind_set": "double"}, 120)])
def test_a_failed_blind_six_loses_double_if_the_table_says_so(settings, lost):
    rules = house(blind_team_bid=6, **settings)
    assert sheet((3, 5, 3, 5), (2, 4, 3, 4), rules, blind=(0, 2)).points == (-lost, -100)


def test_a_nil_may_pass_four_cards():
    game = after(Game.start(house(nil=100, nil_pass=4), 3), 0, 3, 4, 3)
    Position(game, HELD).check(Gift(HELD[:4]))


@pytest.mark.parametrize(
    "settings",
    [{"nil_pass": 4}, {"blind_nil_pass": 4}, {"tie": "bags"}, {"min_player_bid": 1}, {"blind_set": "double"}],
)
def test_edition_2_has_none_of_this(settings):
    rules = house(nil=100, blind_nil=200, **settings)
    assert decode(PlayableTerms, encode(Terms("Friday", rules, "easy", edition=3))).rules == rules
    with pytest.raises(Malformed, match="edition 2"):
        decode(PlayableTerms, encode(Terms("Friday", rules, "easy", edition=2)))
