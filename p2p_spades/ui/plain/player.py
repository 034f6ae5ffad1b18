"""One player at a table: events are told, and typed lines obeyed.

A person's line means now: typed out of turn, it is refused. A script's lines were written in advance, so each
waits for the question that it answers.
"""

from contextlib import aclosing

from p2p_spades.app.stack import Confirmation
from p2p_spades.app.visit import Visit
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import tidy
from p2p_spades.table import events as ev
from p2p_spades.ui.dialogue import QUIET_S, QUIET_WHEN_ASKED_S, InputEnded, converse
from p2p_spades.ui.plain import asking, descriptions, moves
from p2p_spades.ui.plain.asking import Asked
from p2p_spades.ui.plain.commands import COMMANDS
from p2p_spades.ui.plain.console import Console, Typed
from p2p_spades.ui.plain.conversation import Conversation, NotNow
from p2p_spades.ui.plain.narration import claim_offer, tell
from p2p_spades.ui.plain.pages import ANSWERS, PagePrompt
from p2p_spades.ui.streams import LINE_TOO_LONG, Overlong
from p2p_spades.view.coaching import Dismissed
from p2p_spades.view.pacing import BOOK_PACES, paced

SCRIPT_AFTER_GAME_S = 5.0


async def play(visit: Visit, console: Console, *, watch: bool = False) -> int:
    """Returns the exit status."""
    pace_s = 0 if visit.view.asks_nothing else lambda: visit.preferences.pace_s
    async with aclosing(paced(visit.session.events(), pace_s)) as events:
        return await converse(_Player(Conversation(console, visit), watch), events, console.lines())


