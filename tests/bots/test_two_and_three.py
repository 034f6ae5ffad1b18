"""Sense at a smaller table. Seat 0 draws, bids and leads first."""

from random import Random

import numpy as np
import pytest

from p2p_spades.bots import LEVELS, advice, choose, reasons
from p2p_spades.bots.expert.belief import Effort, beliefs
from p2p_spades.bots.expert.bridge import holdings
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.expert.search import decide
from p2p_spades.engine import Blind, Game, Pick, Position, Suit, card, cards
from p2p_spades.study.match import match
from tests.bots.helpers import at, random_positions
from tests.engine.helpers import after, house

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


def test_the_expert_believes_that_its_opponent_kept_spades_and_holds_none_of_its_own_discards():
    game, discards = (
        after(Game.start(TWO, 1), *[Pick.KEEP] * 26),
        cards("2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H AH"),
    )
    position = Position(game, cards("9C QC AC 8D KD 6H 7H KH 3S 5S 8S JS KS"), discards=discards)
    held, weights, _ = next(beliefs(trained(2), Replay(position), Effort(400, 200), np.random.default_rng(0)))
    assert not (held & holdings(game, discards)[:, None]).any()
    assert np.bitwise_count(held[1, Suit.SPADES]) @ weights > 5.5  # of 8, where a fair deal gives it 4


@pytest.mark.long
@pytest.mark.parametrize("rules", [TWO, THREE], ids=["two", "three"])
def test_a_hint_comes_from_a_trial(rules):
    positions = [each for each, _, _ in random_positions(Game.start(rules, 0), Random(3))]
    decisions = [decide(each) for each in positions[-4 * rules.players :]]
    assert any(each.trial for each in decisions)
    for position, decision in zip(positions[-len(decisions) :], decisions, strict=True):
        assert advice("expert", position).move == decision.move


@pytest.mark.long
@pytest.mark.parametrize("rules", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize(("better", "worse"), [("steady", "easy"), ("easy", "random")])
def test_the_levels_are_in_order(rules, better, worse):
    assert match(better, worse, rules, 80, workers=1).low > 0
