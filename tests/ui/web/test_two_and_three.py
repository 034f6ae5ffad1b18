"""A page plays a hand at a smaller table, against real bots."""

import pytest

from p2p_spades.engine import Rules
from p2p_spades.store import Home
from tests.ui.devices import launcher_for

pytestmark = pytest.mark.long


@pytest.mark.parametrize(("players", "turns"), [(2, 13 + 1 + 13), (3, 1 + 17)])
def test_a_page_plays_its_turns(served, phone, players, turns):
    launcher = launcher_for(Home.default(), "Ann", level="steady", pace_s=0)
    session = served.call(lambda: launcher.solo(Rules(players=players, hands=1)))
    ann = phone(served.code_for(served.seat(session)).url)
    for _ in range(turns):
        ann.play_anything()
    ann.sees("the last hand was played")