class _Player:
    def __init__(self, context: Conversation, watch: bool) -> None:
        self._context, self._visit, self._view = context, context.visit, context.view
        self._auto = self._view.asks_nothing
        self._pages = PagePrompt(self._visit.stack, self._show_page)
        self._needs_input = not (self._auto or watch)
        self._waiting_line: Typed | None = None
        self._asked: Asked | None = None

    @property
    def status(self) -> int | None:
        return int(self._visit.caught_a_cheat) if self._visit.has_ended else None

    @property
    def wants_line(self) -> bool:
        return self._waiting_line is None and not (self._context.hint_due and self._context.console.scripted)

    def patience_s(self, input_ended: bool) -> float | None:
        scripted = self._context.console.scripted
        if not input_ended:
            return SCRIPT_AFTER_GAME_S if scripted and self._view.ending else None
        if not (scripted or self._auto):
            return 0  # Ctrl-D
        if self._view.ending or self._asked:
            return QUIET_WHEN_ASKED_S
        return QUIET_S + BOOK_PACES * self._visit.preferences.pace_s if self._needs_input else None

    def give_up(self) -> None:
        if self._context.console.scripted and not self._view.ending:
            raise InputEnded
        self._visit.end()

    async def on_event(self, event: ev.Event) -> None:
        context = self._context
        lines = tell(event, self._view)
        self._visit.take_in(event)
        self._view.put_sheet_away()  # it is printed, and so covers nothing
        if isinstance(event, ev.Said):
            context.console.show(*lines)  # somebody's own words, so not respelled
        else:
            context.show(*lines)
        self._react(event)
        if self._view.calls_for_attention(event) and context.settings.bell:
            context.console.ring()
        if self._waiting_line:
            await self.on_line(self._waiting_line)
        # After a knock, the last line must be what a yes would answer.
        self._prompt(again=isinstance(event, ev.Knock) and bool(self._asked and self._asked.yes))

    def _react(self, event: ev.Event) -> None:
        context, sitting, settings = self._context, self._view.sitting, self._context.settings
        if isinstance(event, ev.Hinted | ev.Refused | ev.TurnEnded):
            context.hint_due = False
        match event:
            case ev.Seated(seat=None):
                self._needs_input = False
            case ev.Dealt(game) if sitting and not self._view.replaying:
                turn_follows = game.hand.to_move == sitting.seat and not self._view.makes_no_moves
                if settings.brief or not turn_follows:
                    context.show(*descriptions.hand(sitting, settings))
            case ev.CaughtUp() if sitting and sitting.game and not sitting.ending:
                context.show(
                    *descriptions.table(sitting, sitting.game, settings, turn_follows=not self._auto)
                )
            case ev.Turn(position) if sitting:
                self._close_the_menu()
                self._needs_input = True
                if unplayed := self._view.unplayed:
                    context.show(f"The queued {unplayed.card.pretty} was not played. {unplayed.reason}")
                if self._view.turn:
                    context.show(
                        *descriptions.turn(sitting, position, settings), *claim_offer(event, self._view)
                    )
            case ev.Rewound(seat) if sitting and sitting.held and seat != sitting.seat:
                if not self._view.replaying:
                    context.show(*descriptions.hand(sitting, settings))
            case ev.PhoneCode(url):
                context.console.paint(descriptions.qr_code(url))
                context.show(*descriptions.phone_code(event))
            case ev.TurnEnded() if isinstance(self._pages.page, Confirmation):
                self._visit.stack.close()
            case ev.Cheat() if not sitting:  # caught while the charter was being signed
                self._visit.end()
            case Dismissed():
                self._visit.end()
            case ev.Over() | ev.Cheat() if self._auto:
                self._visit.end()

    def _show_page(self, *lines: str) -> None:
        if lines and (page := self._pages.page) and page.is_a_log:
            self._context.console.show("\n".join(lines))  # people's own words, so not respelled
        else:
            self._context.show(*lines)

    def _close_the_menu(self) -> None:
        """Or a bid would be taken for the number of a line."""
        if self._pages.page and not isinstance(self._pages.page, Confirmation):
            self._visit.stack.close_all()
            self._context.show("It is your turn, so the menu is closed.")

    async def on_line(self, typed: Typed) -> None:
        self._waiting_line = None
        scripted = self._context.console.scripted
        try:
            self._obey(typed)
        except NotNow as refusal:
            if scripted and not self._question():
                self._waiting_line = typed
            elif scripted and self._view.ending:
                self._visit.end()  # the script has lines to spare
            else:
                self._context.show(str(refusal))
        except Trouble as refusal:
            self._context.show(str(refusal))
        await self._pages.present()
        if sheet := self._view.sheet:
            self._context.show(*descriptions.sheet(sheet, self._view.names))
            self._view.put_sheet_away()
        self._prompt(again=scripted and not self._context.hint_due)

    def _obey(self, typed: Typed) -> None:
        context, page = self._context, self._pages.page
        if isinstance(typed.text, Overlong):
            raise Trouble(LINE_TOO_LONG)
        line = tidy(typed.text)
        word, _, rest = line.partition(" ")
        word, is_an_answer = word.casefold(), line.casefold() in ANSWERS
        if isinstance(page, Confirmation):
            is_for_the_page = is_an_answer
        else:
            is_for_the_page = page is not None and (
                bool(page.field) or not (is_an_answer or word in COMMANDS)
            )
        if typed.early and (is_an_answer or is_for_the_page) and self._question():
            raise Trouble("You began typing that before this question came. Answer it again.")
        if is_for_the_page:
            self._pages.answer(line)
        elif word:
            if not any(each.is_wide for each in self._visit.stack.pages):  # a form keeps its edits
                self._visit.stack.close_all()  # so anything but a yes is a no
            elif isinstance(page, Confirmation):
                self._visit.stack.close()
            if is_an_answer:
                asking.answer(context, ANSWERS[word])
            elif word in COMMANDS:
                COMMANDS[word].act(context, rest)
            else:
                moves.make_move(context, typed)

    def _question(self) -> Asked | None:
        if text := self._pages.question:
            return Asked(text, self._pages.page)
        return asking.question(self._context)

    def _prompt(self, *, again: bool = False) -> None:
        if self.status is not None:
            return
        question, console = self._question(), self._context.console
        if question is None:
            console.rest(self._status())
        elif again or question != self._asked:
            console.ask(question.text)
        self._asked = question

    def _status(self) -> str:
        awaiting = self._view.sitting.awaiting if self._view.sitting else None
        if awaiting is None or (awaiting.seat == self._view.seat and awaiting.step.is_choice):
            return ""
        if awaiting.step.is_choice or awaiting.seat in self._view.people.away:
            return f"(waiting for {self._view.names[awaiting.seat]})"
        return "(dealing)"
