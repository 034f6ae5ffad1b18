"""Spades for two and for three."""

from random import Random

import pytest

from p2p_spades.bots.open_cards import OpenCards
from p2p_spades.engine import (
    BadRules,
    Blind,
    Game,
    IllegalMove,
    Impossible,
    Phase,
    Pick,
    Position,
    Reason,
    Rules,
    card,
    cards,
    draw_for_dealer,
    move_from_json,
    read_move,
)
from tests.engine.helpers import after, deal, house, sheet

TWO, THREE = house(players=2), house(players=3)
DRAWING = {
    "rules": {"players": 2},
    "dealer": 1,
    "seat": 1,
    "cards": ["AS"],
    "discards": ["2C"],
    "offered": "KH",
}


def test_three_get_17_cards_and_bid_up_to_17_from_the_dealers_left():
    dealt, game = deal(THREE, Random(0)), Game.start(THREE, dealer=2)
    assert [len(held) for held in dealt.held] == [17] * 3
    assert (dealt.position(game).seat, dealt.position(game).legal) == (0, tuple(range(18)))
    assert read_move("seventeen") == move_from_json(17) == 17
    book = after(game, 5, 6, 17, *cards("3D AD 2S")).hand.finished[0]
    assert (book.leader, book.winner) == (0, 2)


def test_four_may_not_bid_what_only_three_may():
    with pytest.raises(IllegalMove, match="0 to 13, not 14"):
        Game.start(house(), 0).after(14)


def test_each_plays_alone_and_scores_as_for_four():
    assert sheet((5, 7, 4), (7, 6, 4), THREE).points == (52, -70, 40)
    assert sheet((6, 0), (13, 0), house(players=2, nil=100)).points == (67, 100)


def test_a_boston_for_three_is_all_17():
    rules = house(players=3, boston=True)
    assert sheet((5, 5, 5), (13, 4, 0), rules).outcome is None
    assert sheet((5, 5, 5), (17, 0, 0), rules).outcome.reason is Reason.BOSTON


def test_two_keep_the_top_card_and_discard_the_next_or_the_other_way_round():
    dealt, game = OpenCards.of_deck(TWO, TWO.cards), Game.start(TWO, dealer=1)
    first = dealt.position(game)
    assert (first.seat, first.offered, first.legal) == (0, card("2C"), (Pick.KEEP, Pick.DISCARD))
    game = dealt.make(dealt.make(game, Pick.KEEP), Pick.DISCARD)
    assert dealt.position(game) == Position(game, cards("2C"), (), card("6C"), cards("3C"))
    game = dealt.make(game, Pick.KEEP)
    assert dealt.position(game) == Position(game, cards("5C"), (), card("8C"), cards("4C"))


def test_after_13_turns_each_the_dealers_opponent_bids_and_leads():
    game = after(Game.start(TWO, dealer=0), *[Pick.KEEP] * 25)
    with pytest.raises(IllegalMove, match="time to draw"):
        game.after(4)
    game = game.after(Pick.DISCARD)
    assert (game.hand.phase, game.hand.to_move, after(game, 6, 6).hand.to_move) == (Phase.BIDDING, 1, 1)


def test_a_blind_nil_is_declared_before_the_draw():
    game = Game.start(house(players=2, nil=100, blind_nil=200), dealer=0, scores=(0, 150))
    assert (game.hand.phase, game.hand.to_move) == (Phase.BLIND, 0)
    hand = game.after(Blind.BLIND).hand
    assert (hand.phase, hand.to_move, hand.bids) == (Phase.DRAWING, 1, (0, None))


def test_a_position_in_the_draw_is_written_with_the_card_offered_and_the_discards():
    position = Position.from_json(DRAWING)
    assert (position.game.hand.picks, position.legal) == (3, tuple(map(move_from_json, ("keep", "discard"))))
    assert position.to_json().items() >= (DRAWING | {"rules": TWO.to_json(), "bids": [None, None]}).items()
    assert Position.from_json(DRAWING | {"discards": None}).discards == ()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"offered": "AS"}, "AS was drawn twice"),
        ({"offered": "BJ"}, "not in this game's deck"),
        ({"discards": ["2C", "3C"]}, "must list all 1"),
        ({"bids": [4, None]}, "cannot have bid yet"),
        ({"plays": ["3C"]}, "has not drawn"),
        ({"seat": 0, "cards": [str(each) for each in TWO.cards[:13]]}, "already holds 13"),
        ({"seat": 0, "offered": None, "discards": None}, "must list the 13"),
    ],
)
def test_an_impossible_draw_is_refused(change, why):
    with pytest.raises(Impossible, match=why):
        Position.from_json(DRAWING | change)


@pytest.mark.parametrize("players", [2, 3])
def test_only_those_at_the_table_draw_for_dealer(players):
    draws = [draw_for_dealer(bytes([seed]), players) for seed in range(30)]
    assert {draw.dealer for draw in draws} == set(range(players))
    assert {len(cards) for draw in draws for cards in draw.rounds} == {players}


def test_a_least_table_bid_that_the_spades_would_seldom_reach_is_refused():
    with pytest.raises(BadRules, match="seldom add up"):
        Rules(players=2, bidding="mirror", min_table_bid=12)
