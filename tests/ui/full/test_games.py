"""Whole games, with the real node, the real deal and real sockets on this machine."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2p_spades.engine import Rules
from p2p_spades.node import saved_games
from p2p_spades.view.words import EVENING_IS_SAVED
from tests.ui.full.terminal import CTRL_C, DOWN, ENTER, RIGHT

ONE_HAND = Rules(target=None, hands=1)
HAND_ROW = 16
WHITE = "ffffff"


def by_keys(player):
    player.type(RIGHT).sees("Press Enter").type(ENTER)


def by_mouse(player):
    row = player.screen.buffer[HAND_ROW]
    x = next(x for x in range(80) if row[x].bg == WHITE)
    player.click_at(x, HAND_ROW).sees("click it again").click_at(x, HAND_ROW)


def cards_held(player):
    return len(re.findall("[♣♦♥♠]", "".join(player.lines[HAND_ROW : HAND_ROW + 2])))


def play_cards(player, choose, count=12):
    """The last card plays itself."""
    for _ in range(count):
        player.sees("choose a card")
        held = cards_held(player)
        choose(player)
        player.wait_until(lambda held=held: cards_held(player) < held, "the card to leave the hand")


def bid_and_play(player, choose):
    player.sees("Your bid").click(" 3   4 ").sees("Bid 3?").type(ENTER)
    play_cards(player, choose)
    return player.matches(r"(\d+ to -?\d+|-\d+ to -\d+): the last hand was played")[1]


@pytest.mark.long
def test_from_the_home_screen_through_a_networked_game_to_a_rematch(sit, home_of, host):
    ann, bob = sit("Ann", ask_name=True), sit("Bob")
    ann.sees("What should the others call you?").type(host, ENTER).sees(f"Hello, {host}")
    ann.type("h").sees("Open the table").type(DOWN, DOWN, RIGHT).sees("Play 1 hand.").type("g")

    bob.click(f"Join {host}'s table").sees("Waiting to be let in")
    ann.sees("Bob asks to play").type("y").sees("Bob ").type("s").click("Make Bob my partner")
    bob.matches(rf"your partner.*\n.*{host}")
    bob.sees("Play 1 hand.").click("Chat").sees("Say:").type("Hello!", ENTER)
    ann.sees("Bob: Hello!").type(ENTER).sees("How do you want to play?").click("As partners against bots")
    bob.sees("run by", "Ready to play").click("Y  Play")

    phrases = {player.matches(r"Check phrase: (\w+ \w+ \w+ \w+)")[1] for player in (ann, bob)}
    with ThreadPoolExecutor() as both:
        results = set(both.map(bid_and_play, (ann, bob), (by_keys, by_mouse)))
    assert len(phrases) == len(results) == 1

    ann.type("r").sees(f"{host}'s table", "not back yet")
    bob.sees("has opened the next table").click("Rematch").matches(rf"your partner.*\n.*{host}")
    ann.no_longer_sees("not back yet").type(ENTER)
    bob.sees("Ready to play").type("y")
    for player in (ann, bob):
        player.sees("Hand 1 of 1", "The draw for")
    settings = home_of("Ann").settings()
    assert (settings.name, settings.rules) == (host, ONE_HAND)


def test_a_practice_game_is_left_and_resumed_with_the_same_cards(sit):
    ann = sit().sees("Practise").type("p").sees("Deal").type(ENTER)
    ann.sees("Your bid").type("i").sees("Hint: ", "Press Enter").type("1", ENTER)
    play_cards(ann, by_keys, 2)
    hand = ann.sees("choose a card").lines[HAND_ROW : HAND_ROW + 2]
    ann.menu("Leave the table").sees("p2p-spades resume 1").type("y")
    ann.click("Resume game 1").sees("choose a card")
    assert ann.lines[HAND_ROW : HAND_ROW + 2] == hand


@pytest.mark.long
def test_a_practice_game_is_stopped_early_and_its_rematch_starts_at_once(sit):
    ann = sit("Ann", lambda launcher: launcher.solo(ONE_HAND))
    ann.sees("Your bid").menu("End the game now").sees("Game over", "early.")
    ann.type("r").sees("Your bid")


def test_ctrl_c_in_a_lobby_says_that_the_evening_is_saved(sit):
    ann = sit("Ann", lambda launcher: launcher.host(ONE_HAND))
    assert isinstance(ann.sees("Waiting for players").type(CTRL_C, CTRL_C).ends(), KeyboardInterrupt)
    assert EVENING_IS_SAVED in ann.afterwards


@pytest.mark.long
def test_solo_with_auto_asks_nothing_opens_no_socket_and_ends_by_itself(sit, home_of, monkeypatch):
    with monkeypatch.context() as patches:
        for method in ("bind", "sendto"):
            patches.setattr(socket.socket, method, lambda *_: 1 / 0)
        ann = sit("Ann", lambda launcher: launcher.solo(ONE_HAND), auto="steady", ask_name=True)
        assert ann.ends() == 0
    assert "the last hand was played" in ann.afterwards
    assert "To go on" not in ann.afterwards

    [game] = saved_games(home_of("Ann"))
    ann = sit().sees("Past games").type("g").sees("· over", f": {game.scores[0]}; ").type(ENTER)
    ann.click("See the scores").sees("Hand 1", "took").escape("Game 1: Scores")
    ann.type(ENTER).click("Review my bids").sees("Looked over 1 for Ann.")


@pytest.mark.long
def test_a_latecomer_watches_sees_no_hand_and_is_given_a_bots_seat(sit, host):
    ann = sit(host, lambda launcher: launcher.host(ONE_HAND, bots=3))
    ann.sees("Everyone is seated").type(ENTER).sees("Your bid")
    eve = sit("Eve").sees(f"Playing · {host}").click(f"Join {host}'s table")
    eve.sees("began without you").click("Watch").sees("Waiting")
    ann.sees("Eve asks to watch").type("y")
    eve.sees("Watching", f"Waiting for {host} to bid")
    assert cards_held(eve) == 0

    eve.menu("Ask for Pip-bot").sees("If you take Pip-bot's seat").type("y")
    eve.type("/", "ready", ENTER)  # which reaches Ann after the yes does
    ann.sees("Eve: ready", "Eve asks for").type("y", "1", ENTER)
    eve.wait_until(lambda: cards_held(eve) == 13, "a hand of cards")


@pytest.mark.long
def test_a_player_who_left_is_seen_to_be_away_and_goes_back_from_the_home_screen(sit, host):
    ann = sit(host, lambda launcher: launcher.host(ONE_HAND, bots=2, open_door=True))
    bob = sit("Bob").click(f"Join {host}'s table")
    bob.sees("Ready to play").type("y").wait_until(lambda: cards_held(bob) == 13, "the deal")
    hand = bob.lines[HAND_ROW : HAND_ROW + 2]
    bob.menu("Leave the table").sees("resume 1").type("y")
    ann.sees("Bob is away", "Deal it again")
    bob.click(f"Back to {host}'s table").wait_until(
        lambda: bob.lines[HAND_ROW : HAND_ROW + 2] == hand, "the hand"
    )
    ann.sees("Bob is back")
