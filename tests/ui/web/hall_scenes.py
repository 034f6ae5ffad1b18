"""A tournament's screens, as `scenes` has the others. Its games are only made up."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

from playwright.sync_api import expect

from p2p_spades.app.hall.entrant import EntrantPages
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Page, Stack
from p2p_spades.engine import STANDARD
from p2p_spades.store import Home
from p2p_spades.tournament import entries
from p2p_spades.tournament.event import DOUBLE_KNOCKOUT
from p2p_spades.tournament.pairings import schedule
from p2p_spades.tournament.running import moved_on
from p2p_spades.ui.web.screens.hall import HallScreen
from p2p_spades.ui.web.screens.pages import FrontScreen
from p2p_spades.ui.web.screens.seat import BROWSER
from p2p_spades.view.looks import look_of
from p2p_spades.view.view import View
from tests.tournament.test_tournament import ENTROPY, beats, due, entered, played_out

NAMES = [
    "Ann",
    "Bob",
    "Cy",
    "Dee",
    "Eli",
    "Faith",
    "Gran",
    "Hank",
    "Imani",
    "Jamal",
    "Kim",
    "Leon",
    "Maya",
    "Nate",
    "Opal",
    "Pete",
    "Quinn",
    "Ruth",
    "Sam",
    "Tasha",
    "Uma",
    "Vic",
    "Willa",
    "Xavier",
    "Yolanda",
    "Zeke",
    "Aaliyah",
    "Booker",
    "Cora",
    "Dwight",
    "Esther",
    "Felix",
]


def _hall(event, view=None):
    household = SimpleNamespace(has_closed=False, look_of=lambda name, _: look_of(name))
    tables = [SimpleNamespace(game=game, view=view) for game in due(event)]
    return SimpleNamespace(
        event=event,
        tables=tables,
        household=household,
        placed=event.people,
        is_over=schedule(event).is_over,
        is_open=True,
    )


def _board(hall, code=None):
    preferences = Preferences(Home.default(), BROWSER, 0)
    return HallScreen(
        hall, Stack(), lambda: preferences, SimpleNamespace(table_code=lambda: code, advice=str), tuple
    )


def _phone(hall, name):
    preferences, stack = Preferences(Home.default(), BROWSER, 0), Stack()
    member = SimpleNamespace(phone=SimpleNamespace(persons=[name.encode()]), watch=print)
    pages = EntrantPages(hall, member, stack)
    return FrontScreen(lambda: Page(hall.event.title, pages.body), stack, lambda: preferences)


def _begun(people, games, **options):
    random = Random(0)
    event = moved_on(
        entries.start(entered(*NAMES[:people], title="The Johnson reunion", **options), random), ENTROPY
    )
    for _ in range(games):
        event = beats(event, *random.sample(due(event)[0].teams, 2), by=random.randint(1, 200))
    return event


def _wholly_on_a_tv(phone):
    phone.resize("tv")
    expect(phone.page.locator(".hall > section").last).to_be_in_viewport(ratio=0.99)


def entering(served, table, show):
    event = entered(*NAMES[:9], title="The Johnson reunion")
    for name, wanted in (("Ann", "Bob"), ("Bob", "Ann"), ("Dee", "Cy")):
        event = entries.ask_partner(event, event.called(name), wanted)
    show(_board(_hall(event), served.code_for(None))).sees("9 players so far")
    yield "hall-entering"
    show(_phone(_hall(replace(event, organiser=b"Cy")), "Cy")).sees("Dee has asked you")
    yield "hall-partners"


def competing(served, table, show):
    table.reach_play("AD 2D 4D 7D", rules=STANDARD, scores=(120, -40))
    view = View(print)
    for event in table.me.events:
        view.apply(event)
    for name, event in (
        ("hall-league", _begun(12, 6, play_off=4)),
        ("hall-bracket", _begun(32, 12, format=DOUBLE_KNOCKOUT)),
    ):
        (phone := show(_board(_hall(event, view)))).sees("Hand 1, book 2")
        _wholly_on_a_tv(phone)
        yield name
    show(_phone(_hall(_begun(10, 2), view), "Ann")).sees("Watch a game")
    yield "hall-waiting"
    (phone := show(_board(_hall(played_out(_begun(12, 0, format=DOUBLE_KNOCKOUT), Random(1)))))).sees(
        "are the champions"
    )
    _wholly_on_a_tv(phone)
    yield "hall-champions"
