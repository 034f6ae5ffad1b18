import re

from p2p_spades.engine import STANDARD, Rules
from p2p_spades.engine.wording import describe
from p2p_spades.errors import Trouble
from p2p_spades.study import review
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.table.seated import HANDS, RECORD
from tests.ui.full.terminal import CTRL_C, ENTER

BELL = "\a"


def test_the_draw_the_check_phrase_and_the_shuffle_are_shown(ann, table):
    table.pause_at(ev.Step.SHUFFLE)
    table.begin()
    phrase = table["Bob"].last(ev.Drawn).phrase
    ann.sees("The draw: Ann 6♦, Bob 8♥, Cy 7♦, Di Q♣.", "Di deals first", phrase, "Di shuffles…")
    table.pause_at(ev.Step.CUT, 1)
    table.wait(1)
    ann.sees("Bob cuts (2 of 3)…")


def test_the_player_is_at_the_bottom_and_the_others_sit_clockwise(ann, table):
    table.pause_at(ev.Step.SHUFFLE)
    table.begin(me="Bob")
    ann.sees("Di shuffles")
    bottom, left, top, right = (ann.find(name) for name in (" Bob  ", "    Cy  ", "►Di", " Ann    "))
    assert top[1] < left[1] == right[1] < bottom[1]
    assert left[0] < bottom[0] < right[0]


def test_the_state_of_the_game_is_always_in_view(ann, table):
    table.reach_play("AD 2D 4D 7D", rules=STANDARD, scores=(121, -40))
    ann.sees(
        "Hand 1 · game ends at 500 or -200", "No leading spades", "►Ann", "dealer", "1 of 4 ●○○○", "0 of 3"
    )
    ann.matches(r"You and Cy +121 .*\n.*1 of 6 books +0 bags")
    ann.matches(r"Bob and Di +-40 .*\n.*0 of 6 books")


def test_a_finished_book_stays_until_the_next_lead_and_can_be_called_back(ann, table):
    def on_the_felt():
        return sorted(re.findall("[♣♦♥♠]", "".join(line[:55] for line in ann.lines[2:10])))

    table.reach_play("2C AC 5C 7C")
    ann.sees("Bob takes the book with A♣.")
    assert on_the_felt() == ["♣"] * 4
    table.move("KD")
    ann.sees("Waiting for Cy")
    assert on_the_felt() == ["♦"]
    ann.type("p").sees("The previous book")
    assert on_the_felt() == ["♣"] * 4
    ann.type("x").sees("Waiting for Cy")


def test_the_score_sheet_shows_its_arithmetic_while_the_next_deal_goes_on(ann, table):
    table.begin(STANDARD, scores=(100, 50))
    table.move("4 3 2 0")
    table.pause_at(ev.Step.CUT, 1)
    table.play_out()
    sheet = table["Bob"].last(ev.HandScored).sheet
    ann.sees("Bob cuts", "Before this hand", "Di's nil failed")
    for line in (*sheet.lines[0], *sheet.lines[1]):
        ann.matches("(?i)" + re.escape(line.label) + ".* " + re.escape(f"{line.points:+}"))
    ann.matches(rf"Score .* {sheet.scores[0]} +Score .* {sheet.scores[1]}")
    ann.type(ENTER).sees("Hand 2").menu("See the last score sheet").sees("Before this hand")


def test_four_sides_of_one_fit_the_board_and_the_result(ann, table):
    table.reach_play(rules=Rules(teams="cutthroat", hands=1, target=None, nil=100, bag_limit=5))
    ann.matches(r"(?s)│ You +0.*│ Bob +0.*│ Cy +0.*│ Di +0")
    assert "partner" not in ann.text
    table.play_out()
    ann.sees("the last hand was")
    assert re.findall(r"Score \(\d bags?\) +(-?\d+)", ann.text) == list(
        map(str, table["Bob"].last(ev.Over).outcome.scores)
    )


def test_the_review_and_a_rematch_are_one_key_from_the_result(ann, table):
    table.finish()
    ann.sees("Rematch").type("v").escape("Looked over 1 for Ann.").type("r").sees("Ann's table")
    table.wait(1)
    assert table.tells("Bob", ev.Invited("Ann"))


def test_the_result_stays_on_the_normal_screen(ann, table):
    table.finish()
    assert ann.sees("Rematch").type("x").ends() == 0
    assert "the last hand was played" in ann.afterwards


def test_leaving_a_result_asks_first_where_it_would_stop_the_phones(ann, table):
    table.finish()
    ann.sees("Rematch")
    table.session.show(ev.Offers((ch.ShowCode(), ch.ShowCode("Bob"))))
    table.session.show(ev.Notice("Bob has a phone."))
    assert ann.sees("Bob has a phone.").type("x").sees("That stops the phones too.").type("y").ends() == 0


