"""Ann holds 2♣ 9♣ J♣ 3♦ A♦ 5♥ 8♥ 10♥ Q♥ 2♠ 9♠ K♠ A♠."""

import pytest

from p2p_spades import bots
from p2p_spades.engine import STANDARD, Blind, Rules, card
from p2p_spades.table import events as ev
from tests.table.seated import HANDS
from tests.ui.full.terminal import DOWN, ENTER, LEFT, RIGHT

HAND_ROW = 16


def nothing_was_sent(ann, table):
    """Keys are handled in order, so a line of chat arrives after whatever they sent."""
    ann.type("/done", ENTER)
    table.tells("Bob", ev.Said("Ann", "done"))
    return table.new_moves() == table.session.refused == []


@pytest.mark.parametrize(
    ("keys", "played"),
    [(RIGHT, "2C"), (RIGHT * 2 + LEFT, "2C"), (LEFT, "QH"), ("qh", "QH"), ("10H", "TH"), ("th", "TH"),
     ("hh", "8H"), ("a", "AD"), ("c9", "9C"), ("3♦", "3D")],
)  # fmt: skip
def test_a_card_is_chosen_by_arrows_or_by_typing(ann, table, keys, played):
    table.reach_play()
    ann.sees("Your lead").type(keys).sees(f"Play {card(played).pretty}?").type(ENTER)
    assert table.next_move() == card(played)


def test_one_click_raises_a_card_and_a_second_plays_it(ann, table):
    table.reach_play()
    x = ann.sees("Your lead").lines[HAND_ROW].index("J")
    ann.click_at(x, HAND_ROW).sees("Play J♣?")
    assert table.new_moves() == []
    ann.click_at(x, HAND_ROW)
    assert table.next_move() == card("JC")


def test_a_card_that_cannot_be_played_is_dimmed_and_says_why(ann, table):
    table.reach_play("2H 4H 7H", dealer=0)
    row = ann.sees("Your turn").lines[HAND_ROW]
    grounds = {face: ann.screen.buffer[HAND_ROW][row.index(face)].bg for face in ("Q", "8", "K", "J")}
    assert grounds["Q"] == grounds["8"] != grounds["K"] == grounds["J"]
    ann.type("ks", ENTER).sees("You must follow hearts: you hold 5♥ 8♥ 10♥ Q♥.")
    assert nothing_was_sent(ann, table)


def test_typing_a_card_that_is_not_held_plays_no_other(ann, table):
    table.reach_play()
    ann.sees("Your lead").type("qs").sees("You do not hold the queen of spades.").type(ENTER)
    assert nothing_was_sent(ann, table)


def test_enter_held_down_plays_one_card_only(ann, table):
    table.reach_play()
    ann.sees("Your lead").type("ad", ENTER * 5)
    assert table.next_move() == card("AD")
    table.move("2D 4D 7D")
    ann.sees("You take the book with A♦. Your lead").type(ENTER * 5).sees("Choose first")
    assert nothing_was_sent(ann, table)


def test_enter_pressed_early_plays_nothing_when_the_turn_comes(ann, table):
    table.reach_play("2H 4H", dealer=0)
    ann.sees("Waiting for Di").type("qh", ENTER).sees("It is not your turn yet")
    table.move("7H")
    ann.sees("Play Q♥?")
    assert nothing_was_sent(ann, table)


@pytest.mark.parametrize("aside", ["/", "?", "p"])
def test_enter_pressed_twice_to_close_something_plays_no_card(ann, table, aside):
    table.reach_play("AD 2D 4D 7D")
    ann.sees("Your lead").type("qh", aside, ENTER, ENTER).sees("Choose first")
    assert nothing_was_sent(ann, table)


def test_pasted_text_is_not_taken_for_keys(ann, table):
    table.reach_play()
    ann.sees("Your lead").type("\x1b[200~ad\r\x1b[201~")
    assert nothing_was_sent(ann, table)


