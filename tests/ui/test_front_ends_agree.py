"""One evening through each front end for people, comparing what they offer at every step."""

import asyncio
import re
from contextlib import closing

import pytest

from p2p_spades.app import nearby
from p2p_spades.app.home import HomePage
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.engine import BASIC
from p2p_spades.node import Launcher
from p2p_spades.protocol.audit import trusting
from p2p_spades.store import Home
from p2p_spades.store.settings import SETTINGS, Medium
from p2p_spades.study.importing import import_record
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.plain.pages import PagePrompt
from p2p_spades.ui.plain.program import device
from tests.table.seated import gathering
from tests.ui.devices import launcher_for
from tests.ui.full.terminal import ESC, Terminal
from tests.ui.plain_keyboard import Keyboard
from tests.ui.web.tapping import Tapping, home_screen, seat_screen

WAYS_BACK = {"Go back", "Back to the table"}
OF_SOME_MEDIA = {each.label for each in SETTINGS.values() if each.media != Medium.ALL}
IN_FULL_AT_THE_PROMPT = {
    "Practise with bots": "Practise",
    "Play with phones, through this computer": "Play with phones",
}


class AtThePage:
    def __init__(self, home, table):
        self._home, self._table, self._started = home, table, []
        self._page = Tapping(home_screen(home, self._started.append))

    def close(self):
        self._page.screen.stack.close_all()

    def offered(self, _):
        state = self._page.state
        widgets = [*state["panel"]["body"], *state["panel"]["foot"]] if state["panel"] else state["widgets"]
        return [each["label"] for each in widgets if "label" in each and each.get("widgets") != []]

    def choose(self, label):
        self._page.tap(label)

    def back(self, _):
        self._page.screen.act({"act": self._page.state["panel"]["close"]})

    def sit(self):
        self._page = Tapping(seat_screen(self._started.pop()(launcher_for(self._home))), self._table)

    def open_menu(self, _):
        self._page.screen.act({"act": self._page.state["tools"]["menu"]})

    def let_in(self, name):
        assert name in self._page.state["question"]["text"]
        self._page.tap("Let in")


class AtThePrompt:
    def __init__(self, home, _):
        self._home, self._printed, self._started, self._keyboard = home, [], [], None
        preferences = Preferences(home, device(is_scripted=False), 0, name="Ann", bot_level="easy")
        page = HomePage(stack := Stack(), launcher_for(home), preferences, self._started.append).page()
        self._menu = PagePrompt(stack, lambda *lines: self._printed.extend(lines), lambda: page)
        self.choose(None)

    def close(self):
        self._keyboard.close()

    def offered(self, _):
        lines = (re.fullmatch(r"  (\w+)  (.*?)(: .*)?", line) for line in self._printed)
        return {IN_FULL_AT_THE_PROMPT.get(each[2], each[2]): each[1] for each in lines if each}

    def choose(self, label):
        self._type(self.offered(None)[label] if label else "")

    def back(self, _):
        self._type("b")

    def sit(self):
        self._keyboard = Keyboard(self._started.pop()(launcher_for(self._home)))

    def open_menu(self, _):
        self._type("menu")

    def let_in(self, name):
        assert self._keyboard.settle().questions[-1] == f"Let {name} in? yes or no"
        self._type("yes")

    def _type(self, line):
        if self._keyboard:
            before = self._keyboard.shown
            self._printed = self._keyboard.type(line).shown.removeprefix(before).splitlines()
        else:
            self._printed = []
            self._menu.answer(line)
            asyncio.run(self._menu.present())


class AtTheFullScreen:
    def __init__(self, home, _):
        self._terminal = Terminal(launcher_for(home), size=(110, 50))
        self.close = self._terminal.close

    def offered(self, awaited):
        """The lines from the highlighted one down, whose labels start in its column."""
        terminal = self._terminal.sees(awaited)
        lit = "│  ► " if terminal.find("│  ► ") else "► "  # a window's, rather than one behind it
        x, top = terminal.find(lit)
        x += len(lit) - 2
        labels = []
        for line in terminal.lines[top:-1]:
            if line[x - 3] == "╰":
                break
            if line[x : x + 2] in ("► ", "  "):
                labels.append(re.sub(r"^\S  ", "", line[x + 2 :]).split("  ")[0])
        return [label for label in labels if label and not label.endswith("Back")]

    def choose(self, label):
        self._terminal.click(f" {label}")

    def back(self, leaving):
        self._terminal.escape(leaving)

    def sit(self):
        self._terminal.sees("Finding your seat")

    def open_menu(self, shown):
        self._terminal.sees(shown, "Esc  Menu").type(ESC)

    def let_in(self, name):
        self._terminal.sees(f"{name} asks to play", "Let in").type("y")


def evening(front_end, table):
    """Yields each page's name, and its controls. A front end is told what to wait for, if it must."""
    yield "home", front_end.offered("Quit")
    front_end.choose("Settings")
    yield "settings", front_end.offered("Pace of")
    front_end.back("Pace of")
    front_end.choose("Past games")
    yield "past games", (games := list(front_end.offered("· over")))
    front_end.choose(games[0])
    yield "a past game", front_end.offered("Review the")
    front_end.back("Review the")
    front_end.back("· over")
    front_end.choose("Host a table")
    yield "rules", front_end.offered("Go back")
    front_end.choose("Open the table")
    front_end.sit()

    table.open(names=("Ann", "Bob", "Cy"))
    front_end.open_menu("Cy")
    yield "the lobby's menu", front_end.offered("Pace of")
    front_end.choose("Seats")
    yield "seats", front_end.offered("Change Bob")
    front_end.choose("Change the empty seat on the right…")
    yield "a seat", front_end.offered("Seat a bot here")
    front_end.choose("Seat a bot here")
    table.until(lambda: None not in table.host.last(ev.Lobby).occupants)

    table.does("Ann", ch.Remove(3))
    table.admit("Di")
    table.knock("Robo")  # a program, which does not wait in line, and so cannot be let in
    table.knock("Fay")
    table.does("Fay", ch.WaitInLine())
    table.wait(1)
    front_end.let_in("Fay")
    table.until(lambda: table.host.last(ev.Lobby).line.names == ("Fay",))
    assert table.session.refused == []

    table.does("Ann", ch.TurnAway("Robo"))
    table.start()
    table.move("4")
    front_end.open_menu("Waiting for Bob to bid")
    yield "the table's menu", front_end.offered("Take back my")


def offers_of(kind, record, folder, monkeypatch):
    home = Home(folder)
    home.remember(rules=BASIC)
    import_record(home, record, trusting(record))
    with gathering() as table:
        monkeypatch.setattr(Launcher, "host", lambda *_, **__: table.session)
        with closing(kind(home, table)) as front_end:
            return {
                page: {label.removesuffix("…") for label in labels} - WAYS_BACK - OF_SOME_MEDIA
                for page, labels in evening(front_end, table)
            }


@pytest.mark.parametrize("kind", [AtThePrompt, AtTheFullScreen])
def test_a_terminal_offers_what_the_page_does(kind, table, tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setattr(nearby, "one_a_table", lambda _: [])
    table.finish()
    record = table.me.peer.record()
    on_the_page = offers_of(AtThePage, record, tmp_path / "page", monkeypatch)
    assert {"Settings", "How to play", "Join by address"} < on_the_page["home"]
    assert all(on_the_page.values())
    assert offers_of(kind, record, tmp_path / "terminal", monkeypatch) == on_the_page
