"""The full screen at a smaller table, against real bots."""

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