def test_a_cheat_is_named_and_the_exit_status_is_1(ann, table):
    table.reach_play(dealer=0)
    ann.sees("A cheat was caught", f"Bob {table.cheat().reason}"[:30], RECORD)
    assert "Rematch" not in ann.text
    assert ann.type("x").ends() == 1


def test_a_cheat_before_the_charter_is_signed_is_named_too(ann, table):
    table.pause_at(ev.Step.SIGN, 1)
    table.begin()
    table.cheat()
    assert "Bob signed two different moves" in str(ann.ends())


def test_help_lists_the_keys_and_the_rules_in_force(ann, table):
    table.reach_play(rules=STANDARD)
    ann.sees("Your lead").type("?").sees("Space", *describe(STANDARD)).type(" ").sees(
        table["Bob"].last(ev.Drawn).phrase
    )


def test_leaving_asks_first_and_says_how_to_resume(ann, table):
    table.reach_play()
    ann.sees("Your lead").menu("Leave the table").sees("p2p-spades resume 3").type("n").sees("Esc  Menu")
    assert ann.menu("Leave the table").click("Yes, leave").ends() == 0
    assert "p2p-spades resume 3" in ann.afterwards


def test_ctrl_c_restores_the_terminal_and_says_how_to_resume(ann, table):
    table.reach_play()
    assert isinstance(ann.sees("Your lead").type(CTRL_C, CTRL_C).ends(), KeyboardInterrupt)
    assert "p2p-spades resume 3" in ann.afterwards
    assert ann.written.rindex("\x1b[?1000l") > ann.written.rindex("\x1b[?1000h")


def test_trouble_is_raised_once_the_terminal_is_restored(ann, table):
    table.reach_play()
    ann.sees("Your lead")
    table.session.show(full := Trouble("The disk is full."))
    assert ann.ends() is full
    assert "p2p-spades resume 3" in ann.afterwards


def test_a_bug_in_the_review_is_told_of_and_the_game_goes_on(ann, table, monkeypatch):
    monkeypatch.setattr(review, "review", lambda *_: 1 / 0)
    table.finish()
    ann.sees("Review").type("v").sees("hit a bug (ZeroDivisionError)").type(ENTER).sees("Rematch")


def test_the_bell_rings_on_ones_turn_until_it_is_switched_off(ann, table):
    table.reach_play(me="Di", dealer=2, hands=HANDS[::-1])  # a guest, as knocks ring for the host
    ann.sees("Your lead").menu("Bell on my turn").matches("Bell on my turn +◄ off")
    assert ann.escape("Back to the table").written.count(BELL) == 2  # for the bid and the lead
    table.move("AD 7D 4D 2D")
    assert ann.sees("You take the book", "Your lead").written.count(BELL) == 2


def test_a_resumed_game_opens_on_the_table_and_not_on_an_old_sheet(table, sit):
    table.reach_play()
    table.play_out()
    table.restart()
    ann = sit("Ann", lambda _: table.session)
    assert "Before this hand" not in ann.sees("Hand 2", "Waiting for Bob to bid").text


def test_moves_that_came_too_late_leave_the_felt(ann, table):
    table.reach_play()
    table.cut_off("Ann")
    ann.sees("Your lead").type("jc", ENTER).sees("Waiting for Bob")
    assert "J" not in ann.lines[16]
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.VoteReseat(0))
    table.reconnect()
    [lead] = table["Bob"].state.game.hand.plays
    felt = "".join(line[:55] for line in ann.sees("Watching", "Waiting for Bob").lines[2:10])
    assert lead.pretty[-1] != "♣"
    assert re.findall("[♣♦♥♠]", felt) == [lead.pretty[-1]]


def sit_down_again_slowly(table, sit):
    """History has no pauses, so the first pause of an hour is the one after the next move."""
    table.restart()
    table.wait(2)
    return sit("Ann", lambda _: table.session, pace_s=3600)


def test_while_a_taken_book_is_shown_the_screen_does_not_wait_for_who_played_last(table, sit):
    table.reach_play("KD 4D 7D", dealer=0)
    ann = sit_down_again_slowly(table, sit)
    ann.sees("Your turn").type("3d", ENTER).sees("Bob takes the book")
    assert "Waiting for you" not in ann.text
    assert "►Ann" not in ann.text


def test_while_the_thirteenth_book_is_shown_the_screen_waits_for_nobody(table, sit):
    table.reach_play()
    table.play_out(leaving=1)
    ann = sit_down_again_slowly(table, sit).sees("►")
    table.play_out()
    ann.matches("takes? the book")
    assert "Waiting for" not in ann.text
    assert "►" not in ann.text
