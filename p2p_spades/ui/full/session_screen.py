"""What the lobby and the table share: the chat, the blue bar that asks questions, the menu and the way out.

A question never takes the keyboard. It waits in its bar while the player goes on choosing a card.
"""

from collections.abc import Sequence

from p2p_spades.app.seat import SeatPages
from p2p_spades.app.stack import Page
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Button, Widget, sections
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import MAX_CHAT_CHARS
from p2p_spades.ui.full.pages import Pages
from p2p_spades.ui.full.toolkit.canvas import Box, Click, width_of, wrap
from p2p_spades.ui.full.toolkit.shell import Action, Screen, Shell, take_action
from p2p_spades.ui.full.toolkit.widgets import Field, buttons_width, draw_buttons, draw_page
from p2p_spades.view.how_to_play import how_to_play
from p2p_spades.view.questions import Question, open_question


class SessionScreen(Screen):
    def __init__(self, shell: Shell, visit: Visit, pages: Pages) -> None:
        self.shell, self.visit, self.pages = shell, visit, pages
        self.view, self.seat_pages = visit.view, SeatPages(visit)
        self._quitting: Page | None = None
        self.typing: Field | None = None

    # What each screen has of its own

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def draw_stage(self, box: Box) -> None:
        raise NotImplementedError

    def own_actions(self) -> list[Action]:
        return []

    def own_choices(self) -> list[Action]:
        """For the list of ↑, beside what the letter keys do."""
        return []

    def press_own(self, key: str) -> None:
        """A key that is no action's."""

    def look_away(self) -> None:
        """The player turns to the chat or a menu, whose closing Enter may well be pressed twice."""

    # The rest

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

    def asks_before_quitting(self, quit_now: Click) -> bool:
        """A second Ctrl-C is a yes."""
        pages = self.visit.stack.pages
        if self.view.asks_nothing or self._quitting in pages:
            return False
        self.seat_pages.ask_to_leave(quit_now)
        self._quitting = pages[-1] if pages else None
        return True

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
        actions = self.actions()
        if buttons_width(actions) > box.width:  # the menu has the help too
            actions = [each for each in actions if each.key != "?"]
        page = draw_page(box, title, actions, aside)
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
        return self.pages.actions(self.seat_pages.answers(question)) if question else []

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
        def body() -> list[Widget]:
            game = how_to_play(self.view.sitting.seated.rules)[:-1] if self.view.sitting else []
            return [
                *sections([self.visit.preferences.device.guide]),
                *self.seat_pages.about(),
                *sections(game),
            ]

        self.look_away()
        self.visit.stack.open(Page("Help", body))

    def _open_list(self) -> None:
        """What the letter keys do, for arrows and Enter: not every keyboard has those letters."""
        stack, question, own = self.visit.stack, open_question(self.view), self.own_choices()

        def body() -> list[Widget]:
            answers = self._answers() if open_question(self.view) == question else []
            others = [each for each in self.actions() if len(each.key) == 1 or each.key == "Esc"]
            return [Button(each.label, stack.closing(each.do)) for each in (*answers, *own, *others)]

        self.look_away()
        stack.open(Page("Choose", body, back="Go back"))

    def _open_menu(self) -> None:
        self.look_away()
        self.seat_pages.open_menu()
