"""Real pages in Chromium, at the table of a real computer whose JSON says whose turn it is."""

import shlex
from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.ui.web.phone import CHROMIUM, NO_CHROMIUM, Phone, launched
from tests.whole_games.pages import play_until

_MOVES = ("bid", "play")
_BEFORE_THE_LAST_BOOK = 48


@contextmanager
def sofa(party, machine=None):
    """With a `machine`, the browsers are on that one of the party's hosts."""
    if CHROMIUM is None:
        pytest.skip(NO_CHROMIUM)
    executable = CHROMIUM
    if machine is not None:
        executable = party.folder / "chromium"
        executable.write_text(
            f'#!/bin/sh\nexec {shlex.join([*party.hosts.prefix(machine), CHROMIUM])} "$@"\n'
        )
        executable.chmod(0o700)
    with launched(executable) as chromium, ExitStack() as opened:
        yield Sofa(lambda *where, **how: opened.enter_context(closing(Phone(chromium, *where, **how))))


class Sofa:
    def __init__(self, open_page):
        self.open_page = open_page
        self.phones = {}

    def sit_down(self, url, *names):
        for name in names:
            self.phones[name] = self.open_page(url, "small")
            self.phones[name].sit_down(name)
            self.phones[name].sees("'s table")

    def agree(self):
        """In order of arrival, so that a host among them is first."""
        for phone in self.phones.values():
            phone.sees("Ready to play")
            phone.press("Agree")

    def to_move(self, computer):
        """Waits for a turn. It is None if it is no phone's, or if the last card will play itself."""

        def due():
            latest = next(
                (each for each in computer.events[::-1] if each["event"] in ("waiting", *_MOVES)), {}
            )
            return latest if latest.get("step") in _MOVES else None

        name = computer.sees("seated")["names"][computer.waits_for(due, "a turn")["seat"]]
        return self.phones.get(name) if len(computer.saw("play")) % 52 < _BEFORE_THE_LAST_BOOK else None

    def play_until(self, computer, cards):
        """Until so many cards of the game have been played, or the last book of that hand has begun."""
        wanted = min(cards, cards // 52 * 52 + _BEFORE_THE_LAST_BOOK)
        play_until(lambda: len(computer.saw("play")) >= wanted, lambda: self.play_one(computer))

    def play_one(self, computer):
        before = moves_seen_by(computer)
        if (phone := self.to_move(computer)) and moves_seen_by(computer) == before:
            phone.play_anything()
        return computer.waits_for(lambda: moves_seen_by(computer) > before, "the move")


def moves_seen_by(computer):
    return sum(len(computer.saw(kind)) for kind in _MOVES)
