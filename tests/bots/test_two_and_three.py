"""Sense at a smaller table. Seat 0 draws, bids and leads first."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_spades.bots import LEVELS, advice, choose, reasons
from p2p_spades.bots.expert.small_tables import possible_hands
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.engine import Blind, Card, Game, Phase, Pick, Position, card, cards
from p2p_spades.study.match import match
from tests.bots.helpers import at, random_positions
from tests.bots.test_choose import some_start
from tests.engine.helpers import any_rules, house

TWO, THREE = house("standard", players=2), house("standard", players=3)


def offering(name, game=Game.start(TWO, 1)):  # noqa: B008
    return Position(game, offered=card(name))


@pytest.mark.parametrize("level", LEVELS)
def test_it_keeps_spades_and_aces_and_discards_low_cards(level):
    picks = [choose(level, offering(name)) for name in ("2S", "AH", "7D")]
    assert picks == [Pick.KEEP, Pick.KEEP, Pick.DISCARD]


def test_after_a_blind_nil_it_draws_the_other_way():
    game = Game.start(house(players=2, nil=100, blind_nil=200), 1, scores=(0, 150)).after(Blind.BLIND)
    assert [choose("steady", offering(name, game)) for name in ("2S", "7D")] == [Pick.DISCARD, Pick.KEEP]


def test_a_card_is_high_once_those_above_it_are_among_its_own_discards():
    game = Game.start(TWO, 1)
    for _ in range(4):
        game = game.after(Pick.KEEP)
    assert choose("steady", Position(game, cards("2D 3D"), (), card("QH"), cards("2C 3C"))) is Pick.DISCARD
    assert choose("steady", Position(game, cards("2D 3D"), (), card("QH"), cards("AH KH"))) is Pick.KEEP


def test_a_pick_has_its_reason():
    assert [advice("expert", offering(name)).why for name in ("2S", "7D")] == [
        "Keep 2♠: it is a spade, and the next card is less likely to take a book.",
        "Discard 7♦: you have yet to see 7 higher diamonds, and the next card is more likely to take a book.",
    ]


def test_a_reason_finds_the_neighbours_at_any_table():
    assert reasons.named("{left} {right}", ["Ann", "Bo", "Cy"], 0) == "Bo Cy"
    assert reasons.named("{opponent}", ["Ann", "Bo"], 1) == "Ann"


@pytest.mark.parametrize(
    ("held", "bids"),
    [
        ("2C 3C 4C 5C 7C 9C 2D 3D 5D 6D 8D 2H 3H 4H 6H 7H 9H", [0]),
        ("AC 7C 4C 2C KD 9D 6D 3D QH 9H 7H 5H 4S 6S 9S JS KS", [5, 6]),
    ],
)
def test_among_three_it_bids_about_what_it_holds(held, bids):
    assert choose("steady", at(held, rules=THREE)) in bids


@settings(max_examples=15)
@given(any_rules(players=[2, 3]), st.integers())
def test_the_engine_accepts_the_hand_so_far_in_every_deal_that_a_review_tries(rules, seed):
    random = Random(seed)
    positions = [each for each, _, _ in random_positions(some_start(rules, random), random)]
    for position in [each for each in positions if each.game.hand.phase is Phase.PLAYING][::11]:
        game = position.game
        for hands, spare in possible_hands(position, 2, np.random.default_rng(0)):
            everything = [
                *game.hand.plays,
                *position.discards,
                *spare,
                *(it for each in hands for it in each),
            ]
            assert sorted(everything) == list(rules.cards)
            for earlier, move in moves_so_far(game):
                seat = earlier.hand.to_move
                if isinstance(move, Card | int):
                    held = {*hands[seat], *played_by(game, seat)}.difference(earlier.hand.plays)
                    Position(earlier, held).check(move)


@pytest.mark.long
@pytest.mark.parametrize("rules", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize(("better", "worse"), [("expert", "easy"), ("easy", "random")])
def test_the_levels_are_in_order(rules, better, worse):
    assert match(better, worse, rules, 80, workers=1).low > 0
