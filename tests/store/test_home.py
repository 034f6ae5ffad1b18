import errno
import sys
from concurrent.futures import ThreadPoolExecutor

import platformdirs
import pytest

from p2p_spades.engine import BASIC, STANDARD, BadRules, Rules
from p2p_spades.store import (
    BadFile,
    DiskFull,
    Home,
    Journal,
    Settings,
    StoreTrouble,
    record_path,
    write_atomically,
)

TABLE, KEY = bytes.fromhex("0123456789"), bytes.fromhex("abcdef0123")
FAMILY = Rules.from_settings({"preset": "standard", "deck": "jokers", "floor": None})


@pytest.fixture
def home():
    return Home.default()


def play(home, opened, key=KEY):
    Journal.create(path := home.journal_path(opened, TABLE, key)).close()
    return path


def test_the_home_is_the_variables_folder_or_else_the_platforms(tmp_path, monkeypatch):
    assert Home.default().path == tmp_path / "home"
    monkeypatch.setenv("P2P_SPADES_HOME", "")
    assert Home.default().path.name == "p2p-spades"


@pytest.mark.parametrize(
    ("saved", "chosen"),
    [
        ([], "xdg"),
        (["library/games"], "library"),
        (["library/settings.toml", "xdg/p2p-spades.log"], "library"),
        (["library/games", "xdg/settings.toml"], "library"),
        (["library/settings.toml", "xdg/games"], "xdg"),
        (["library/games", "xdg/games"], "xdg"),
    ],
)
def test_on_macos_xdg_data_home_does_not_hide_an_earlier_home(tmp_path, monkeypatch, saved, chosen):
    folders = {"xdg": tmp_path / "xdg", "library": tmp_path / "Library/Application Support/p2p-spades"}
    for folder, name in (each.split("/") for each in saved):
        (folders[folder] / name).mkdir(parents=True)
    monkeypatch.delenv("P2P_SPADES_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda *_, **__: str(folders["xdg"]))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert Home.default().path == folders[chosen]


def test_reading_an_empty_home_makes_nothing(home):
    assert (home.games(), home.settings(), home.presets()) == ([], Settings(), {})
    assert not home.path.exists()


def test_a_journal_and_its_record_are_named_for_the_time_the_table_and_the_key(home):
    path = home.journal_path(1_800_000_000, TABLE, KEY)
    assert path == home.path / "games" / "2027-01-15-080000-01234567" / "abcdef01.journal"
    assert record_path(path) == path.parent / "abcdef01.spades"


def test_games_are_numbered_oldest_first_whatever_the_hosts_clock_said(home):
    last, first, middle, partner = (
        play(home, 2**64),
        play(home, -5),
        play(home, 99),
        play(home, 99, b"\xff" * 4),
    )
    (home.path / "games" / ".DS_Store").touch()
    (home.path / "games" / "0 empty").mkdir()
    (first.parent / "._abcdef01.journal").touch()
    found = [(game.number, game.journals) for game in home.games()]
    assert found == [(1, (first,)), (2, (middle, partner)), (3, (last,))]


def test_putting_a_game_aside_deletes_and_renumbers_nothing(home):
    play(home, 1), play(home, 2)
    before = home.games()
    before[0].put_aside()
    assert home.games() == before
    assert [game.aside for game in home.games()] == [True, False]
    before[0].bring_back()
    assert not home.games()[0].aside


def test_a_home_that_cannot_be_written_says_what_to_do(home):
    home.path.write_text("a file, where the folder should be")
    for attempt in (lambda: play(home, 1), lambda: home.remember(bell=False)):
        with pytest.raises(StoreTrouble, match="P2P_SPADES_HOME"):
            attempt()


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(path := tmp_path / "game.spades", b"old")
    monkeypatch.setattr("p2p_spades.store.disk.sync_file", full)
    with pytest.raises(DiskFull):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_only_an_ordinary_file_is_replaced(tmp_path):
    with pytest.raises(StoreTrouble, match="not an ordinary file"):
        write_atomically(tmp_path, b"new")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_stays_a_link(tmp_path):
    (link := tmp_path / "link").symlink_to(tmp_path / "kept elsewhere")
    write_atomically(link, b"new")
    assert (link.is_symlink(), link.read_bytes()) == (True, b"new")


@pytest.mark.parametrize(
    "name", ["Zoë", 'O"Neil \\ [x] # = y', "true", "007", "小明", "\N{REPLACEMENT CHARACTER}"]
)
def test_settings_are_remembered_and_a_name_stays_text(home, name):
    home.remember(name=name, rules=FAMILY)
    home.remember(hand_order="rank", bell=False, bot_level="easy")
    assert home.settings() == Settings(
        name=name, rules=FAMILY, hand_order="rank", bell=False, bot_level="easy"
    )


def test_settings_are_read_as_people_write_them(home):
    home.make()
    home.settings_path.write_bytes(
        'Name = "Zoë"\r\nFour-Colours = Yes\r\nhand_order = "RANK"\r\n[Rules]\r\nNil = "50"\r\n'.encode(
            "utf-16"
        )
    )
    assert home.settings() == Settings("Zoë", hand_order="rank", four_colours=True, rules=Rules(nil=50))


def test_quotes_round_the_pace_make_no_difference(home):
    home.make()
    home.settings_path.write_bytes(b'pace = "1.5"')
    assert home.settings().pace == 1.5


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"four_colors = true", "Did you mean four_colours?"),
        (b"bell = 'loud'", "true or false"),
        (b"name = 7", "text in quotes"),
        (b"name = 'Zo\xeb'", "Save the file as UTF-8"),
        (b"name = '#1 Zo\xeb'", "Save the file as UTF-8"),
        (b"version = 2\nnew_thing = 1", "Upgrade"),
        (b"[rules]\nnil = 50\nbell = true", "above the first [section]"),
        (b"[presets.gran]\ndeck = 'joker'", "Did you mean jokers?"),
        (b"[presets.gran]\nnil_pass = 2", "in 'gran': nil_pass needs nil"),
        (b"pace = 'slow'", "seconds from 0 to 60, not 'slow'"),
        (b"pace = 'nan'", "seconds from 0 to 60"),
        (b"pace = true", "seconds from 0 to 60"),
        (b"presets = 3", "must be a [section]"),
        (b"name = 'Ann", "line 1"),
    ],
)
def test_settings_that_cannot_be_read_are_never_overwritten(home, data, advice):
    home.make()
    home.settings_path.write_bytes(data)
    with pytest.raises(BadFile) as refused:
        home.remember(name="Bo")
    assert advice in str(refused.value)
    assert str(home.settings_path) in str(refused.value)
    assert home.settings_path.read_bytes() == data