def test_a_queued_card_is_played_when_the_turn_comes(ann, table):
    table.reach_play("2H 4H", dealer=0)
    ann.sees("Waiting for Di").type("qh ").sees("next")
    table.move("7H")
    assert table.next_move() == card("QH")


def test_a_queued_card_that_turns_out_illegal_is_not_played(ann, table):
    table.reach_play(dealer=0)
    ann.sees("Waiting for Bob to play").type("ad ").sees("next")
    table.move("2H 4H 7H")
    ann.sees("You must follow hearts")
    assert nothing_was_sent(ann, table)


def test_the_queue_can_be_emptied(ann, table):
    table.reach_play("2H 4H", dealer=0)
    ann.sees("Waiting for Di").type("qh ").sees("next").type(DOWN).no_longer_sees("next")
    table.move("7H")
    ann.sees("Your turn")
    assert nothing_was_sent(ann, table)


def test_the_hand_is_ordered_by_suit_or_by_rank_and_that_is_remembered(ann, table, home_of):
    table.reach_play()
    assert " ".join(ann.sees("Your lead").lines[HAND_ROW].split()) == "2 9 J 3 A 5 8 10 Q 2 9 K A"
    ann.type("o").matches(r"2 +2 +3 +5 +8 +9 +9 +10 +J +Q +K +A +A")
    assert home_of("Ann").settings().hand_order == "rank"


@pytest.mark.parametrize(("keys", "bid"), [("4", 4), ("12", 12), ("0", 0), (RIGHT * 3, 2)])
def test_a_bid_is_chosen_by_arrows_or_by_typing(ann, table, keys, bid):
    table.begin()
    ann.sees("Your bid", "pass").type(keys, ENTER)
    assert table.next_move() == bid


def test_a_team_bid_over_13_asks_first_and_enter_is_not_a_yes(ann, table):
    table.begin(dealer=0)
    table.move("1 9 1")
    ann.sees("Your bid").type("5", ENTER, ENTER).sees("makes your team's bid 14").type("n")
    assert nothing_was_sent(ann, table)
    ann.no_longer_sees("Yes, bid 5").type("5", ENTER).click("Yes, bid 5")
    assert table.next_move() == 5


def test_a_bid_that_the_rules_forbid_says_why(ann, table):
    table.begin(Rules(bidding="mirror"))
    ann.sees("Your bid").type("3", ENTER).sees("You must bid your number of spades").type(RIGHT, ENTER)
    assert table.next_move() == 4


def test_the_blind_question_comes_before_any_card_is_shown(ann, table):
    table.begin(Rules(nil=100, blind_nil=200), scores=(0, 150))
    ann.sees("before you see your cards", "Look at the cards")
    assert not set("♣♦♥♠") & set("".join(ann.lines[15:19]))
    ann.click("Bid blind").sees("Bid blind?").type(ENTER)
    assert table.next_move() == Blind.BLIND


def test_a_joker_is_typed_and_follows_as_a_spade(ann, table):
    hands = [hand.replace("2C", "BJ").replace("2H", "LJ") for hand in HANDS]
    table.reach_play(
        "3D 2D 4D 7D", "8C 9C 3C 5C", rules=Rules(deck="jokers", spade_lead="after_first"), hands=hands
    )
    ann.sees("★", "Your lead").type("bj", ENTER)
    assert table.next_move() == card("BJ")


def test_a_hint_raises_the_card_and_leaves_the_playing_to_the_player(ann, table):
    table.reach_play(rules=STANDARD)
    best = bots.choose("steady", table.me.turn)
    ann.sees("Your lead").type("i").sees(f"Hint: Play {best.pretty}?")
    assert nothing_was_sent(ann, table)


def test_a_refused_choice_leaves_the_turn_open(ann, table, monkeypatch):
    def refuse(*_):
        table.me.machine.outbox.show(ev.Refused("Not just now."))

    table.reach_play()
    with monkeypatch.context() as patches:
        patches.setattr(table.me.peer, "choose", refuse)
        ann.sees("Your lead").type("ad", ENTER).sees("Not just now.", "Your lead")
    ann.type("qh", ENTER)
    assert table.next_move() == card("QH")
