"""Ann holds 2♣ 9♣ J♣ 3♦ A♦ 5♥ 8♥ 10♥ Q♥ 2♠ 9♠ K♠ A♠."""

from p2p_spades.engine import Call, Gift, cards
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.ui.full.terminal import ENTER
from tests.ui.house_rules import BLIND_TEAM, DEUCE_HIGH, MISDEALS, ONE_SUIT_EACH, PASSING


def test_cards_are_picked_one_by_one_and_passed_together(ann, table):
    table.begin(PASSING)
    table.move("3 3 0 3")
    table.does("Cy", ch.Choose(Gift(cards("AH JS KC"))))
    ann.sees("Cy passes K♣, A♥ and J♠ to you.", "Your partner bid nil: pick 3 cards to pass to Cy.")
    for typed in ("2c", "as", "as", "3d"):
        ann.type(typed, ENTER)
    ann.type("5h").sees("Pick 5♥?")
    assert table.session.taken == []
    ann.type(ENTER).sees("Pass 2♣, 3♦ and 5♥?").type(ENTER).sees("Your lead")
    assert table.session.taken == [ch.Choose(Gift(cards("2C 3D 5H")))]


def test_a_misdeal_is_offered_beside_the_bids(ann, table):
    table.begin(MISDEALS, hands=ONE_SUIT_EACH)
    ann.sees("or call a misdeal").click("Misdeal").sees("Call a misdeal?").type(ENTER)
    ann.sees("You call a misdeal")
    assert table.session.taken == [ch.Choose(Call.MISDEAL)]


def test_a_blind_team_bid_is_proposed_by_its_number(ann, table):
    table.begin(BLIND_TEAM)
    ann.sees("propose a blind team bid").type("10").sees("Propose 10 blind?").type(ENTER)
    assert table.until(lambda: table["Cy"].saw(ev.BlindProposed))[0].bid == 10


def test_a_two_that_is_a_spade_is_drawn_as_one(ann, table):
    table.begin(DEUCE_HIGH, dealer=0)
    table.move("3 3 3 3 2D")
    ann.sees("2♦", "►Cy")
    corner = next(y for y, line in enumerate(ann.lines) if "2♦" in line)
    assert ann.lines[corner + 1][ann.lines[corner].index("2♦") + 1] == "♠"
