"""What players hold against Spades bots. Seat 0 bids and leads first, and the bot is the seat to move."""

from random import Random

import pytest

from p2p_spades.bots import choose
from p2p_spades.bots.manners import is_frowned_on
from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import BASIC, STANDARD, Blind, Game, Position, Suit, card
from tests.bots.helpers import at
from tests.engine.helpers import house
from tests.sizes import brief_and_long

pytestmark = brief_and_long("level", "steady", "expert")
both_presets = pytest.mark.parametrize("rules", [BASIC, STANDARD], ids=["basic", "standard"])

NO_DIAMONDS = "2C 5C 8C 9C JC 3H 6H 7H 9H QH 4S 7S 9S"
TWO_DIAMONDS = "2C 5C 8C 9C 3H 6H 7H 9H 4S 7S 9S 3D AD"
NIL_HAND = "2C 3C 6C 9C 2D 4D 7D 2H 3H 5H 8H 2S 4S"
# Seat 0 has taken 3 books, seat 1 has 5, seat 2 none and seat 3 has 3. Seat 1 is to lead.
ELEVEN_BOOKS = """
    AC 5C 4C 6C   KC 7C 3C 8C   9D KD 4D 5D   AD 3D 6D 7D   9H 8H AH 5H   KH 6H 7H 4H
    QD 8D TD 2D   JD 6S 9C TC   7S KS 5S 8S   AS 4S 9S 3S   QS 2S TS 2C
"""


@both_presets
@pytest.mark.parametrize("plays", ["5D AD 7D", "5D 9D 7D", "AD 4D"])
def test_it_does_not_trump_its_partners_winner(level, rules, plays):
    assert choose(level, at(NO_DIAMONDS, (3, 3, 3, 2), plays, rules)).suit is not Suit.SPADES


@both_presets
@pytest.mark.parametrize("plays", ["5D KD 7D", "KD 4D"])
def test_it_does_not_overtake_its_partners_winner(level, rules, plays):
    assert choose(level, at(TWO_DIAMONDS, (3, 3, 3, 3), plays, rules)) == card("3D")


def test_it_does_not_drop_a_king_under_its_partners_ace_while_books_are_needed(level):
    plays = "5H AH 7H"
    position = at("4C 5C 6C 7C TC AC TD KD AD 3H 6H KH 4S", (3, 3, 3, 3), plays)
    assert is_frowned_on(Outlook(position), card("KH"))
    assert choose(level, position) != card("KH")


def test_it_overtakes_a_nil_partner_who_is_winning(level):
    assert choose(level, at(TWO_DIAMONDS, (4, 0, 4, 2), "5D 9D 7D")) == card("AD")


def test_it_trumps_a_nil_partner_who_is_winning(level):
    assert choose(level, at(NO_DIAMONDS, (4, 0, 4, 2), "5D 9D 7D")).suit is Suit.SPADES


def test_it_plays_high_ahead_of_a_nil_partner(level):
    assert choose(level, at(TWO_DIAMONDS, (4, 2, 4, 0), "4D")) == card("AD")


def test_it_leads_a_winner_for_a_nil_partner(level):
    assert choose(level, at("AC KC 3C 2D 4D 8D 2H 5H 9H 3S 8S QS AS", (4, 3, 0, 3))) in (
        card("AC"),
        card("KC"),
    )


def test_it_does_not_lead_low_in_a_suit_where_its_nil_partner_has_shown_a_high_card(level):
    position = at("2C 3C 5C 8C TC 3H 5H 4S 6S AS", (3, 4, 0, 4), "AD 3D 5D 4D  KD 6D 2D 7D  AH 4H QH 6H")
    assert is_frowned_on(Outlook(position), card("3H"))
    assert choose(level, position).suit is not Suit.HEARTS


