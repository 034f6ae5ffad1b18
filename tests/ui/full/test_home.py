"""The home screen, the choice of rules and the lobby."""

import pytest

from p2p_spades.app import nearby
from p2p_spades.engine import BASIC, OPTIONS, PRESETS, STANDARD, Rules
from p2p_spades.engine.options import Topic
from p2p_spades.errors import Trouble
from p2p_spades.node import Launcher
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.sizes import sampled
from tests.ui.full.terminal import DOWN, ENTER, LEFT, RIGHT


@pytest.fixture
def hosted(monkeypatch, table):
    """The rules and hints of each table that the home screen opens."""
    opened = []
    monkeypatch.setattr(
        Launcher, "host", lambda _, rules, hints: opened.append((rules, hints)) or table.session
    )
    return opened


def house_rules(sit, topic):
    return sit(size=(100, 30)).click("Host a table").click(f"{topic}…").sees("Done")


def test_a_name_that_will_not_do_is_asked_for_again(sit, home_of):
    ann = sit(ask_name=True).sees("Your name").type(" ", ENTER).sees("A name cannot be empty.")
    ann.type("Zoë", ENTER).sees("Hello, Zoë")
    assert home_of("Ann").settings().name == "Zoë"
    assert ann.type("q").ends() == 0


def test_how_to_play_is_on_the_home_screen(sit):
    sit().click("How to play").sees("13 cards", "Nil")


def test_the_likeliest_cure_is_shown_when_no_table_is_found(sit, monkeypatch):
    monkeypatch.setattr(nearby, "CURE_AFTER_S", 0)
    sit().sees("Expecting a table?")


def test_trouble_is_shown_and_the_player_stays_at_home(sit, hosted, table):
    ann = sit().click("Host a table").click("Open the table")
    table.session.show(Trouble("That port is in use."))
    ann.sees("That port is in use.").type(ENTER).no_longer_sees("That port").sees("Tables nearby")


def test_a_mistyped_address_is_explained(sit):
    sit().click("Join by address").sees("Type the address").type("127.0.0.1:x", ENTER).sees(
        "is not a port", "127.0.0.1:x"
    )


def test_the_presets_are_explained_and_the_last_choice_is_remembered(sit, hosted):
    ann = sit().click("Host a table").sees("Open the table").type(DOWN).sees("standard", "adds nil and bags")
    ann.type(RIGHT, DOWN, DOWN, ENTER, "g").sees("Finding your seat").escape("Give up")
    assert hosted == [(STANDARD, True)]
    ann.click("Practise").sees("◄ standard ►")


def test_a_number_of_hands_drops_the_presets_floor(sit, hosted):
    ann = sit().click("Host a table").sees("Open the table").type(DOWN, RIGHT, DOWN, RIGHT, "g")
    ann.sees("Finding your seat")
    assert hosted == [(Rules.from_settings({"preset": "standard", "hands": 1}), False)]


@sampled("topic", Topic, every=5)
def test_every_house_rule_is_offered_with_its_help(sit, topic):
    ann = house_rules(sit, topic.value)

    def help_shown():
        return " ".join(" ".join(line[41:] for line in ann.lines[2:8]).split())

    for option in (each for each in OPTIONS if each.topic is topic):
        ann.wait_until(lambda option=option: option.help in help_shown(), option.help)
        ann.type(DOWN)


def test_rules_that_clash_say_why_and_open_no_table(sit, hosted):
    ann = house_rules(sit, "Bidding").click("free ►").sees("◄ mirror").type(RIGHT).sees("does not go with")
    assert "Open the table" not in ann.text
    ann.type("g").click("Nil   ").sees("0 is off").type("many", ENTER).sees("nil cannot be")
    ann.type("\x15", "75", ENTER).sees("wins or loses 75").type("g").sees("Finding your seat")
    assert hosted == [(Rules(bidding="whiz", nil=75), False)]


