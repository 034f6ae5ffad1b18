"""The full screen as a front end of the flow."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from p2p_spades.app.flow import Flow
from p2p_spades.app.launcher import LendingLauncher, Way
from p2p_spades.app.settings import Device, Preferences
from p2p_spades.app.stack import Page, Stack
from p2p_spades.store.settings import Medium
from p2p_spades.ui.full.pages import Front, Pages
from p2p_spades.ui.full.toolkit.look import Look
from p2p_spades.ui.full.toolkit.shell import Shell

if TYPE_CHECKING:
    from p2p_spades.app.hall.desk import Desk
    from p2p_spades.app.visit import Visit

_KEYS = [
    "← →\tRaise a card or a bid. Or type it (QS, 10H, 4, nil), or click it.",
    "Enter\tPlay what is raised. Or click it again.",
    "Space\tWhile you wait, queue the raised card for your next turn.",
    "↓\tLower the raised card, and empty the queue.",
    "P  O  I\tSee the previous book; order the hand by suit or rank; get a hint.",
    "Z\tTake back your last bid or card, if the other people agree.",
    "/\tChat with the whole table.",
    "Y  N  ↑\tAnswer the question under your cards, or choose from a list.",
    "Esc\tThe menu: settings, a bot for you, stopping early, leaving.",
]


async def run(launcher: LendingLauncher, start: Way | None, *, ask_name: bool) -> int:
    """As `Flow.run`. A `Trouble` is raised once the terminal is restored."""
    flow = Flow(launcher, Device(Medium.FULL, ("Keys", _KEYS)))
    full = _FullScreen(flow.preferences)
    try:
        return await full.shell.run(flow.run(full, start, ask_name=ask_name))
    finally:
        for parting in filter(None, [*map(_result, full.visits), flow.advice()]):
            full.shell.print_after(parting)


class _FullScreen:
    returns_home = True

    def __init__(self, preferences: Preferences) -> None:
        def restyled(look: Look) -> Look:
            settings = preferences.settings
            return replace(look, four_colours=settings.four_colours, suit_letters=settings.suit_letters)

        self.shell = Shell(restyled)
        self.visits: list[Visit] = []  # the latest, and any that caught a cheat

    async def present(self, page: Callable[[], Page], stack: Stack, answered: asyncio.Future[Any]) -> None:
        pages, stack.changed = Pages(stack), self.shell.refresh
        front = Front(pages, page)
        if page().field:
            asking = pages.screen_for(page(), close=answered.cancel)
            self.shell.show(lambda: [front, asking])
        else:
            self.shell.show(lambda: [front, *pages.screens()])
        await asyncio.wait([answered])

    async def attend(self, visit: Visit) -> None:
        from p2p_spades.ui.full.at_table import AtTable  # not before, so that the home screen is quick

        self.visits = [each for each in self.visits if each.caught_a_cheat] + [visit]
        await AtTable(self.shell, visit).run()

    async def organise(self, desk: Desk) -> None:
        from p2p_spades.ui.full.hall import organise

        await organise(self.shell, desk)


def _result(visit: Visit) -> str | None:
    sitting = visit.view.sitting
    if sitting and sitting.ending:
        result = sitting.say(sitting.ending)
        return f"{result}\nThe record: {sitting.ending.record}" if sitting.ending.record else result
    return None