def test_an_unknown_setting_cannot_be_remembered(home):
    with pytest.raises(BadFile, match="Did you mean bell"):
        home.remember(bel=True)


def test_players_who_share_a_home_lose_none_of_each_others_changes(home):
    names = [f"table {number}" for number in range(16)]
    with ThreadPoolExecutor(4) as players:
        list(players.map(lambda name: Home(home.path).save_preset(name, FAMILY), names))
    assert home.presets() == dict.fromkeys(names, FAMILY)


def test_a_preset_is_found_and_replaced_in_any_letter_case(home):
    home.save_preset("gran's way", BASIC)
    home.save_preset("Gran's Way", FAMILY)
    assert home.presets() == {"Gran's Way": FAMILY}
    assert Rules.from_settings(home.rules_settings("GRAN'S-WAY")) == FAMILY
    assert Rules.from_settings(home.rules_settings("Standard")) == STANDARD


def test_a_misspelt_preset_is_refused_with_the_nearest(home):
    home.save_preset("family", FAMILY)
    with pytest.raises(BadRules, match="Did you mean family"):
        home.rules_settings("famly")


@pytest.mark.parametrize("name", ["Basic", " ", "a/b", "mine.toml", "two\nlines", "x" * 41])
def test_a_preset_cannot_take_a_name_that_would_not_find_it(home, name):
    with pytest.raises(BadRules):
        home.save_preset(name, FAMILY)
    assert home.presets() == {}


def test_a_saved_preset_called_tournament_wins_over_the_built_in_one(tmp_path):
    home = Home(tmp_path)
    assert Rules.from_settings(home.rules_settings("Tournament")).sets_lose == 2
    home.save_preset("tournament", Rules(nil=50))
    assert Rules.from_settings(home.rules_settings("Tournament")) == Rules(nil=50)


def test_tournament_has_no_take_backs_but_rules_that_a_release_saved_on_it_keep_theirs():
    home = Home.default()
    home.make()
    home.settings_path.write_text('version = 1\n[presets.club]\npreset = "tournament"\ntarget = 500\n')
    home.save_preset("new", Rules.from_settings({"preset": "tournament"}))
    assert {name: rules.take_backs for name, rules in home.presets().items()} == {"club": True, "new": False}
