"""What the lobby and the table share: the chat, the blue bar that asks questions, the menu and the way out.

A question never takes the keyboard. It waits in its bar while the player goes on choosing a card.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import MAX_ADDRESS_CHARS, MAX_CHAT_CHARS, check_address
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.full.help import KEYS, RULES_HEADING
from p2p_spades.ui.full.preferences import Preferences
from p2p_spades.ui.full.toolkit.canvas import Box, Click, width_of, wrap
from p2p_spades.ui.full.toolkit.dialogs import Ask, Confirm, Pick, Reader, Section
from p2p_spades.ui.full.toolkit.shell import Action, Screen, Shell, take_action
from p2p_spades.ui.full.toolkit.widgets import Field, Item, buttons_width, draw_buttons, draw_page
from p2p_spades.view import prompts
from p2p_spades.view.phone_codes import code_offers
from p2p_spades.view.questions import Offer, Question, answer, open_question
from p2p_spades.view.talk import Remark
from p2p_spades.view.view import View


@dataclass(frozen=True)
class Outlets:
    """All that the screens of a session can reach."""

    shell: Shell
    preferences: Preferences
    view: View
    leave: Click
    how_to_resume: Callable[[], str]


class SessionScreen(Screen):
    def __init__(self, outlets: Outlets) -> None:
        self.outlets = outlets
        self.shell, self.view = outlets.shell, outlets.view
        self.typing: Field | None = None

    # What each screen has of its own

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def draw_stage(self, box: Box) -> None:
        raise NotImplementedError

    def own_actions(self) -> list[Action]:
        return []

    def own_items(self) -> list[Item]:
        return []

    def own_choices(self) -> list[Item]:
        """For the list of ↑, beside what the letter keys do."""
        return []

    def own_help(self) -> list[Section]:
        return []

    def press_own(self, key: str) -> None:
        """A key that is no action's."""

    def look_away(self) -> None:
        """The player turns to the chat or a menu, whose closing Enter may well be pressed twice."""

    # The rest

    def ask_to_leave(self) -> None:
        if question := self._leaving_question(self.outlets.leave):
            self.shell.open(question)
        else:
            self.outlets.leave()

    def _leaving_question(self, leave: Click) -> Confirm | None:
        if (text := prompts.leaving(self.view)) is None:
            return None
        if self.view.sitting and (self.view.sitting.has_played or self.view.lent_to):
            text += f"\n{self.outlets.how_to_resume()}"
        return Confirm(self.shell, "Leave the table?", text, "Yes, leave", leave)

    def about_the_table(self, table: ev.Lobby | ev.Seated) -> list[Section]:
        return [(RULES_HEADING, prompts.terms(table)), ("Who is here", prompts.who_is_here(self.view))]

    def items_for(self, offers: Iterable[Offer]) -> list[Item]:
        return [Item(label, partial(self.view.choose, choice)) for label, choice in offers]

    def actions(self) -> Sequence[Action]:
        if self.typing:
            return [Action("Enter", "Send", self._say), Action("Esc", "Cancel", self._stop_typing)]
        return [
            *self.own_actions(),
            Action("/", "Chat", self._start_typing),
            Action("?", "Help", self.open_help),
            Action("Esc", "Menu", self._open_menu),
        ]

    def keys(self) -> list[Action]:
        """All that one key can do now, whether or not the bottom line shows it."""
        return [*self._answers(), *self.actions(), Action("Up", "Choose", self._open_list)]

    @property
    def takes_text(self) -> bool:
        return self.typing is not None

    def question_before_quitting(self, quit_now: Click) -> Screen | None:
        return None if self.view.asks_nothing else self._leaving_question(quit_now)

    def press(self, key: str) -> None:
        if self.typing:
            self.typing.press(key)
            super().press(key)
        elif not take_action(self.keys(), key):
            self.press_own(key)

    def paste(self, text: str) -> None:
        if self.typing:
            self.typing.paste(text)

    def draw(self, box: Box) -> None:
        title, aside = self.titles()
        page = draw_page(box, title, self.actions(), aside)
        talk_rows = 3 + min((box.height - 24) // 5, 6)
        self.draw_stage(page.part(0, 0, height=page.height - talk_rows))
        talk = page.part(0, -talk_rows)
        if self.typing:
            row = talk.row(-1)
            self.typing.draw(row.part(row.write(1, 0, "Say: ", "strong"), 0))
            talk = talk.part(0, 0, height=talk.height - 1)
        if question := open_question(self.view):
            talk = talk.part(0, self._draw_question(talk, question))
        self._draw_remarks(talk.inset(1))

    def _answers(self) -> list[Action]:
        question = open_question(self.view)
        if question is None:
            return []
        offers = {"Y": question.yes, "N": question.no, "U": question.other}
        return [
            Action(key, offer.label if offer else "Not now", partial(answer, self.view, question, offer))
            for key, offer in offers.items()
            if offer or (key == "N" and question.can_wait)
        ]

    def _draw_question(self, box: Box, question: Question) -> int:
        """Returns how many rows it took."""
        answers = self._answers()
        if not self.view.coaching:
            answers.append(Action("↑", "Choose", self._open_list))
        lines = wrap(question.text, box.width - 2)
        x = box.width - 2 - buttons_width(answers)
        rows = min(len(lines) + (width_of(lines[-1]) + 2 > x), box.height)
        bar = box.part(0, 0, height=rows).fill("ask").inset(1)
        bar.paragraph(0, question.text, "strong")
        if not self.typing:
            draw_buttons(bar.row(-1), answers, max(x, 0))
        return rows

    def _draw_remarks(self, box: Box) -> None:
        y = box.height
        for remark in reversed(self.view.talk.remarks):
            if y <= 0:
                break
            # Every line is marked or indented, so chat cannot pass for the table's words or another's.
            lead = f"{remark.speaker}: " if remark.speaker else "· "
            lines = wrap(remark.text, box.width - width_of(lead))
            y -= len(lines)
            box.write(0, y, lead, "strong" if remark.speaker else "quiet")
            for offset, line in enumerate(lines):
                box.write(width_of(lead), y + offset, line, "" if remark.speaker else "quiet")

    def _start_typing(self) -> None:
        self.look_away()
        self.typing = Field(MAX_CHAT_CHARS)

    def _stop_typing(self) -> None:
        self.look_away()
        self.typing = None

    def _say(self) -> None:
        try:
            if self.typing and self.typing.text.strip():
                self.view.say(self.typing.text)
        except Trouble as error:
            self.view.talk.tell(str(error))
        else:
            self._stop_typing()

    def open_help(self) -> None:
        self.look_away()
        self.shell.open(Reader(self.shell, "Help", [KEYS, *self.own_help()]))

    def _open_list(self) -> None:
        """What the letter keys do, for arrows and Enter: not every keyboard has those letters."""
        question, own = open_question(self.view), self.own_choices()

        def items() -> list[Item]:
            answers = self._answers() if open_question(self.view) == question else []
            others = [each for each in self.actions() if len(each.key) == 1 or each.key == "Esc"]
            return [
                Item("Go back", lambda: None),
                *(Item(each.label, each.do) for each in answers),
                *own,
                *(Item(each.label, each.do) for each in others),
            ]

        self.look_away()
        self.shell.open(Pick(self.shell, "Choose", items))

    def _open_menu(self) -> None:
        def items() -> list[Item]:
            return [
                Item("Back to the table", lambda: None),
                *self.own_items(),
                *self.items_for(code_offers(self.view)),
                *(
                    [Item("Type a new address", self._ask_address)]
                    if self.view.may_have_lost_the_table
                    else []
                ),
                Item("Read the chat", self._read_chat),
                Item("Leave the table", self.ask_to_leave),
                Item("Settings", heading=True),
                *self.outlets.preferences.items(),
            ]

        self.look_away()
        self.shell.open(Pick(self.shell, "Menu", items))

    def _ask_address(self) -> None:
        def take(typed: str) -> None:
            self.view.choose(ch.TryAddress(check_address(typed)))

        text = "Type the address that the host's screen shows now."
        self.shell.open(Ask(self.shell, "A new address", text, Field(MAX_ADDRESS_CHARS), take))

    def _read_chat(self) -> None:
        def line(remark: Remark) -> str:
            return f"{remark.speaker}:\t{remark.text}" if remark.speaker else f"·\t{remark.text}"

        reader = Reader(self.shell, "Chat", [("Chat", [line(remark) for remark in self.view.talk.remarks])])
        reader.press("End")
        self.shell.open(reader)
