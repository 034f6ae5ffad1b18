import secrets

import pytest

from p2p_spades.app import nearby
from p2p_spades.engine import BASIC
from p2p_spades.store import Home
from tests.ui.devices import launcher_for
from tests.ui.full.terminal import Terminal


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "PROMPT_TOOLKIT_COLOR_DEPTH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def host(monkeypatch):
    """The name of this test's host. Other tests' tables are hidden, as they would move the lines about."""
    name, listed = f"Ann{secrets.token_hex(2)}", nearby.one_a_table
    monkeypatch.setattr(
        nearby,
        "one_a_table",
        lambda heard: listed([each for each in heard if each.announcement.name == name]),
    )
    return name


@pytest.fixture
def home_of(tmp_path):
    return lambda name: Home(tmp_path / name)


@pytest.fixture
def sit(home_of):
    """Opens a terminal for the player of that name, who has said which Spades they play."""
    opened = []

    def sit(name="Ann", start=None, auto=None, pace_s=0, **options):
        if not (start or home_of(name).settings().rules):
            home_of(name).remember(rules=BASIC)
        launcher = launcher_for(home_of(name), name, level="steady", auto=auto, pace_s=pace_s)
        opened.append(Terminal(launcher, start, **options))
        return opened[-1]

    yield sit
    for terminal in reversed(opened):
        terminal.close()


@pytest.fixture
def ann(table, sit):
    return sit("Ann", lambda _: table.session)
