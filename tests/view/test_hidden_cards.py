import json
import re

import pytest

from p2p_spades.engine import cards
from tests.simulator.stand_ins import cheap_proofs
from tests.table.seated import HANDS, gathering
from tests.ui.web.tapping import seat_screen

CARD = re.compile(r'"([2-9TJQKA][CDHS])"')


@pytest.mark.parametrize(("name", "own"), [("Ann", HANDS[0]), ("Cy", HANDS[2]), ("Eve", "")])
def test_at_no_moment_does_a_view_hold_a_card_that_its_player_may_not_see(name, own):
    with cheap_proofs(), gathering() as table:
        table.reach_play()
        table.admit("Eve", to_watch=True)
        table.play_out(leaving=1)
    screen, seen = seat_screen(table.session), set()
    view = screen.view
    for event in table[name].events:
        screen.stay.show(event)
        state = screen.to_json() | {"draw": None}  # the draw for dealer is public, and from another deck
        shown = set(cards(" ".join(CARD.findall(json.dumps(state)))))
        played = view.sitting.game.hand.plays if view.sitting and view.sitting.game else ()
        assert shown <= {*cards(own), *played}
        seen |= shown
    assert seen == {*cards(own), *table.game.hand.plays}
