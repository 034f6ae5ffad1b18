import argparse
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_spades.cli import chosen, commands, logs
from p2p_spades.cli.rules import add_rules_options, rules_from
from p2p_spades.engine import BASIC, OPTIONS, STANDARD, Rules
from p2p_spades.store import Home
from p2p_spades.ui.plain.commands import COMMANDS as PLAIN_COMMANDS

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / each).read_text(encoding="utf-8") for each in ("commands.md", "screen-reader.md"))


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_a_command_has_help_whose_examples_parse_and_whose_options_are_in_the_manual(run, command):
    ran = run(command, "--help")
    assert (ran.status, ran.err) == (0, "")
    assert "example" in ran.out
    for example in re.findall(rf"^  p2p-spades {command}((?: \S+)*)", ran.out, re.MULTILINE):
        assert commands.command_parser(command).parse_args(shlex.split(example)).run
    if command != "match":  # it has a page of its own
        named = set(re.findall(r"(?<!\S)--[a-z-]+", ran.out)) - {"--help"}
        assert [option for option in named if option not in MANUAL] == []
    assert f"`{command}" in MANUAL


def test_the_manual_has_every_command_of_the_plain_prompt():
    assert [each.usage for each in PLAIN_COMMANDS.values() if f"`{each.usage.split()[0]}" not in MANUAL] == []


def test_the_version(run):
    assert re.fullmatch(r"p2p-spades \d+\.\d+\.\d+\S*\n", run("--version").out)


def test_the_help_for_set_lists_every_house_rule(run):
    help_text = " ".join(run("solo", "--help").out.split())
    assert [option.key for option in OPTIONS if f"{option.key}: {option.help}" not in help_text] == []


def test_help_loads_neither_the_network_nor_the_screen_nor_the_proofs():
    probe = "import sys, p2p_spades.cli\ntry: p2p_spades.cli.main()\nfinally: print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", probe, "--help"], capture_output=True, text=True, check=True)
    assert {"zmq", "prompt_toolkit", "nacl", "numpy"}.isdisjoint(ran.stdout.splitlines()[-1].split())


def test_the_home_screen_loads_neither_a_table_nor_the_web_server_nor_the_expert():
    probe = "import sys, p2p_spades.ui.full, p2p_spades.cli.front_ends; print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True)
    later = {"p2p_spades.table.events", "p2p_spades.protocol.state", "p2p_spades.ui.web.site", "numpy"}
    assert {*later, "p2p_spades.deck"}.isdisjoint(ran.stdout.split())


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hots", "Did you mean host?"),
        ("solo --set nill=100", "Did you mean nil?"),
        ("solo --set bagz=5", "'bagz'. Did you mean bag_limit?"),
        ("solo --set xyzzy=5", "'xyzzy'. `p2p-spades host --help` lists them."),
        ("solo --set nil", "KEY=VALUE"),
        ("solo --set bidding=whiz", "needs nil"),
        ("solo --to lots", "target cannot be 'lots'"),
        ("solo --rules standrad", "Did you mean standard?"),
        ("solo --rules no/such.toml", "Cannot read"),
        ("solo --save-rules basic", "built in"),
        ("solo --pace nan", "seconds from 0"),
        ("solo --auto genius", "invalid choice"),
        ("solo --name " + "x" * 21, "at most 20"),
        ("solo --ui full", "needs a terminal"),
        ("host --bots 4", "from 0 to 3"),
        ("host --port 70000", "from 1 to 65535"),
        ("host --bind wifi", "--bind takes one address"),
        ("host --continue 1 --to 300", "keeps its rules"),
        ("join 127.0.0.1:99999", "not a port"),
        ("resume first", "takes a number"),
        ("verify", "required"),
        ("--ui json", "needs a command"),
    ],
)
def test_wrong_usage_is_explained(run, line, said):
    ran = run(*line.split())
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_a_bad_bind_variable_is_named(run, monkeypatch):
    monkeypatch.setenv("P2P_SPADES_BIND", "127.0.0.1:47810")
    ran = run("host")
    assert ran.status == 2
    assert ran.err.startswith("P2P_SPADES_BIND takes one address")


def rules_of(*arguments):
    parser = argparse.ArgumentParser()
    add_rules_options(parser)
    return rules_from(parser.parse_args(arguments))


def test_rules_are_laid_on_top_of_each_other(tmp_path):
    (tmp_path / "ours.toml").write_text('preset = "standard"\ntarget = 300\nnil = 50')
    rules = rules_of(
        "--rules", str(tmp_path / "ours.toml"), "--set", "NIL=60", "--set", "nil=70", "--hands", "4"
    )
    assert (rules.target, rules.floor, rules.hands, rules.nil, rules.bag_limit) == (300, None, 4, 70, 10)
    assert rules_of("--hands", "2") == Rules(target=None, hands=2)
    assert rules_of("--hands", "2", "--to", "100") == Rules(target=100, hands=2)


def test_the_rules_last_hosted_are_never_a_silent_default():
    Home.default().remember(rules=Rules(boston=True))
    assert rules_of() == BASIC


def test_a_name_is_remembered_and_the_login_name_is_not(monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "a-very-long-login-name-indeed")
    home = Home.default()
    assert chosen.login_name() == "a-very-long-login-na"
    assert chosen.known_name(argparse.Namespace(name=None), home) is None
    chosen.known_name(argparse.Namespace(name="Ann"), home)
    assert chosen.known_name(argparse.Namespace(name=None), home) == "Ann"


def test_a_bug_gives_one_line_and_a_traceback_in_the_log(run, monkeypatch):
    def broken(_):
        seed = "private" + "-seed"
        return seed / 2

    monkeypatch.setattr("p2p_spades.cli.games.saved_games", broken)
    ran, path = run("games"), Home.default().log_path
    assert ran == (1, "", f"p2p-spades hit a bug (TypeError). Please report it, with {path}.\n")
    assert "in broken" in path.read_text()
    assert "private-seed" not in path.read_text()


def test_the_log_is_bounded(run, monkeypatch):
    monkeypatch.setattr(logs, "MAX_LOG_BYTES", 4_000)
    for _ in range(20):
        run("verify", "no-such-file")
    sizes = [path.stat().st_size for path in Home.default().path.glob("*.log")]
    assert len(sizes) == 2
    assert max(sizes) < 8_000


def test_a_game_number_after_auto_is_not_taken_for_a_level(run):
    assert "game 7" in run("resume", "--auto", "7").err


def test_options_before_the_command_are_sent_after_it(run):
    ran = run("--ui", "json", "solo")
    assert ran.status == 2
    assert "Put the command before its options" in ran.err


def test_a_script_does_not_replace_saved_rules_by_another_spelling_of_their_name(run):
    Home.default().save_preset("Grandma's rules", STANDARD)
    ran = run("solo", "--save-rules", "grandma's RULES")
    assert (ran.status, "are kept" in ran.err) == (2, True)
    assert Home.default().presets() == {"Grandma's rules": STANDARD}


def test_saved_rules_are_kept_where_the_input_is_closed(run, monkeypatch):
    Home.default().save_preset("Grandma's rules", STANDARD)
    monkeypatch.setattr("sys.stdin", None)
    ran = run("solo", "--save-rules", "grandma's RULES")
    assert (ran.status, "are kept" in ran.err) == (2, True)
