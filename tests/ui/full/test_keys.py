"""Nothing becomes a move that the player did not mean. Ann's cards are those of `test_choosing`."""

import pytest

from p2p_spades.engine import Rules, card
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.full import table as table_screen
from p2p_spades.ui.full import typed_move
from p2p_spades.ui.full.toolkit.shell import Shell
from tests.ui.full.terminal import CTRL_C, DOWN, ENTER, LEFT, RIGHT, UP
from tests.ui.full.test_choosing import nothing_was_sent


@pytest.fixture
def clock(monkeypatch):
    """Time stands still between keys, until a test adds to it."""
    seconds = [0]
    monkeypatch.setattr(typed_move, "monotonic", lambda: sum(seconds))
    return seconds


@pytest.fixture
def by_hand(monkeypatch, clock):
    """Keys that arrive together count as typed one by one."""
    monkeypatch.setattr(Shell, "_is_paste", lambda *_: False)
    monkeypatch.setattr(table_screen, "SECOND_LETTER_WAIT_S", 60)


def test_a_digit_after_a_pause_is_a_new_bid(clock, ann, table):
    table.begin()
    ann.sees("Your bid").type("1").sees("Bid 1?")
    clock.append(6)
    ann.type("2", ENTER)
    assert table.next_move() == 2


def test_a_digit_after_a_refused_bid_is_a_new_bid(clock, ann, table):
    table.begin(Rules(bidding="mirror"))
    ann.sees("Your bid").type("1", ENTER).sees("You must bid").type("4", ENTER)
    assert table.next_move() == 4


def test_a_card_may_be_typed_slowly(clock, ann, table):
    table.reach_play()
    ann.sees("Your lead").type("2").sees("Play 2♣?")
    clock.append(6)
    ann.type("d").sees("You do not hold the two of diamonds.")


@pytest.mark.parametrize(("words", "bid"), [("nil", 0), ("PASS", 0), ("one", 1), ("nine", 9), ("bid six", 6)])
def test_words_bid_as_at_the_plain_prompt_and_answer_no_question(by_hand, ann, table, home_of, words, bid):
    table.begin()
    table.knock("Eve", to_watch=True)
    ann.sees("Your bid", "Hint", "Turn away").type(words, ENTER)
    assert table.next_move() == bid
    assert [type(each) for each in table.session.taken] == [ch.Choose]
    assert home_of("Ann").settings().hand_order == "suit"


@pytest.mark.parametrize(("words", "played"), [("play the queen of hearts", "QH"), ("nine clubs", "9C")])
def test_words_play_a_card(by_hand, ann, table, words, played):
    table.reach_play()
    ann.sees("Your lead").type(words, ENTER)
    assert table.next_move() == card(played)


def test_stray_words_and_numbers_bid_nothing(by_hand, ann, table):
    table.begin()
    ann.sees("Your bid").type("see you at 2", ENTER, "i think 3", ENTER, "14", ENTER).sees("A bid is 0 to 13")
    assert nothing_was_sent(ann, table)


def test_a_late_hint_does_not_replace_the_bid_that_was_typed(by_hand, ann, table):
    table.begin()
    ann.sees("Your bid").type("i3").sees("Bid 4: you have").type(ENTER)
    assert table.next_move() == 3


def test_chat_without_its_slash_plays_and_queues_nothing(by_hand, ann, table):
    table.reach_play("2H 4H", dealer=0)
    ann.sees("Waiting for Di").type("q is gone", ENTER)
    assert nothing_was_sent(ann, table)
    table.move("7H")
    ann.sees("Your turn").type("ok", ENTER, "what", ENTER).sees("Cannot read")
    assert nothing_was_sent(ann, table)


def test_a_paste_that_the_terminal_does_not_mark_is_not_taken_for_keys(ann, table):
    table.begin()
    table.knock("Eve", to_watch=True)
    ann.sees("Your bid", "Let in").type("/").sees("Say:").type("see you at\r2\r").sees("Say: see you at 2")
    ann.escape("Say:").type("yes, see you at\r2\r")
    ann.type(UP).sees("Go back")
    assert table.session.taken == []


def test_the_keypad_works_and_other_sequences_do_nothing(ann, table):
    table.begin()
    noise = "\x1b[I\x1b[?62;4c\x1b]11;rgb:0/0/0\x1b\\\x1bq\x1b[1;3D\x1b[57399u\x1bOz"
    ann.sees("Your bid").type(noise, "\x1bOq", noise, "\x1bOr", "\x1bOM")
    assert table.next_move() == 12


def test_questions_are_answered_with_arrows_and_enter(ann, table):
    table.begin(dealer=0)
    table.move("1 9 1")
    table.knock("Eve", to_watch=True)
    ann.sees("Your bid", "Let in").type("н", UP, DOWN, ENTER)
    assert table.until(lambda: table.session.taken) == [ch.Admit("Eve")]
    ann.type(RIGHT * 6, ENTER).sees("Yes, bid 5").type(LEFT, ENTER)
    assert table.next_move() == 5


def test_chat_is_reached_with_arrows(ann, table):
    table.reach_play()
    ann.sees("Your lead").type(UP).sees("Go back").type(DOWN * 3, ENTER).sees("Say:").type("да", ENTER)
    table.tells("Bob", ev.Said("Ann", "да"))


def test_ctrl_c_asks_before_leaving_a_live_game(ann, table):
    table.reach_play()
    ann.sees("Your lead").type(CTRL_C).sees("Leave the table?").type("n").no_longer_sees("Leave the table?")
    assert isinstance(ann.type(CTRL_C, "y").ends(), KeyboardInterrupt)
