"""Who is away, the votes, the watchers and the chat."""

import pytest

from p2p_spades.engine import Rules
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.table.seated import BOT, STALLED_S
from tests.ui.full.terminal import ENTER


def test_an_absent_player_is_marked_and_the_seat_can_be_voted_to_a_bot(ann, table):
    table.reach_play(dealer=0)
    table.vanish("Bob")
    ann.sees(" away ", "Bob is away", "Waiting for Bob").click("Vote for a bot")
    assert table.tells("Cy", ev.ReseatVotes(1, None, frozenset({0})))
    ann.sees("to agree too").no_longer_sees("Vote for a bot")
    table.does("Cy", ch.VoteReseat(1))
    table.does("Di", ch.VoteReseat(1))
    ann.sees("takes Bob's seat")  # first, as chat goes ahead of whatever waits
    table.wait(2)
    table.does("Cy", ch.Say("There."))
    ann.sees("Pip-bot", "There.").no_longer_sees("away")
    assert "is back" not in ann.text


def test_another_players_vote_asks_for_ours(ann, table):
    table.reach_play(dealer=0)
    table.admit("Eve", to_watch=True)
    table.vanish("Bob")
    table.does("Cy", ch.VoteReseat(1, "Eve"))
    ann.sees("Cy votes to give Bob's seat to Eve", "Agree").type("y")
    assert table.tells("Di", ev.ReseatVotes(1, "Eve", frozenset({0, 2})))


def test_a_slow_player_can_be_nudged_even_after_the_question_is_put_away(ann, table):
    table.reach_play(dealer=0)
    table.wait(STALLED_S)
    ann.sees("Bob has spent a minute").type("u")
    assert table.tells("Bob", ev.Nudged("Ann"))
    table.wait(5)  # Bob is not told more often than that
    ann.type("n").no_longer_sees("spent a minute").menu("Nudge Bob")
    assert table.until(lambda: len(table["Bob"].saw(ev.Nudged)) == 2)


def test_a_slow_player_who_is_voted_a_bot_takes_over_again_with_one_key(ann, table):
    table.reach_play()
    table.wait(STALLED_S)
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.VoteReseat(0))
    ann.sees("The others were waiting", "Play for myself").type("y")
    assert table.tells("Bob", ev.AutoplayChanged(0, False))
    ann.no_longer_sees("Play for myself")


def test_a_seat_is_handed_to_a_watcher_who_asks(ann, table):
    table.begin(names=("Ann", "Bob", BOT, "Di"), dealer=0)
    table.admit("Eve", to_watch=True)
    table.admit("Flo", to_watch=True)
    table.does("Eve", ch.AskForSeat(2))
    ann.sees("Eve asks for Pip-bot's seat").type("y").sees("You say yes")
    ann.menu("Hand my seat to Flo").sees("you will watch").type("y").sees("Flo gets the seat")
    table.move("3 3 3")
    assert [each.name for each in table["Bob"].last(ev.Reseated).occupants] == ["Flo", "Bob", "Eve", "Di"]


def test_with_no_quorum_one_key_carries_on(ann, table):
    table.reach_play(dealer=0)
    table.vanish("Bob", "Cy")
    ann.sees("Too many are away", "Deal it again").type("y")
    ann.sees("This hand is thrown away").type("y").sees("Ann's table")
    table.wait(1)
    assert table.tells("Di", ev.Invited("Ann"))


def test_both_clocks_are_shown_and_the_last_seconds_are_counted_down(ann, table):
    table.begin(Rules(turn_seconds=30, minutes=40))
    table.wait(1)
    ann.sees("40 min left", "30 s · No leading spades")
    table.wait(26)
    ann.sees("3… Your bid")


def test_a_bot_plays_for_me_until_i_say(ann, table):
    table.reach_play(dealer=0)
    ann.sees("Waiting for Bob to play").menu("Let a bot play for me")
    assert table.tells("Bob", ev.AutoplayChanged(0, True))
    ann.sees("bot plays").click("Play for myself")
    assert table.tells("Bob", ev.AutoplayChanged(0, False))


def test_an_offer_to_stop_is_answered_and_can_be_taken_back(ann, table):
    table.reach_play()
    table.does("Bob", ch.OfferStop())
    ann.sees("Bob offers to end the game now, for good", "Agree to end it").type("y")
    assert table.tells("Cy", ev.StopOffers(frozenset({0, 1})))
    ann.sees("That needs Cy and Di").menu("Take back my offer")
    assert table.until(lambda: table["Cy"].last(ev.StopOffers).seats == {1})


def test_typing_in_the_chat_answers_no_question_and_plays_no_card(ann, table):
    table.reach_play()
    table.knock("Eve", to_watch=True)
    ann.sees("Eve asks to watch", "Your lead").type("/yes  ad", ENTER).sees("Ann: yes ad").type("n")
    assert table.tells("Bob", ev.Said("Ann", "yes ad"))
    assert "turned away" in str(table.until(lambda: table["Eve"].trouble))
    assert table.new_moves() == []


def test_a_chat_line_that_will_not_do_is_kept_for_mending(ann, table):
    table.reach_play()
    ann.sees("Your lead").type("/a", "\u0301" * 9, "bc", ENTER).sees("cannot stack", "Say: ", "bc")
    assert table["Bob"].saw(ev.Said) == table.session.refused == []


def test_older_chat_can_be_read(ann, table):
    table.reach_play()
    for number in range(9):
        table.does("Bob", ch.Say(f"line {number}."))
        table.wait(1)
    assert "line 0." not in ann.sees("line 8.", "Your lead").text
    ann.menu("Read the chat").sees("line 0.")


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40)])
def test_the_draws_caption_and_the_seats_tags_do_not_overprint(table, sit, size):
    table.pause_at(ev.Step.CUT)
    table.begin(names=("Ann", "Bob", BOT, BOT), dealer=2)
    ann = sit("Ann", lambda _: table.session, size=size)
    ann.sees("The draw for", "first dealer", "bot partner dealer")
