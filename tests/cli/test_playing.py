"""Whole hands through real pipes, as a script or a program plays them."""

import json
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_spades.engine import Rules
from p2p_spades.store import Home
from tests.cli.conftest import QUICK


def test_the_manuals_bot_plays_a_game(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "json.md").read_text(encoding="utf-8")
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    ran = subprocess.run([sys.executable, tmp_path / "bot.py"], capture_output=True, text=True, check=True)
    assert re.fullmatch(r"Final scores: \[-?\d+, -?\d+\]\n", ran.stdout)


def test_a_script_written_in_advance_plays_a_hand_on_a_console_with_no_suit_symbols(start):
    every_card = "".join(f"{card}\n" for card in Rules().cards)
    player = start("solo", *QUICK, "--name", "Zoë", "--save-rules", "short", PYTHONIOENCODING="ascii")
    ran = player.given("banana\n1\nyes\n" + every_card * 13)
    assert ran.status == 0
    assert "Cannot read 'banana'" in ran.out
    assert len(re.findall(r"^You (?:play|lead) \w+[CDHS]\.$", ran.out, re.MULTILINE)) == 13
    assert "the last hand was played" in ran.out
    assert Home.default().presets() == {"short": Rules(target=None, hands=1)}


def test_the_plain_home_menu_leads_to_a_game_and_leaves_it_the_rest_of_the_input(start):
    ran = start("--name", "Ann", "--level", "steady").given("9x\n2\n1\nquit\n")
    assert ran.status == 0
    assert "Practise with bots" in ran.out
    assert "0  Ann, you" in ran.out
    assert ran.out.endswith("p2p-spades resume 1\n")


@pytest.mark.long
def test_the_plain_home_menu_keeps_its_numbers_and_has_settings_help_and_an_address(start, played):
    ran = start().given("s\n7\nb\nh\nj\n127.0.0.1:x\n\n4\n")
    assert ran.status == 0
    assert re.findall(r"^  ([1-6])  (\w+)", ran.out, re.MULTILINE)[:6] == list(
        zip("123456", ["Host", "Practise", "Resume", "Past", "Wait", "Find"], strict=True)
    )
    assert Home.default().settings().bell is False
    assert all(text in ran.out for text in ("Words that you will hear:", "is not a port", "In practice:"))


def test_a_script_hosts_from_the_home_menu_with_no_form_and_by_the_basic_rules(start):
    Home.default().remember(name="Ann", rules=Rules(nil=100))
    ran = start("--level", "steady").given("1\nbot\nbot\nbot\nstart\n1\nquit\n")
    assert (ran.status, "A bid of 0 is a pass" in ran.out, "You can bid" in ran.out) == (0, True, True)


@pytest.mark.parametrize(
    ("settings", "options", "typed", "status", "said"),
    [
        ("bogus = 1", [], "4", 0, "No game has been saved"),
        ("bogus = 1", [], "1", 1, "no setting called 'bogus'"),
        ("", [], "a", 1, "No hand of practice"),
        ("", ["--auto"], "l\nno", 0, "Lesson 1"),
    ],
)
@pytest.mark.long
def test_the_plain_menu_off_the_usual_path(start, settings, options, typed, status, said):
    Home.default().make()
    Home.default().settings_path.write_text(settings)
    ran = start(*options).given(f"{typed}\n")
    assert (ran.status, said in ran.out + ran.err) == (status, True)


@pytest.mark.long
def test_a_table_is_found_by_name_left_resumed_from_one_home_and_continued(start, run):
    name = f"Ann {secrets.token_hex(4)}"
    host = start("host", *QUICK, "--bots", 2, "--open", "--name", name, "--ui", "json")
    host.event("listening")
    guest = start("join", name.upper(), "--name", "Bob", "--ui", "json")
    hands = {player.event("seated")["seat"]: player.event("dealt")["cards"] for player in (host, guest)}
    for player in (host, guest):
        player.kill()
        player.wait()

    both = [start("resume", "--ui", "json") for _ in range(2)]
    assert {player.event("seated")["seat"]: player.event("dealt")["cards"] for player in both} == hands
    third = run("resume", "--ui", "json")
    assert third.status == 1
    assert "already playing game 1" in third.err
    assert "no unfinished game for Eve" in run("resume", "--name", "Eve").err

    lobby = start("host", "--continue", 1, "--name", "Bob", "--ui", "json").event("lobby")
    assert (lobby["names"][lobby["seat"]], lobby["continues"]["hand"]) == ("Bob", 1)


@pytest.mark.long
def test_of_several_unfinished_games_resume_asks_and_one_can_be_put_aside(start, run):
    for name in ("Ann", "Bob"):
        assert start("solo", *QUICK, "--name", name).given("hand\nquit\n").status == 0
    listed = run("resume")
    assert listed.status == 1
    assert re.search(r"1  .*Ann.*unfinished in hand 1.*\n  2  .*Bob", listed.out)
    assert "0  Ann, you" in start("resume").given("1\nhand\nquit\n").out

    assert run("games", "--put-aside", 2).status == 0
    assert "put aside in hand 1" in run("games").out
    assert "0  Ann, you" in start("resume").given("hand\nquit\n").out
    verdict = run("verify", 2)
    assert verdict.status == 0
    assert "The game is unfinished: the record ends in hand 1." in verdict.out
    assert json.loads(run("export", 2, "--json").out)["hands"][0]["cards"] is None


def test_advise_answers_each_line_before_the_next_is_sent(start):
    bot = start("advise", "--level", "steady")
    cards = ["2C", "9C", "JC", "3D", "AD", "5H", "8H", "QH", "2S", "7S", "9S", "KS", "AS"]
    answers = []
    for line in (
        "x" * 100_000,
        {"dealer": 0, "seat": 3, "bids": [4] * 4, "plays": ["KD", "4D"], "cards": cards},
    ):
        bot.tell(line)
        answers.append(json.loads(bot.stdout.readline()))
    assert answers == [
        {"error": "A line can have at most 65536 bytes."},
        {"legal": ["3D", "AD"], "choice": answers[1]["choice"], "why": answers[1]["why"]},
    ]
    assert bot.given("") == (0, "", "")
