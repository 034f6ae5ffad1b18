"""A tournament on the computer's own screen."""

from collections.abc import Callable, Mapping
from functools import partial

from p2p_spades.app.hall import board
from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.hall.organising import Organising
from p2p_spades.app.household.known_phones import known_phones
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Paragraph, Run, Widget
from p2p_spades.view.phone_codes import MOVING, code_label


class Desk:
    """A browser replaces the `codes` for phones, which are by their labels."""

    def __init__(self, hall: Hall) -> None:
        self.hall, self.stack = hall, Stack()
        self.organising = Organising(hall, self.stack)
        self.codes: Callable[[], Mapping[str, Run]] = self._codes
        hall.listeners.append(lambda _: self._follow())
        self._follow()

    def board(self) -> list[Widget]:
        notice = [Paragraph(self.hall.notice, "quiet")] if self.hall.notice and not self.hall.is_over else []
        return [*board.board(self.hall), *notice]

    def open_menu(self) -> None:
        self.stack.open(Page("Organise", self.menu, back="Back to the tournament"))

    def menu(self) -> list[Widget]:
        stack, (invite, *moves) = self.stack, [Button(*each, "phone") for each in self.codes().items()]
        moving = Button(MOVING, stack.opening("Whose phone?", lambda: moves), "phone")
        return [
            *self.organising.controls(),
            invite,
            *[moving] * bool(moves),
            *board.games_and_rules(self.hall, stack),
            *known_phones(stack, self.hall.household),
            Button("Leave the tournament", self.ask_to_leave, "leave"),
        ]

    def ask_to_leave(self) -> None:
        if self.hall.is_over or not self.hall.advice:
            self.hall.leave()
        else:
            self.stack.confirm(
                "Leave the tournament?",
                f"That stops every table. {self.hall.advice}",
                "Yes, leave",
                self.hall.leave,
            )

    def _follow(self) -> None:
        launcher = self.hall.launcher
        if self.hall.is_over and (launcher.is_scripted or launcher.auto):  # nobody is there to cheer
            self.hall.leave()
        self.stack.changed()

    def _codes(self) -> dict[str, Run]:
        people = sorted(self.hall.placed, key=lambda each: each.name.casefold())
        showing = {
            code_label(each.name if each else None): partial(self.hall.door.show_code, each)
            for each in (None, *people)
        }
        return {label: self.stack.closing(show) for label, show in showing.items()}
