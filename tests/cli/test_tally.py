import json
import os
import tracemalloc
from pathlib import Path

import pytest

from p2p_spades.node.saved_games import resumable
from p2p_spades.store import Home
from tests.protocol.vectors import VECTORS, record_of


def names_in(run, *options):
    return [each["name"] for each in json.loads(run("tally", "--json", *options).out)["people"]]


def test_practice_that_a_bot_played_is_nobodys_game(run, played):
    tally = json.loads(run("tally", "--json").out)
    assert [(each["games"], each["people"]) for each in (tally, tally["practice"])] == [(0, [])] * 2


def test_a_game_can_be_left_out_and_counted_again(run, imported):
    assert [names_in(run, "--leave-out", 1), names_in(run), names_in(run, "--count", 1)] == [[], [], ["Ann"]]
    assert "There is no game 2" in run("tally", "--leave-out", 2).err


def test_two_spellings_are_joined_and_parted(run, imported):
    assert run("import", VECTORS / "edition_3" / "two_handed.spades").status == 0
    assert "so they are two people" in run("tally", "--join", "Ann", "Bob").err
    assert 'nobody called "Anne"' in run("tally", "--join", "Anne", "Ann").err.replace("'", '"')
    run("tally", "--leave-out", 2)
    Home.default().spell("ann", "Annie")
    assert [names_in(run), names_in(run, "--part", "Ann")] == [["Annie"], ["Ann"]]


@pytest.mark.parametrize("command", ["verify", "import"])
@pytest.mark.parametrize(
    ("kept", "size", "cause"),
    [
        (None, 900, "goes on after"),
        (2_000, 900, "altered"),
        (20, 900, "damaged"),
        (None, 1100, "larger than"),
    ],
)
def test_a_padded_record_is_refused_without_being_read(run, tmp_path, command, kept, size, cause):
    with (padded := tmp_path / "padded.spades").open("wb") as file:
        file.write(record_of("two_entries")[:kept])
        file.truncate(size * 2**20)
    run(command, tmp_path)  # so that all is imported
    tracemalloc.start()
    try:
        ran, (_, peak_bytes) = run(command, padded), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        padded.unlink()
    assert (ran.status, cause in ran.err, peak_bytes < 20 * 2**20) == (1, True, True), ran.err


def test_the_tally_agrees_with_the_result_and_lists_no_bot_among_the_people(run, imported, played):
    tally, won = json.loads(run("tally", "--json").out), 0 in played.events[-1]["winners"]
    assert [(each["name"], each["games"], each["won"]) for each in tally["people"]] == [("Ann", 1, won)]
    assert [(each["names"][0], each["won"]) for each in tally["partnerships"]] == [("Ann", won)]
    assert f"Ann: won {int(won)} of 1" in run("tally").out


@pytest.mark.long
def test_a_game_that_was_played_here_is_not_imported(run, played):
    assert run("import", played.record).out == "That is already here, as game 1.\n"


@pytest.mark.long
def test_a_game_whose_end_has_been_imported_is_not_resumed(run, played, tmp_path):
    (journal,) = Home.default().games()[0].journals
    record = journal.with_suffix(".spades").rename(tmp_path / "theirs.spades")
    os.truncate(journal, journal.stat().st_size // 2)
    assert resumable(Home.default())
    assert run("import", record).status == 0
    assert not resumable(Home.default())
    assert "Game 1 is over" in run("resume", 1).err
    assert "no unfinished game" in run("resume").err


def test_a_record_is_imported_once_and_is_then_a_game_like_any_other(run, played, tmp_path, monkeypatch):
    monkeypatch.setenv("P2P_SPADES_HOME", str(tmp_path / "other"))
    spoilt = tmp_path / "spoilt.spades"
    spoilt.write_bytes(Path(played.record).read_bytes()[:2_000])
    ran = run("import", spoilt, played.record, played.record)
    assert (ran.status, ran.out) == (1, "Verified, and saved as game 1.\nThat is already here, as game 1.\n")
    assert "not imported" in ran.err
    assert names_in(run) == ["Ann"]
    assert "(over)" in run("games").out
    assert json.loads(run("export", 1, "--json").out)["head"] == played.events[-1]["head"]
    assert "was imported" in run("resume", 1).err
