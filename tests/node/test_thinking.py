"""A bot's time tells nothing of its hand. The clock is simulated, so these are not timings."""

import pytest

from p2p_spades import bots
from p2p_spades.node.plans import Setup
from p2p_spades.node.thinking import Thinker
from p2p_spades.table.bot_requests import BotRequest, Purpose
from tests.household.world import Loop


class Position:
    def __init__(self, choices, thought_s):
        self.legal, self.cards, self.thought_s = range(choices), range(5), thought_s


@pytest.fixture
def time_for(monkeypatch):
    def choose(_, position):
        loop.select(position.thought_s)

    def time_for(thinker, position):
        began_at = loop.time()
        loop.run_until_complete(thinker.think(BotRequest(b"", position, "expert", Purpose.BOT)))
        return round(loop.time() - began_at, 6)

    loop = Loop()
    monkeypatch.setattr(bots, "choose", choose)
    yield time_for
    loop.close()


@pytest.mark.parametrize(("thought_s", "least_s", "most_s"), [(0.13, 0.09, 0.175), (0.0003, 0.005, 0.005)])
def test_a_forced_card_takes_as_long_as_a_chosen_one(time_for, thought_s, least_s, most_s):
    thinker = Thinker(Setup(None, "Ann"), practice=False)
    times = [time_for(thinker, each) for each in (Position(3, thought_s), *[Position(1, 0)] * 20)]
    assert least_s <= min(times) <= max(times) <= most_s


def test_thinking_is_inside_the_pause_and_is_not_added_to_it(time_for):
    thinker = Thinker(Setup(None, "Ann", bot_delay_s=0.7), practice=False)
    assert [time_for(thinker, Position(*each)) for each in ((3, 0.25), (1, 0))] == [0.7, 0.7]
