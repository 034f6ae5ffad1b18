import shutil
from pathlib import Path

from p2p_spades.node.saved_games import SavedGame, SavedSeat, resumable, seats_named
from p2p_spades.protocol.notes import write_note
from p2p_spades.protocol.standing import Standing
from p2p_spades.store import Home, Journal


def save(opened, *, finished):
    path = Home.default().journal_path(opened, bytes(16), bytes(32))
    path.unlink(missing_ok=True)
    standing = Standing("Ann", opened, ("Ann",), ((0,),), (0,), 1, finished, practice=True)
    Journal.create(path, [write_note(standing)] * (1 + finished)).close()
    return path


def offered():
    return [game.number for game, _ in resumable(Home.default())]


def test_a_finished_game_is_read_once_unless_its_journal_changes(monkeypatch):
    unfinished, _ = save(1, finished=False), save(2, finished=True)
    assert offered() == [1]
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    assert offered() == [1]
    assert [path for path in read if path.suffix == ".journal"] == [unfinished]
    save(2, finished=False)
    assert offered() == [2, 1]


def test_a_number_outlasts_deleted_games_and_a_damaged_line():
    first, *_ = [save(opened, finished=False) for opened in (10, 20, 30)]
    assert offered() == [3, 2, 1]
    shutil.rmtree(first.parent)
    save(5, finished=False)
    assert offered() == [4, 3, 2]
    numbers = Home.default().games_path / "numbers.txt"
    numbers.write_bytes(numbers.read_bytes().replace(b"\n3 ", b"\n\xff "))
    assert offered() == [5, 4, 2]


def test_a_name_finds_its_own_seat_before_a_numbered_namesakes():
    second, first, other = (SavedSeat(name, Path(name), False) for name in ("Ann 2", "Ann", "Anna"))
    assert seats_named([second, first, other], "ann") == [first]
    assert seats_named([second, other], "ann") == [second]
    assert seats_named([first, other], "Ann 2") == []


def test_the_computers_own_player_is_not_one_of_its_phones():
    ann, bo = SavedSeat("Ann", Path("a"), True), SavedSeat("Bo", Path("b"), True, person=b"phone")
    assert [SavedGame(None, seats).own_names for seats in [(ann, bo), (bo,)]] == [{"Ann"}, {"Bo"}]
