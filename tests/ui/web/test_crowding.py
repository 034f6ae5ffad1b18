"""What gives way on a crowded screen is still told, in a shorter form or in another place."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from p2p_spades.engine import STANDARD
from p2p_spades.table import choices as ch
from tests.ui.web.scenes import LONG_NAMES

pytestmark = pytest.mark.long


def test_a_reaction_is_by_its_seat_or_where_it_would_cover_a_card_is_a_notice(table, ann):
    table.reach_play("KD QD 7D", dealer=0)
    ann.sees("Diamonds were led")
    bubble, notice = ann.page.locator(".seat.edge-1 .bubble"), ann.page.locator(".passing")
    with ann.lingering():
        table.does("Bob", ch.Say("Ha ha!"))
        expect(bubble.get_by_text("Ha ha!")).to_be_visible()
        expect(notice).to_be_empty()
        ann.resize("small", text=2)
        expect(notice).to_have_text("BobHa ha!")
        expect(bubble).to_have_count(0)
    expect(notice).to_be_empty()


@pytest.mark.parametrize(
    ("teams", "scores", "shown"),
    [
        (STANDARD.teams, (120, -60), ["Us", "120", "Them", "−60"]),
        ("cutthroat", (120, -60, 5, 70), ["120", "−60", "5", "70"]),
    ],
)
def test_every_score_shows_on_a_small_phone_among_long_names(table, ann, teams, scores, shown):
    table.begin(replace(STANDARD, teams=teams), LONG_NAMES, scores=scores)
    ann.sees("how many books")
    ann.resize("small-sideways")
    parts = ann.page.locator(".score .name, .points, .own-score b").filter(visible=True)
    expect(parts).to_have_text(shown)
