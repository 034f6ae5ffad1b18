"""The house rules of edition 2, each as a table would say it."""

import pytest

from p2p_spades.engine import (
    BadRules,
    Blind,
    Call,
    Game,
    Gift,
    IllegalMove,
    Impossible,
    Phase,
    Position,
    Reason,
    Rules,
    ThrowIn,
    card,
    cards,
)
from p2p_spades.engine.typed_rules import preset_and_changes, rules_with
from tests.engine.helpers import after, house, may_play, sheet, winner_of

LOW = "3C 4C 5C 6C 7C 3D 4D 5D 6D 3H 4H 5H 6H"
NO_SPADES, NO_FACES = LOW.replace("6H", "AH"), LOW.replace("6H", "3S")


def start(**settings):
    return Game.start(house(**settings), dealer=3)


def test_the_top_spades_rank_as_listed_whatever_the_deck():
    rules = house(deck="deuces", top_spades="bj, lj, 2♠")
    assert winner_of("3D AS 2S 2D", rules) == card("2S")
    assert winner_of("3D 2S LJ BJ", rules) == card("BJ")
    assert winner_of("3D 2D 4D 5D", rules) == card("5D")


@pytest.mark.parametrize(
    ("settings", "missing"),
    [
        ({"top_spades": "2S"}, "LJ BJ"),
        ({"top_spades": "BJ"}, "2C LJ"),
        ({"top_spades": "BJ LJ"}, "2C 2H"),
        ({"deck": "jokers", "cards_out": ["2d", "2h"]}, "2D 2H"),
    ],
)
def test_one_card_leaves_for_each_joker(settings, missing):
    in_play = house(**settings).cards
    assert len(in_play) == 52
    assert not set(in_play) & set(cards(missing))


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"top_spades": "BJ AS"}, "jokers and twos"),
        ({"top_spades": "BJ BJ"}, "jokers and twos"),
        ({"top_spades": "BJ LJ 2H"}, "both a top spade and out"),
        ({"deck": "jokers", "cards_out": "2D"}, "for each joker"),
        ({"cards_out": "2D"}, "for each joker"),
        ({"nil_pass": 2}, "needs nil"),
        ({"nil": 100, "blind_nil_pass": 2}, "needs blind_nil"),
        ({"first_hand": "bids_itself", "bidding": "mirror"}, "does not go with"),
        ({"blind_team_bid": 6, "teams": "cutthroat"}, "does not go with"),
        ({"ten_for_200": True, "ten_made": 150}, "both say"),
        ({"board": 5}, "Did you mean min_team_bid=5"),
        ({"jokers": True}, "Did you mean deck=jokers"),
    ],
)
def test_a_refusal_gives_the_reason(settings, reason):
    with pytest.raises(BadRules, match=reason):
        house(**settings)


def test_leading_spades_at_any_time_needs_edition_2():
    rules = house(spade_lead="always")
    assert may_play("2C AS", rules=rules) == "2C AS"
    assert (rules.in_edition(1), rules.in_edition(2)) == (Rules(), rules)


def test_the_lowest_club_leads_from_whoever_holds_it():
    game = after(start(first_lead="lowest_club", deck="jokers"), 3, 3, 3, 3)
    assert Position(game, cards("4C AS")).legal == (Call.LACK,)
    assert Position(game, cards("3C 4C AS")).legal == cards("3C")
    game = after(game, Call.LACK, Call.LACK, Call.LACK)
    with pytest.raises(IllegalMove):
        game.after(Call.LACK)
    assert after(game, *cards("3C AC 4C 5C")).hand.books == (1, 0, 0, 0)


def test_a_written_position_need_not_say_who_led_the_lowest_club():
    written = {
        "rules": {"first_lead": "lowest_club"},
        "dealer": 3,
        "seat": 3,
        "bids": [3] * 4,
        "cards": LOW.split(),
    }
    assert Position.from_json(written | {"plays": ["2C"]}).game.hand.book.leader == 2
    with pytest.raises(Impossible, match="does not hold 2C"):
        Position.from_json(written)


def test_the_first_book_is_trumped_only_from_a_hand_of_spades():
    rules = house(trump_first_book=False)
    assert may_play("3D AS", "2C", rules) == "3D"
    assert may_play("KS AS", "2C", rules) == "KS AS"
    assert may_play("3D AS", "AC 2C 3C 4C 5C", rules) == "3D AS"


def test_teams_bid_together_and_the_dealer_last():
    game = after(start(bid_order="teams"), 1, 2, 3, 4)
    assert (game.hand.bids, game.hand.to_move) == ((1, 3, 2, 4), 0)


def test_the_first_hand_bids_itself_and_too_few_books_lose_the_game():
    rules = house("standard", first_hand="bids_itself", first_hand_minimum=4)
    assert Game.start(rules, 3).hand.phase is Phase.PLAYING
    assert Game.start(rules, 3, number=2).hand.phase is Phase.BIDDING
    scored = sheet([None] * 4, (9, 2, 0, 2), rules)
    assert (scored.scores, scored.bags, scored.outcome) == ((90, 40), (0, 0), None)
    outcome = sheet([None] * 4, (9, 2, 1, 1), rules, scores=(0, 300)).outcome
    assert (outcome.winners, outcome.reason) == ((0, 2), Reason.FIRST_HAND)


def test_low_bids_throw_the_hand_in_and_the_deal_moves_on():
    game = start(min_table_bid=11, hands=1)
    assert after(game, 3, 3, 3, 2).hand.phase is Phase.PLAYING
    thrown = after(game, 3, 3, 2, 2)
    assert (thrown.hand.thrown_in, thrown.sheet().outcome) == (ThrowIn.LOW_BIDS, None)
    assert thrown.next_hand() == Game.start(game.rules, dealer=0)


