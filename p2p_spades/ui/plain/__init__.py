"""`--ui plain`: the game as lines of text, for any terminal, a screen reader or a pipe.

A person's line means now: typed out of turn, it is refused. A script's lines were written in advance, so each
waits for the question that it answers.
"""

import contextlib
import inspect
from typing import TYPE_CHECKING

from p2p_spades.engine import Phase
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import tidy
from p2p_spades.store import Home
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.dialogue import QUIET_S, QUIET_WHEN_ASKED_S, InputEnded, converse
from p2p_spades.ui.plain import acts, descriptions, moves
from p2p_spades.ui.plain.commands import COMMANDS
from p2p_spades.ui.plain.console import Console, Typed
from p2p_spades.ui.plain.conversation import Conversation, NotNow
from p2p_spades.ui.plain.narration import claim_offer, tell
from p2p_spades.ui.streams import LINE_TOO_LONG, Overlong
from p2p_spades.view import phone_codes
from p2p_spades.view.coaching import Dismissed
from p2p_spades.view.forced_cards import ForcedCards
from p2p_spades.view.pacing import BOOK_PACES, paced
from p2p_spades.view.view import View

if TYPE_CHECKING:
    from p2p_spades.node import Session

SCRIPT_AFTER_GAME_S = 5.0

_ANSWERS = {"yes": True, "y": True, "no": False, "n": False}
_TURNS = {
    Phase.BLIND: "Blind or look",
    Phase.BIDDING: "Your bid",
    Phase.PASSING: "Your pass",
    Phase.PLAYING: "Your play",
}


async def run(
    session: "Session",
    console: Console,
    home: Home,
    *,
    pace_s: float,
    auto: bool,
    watch: bool,
) -> int:
    """Returns the exit status."""
    context = Conversation(
        console, View(session.send, asks_nothing=auto, pace_s=pace_s), home, home.settings()
    )
    if not console.scripted:
        context.view.forced_cards = ForcedCards(
            lambda: context.view.pace_s, lambda: context.settings.play_forced_cards
        )
    async with contextlib.aclosing(
        paced(session.events(), lambda: 0 if auto else context.view.pace_s)
    ) as events:
        return await converse(_Player(context, auto, watch), events, console.lines())


class _Player:
    def __init__(self, context: Conversation, auto: bool, watch: bool) -> None:
        self._context, self._view, self._auto = context, context.view, auto
        self._needs_input = not (auto or watch)
        self._waiting_line: Typed | None = None
        self._asked: tuple[str, object] | None = None
        self.status: int | None = None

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
        return QUIET_S + BOOK_PACES * self._view.pace_s if self._needs_input else None

    def give_up(self) -> None:
        if self._context.console.scripted and not self._view.ending:
            raise InputEnded
        self._leave()

    def _leave(self) -> None:
        self.status = 1 if isinstance(self._view.ending, ev.Cheat) else 0

    async def on_event(self, event: ev.Event) -> None:
        context = self._context
        lines = tell(event, self._view)
        self._view.apply(event)
        if isinstance(event, ev.Said):
            context.console.show(*lines)  # somebody's own words, so not respelled
        else:
            context.show(*lines)
        self._react(event)
        if self._view.calls_for_attention(event) and context.settings.bell:
            context.console.ring()
        if self._waiting_line:
            await self.on_line(self._waiting_line)
        self._prompt()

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
                scan, *typed = phone_codes.instructions(event)
                context.show(f"{scan} It opens {url}", f"{' '.join(typed)}.")
            case ev.TurnEnded():
                context.confirmation = None
            case ev.Cheat() if not sitting:  # caught while the charter was being signed
                self.status = 1
            case Dismissed():
                self._leave()
            case ev.Paused() if self._view.has_paused:
                self._leave()
            case ev.Over() | ev.Cheat() if self._auto:
                self._leave()

    async def on_line(self, typed: Typed) -> None:
        self._waiting_line = None
        scripted = self._context.console.scripted
        try:
            await self._obey(typed)
        except NotNow as refusal:
            if scripted and not self._question():
                self._waiting_line = typed
            elif scripted and self._view.ending:
                self._leave()  # the script has lines to spare
            else:
                self._context.show(str(refusal))
        except Trouble as refusal:
            self._context.show(str(refusal))
        if self._context.left:
            self._leave()
        self._prompt(again=scripted and not self._context.hint_due)

    async def _obey(self, typed: Typed) -> None:
        context = self._context
        if isinstance(typed.text, Overlong):
            raise Trouble(LINE_TOO_LONG)
        word, _, rest = tidy(typed.text).partition(" ")
        word = word.casefold()
        if not word:
            return
        confirmation, context.confirmation = context.confirmation, None  # anything but a yes is a no
        if word in _ANSWERS and not rest:
            if typed.early and self._question():
                context.confirmation = confirmation
                raise Trouble("You began typing that before this question came. Answer it again.")
            if confirmation is None:
                acts.answer(context, _ANSWERS[word])
            elif _ANSWERS[word]:
                confirmation.on_yes()
        elif word not in COMMANDS:
            moves.make_move(context, typed)
        elif inspect.isawaitable(outcome := COMMANDS[word].act(context, rest)):
            await outcome

    def _question(self) -> tuple[str, object] | None:
        """The open question's words, and what tells it from another with the same words."""
        view = self._view
        if confirmation := self._context.confirmation:
            return confirmation.question, confirmation
        if self._auto:
            return None
        asked = view.people.take_back
        if asked and view.may(ch.AnswerTakeBack(True)) and not self._context.console.scripted:
            return f"Let {view.names[asked.seat]} take it back? yes or no", asked
        if view.turn and not self._context.sitting().on_autoplay:
            return _TURNS[view.turn.game.hand.phase], view.turn
        if view.coaching and view.coaching.go_on:
            return f"{view.coaching.go_on}? yes or no", view.coaching
        if view.must_agree:
            return "Agree? yes or no", None
        if admissible := [name for name in view.knocks if view.may(ch.Admit(name))]:
            return f"Let {admissible[0]} in? yes or no", None
        if view.ending:
            rematch = "rematch, " if view.may(ch.Rematch()) else ""
            return f"Type {rematch}review or quit", view.ending
        return None

    def _prompt(self, *, again: bool = False) -> None:
        if self.status is not None:
            return
        question, console = self._question(), self._context.console
        if question is None:
            console.rest(self._status())
        elif again or question != self._asked:
            console.ask(question[0])
        self._asked = question

    def _status(self) -> str:
        awaiting = self._view.sitting.awaiting if self._view.sitting else None
        if awaiting is None or (awaiting.seat == self._view.seat and awaiting.step.is_choice):
            return ""
        if awaiting.step.is_choice or awaiting.seat in self._view.people.away:
            return f"(waiting for {self._view.names[awaiting.seat]})"
        return "(dealing)"
