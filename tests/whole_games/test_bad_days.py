"""Copied homes, and games that moved on without somebody, over real links."""

import shutil
from pathlib import Path

import pytest

from tests.whole_games.party import at_card

pytestmark = pytest.mark.long


def test_a_copied_home_stops_and_the_game_goes_on(party):
    ann, _ = party.seat(people=2)
    party.play_until(lambda position: position["seat"] == 0)
    shutil.copytree(ann.home, party.home_of("Copy"))
    copy = party.start("Copy", 2, "resume", named=False)
    assert copy.exits() == 1
    assert "This seat is being played elsewhere" in copy.errors
    assert not copy.saw("turn")
    party.finish()


def test_somebody_who_resumes_after_a_continued_game_began_is_invited_to_her_seat(party):
    ann, bob = party.seat(people=2)
    party.play_until(at_card(2))
    for player in (ann, bob):
        player.kill()
    ann = party.restart(ann, "host", "--continue", 1, "--bots", 3, "--open")
    ann.sees("turn")
    bob = party.restart(bob)
    bob.sees("invited")
    bob.send(carry_on=True)
    ann.sees("seat_asked")
    party.play_on()
    assert bob.sees("reseated", yours=1)
    assert bob.sees("over")["head"] == ann.sees("over")["head"]


def test_a_program_counts_the_hand_against_somebody_who_left_and_that_ends_the_game(party):
    ann, bob = party.seat("--rules", "standard", "--hands", 1, people=2)
    party.play_until(at_card(2))
    bob.kill()
    ann.sees("no_quorum", holds=True)
    ann.send(carry_on=True, forfeit=True)
    counted, over = ann.sees("forfeit"), ann.sees("over")
    assert (counted["leavers"], over["winners"]) == ([None, bob.name, None, None], [0, 2])
    assert (
        over["scores"] == counted["scores"] == party.verdict_on(Path(over["record"]).read_bytes())["scores"]
    )
    assert (ann.exits(), ann.errors) == (0, "")


def test_a_restored_computer_that_runs_every_seat_waits_for_its_watcher(party, tmp_path):
    (ann,) = party.seat(people=1)
    party.play_on(at_card(2))
    ann.waits_for(lambda: ann.turn, "a turn")
    eve = party.arrive("watch", party.address)
    eve.sees("caught_up")
    party.play_until(at_card(8))
    shutil.copytree(ann.home, tmp_path / "backup")
    party.play_until(at_card(20))
    for each in (ann, eve):
        each.kill()
    shutil.rmtree(ann.home)
    shutil.copytree(tmp_path / "backup", ann.home)

    ann = party.restart(ann)
    assert (ann.sees("unheard")["names"][0], ann.saw("turn")) == (eve.name, [])
    eve = party.restart(eve)
    ann.sees("unheard", names=["anybody who came later"])
    ann.choose = lambda turn: turn["legal"][-1]
    ann.send(go_on=True)
    party.finish()