@pytest.mark.parametrize(
    ("misdeal", "allowed"),
    [
        ("none", []),
        ("no_spades", [LOW, NO_SPADES]),
        ("no_faces", [LOW, NO_FACES]),
        ("either", [LOW, NO_SPADES, NO_FACES]),
        ("both", [LOW]),
    ],
)
def test_which_hands_are_a_misdeal(misdeal, allowed):
    game, hands = start(misdeal=misdeal, deck="jokers"), [LOW, NO_SPADES, NO_FACES, LOW.replace("6H", "LJ")]
    assert [held for held in hands if Call.MISDEAL in Position(game, cards(held)).legal] == allowed


def test_a_misdeal_comes_in_place_of_a_bid_or_of_the_first_card_where_there_is_none():
    with pytest.raises(IllegalMove, match="too late"):
        after(start(misdeal="both"), 3, 3, 3, 3, Call.MISDEAL)
    unbid = start(misdeal="both", first_hand="bids_itself")
    assert after(unbid, card("2C"), Call.MISDEAL).hand.thrown_in is ThrowIn.MISDEAL
    with pytest.raises(IllegalMove, match="too late"):
        after(unbid, *cards("2C 3C 4C 5C"), Call.MISDEAL)


def test_a_team_that_is_behind_bids_blind_if_both_agree():
    game = Game.start(house("standard", blind_team_bid=6), 3, scores=(0, 100))
    assert Position(game).legal == (Blind.LOOK, *range(6, 14))
    assert after(game, 7, Blind.LOOK).hand[4:7] == ((), frozenset(), (None,) * 4)
    assert after(game, Blind.LOOK, 7, Blind.BLIND).tally(0) == (0, 7)
    bid = after(game, 7, Blind.BLIND, 3, 3)
    for books, points in (((8, 5, 0, 0), 141), ((6, 7, 0, 0), -70)):
        assert bid._replace(hand=bid.hand._replace(phase=Phase.DONE, books=books)).sheet().points[0] == points


def test_a_nil_and_its_partner_pass_in_turn_unless_both_are_nil():
    game = start(nil=100, nil_pass=2)
    assert after(game, 0, 3, 0, 3).hand.phase is Phase.PLAYING
    game, passers = after(game, 3, 0, 0, 3), []
    with pytest.raises(IllegalMove, match="choose 2 cards"):
        Position(game, cards(LOW)).check(Gift(cards("3C 3C")))
    while game.hand.phase is Phase.PASSING:
        passers.append(game.hand.to_move)
        game = game.after(Gift())
    assert (passers, game.hand.to_move) == ([1, 3, 2, 0], 0)


@pytest.mark.parametrize(
    ("settings", "bid", "took", "points"),
    [
        ({"extra_book": 0}, 4, 6, 40),
        ({"extra_book": -10}, 4, 6, 20),
        ({"extra_book": 0, "bag_limit": 2, "bag_penalty": 50}, 4, 6, -10),
        ({"preset": "tournament"}, 9, 9, 90),
        ({"preset": "tournament"}, 10, 11, 151),
        ({"preset": "tournament"}, 10, 9, -150),
        ({"preset": "tournament"}, 13, 13, 200),
        ({"preset": "tournament"}, 13, 12, -150),
    ],
)
def test_what_a_bid_scores(settings, bid, took, points):
    assert sheet((bid - 1, 2, 1, 2), (took, 13 - took, 0, 0), house(**settings)).points[0] == points


def test_the_set_that_reaches_the_count_loses_whatever_the_score():
    rules, first_is_set, both_are = house(sets_lose=2), (4, 2, 4, 2), (4, 4, 4, 4)
    books = (3, 3, 3, 4)
    assert sheet(first_is_set, books, rules).sets == (1, 0)
    assert sheet(first_is_set, books, rules, sets=(1, 1), scores=(400, 0)).outcome.winners == (1, 3)
    assert sheet(both_are, books, rules, sets=(1, 1), scores=(400, 0)).outcome.winners == (0, 2)
    assert sheet(both_are, books, rules, sets=(1, 1)).outcome.winners == ()
    with pytest.raises(Impossible):
        Game.start(rules, 0, sets=(2, 0))


def test_a_made_bid_ends_a_run_of_sets():
    rules = house(sets_in_a_row_lose=2)
    scored = sheet((2, 4, 2, 4), (3, 3, 3, 4), rules, sets=(1, 3), sets_in_a_row=(1, 0))
    assert (scored.sets, scored.sets_in_a_row, scored.outcome) == ((1, 4), (0, 1), None)
    assert sheet((4, 2, 4, 2), (3, 3, 3, 4), rules, sets_in_a_row=(1, 0)).outcome.reason is Reason.SETS


def test_a_position_leaves_out_whatever_is_new_and_at_its_default():
    written = Position(start(preset="standard"), cards(LOW)).to_json()
    assert list(written) == [
        "rules",
        "hand",
        "dealer",
        "seat",
        "scores",
        "bags",
        "bids",
        "blind",
        "plays",
        "cards",
    ]
    assert len(written["rules"]) == 16


@pytest.mark.parametrize("listed", ["BJ LJ 2S", '"bj lj 2s"', "BJ, LJ, 2♠", "BJ,LJ,2S"])
def test_a_typed_line_keeps_a_list_of_cards_together(listed):
    preset, changes = preset_and_changes(f"top_spades = {listed} standard nil=50")
    assert rules_with({"preset": preset}, changes) == house("standard", top_spades="BJ LJ 2S", nil=50)
