import os
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.catching_up import CatchingUp
from p2p_spades.table.game.ledger import Ledger
from p2p_spades.table.game.secrets import Secrets
from p2p_spades.table.game.standing_in import StandingIn
from p2p_spades.table.outbox import Outbox
from tests.simulator import disk_faults, faults
from tests.simulator.__main__ import main
from tests.simulator.evening import REAL_PROOFS_EVERY, simulate
from tests.sizes import brief_and_long

AT_LEAST, AT_MOST = 20, 400
# Any change to the table changes what every seed does, so a batch goes on until all of its list has happened.
MUST_HAPPEN = {
    1000: [
        "races won by the ballot",
        "races won by the late entry after two yeses",
        "late entries rewound",
        "reseats to a bot",
        "reseats to a person",
        "reseats that dealt again",
        "hands seen by a second machine",
        "seats taken back",
        "bots for a quiet page",
        "departures",
        "ballots that lost a voter",
    ],
    2000: [
        "crashes at rest",
        "crashes before a write",
        "crashes between a write and its sync",
        "crashes among the sends",
        "writes lost or torn",
        "blackouts",
        "journals restored",
        "journals damaged",
        "copies stopped",
        "full disks",
        "asked to go on without somebody",
        "sleeps",
        "partitions",
        "messages lost",
        "messages doubled",
        "messages delayed",
    ],
    3000: [
        "games played to the last card",
        "games stopped by consent",
        "games carried on at a new table",
        "rematches",
        "handovers",
        "blind answers",
        "take-backs",
        "claims shown",
    ],
}


def tally_of_passing(seed):
    report = simulate(seed)
    assert not report.broken, f"{report.detail}\nTo see it: python -m tests.simulator --replay {seed}"
    return report.tally


def is_caught(*promises):
    return any(simulate(seed).broken in promises for seed in range(AT_MOST))


def replay(seed, hash_seed):
    command = [sys.executable, "-m", "tests.simulator", "--replay", str(seed)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    root = Path(__file__).parents[2]
    return subprocess.run(
        command, cwd=root, env=environment, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.long
@pytest.mark.parametrize("first", MUST_HAPPEN, ids=["ballots", "breakdowns", "endings"])
def test_games_survive(first):
    unseen = set(MUST_HAPPEN[first])
    for played, seed in enumerate(range(first, first + AT_MOST), 1):
        unseen -= tally_of_passing(seed).keys()
        if played >= AT_LEAST and not unseen:
            break
    assert not unseen


@pytest.mark.long
def test_a_game_survives_with_the_real_proofs():
    assert tally_of_passing(REAL_PROOFS_EVERY - 1)["games with the real proofs"] == 1


@pytest.mark.long
def test_a_seed_is_the_same_game_in_any_process_and_with_or_without_its_trace():
    trace = replay(7, hash_seed=1)
    assert "makes #0 charter" in trace
    assert trace.endswith(f"Passed, with head {simulate(7).head}.\n")
    assert trace == replay(7, hash_seed=2)


@pytest.mark.long
def test_without_the_hold_back_rule_honest_peers_fork(monkeypatch):
    monkeypatch.setattr(Ledger, "is_holding_back", False)
    monkeypatch.setattr(faults, "WEIGHTS", {faults.race: 1})
    assert is_caught("fork")


def test_sending_before_the_sync_makes_an_honest_seat_sign_twice(monkeypatch):
    class Hasty:
        def __init__(self, world):
            self.world = world

        def __getattr__(self, name):
            return getattr(self.world, name)

        def sync(self):
            pass

    def flush_then_sync(outbox, world, flush=Outbox.flush):
        if did_anything := flush(outbox, Hasty(world)):
            world.sync()
        return did_anything

    monkeypatch.setattr(Outbox, "flush", flush_then_sync)
    monkeypatch.setattr(CatchingUp, "may_sign", lambda _: True)  # the others would tell it what it forgot
    monkeypatch.setattr(faults, "WEIGHTS", {faults.crash_of_the_writer: 1})
    assert is_caught("signed twice")


@pytest.mark.long
def test_a_restored_seat_that_does_not_wait_signs_twice(monkeypatch):
    monkeypatch.setattr(CatchingUp, "_has_answered", lambda *_: True)
    monkeypatch.setattr(faults, "WEIGHTS", {disk_faults.restore: 1})
    assert is_caught("signed twice")


@pytest.mark.long
def test_restored_seats_that_do_not_wait_for_their_watchers_sign_twice(monkeypatch):
    monkeypatch.setattr(CatchingUp, "_onlookers", set())
    monkeypatch.setattr(CatchingUp, "_may_have_forgotten_people", False)
    monkeypatch.setattr(faults, "WEIGHTS", {disk_faults.restore_every_seat: 1})
    assert is_caught("signed twice")


@pytest.mark.long
def test_a_table_that_is_stuck_and_does_not_say_so_is_noticed(monkeypatch):
    monkeypatch.setattr(Attendance, "_held_up_now", lambda _: None)
    monkeypatch.setattr(faults, "WEIGHTS", {faults.lost_voter: 1})
    assert is_caught("untold")


@pytest.mark.long
def test_a_program_that_gives_in_to_a_vote_too_soon_is_noticed(monkeypatch):
    monkeypatch.setattr(StandingIn, "_is_person_missing", True)
    monkeypatch.setattr(faults, "WEIGHTS", {faults.race: 1})
    assert is_caught("hurried")


@pytest.mark.long
def test_an_heir_who_sees_other_cards_is_noticed(monkeypatch):
    def cards(secrets, state, seat, true_cards=Secrets.cards):
        held = true_cards(secrets, state, seat)
        if held and seat in state.dealing.inherited:
            return (next(card for card in state.game.rules.cards if card not in held), *held[1:])
        return held

    monkeypatch.setattr(Secrets, "cards", cards)
    assert is_caught("cards")


def test_a_table_that_hangs_fails_the_command_which_names_the_seed(monkeypatch, capsys):
    monkeypatch.setattr(Ledger, "is_holding_back", True)
    assert main(["--games", "1", "--seed", "3"]) == 1
    assert "--replay 3  stuck: " in capsys.readouterr().out


@pytest.mark.parametrize("players", [2, 3])
@brief_and_long("games", 4, 100)
def test_no_promise_is_broken_at_a_smaller_table(players, games):
    reports = [simulate(seed, players=players) for seed in range(games)]
    assert [(report.seed, report.detail) for report in reports if report.broken] == []
