"""The pages round a table: its door, its questions, its menu and all that the menu opens."""

from dataclasses import asdict
from functools import partial

from p2p_spades.app import reading
from p2p_spades.app.help import open_how_to_play
from p2p_spades.app.lobby import LobbyControls
from p2p_spades.app.rules_form import RULES_HEADING
from p2p_spades.app.stack import Page
from p2p_spades.app.tonight import evening_entries
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import (
    Bullets,
    Button,
    Field,
    Heading,
    Paragraph,
    Picture,
    Run,
    Widget,
    Widgets,
    sections,
)
from p2p_spades.protocol.text import MAX_ADDRESS_CHARS, check_address
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import menus, prompts, rules_text, sentences, words
from p2p_spades.view.phone_codes import INVITE
from p2p_spades.view.questions import Question, answer
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.talk import REACTIONS


class SeatPages:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._view, self._stack = visit, visit.view, visit.stack
        self._review: tuple[list[ev.HandScored], Widgets] | None = None

    def door(self) -> Page:
        """Beneath the stack, until there is a lobby or a table."""
        view = self._view

        def body() -> list[Widget]:
            text = (view.door and sentences.sentence(view.door, [], None)) or "Finding your seat…"
            playing = [f"Playing: {words.listed(view.names)}."] if isinstance(view.door, ev.TableFull) else []
            news = [remark.text for remark in list(view.talk.remarks)[-1:]]
            quiet = [Paragraph(line, "quiet") for line in (*playing, *news)]
            return [Paragraph(text), *quiet, *self._visit.buttons(menus.menu(view), "more")]

        return Page(
            "Spades",
            body,
            closed=self._visit.leave,
            back="Leave" if isinstance(view.door, ev.TableFull) else "Give up",
        )

    def answers(self, question: Question) -> list[Button]:
        """Each is known by its question too, so that a double tap does not answer the next one."""
        buttons = []
        for key, offer in {"Y": question.yes, "N": question.no, "U": question.other}.items():
            if offer or (key == "N" and question.can_wait):
                short = offer.label if offer else "Not now"
                label = (
                    "Agree"
                    if key == "Y" and self._view.must_agree and isinstance(question.about, ev.Lobby)
                    else short
                )
                run = self._visit.carefully(
                    offer and offer.choice, partial(answer, self._view, question, offer)
                )
                known_by = f"{question.text} {label}"
                buttons.append(Button(label, run, is_main=key == "Y", id=known_by, key=key, short=short))
        return buttons

    def under_the_sheet(self, sitting: Sitting) -> list[Button]:
        """What can follow a hand's score, or the game's result. The likeliest comes first."""
        buttons = []
        if self._view.may(ch.Rematch()):
            invited = self._view.people.invited
            label = "Next table" if invited and invited.without_you else "Rematch"
            buttons.append(Button(label, self._visit.choosing(ch.Rematch()), is_main=True, key="R"))
        if not (sitting.ending or self._view.coaching):  # a lesson has its own way on
            buttons.append(Button("Next hand", self._view.put_sheet_away, is_main=True, key="Enter"))
        if sitting.scored:
            buttons.append(Button("Review", partial(self.open_review, sitting), key="V"))
        return (
            [*buttons, Button(self._visit.way_out, self.ask_to_leave, key="X")] if sitting.ending else buttons
        )

    def codes(self) -> list[Button]:
        return [
            Button(label, show, "phone", key="P" if label == INVITE else "", short="Phones")
            for label, show in self._visit.codes().items()
        ]

    def leaving(self) -> Button:
        return Button("Leave the table", self._stack.closing(self.ask_to_leave), "leave")

    def open_menu(self) -> None:
        self._stack.open(Page("Menu", self._menu, back="Back to the table"))

    def _menu(self) -> list[Widget]:
        view, stack, sitting = self._view, self._stack, self._view.sitting
        how_to_play = partial(open_how_to_play, stack, self._visit.preferences, view.rules)
        items: list[Widget] = [*self._visit.buttons(menus.menu(view), "more")]
        if view.lobby:
            host = LobbyControls(self._visit, view.lobby)
            items += [*host.seating(), *host.controls()]
        items += reading.score_sheets_entry(stack, sitting)
        if sitting and sitting.scored and not sitting.ending:
            recall = stack.closing(partial(setattr, view, "sheet", sitting.scored[-1]))
            items.append(Button("See the last score sheet", recall, "scores"))
        items += self.codes()
        if view.may_have_lost_the_table and not self._visit.way_back:  # which is for the computer to mend
            items.append(Button("Type a new address", self._ask_address, "address"))
        return [
            *items,
            Button("Read the chat", partial(stack.open, Page("Chat", self.chat, is_a_log=True)), "chat"),
            Button(
                "This table",
                stack.opening("This table", self.about),
                "rules",
                detail="Its rules, and who is here",
            ),
            Button("How to play", how_to_play, "help"),
            *evening_entries(stack, self._visit.preferences.home, view),
            *self._visit.more(),
            self.leaving(),
            Heading("Settings"),
            *self._visit.preferences.controls(at_a_table=True),
        ]

    def about(self) -> list[Widget]:
        view = self._view
        table = view.sitting.seated if view.sitting else view.lobby
        addresses = [("This computer's addresses", view.addresses)] if view.lobby and view.addresses else []
        return [
            Heading(RULES_HEADING),
            Bullets(rules_text.terms(table) if table else []),
            *sections([("Who is here", prompts.who_is_here(view)), *addresses]),
        ]

    def chat(self) -> list[Widget]:
        """Every line is marked, so that chat cannot pass for the table's words or another's."""
        shows_all = self._visit.preferences.settings.reactions
        remarks = [each for each in self._view.talk.remarks if shows_all or each.text not in REACTIONS]
        lines = [f"{f'{each.speaker}:' if each.speaker else '·'}\t{each.text}" for each in remarks]
        return [Picture("talk", {"remarks": [*map(asdict, remarks)]}, lines)]

    def open_review(self, sitting: Sitting) -> None:
        hands = list(sitting.to_review)
        if self._review is None or self._review[0] != hands:
            work = partial(reading.review, sitting, hands)
            self._review = hands, self._stack.worked_out(work, list, reading.THINKING)
        self._stack.open(Page("Review", self._review[1]))

    def confirm_bid(self, bid: object, warning: str, make: Run) -> None:
        self._stack.confirm(f"Bid {bid} anyway?", warning, f"Yes, bid {bid}", make)

    def ask_to_leave(self, leave: Run | None = None) -> None:
        leave = leave or self._visit.leave
        if warning := prompts.leaving(self._view):
            text = "\n".join(filter(None, [warning, self._visit.how_to_resume]))
            self._stack.confirm("Leave the table?", text, "Yes, leave", leave)
        else:
            self._stack.closing(leave)()

    def _ask_address(self) -> None:
        def take(typed: str) -> None:
            self._visit.choosing(ch.TryAddress(check_address(typed)))()

        text = "Type the address that the host's screen shows now."
        self._stack.ask("Type a new address", text, Field("Address", "Try it", take, MAX_ADDRESS_CHARS))
