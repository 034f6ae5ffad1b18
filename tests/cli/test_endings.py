"""Real processes: each way of going wrong ends with one clear message and the right exit status."""

import signal
import sys

import pytest

from p2p_spades.net import Announcement, beacon
from p2p_spades.view.words import EVENING_IS_SAVED
from tests.cli.conftest import QUICK

RESUME = "The game is saved. To go on with it: p2p-spades resume 1"

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one child alone")


def only_message(ran, status):
    assert (ran.status, len(ran.err.splitlines())) == (status, 1), ran.err
    return ran.err.strip()


def test_a_port_in_use(start, silent_port):
    port = silent_port.getsockname()[1]
    message = only_message(start("host", "--port", port).outcome(), 1)
    assert str(port) in message
    assert "in use" in message


@pytest.mark.long
def test_a_table_that_is_not_there(start, silent_port):
    address = f"127.0.0.1:{silent_port.getsockname()[1]}"
    assert only_message(start("join", address).outcome(), 1).startswith(f"No table answered at {address}")


def test_another_protocol_version(start, silent_port):
    guest = start("join", f"127.0.0.1:{silent_port.getsockname()[1]}")
    _, asker = silent_port.recvfrom(2048)
    newer = Announcement(99, bytes(16), "Ann", ("Ann",), "lobby", 3)
    silent_port.sendto(beacon.encode(newer, bytes(32)), asker)
    message = only_message(guest.outcome(), 1)
    assert "a newer p2p-spades" in message
    assert "you must upgrade" in message


def test_being_turned_away(start):
    host = start("host", "--name", "Ann", "--ui", "json")
    guest = start("join", host.event("listening")["address"], "--name", "Bob")
    host.tell({"turn_away": host.event("knock")["name"]})
    assert "Ann" in only_message(guest.outcome(), 1)
    assert host.poll() is None


@needs_signals
def test_ctrl_c_in_a_lobby(start):
    host = start("host")
    host.line_with("p2p-spades join 127.0.0.1:")
    host.send_signal(signal.SIGINT)
    assert only_message(host.outcome(), 130) == f"Interrupted. {EVENING_IS_SAVED}"


@needs_signals
@pytest.mark.parametrize(("ui", "number"), [("plain", signal.SIGINT), ("json", signal.SIGTERM)])
def test_an_interrupted_game_says_how_to_resume(start, ui, number):
    player = start("solo", *QUICK, "--ui", ui)
    player.line_with("Your bid>", '"event": "turn"')
    player.send_signal(number)
    assert only_message(player.outcome(), 130) == f"Interrupted. {RESUME}"


def test_the_end_of_input_comes_after_the_commands_before_it(start):
    player = start("solo", *QUICK, "--ui", "json")
    seat = player.event("turn")["position"]["seat"]
    player.tell({"choice": 1})
    player.stdin.close()
    ran = player.outcome()
    assert f'{{"event": "bid", "seat": {seat}, "bid": 1}}' in ran.out
    assert only_message(ran, 1) == f"The input ended before the game did. {RESUME}"


@pytest.mark.parametrize("ui", ["plain", "json"])
def test_a_closed_pipe(start, ui):
    player = start("solo", *QUICK, "--ui", ui)
    player.line_with("Your bid>", '"event": "turn"')
    player.stdout.close()
    player.tell("nonsense")
    assert only_message(player.outcome(), 1) == f"The output was closed. {RESUME}"
