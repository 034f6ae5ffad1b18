"""The full screen at a smaller table, against real bots."""

import re

import pytest

from p2p_spades.engine import Rules
from tests.ui.full.terminal import ENTER

pytestmark = pytest.mark.long


def test_two_draw_with_the_keyboard(sit):
    ann = sit("Ann", lambda launcher: launcher.solo(Rules(players=2)))
    ann.sees("Keep it, or discard it").type("d").sees("Discard ", "Press Enter").type(ENTER)
    ann.sees("You took", "Discarded", "discarded", "Keep it, or discard it")
    ann.type("k", ENTER).matches("Ann +kept")


def test_three_may_bid_17(sit):
    ann = sit("Ann", lambda launcher: launcher.solo(Rules(players=3)))
    ann.sees("Your bid", "pass  1  2", " 17")
    ann.type("17", ENTER).sees("of 17")


def test_the_result_of_three_has_all_their_sheets_clear_of_the_chart(sit):
    rules = Rules(players=3, hands=1)
    ann = sit("Ann", lambda launcher: launcher.solo(rules))
    ann.sees("Your bid").menu("Let a bot play for me").sees("Review", "Rematch")
    totals = [line.strip("│ ") for line in ann.lines if "Score" in line]
    assert [re.sub(r"[-\d ]", "", line) for line in totals] == ["ScoreScore", "Score"]