@brief_and_long("bids", (4,), (3, 3, 4))
def test_it_bids_no_fewer_than_its_sure_books(level, bids):
    position = at("BJ 2S 5S 9H 3D 5D 7D 8D 3C 4C 6C 9C TC", bids, rules=house("tournament"))
    assert is_frowned_on(Outlook(position), 1)
    assert choose(level, position) >= 2


def test_it_makes_its_own_bid_while_covering_a_nil(level):
    assert choose(level, at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS + "TH 3H JH")) == card("QH")


def test_it_makes_its_own_bid_while_attacking_a_nil(level):
    assert choose(level, at("2H QH", (3, 6, 0, 4), ELEVEN_BOOKS + "TH 3H")) == card("QH")


def test_it_leaves_the_book_with_a_rivals_nil(level):
    assert choose(level, at(TWO_DIAMONDS, (4, 3, 0, 2), "5D 7D 9D")) == card("3D")


@brief_and_long("deck", "plain", "jokers")
def test_it_never_rescues_a_nil_that_leads_a_king(level, deck):
    rules, random = house("standard", deck=deck), Random(0)
    others = [each for each in rules.cards if each.suit is not Suit.DIAMONDS]
    for _ in range(4):
        held = " ".join(map(str, random.sample(others, 11)))
        assert choose(level, at(f"7D AD {held}", (0, 4, 4, 3), "KD 5D 8D", rules)) == card("7D")


def test_it_bids_nil_with_a_hand_for_it(level):
    assert choose(level, at(NIL_HAND, (3, 4, 3))) == 0


@pytest.mark.parametrize(
    ("held", "deck"),
    [
        ("2C 3C 6C 9C 2D 4D 7D 2H 3H 5H 8H 2S AS", "plain"),
        ("2C 3C 6C 9C 2D 4D 7D 2H 3H 5H 8H QS KS", "plain"),
        ("3C 4C 6C 9C 3D 4D 7D 3H 4H 5H 8H 3S BJ", "jokers"),
        ("3C 4C 6C 9C 3D 4D 7D 3H 4H 5H 8H 2D LJ", "deuces"),
    ],
)
def test_it_does_not_bid_nil_with_a_sure_book(level, held, deck):
    assert choose(level, at(held, (3, 4, 3), rules=house("standard", deck=deck))) > 0


def test_it_does_not_bid_nil_after_its_partners_nil(level):
    assert choose(level, at(NIL_HAND, (5, 0, 5))) > 0


@pytest.mark.parametrize("bags", [0, 8])
def test_it_bids_the_whole_of_a_strong_hand(level, bags):
    strong = "AC KC 4C AD 6D 3D AH 7H 4S 9S QS KS AS"
    assert choose(level, at(strong, (1, 1, 2), scores=(100, 100 + bags), bags=(0, bags))) >= 8


def test_it_takes_an_extra_book_where_bags_cost_nothing(level):
    free = house("basic", spade_lead="broken")
    assert choose(level, at("2H QH", (2, 4, 1, 4), ELEVEN_BOOKS + "TH 3H JH", free)) == card("QH")


def test_it_ducks_an_extra_book_where_bags_cost(level):
    assert choose(level, at("2H QH", (2, 4, 1, 4), ELEVEN_BOOKS + "TH 3H JH")) == card("2H")


@both_presets
def test_it_bids_enough_to_stop_the_other_side_from_winning(level, rules):
    fair = "AC 7C 4C KD 6D 3D 9H 7H 2H 4S 9S JS AS"
    usual = choose(level, at(fair, (2, 3, 2), rules=rules))
    # Their 4 takes them to 510, which the team passes only by bidding 8.
    assert usual < 5 <= choose(level, at(fair, (2, 3, 2), rules=rules, scores=(470, 435)))


@pytest.mark.parametrize(("scores", "answer"), [((0, 150), Blind.LOOK), ((250, 470), Blind.BLIND)])
def test_it_bids_blind_only_to_save_the_game(level, scores, answer):
    game = Game.start(house("standard", blind_nil=200), dealer=3, number=6, scores=scores)
    assert choose(level, Position(game)) is answer