def test_what_differs_from_the_preset_comes_first(sit, hosted):
    ann = (
        house_rules(sit, "The deck")
        .click("Top spades")
        .sees("big joker")
        .type("big joker, little joker, 2h, 2s", ENTER)
    )
    ann.sees("does not go with").click("Cards taken out").sees("Cancel").type("2c, 2d", ENTER).sees(
        "◄ 2♣, 2♦"
    )
    ann.click("Done").sees("Changed from basic", "◄ jokers, 2♥, 2♠", "◄ 2♣, 2♦").type("g").sees(
        "Finding your seat"
    )
    assert hosted == [(Rules(top_spades="BJ LJ 2H 2S", cards_out="2C 2D"), False)]


def test_the_tournament_preset_brings_its_own_length(sit, hosted):
    sit().click("Host a table").sees("Open the table").type(DOWN, RIGHT, RIGHT, "g").sees("Finding your seat")
    assert hosted == [(PRESETS["tournament"], False)]


def test_the_rules_are_saved_as_a_named_preset(sit, home_of):
    ann = house_rules(sit, "The end").click("Boston").sees("Taking all 13 books")
    ann.click("Done").sees("◄ your own").click("Save these rules")
    ann.sees("What are they called?").type("basic", ENTER).sees("is built in")
    ann.type("\x15", "Grandma's", ENTER).sees("◄ Grandma's")
    assert home_of("Ann").presets() == {"Grandma's": Rules(boston=True)}
    ann.click("Rules    ").sees("◄ basic").type(LEFT).sees("◄ Grandma's", "Taking all 13 books")


def test_the_host_arranges_the_seats_by_mouse(ann, table):
    def seated():
        return [each and each.name for each in table["Cy"].last(ev.Lobby).occupants]

    table.session.show(ev.Listening(("192.168.1.20:47811",)))
    table.open(names=("Ann", "Bob", "Cy"), hints=False)
    ann.sees("192.168.1.20:47811", "Play to 500.", "Cy").click("empty").click("Seat a bot here")
    assert table.until(lambda: seated() == ["Ann", "Bob", "Cy", "Bot 1"])
    ann.no_longer_sees("Seat a bot").sees("run by ").click("Bob  ").click("Remove from the table")
    assert table.until(lambda: seated() == ["Ann", None, "Cy", "Bot 1"])
    ann.no_longer_sees("Remove from").sees("empty").click("H  Rules").click("Hints").sees("◄ on")
    ann.click("Use these rules")
    assert table.until(lambda: table["Cy"].last(ev.Lobby).hints)
    assert table["Cy"].last(ev.Lobby).rules == BASIC


def test_a_guest_may_decline_and_cannot_arrange_the_table(ann, table):
    table.open(me="Bob")
    table["Cy"].is_up = table["Di"].is_up = False
    table.does("Ann", ch.Start())
    ann.sees("Waiting for you, Cy and Di to agree.").type("b", ENTER, "n")
    assert table.until(lambda: table["Ann"].saw(ev.Notice))[0].text.startswith("Bob said not yet.")
    assert (table.session.taken, table.session.refused) == ([ch.Decline()], [])


def test_a_chat_line_half_typed_in_the_lobby_is_not_taken_for_keys_at_the_table(ann, table):
    table.open()
    ann.sees("Everyone is seated").type("/good").sees("Say: good")
    table.start()
    table.move("4 3 2 3")
    ann.sees("Your lead").type(" ad", ENTER)
    assert table.tells("Bob", ev.Said("Ann", "good ad"))


def test_a_player_who_vanishes_while_the_charter_is_being_signed_is_named(ann, table):
    table.pause_at(ev.Step.SIGN, 1)
    table.begin()
    table["Bob"].is_up = False
    table.go_on()
    table.vanish("Bob")
    ann.sees("Bob is away")
    table["Bob"].is_up = True
    table.wait(2)
    ann.sees("Your bid").no_longer_sees(" away")


def test_on_resuming_before_the_charter_is_signed_an_absent_seat_is_given_by_number(table, sit):
    table.pause_at(ev.Step.SIGN, 1)
    table.begin()
    table["Bob"].is_up = False
    table.go_on()
    table.restart()
    table.vanish("Bob")
    sit("Ann", lambda _: table.session).sees("Seat 1 is away")


def test_help_has_all_the_terms_that_the_lobby_may_have_cut_short(ann, table):
    table.open(scores=(120, 80))
    ann.sees("Everyone is seated").type("?").sees(
        "The rules at this table", "120 to 80", "Hints are allowed."
    )
