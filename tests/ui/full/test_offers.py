"""The screen offers only what the table would take, and says why where a player would look for more."""

import re

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.table.seated import BOT, STALLED_S
from tests.ui.full.terminal import ESC

TWO_AND_TWO = ("Ann", "Bob", BOT, BOT)


def open_menu(player):
    return player.sees("Esc  Menu").type(ESC).sees("Back to the table")


def test_with_two_people_and_two_bots_there_is_no_vote_and_the_screen_says_why(ann, table):
    table.begin(names=TWO_AND_TWO, dealer=0)
    table.vanish("Bob")
    assert "Vote" not in ann.sees("Bob is away", "Deal it again", "runs two seats").text
    assert "Vote" not in open_menu(ann).text


def test_the_hand_of_somebody_who_has_left_can_be_counted_against_them(ann, table):
    table.begin(names=TWO_AND_TWO, dealer=0)
    table.vanish("Bob")
    ann.sees("Count this hand against them").type("u").sees("counts as 3").type("y")
    ann.sees("Hand 2")
    assert table.me.last(ev.Forfeited).leavers == (None, "Bob", None, None)


def test_a_slow_player_who_runs_a_bot_can_be_nudged_and_voted_a_bot(ann, table):
    table.begin(names=TWO_AND_TWO, dealer=0)
    table.wait(STALLED_S)
    ann.sees("Bob has spent a minute", "Vote for a bot").menu("Nudge Bob")
    assert table.tells("Bob", ev.Nudged("Ann"))
    ann.no_longer_sees("Back to the table").click("Vote for a bot").sees("The vote has passed", "bot plays")


def test_a_full_lobby_offers_to_let_in_only_once_there_is_room(ann, table):
    table.open()
    table.knock("Eve")
    assert "Let in" not in ann.sees("Eve asks to play", "Turn away", "All the seats are taken").text
    table.does("Ann", ch.Remove(3))
    ann.click("Let in")
    assert table.until(lambda: table["Eve"].saw(ev.Lobby))[-1].seat == 3


def test_a_watchers_menu_has_only_the_seats_that_can_change_hands(ann, table):
    table.begin(names=TWO_AND_TWO, dealer=0, me="Eve")
    table.admit("Eve", to_watch=True)
    table.vanish("Bob")
    bots = {each.runner: each.shown_name for each in table["Ann"].last(ev.Seated).occupants}
    menu = open_menu(ann.sees("Watching", " away ")).text
    assert re.findall(r"Ask for (.*)'s seat", menu) == [bots["Ann"]]
    ann.click("Ask for")
    assert table.until(lambda: table["Ann"].saw(ev.SeatAsked))[0].name == "Eve"


def test_a_new_address_can_be_typed_while_somebody_is_away(ann, table):
    table.begin(dealer=0)
    table.vanish("Bob")
    ann.sees("Bob is away").menu("Type a new address").sees("shows now").type("192.168.1.31\r")
    sent = table.until(lambda: table.session.taken + table.session.refused)
    assert sent == [ch.TryAddress("192.168.1.31")]
