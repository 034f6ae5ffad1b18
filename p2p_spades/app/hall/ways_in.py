"""The ways to a tournament, from the home screen. They must not wait for the tables to be imported."""

import os
from collections.abc import Callable
from contextlib import suppress

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.usual_rules import with_usual_rules
from p2p_spades.app.widgets import Button, Paragraph, Run, Widget
from p2p_spades.engine import BASIC, Rules
from p2p_spades.engine.wording import counted
from p2p_spades.errors import Trouble
from p2p_spades.node.saved_tournaments import (
    MOST_LISTED,
    saved_tournament,
    tournament_ids,
    unfinished_tournament,
)
from p2p_spades.tournament.event import Tournament


class WaysIn:
    """`going` makes a control's action from a tournament, new or saved."""

    def __init__(self, stack: Stack, preferences: Preferences, going: Callable[[Tournament], Run]) -> None:
        self._stack, self._preferences, self._going = stack, preferences, going
        self._home = preferences.home
        self.resuming: list[Button] = []
        with suppress(Trouble):  # the list says why
            if event := unfinished_tournament(self._home):
                self.resuming = [
                    Button(
                        "Resume the tournament",
                        going(event),
                        "resume",
                        detail=event.title,
                        key="U",
                        typed="u",
                    )
                ]

    def open(self) -> None:
        ids = tournament_ids(self._home)[:MOST_LISTED]
        if earlier := [line for each in ids for line in self._line(each)]:
            self._stack.opening(
                "Tournaments", lambda: [Button("A new tournament", self._begin, "plus"), *earlier]
            )()
        else:
            self._begin()

    def _line(self, its_id: bytes) -> list[Widget]:
        try:
            event = saved_tournament(self._home, its_id)
        except Trouble as trouble:
            return [Paragraph(str(trouble), "bad")]
        if not (event and (event.has_begun or event.people)):
            return []
        results = sum(each.is_over for each in event.games)
        detail = f"{counted(len(event.entrants), 'player')}, {counted(results, 'result')}"
        return [Button(event.title, self._going(event), "cup", detail=detail, id=its_id.hex())]

    def _begin(self) -> None:
        def begin(rules: Rules) -> None:
            rules = rules if len(rules.sides) == 2 else BASIC
            self._going(Tournament(os.urandom(16), rules, self._preferences.bot_level))()

        with_usual_rules(self._stack, self._preferences, begin)
