import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_spades.bots import DEFAULT_LEVEL, LEVELS, choose
from p2p_spades.engine import STANDARD, Game, Phase, Position
from p2p_spades.errors import Trouble
from tests.bots.helpers import at, random_positions
from tests.engine.helpers import any_rules, finished
from tests.sizes import brief_and_long, sampled


def some_start(rules, random):
    """One side is far behind, so that a blind nil may be offered, and the other may be near the end."""
    scores = [0] * len(rules.sides)
    scores[random.randrange(len(scores))] = random.choice([0, (rules.target or 500) - 1])
    return Game.start(rules, random.randrange(rules.players), scores=scores)


@brief_and_long("examples", 15, 60)
def test_the_quick_bots_always_make_a_legal_move(examples):
    @settings(max_examples=examples)
    @given(any_rules(), st.integers())
    def check(rules, seed):
        random = Random(seed)
        for position, _, _ in random_positions(some_start(rules, random), random):
            for level in ("easy", "steady"):
                position.check(choose(level, position))

    check()


@brief_and_long("examples", 2, 30)
def test_the_expert_always_makes_a_legal_move(examples):
    @settings(max_examples=examples)
    @given(any_rules(), st.integers())
    def check(rules, seed):
        random = Random(seed)
        positions = [position for position, _, _ in random_positions(some_start(rules, random), random)]
        for position in [random.choice(positions[:8]), *random.sample(positions, 3)]:
            position.check(choose("expert", position))

    check()


@sampled("level", LEVELS, every=3)
def test_a_position_gets_the_same_move_on_any_thread_and_after_a_trip_through_json(level):
    positions = [each for each, _, _ in random_positions(Game.start(STANDARD, 0), Random(1))][24::8]
    copies = [Position.from_json(position.to_json()) for position in positions]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(partial(choose, level), copies)) == [choose(level, each) for each in positions]


def test_importing_the_bots_does_not_import_numpy():
    check = "import sys, p2p_spades.bots, p2p_spades.study.review; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_default_is_a_level():
    assert DEFAULT_LEVEL in LEVELS


def test_an_unknown_level_is_refused_with_the_levels():
    with pytest.raises(Trouble, match="easy, steady, expert"):
        choose("wizard", at("2C 3C 6C 9C 2D 4D 7D 2H 3H 5H 8H 2S 4S"))


def test_a_finished_hand_has_no_move():
    game = finished((3, 3, 3, 3), (4, 3, 3, 3))
    assert game.hand.phase is Phase.DONE
    with pytest.raises(Trouble, match="no move"):
        choose("steady", Position(game))
