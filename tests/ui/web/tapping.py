"""A screen that is read and tapped in place, with no site and no browser."""

import json

from p2p_spades.app.home import HomePage
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.stay import Stay
from p2p_spades.ui.web.screens.pages import FrontScreen
from p2p_spades.ui.web.screens.seat import BROWSER, SeatScreen
from tests.ui.devices import launcher_for, visit_to
from tests.ui.web.bare_page import objects_in


def home_screen(home, choose=print):
    stack, launcher = Stack(), launcher_for(home)
    preferences = Preferences(home, BROWSER, 0, name=launcher.name, bot_level=launcher.level)
    return FrontScreen(HomePage(stack, launcher, preferences, choose).page, stack, lambda: preferences)


def seat_screen(session):
    """No card plays itself, as that needs a running loop."""
    visit = visit_to(session, BROWSER)
    visit.view.forced_cards = None
    return SeatScreen(Stay(visit))


class Tapping:
    """With a `table`, the screen hears all that its player has been told before each look."""

    def __init__(self, screen, table=None):
        self.screen, self._table, self._shown = screen, table, 0

    @property
    def state(self):
        while self._table and self._shown < len(self._table.me.events):
            self._shown += 1
            self.screen.stay.show(self._table.me.events[self._shown - 1])
        return json.loads(json.dumps(self.screen.to_json()))

    def find(self, label):
        return [each for each in objects_in(self.state) if each.get("label") == label][-1]

    def tap(self, label, value=""):
        self.screen.act({"act": self.find(label)["act"], "value": value})
