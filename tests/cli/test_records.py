"""The commands that read a record, held against what the player was told during the game."""

import json
from pathlib import Path

import pytest

from p2p_spades.bots.history import moves_so_far
from p2p_spades.protocol.audit import Audit
from p2p_spades.protocol.events import Cheat
from p2p_spades.store import Home
from p2p_spades.study import verify
from p2p_spades.study.review import Review


def test_verify_agrees_with_the_player_on_several_cores(run, played, monkeypatch):
    monkeypatch.setattr(verify, "cores", lambda: 2)
    ran, over = run("verify", played.record, "--json"), played.events[-1]
    verdict = json.loads(ran.out)
    assert (ran.status, ran.err) == (0, "")
    assert [verdict[key] for key in ("valid", "finished", "scores", "head")] == [
        True,
        True,
        over["scores"],
        over["head"],
    ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:2_000], "cut off or damaged at entry"),
        (lambda data: data[:1_500] + bytes([data[1_500] ^ 1]) + data[1_501:], "altered"),
        (lambda data: b"Dear Ann,", "not a p2p-spades record"),
        (lambda data: b"", "not a p2p-spades record"),
    ],
)
@pytest.mark.parametrize("command", ["verify", "replay", "review", "export"])
def test_a_spoilt_file_is_refused_with_its_cause(run, played, tmp_path, command, spoil, cause):
    (tmp_path / "spoilt").write_bytes(spoil(Path(played.record).read_bytes()))
    ran = run(command, tmp_path / "spoilt")
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err


def test_verify_gives_json_even_for_a_missing_file(run):
    ran = run("verify", "no-such.spades", "--json")
    verdict = json.loads(ran.out)
    assert "Cannot read no-such.spades" in verdict.pop("reason")
    assert (ran.status, verdict) == (1, {"valid": False, "finished": False, "scores": None, "head": None})


def test_a_valid_record_that_proves_a_cheat_fails(run, played, monkeypatch):
    proof = Audit(scores=(0, 0), head="ab", entries=3, cheat=Cheat(1, "Bob", "signed two entries"))
    monkeypatch.setattr("p2p_spades.cli.records.verify", lambda data, progress: proof)
    said, written = run("verify", 1), run("verify", 1, "--json")
    assert (said.status, written.status) == (1, 1)
    assert "Bob signed two entries" in said.out
    assert (
        json.loads(written.out)["cheat"].items()
        >= {"seat": 1, "name": "Bob", "reason": "signed two entries"}.items()
    )


def test_the_json_export_is_the_game_that_was_played(run, played):
    hands = json.loads(run("export", 1, "--json").out)["hands"]
    assert [hand["cards"][0] for hand in hands] == [event["cards"] for event in played.of_kind("dealt")]
    assert hands[0]["plays"] + hands[1]["plays"] == [event["card"] for event in played.of_kind("play")]
    assert [hand["score"]["scores"] for hand in hands] == [
        event["scores"] for event in played.of_kind("score")
    ]


def test_the_text_export_has_every_book(run, played):
    text = run("export").out
    assert text.count(" took it.") == 26
    assert text.endswith(f"Head: {played.events[-1]['head']}\n")


def test_export_gives_the_signed_record_and_overwrites_nothing(run, played, tmp_path):
    copy = tmp_path / "friday.spades"
    assert run("export", 1, "--format", "record", "-o", copy).status == 0
    assert "already exists" in run("export", 1, "-o", copy).err
    assert copy.read_bytes() == Path(played.record).read_bytes()


def test_replay_follows_typed_lines(start, played):
    frames = start("replay", 1).given("hand\nbook\nb\nend\nnext\n7\nq\nstart\n").out.split("replay>\n")
    assert [frame.strip()[:6] for frame in frames[1:5]] == ["Hand 2"] * 4
    assert "the last hand was played" in frames[4]
    assert frames[5:] == ["This is the end of the record.\n", "This record has hands 1 to 2.\n", ""]


def test_review_is_of_the_player_here_unless_a_name_is_given(run, played, monkeypatch):
    asked = []

    def review(hands, credit, _):
        moves = [each for game in hands for each in moves_so_far(game)]
        asked.append((len(hands), *{before.hand.to_move for before, move in moves if credit(before, move)}))
        return Review(hands, credit, [])

    monkeypatch.setattr("p2p_spades.cli.records.review", review)
    assert (
        run("review").status
        == run("review", 1, "--name", played.of_kind("seated")[0]["names"][3]).status
        == 0
    )
    assert asked == [(2, 0), (2, 3)]
    assert "Choose from Ann" in run("review", "--name", "Zed").err


def test_games_lists_the_game_and_counts_the_win(run, imported, played):
    listed = run("games").out
    assert "(over)" in listed
    assert f"Ann: won {int(0 in played.events[-1]['winners'])} of 1 game" in listed


def test_one_unreadable_game_hides_no_other(run, played):
    damaged = Home.default().path / "games" / "9999" / "key.journal"
    damaged.parent.mkdir()
    damaged.write_bytes(b"not a journal, whatever its name says")
    listed = run("games")
    assert listed.status == 0
    assert "(over)\n  2  cannot be read" in listed.out
    assert "Game 2 cannot be read" in run("resume", 2).err


@pytest.mark.parametrize("command", ["resume 7", "host --continue 7", "export 7", "games --put-aside 7"])
def test_a_game_that_is_not_there(run, command):
    assert run(*command.split()) == (1, "", "There is no game 7. `p2p-spades games` lists them.\n")
