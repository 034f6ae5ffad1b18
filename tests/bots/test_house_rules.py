"""Sense under the rules that bring choices or stakes of their own. Seat 0 bids first."""

import numpy as np
import pytest

from p2p_spades.bots import LEVELS, choose
from p2p_spades.bots.expert.exchanges import exchange
from p2p_spades.bots.expert.holdings import SPADES, length
from p2p_spades.bots.expert.training import selfplay
from p2p_spades.bots.stakes import ended, game_may_end, worth
from p2p_spades.engine import Blind, Call, Game, Gift, Position, card, cards
from tests.bots.helpers import at
from tests.bots.test_complaints import ELEVEN_BOOKS
from tests.engine.helpers import after, house

thinking_levels = pytest.mark.parametrize("level", ["steady", "expert"])
PASSING = house("standard", nil_pass=2)
NEARLY_NIL = "2C 3C 6C KC 2D 4D 7D 2H 3H 5H KS AS 2S"


def test_a_nil_passes_what_would_sink_it_and_keeps_a_guarded_king():
    position = Position(after(Game.start(PASSING, 3), 0, 3, 4, 3), cards(NEARLY_NIL))
    assert choose("steady", position) == Gift(cards("KS AS"))


def test_a_nils_partner_sends_back_low_cards_and_no_spade():
    game = after(Game.start(PASSING, 3), 0, 3, 4, 3, Gift())
    held = cards("4C 9C QC AC 3D JD KD 9H QH AH 3S 4S 9S KS AS")
    assert choose("steady", Position(game, held)) == Gift(cards("4C 3D"))


@thinking_levels
def test_it_bids_nil_with_cards_that_it_can_pass(level):
    assert choose(level, at(NEARLY_NIL, (3, 3, 3), rules=PASSING)) == 0


def test_an_exchange_in_a_trial_leaves_thirteen_each_and_takes_the_nils_ace_of_spades():
    tables = selfplay.deal(PASSING, 200, np.random.default_rng(0))
    tables.bids[:] = [[0], [3], [3], [3]]
    exchange(tables, 0, 2)
    assert (length(tables.held).sum(axis=1) == 13).all()
    assert not (tables.held[0, SPADES] & 1).any()


@pytest.mark.parametrize(
    ("held", "wanted"),
    [("2C 3C 6C 9C 2D 4D 7D 9D 2H 3H 5H 8H 9H", 0), ("9C TC JC QC 9D TD JD QD 8H 9H TH JH QH", Call.MISDEAL)],
)
def test_it_throws_in_a_poor_hand_but_not_a_nil(held, wanted):
    assert choose("steady", at(held, rules=house("standard", misdeal="no_spades"))) == wanted


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_bidder_with_a_good_hand_keeps_it_from_being_thrown_in(level):
    held, rules = "AC KC 4C AD 6D 3D 9H 7H 2H 4S 9S KS AS", house(min_table_bid=11)
    assert choose(level, at(held, (1, 3, 1), rules=rules)) >= 6


@thinking_levels
def test_it_takes_every_book_of_a_hand_that_bids_itself(level):
    rules = house("standard", first_hand="bids_itself")
    assert choose(level, at("2H QH", (), ELEVEN_BOOKS + "TH 3H JH", rules)) == card("QH")


@thinking_levels
def test_it_ducks_where_an_extra_book_loses_points(level):
    rules = house(spade_lead="broken", extra_book=-10)
    assert choose(level, at("2H QH", (2, 4, 1, 4), ELEVEN_BOOKS + "TH 3H JH", rules)) == card("2H")


@pytest.mark.parametrize(
    ("settings", "answer"), [({}, 6), ({"sets_lose": 2}, Blind.LOOK), ({"blind_set": "double"}, Blind.LOOK)]
)
def test_a_team_bids_six_blind_unless_a_set_costs_more_than_usual(settings, answer):
    game = Game.start(house(blind_team_bid=6, **settings), dealer=3, number=3, scores=(0, 120))
    assert choose("steady", Position(game)) == answer


@pytest.mark.parametrize(("least", "answer"), [(12, 6), (13, Blind.LOOK)])
def test_bots_do_not_throw_in_every_deal_with_two_blind_bids(least, answer):
    rules = house(blind_team_bid=6, blind_behind=0, min_table_bid=least)
    assert choose("steady", Position(after(Game.start(rules, dealer=3), 6, Blind.BLIND))) == answer


def test_a_set_costs_more_where_two_lose_the_game():
    def cost(rules):
        ends = [ended(Game.start(rules, 3), (3, 3, 3, 3), books) for books in ((3, 3, 3, 4), (2, 4, 3, 4))]
        made, were_set = (worth(end, end.sheet(), 0) for end in ends)
        return made - were_set

    assert cost(house(sets_lose=2)) > cost(house()) + 20
    assert game_may_end(Game.start(house("tournament"), 3, number=2, sets=(0, 1)))
    assert not game_may_end(Game.start(house("tournament"), 3, number=2))


def test_a_hand_that_ends_level_and_plays_on_is_worth_about_half_the_game():
    end = ended(Game.start(house(hands=1, tie="extra_hand"), 3, scores=(1, 0)), (3, 3, 3, 3), (3, 3, 3, 4))
    assert worth(end, end.sheet(), 0) == pytest.approx(250, abs=1)
    assert game_may_end(end.next_hand())
