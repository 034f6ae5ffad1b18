"""The table: what its keys do, and where the felt, the hand and the scores go at each size of window."""

import asyncio
from functools import partial

from p2p_spades.app.visit import Visit
from p2p_spades.engine import Card, Move
from p2p_spades.engine.moves import begins_a_move
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.full import hand_row, scores
from p2p_spades.ui.full.cards import LARGE, SMALL
from p2p_spades.ui.full.felt import draw_felt
from p2p_spades.ui.full.pages import Pages
from p2p_spades.ui.full.picker import Picker
from p2p_spades.ui.full.session_screen import SessionScreen
from p2p_spades.ui.full.toolkit.canvas import Box, Click, clip
from p2p_spades.ui.full.toolkit.shell import Action, Shell, action_for
from p2p_spades.view import prompts, words
from p2p_spades.view.sitting import Sitting

ROOM_FOR_LARGE_CARDS = (106, 26)
SECOND_LETTER_WAIT_S = 0.6


class TableScreen(SessionScreen):
    def __init__(self, shell: Shell, visit: Visit, pages: Pages, sitting: Sitting) -> None:
        super().__init__(shell, visit, pages)
        self._sitting = sitting
        self._picker = Picker(self.view, sitting, lambda: visit.preferences.settings.hand_order)
        self._recalling = False
        self._awaits_hint = False  # or a late one could replace what the player is about to confirm
        self._held: Click | None = None

    def heed(self, event: ev.Event) -> None:
        """Called once the view has taken `event` in."""
        picker, view = self._picker, self.view
        picker.forget_what_is_gone()
        match event:
            case ev.Turn():
                picker.lift(view.unplayed.card if view.unplayed else picker.raised if view.turn else None)
            case ev.Hinted(move) if view.turn and self._awaits_hint:
                picker.lift(move)
            case ev.HandScored() | ev.Over() | ev.Cheat():
                self._recalling = False

    def titles(self) -> tuple[str, str]:
        return prompts.titles(self.view)

    def draw_stage(self, box: Box) -> None:
        sitting, box = self._sitting, box.fill("felt")
        if sitting.ending:
            scores.draw_result(box, sitting, sitting.ending)
            return
        if self.view.sheet:
            then = (
                ("It is your turn. Press Enter.", "focus")
                if self._picker.turn
                else (prompts.progress(sitting), "")
            )
            scores.draw_sheet(box, sitting, self.view.sheet, then)
            box.on_click(self.view.put_sheet_away)
            return
        size = (
            LARGE if box.width >= ROOM_FOR_LARGE_CARDS[0] and box.height >= ROOM_FOR_LARGE_CARDS[1] else SMALL
        )
        upper = box.part(0, 0, height=box.height - hand_row.hand_rows(size))
        felt_width = box.width - min(24 + (box.width - 80) // 4, 36)
        recalled = sitting.last_book if self._recalling else None
        turn = self.view.turn
        draw_felt(upper.part(0, 0, felt_width), sitting, size, recalled, turn.offered if turn else None)
        scores.draw_board(upper.part(felt_width, 0).inset(0, int(upper.height > 14)), sitting)
        near = box.part(0, upper.height)
        text, style = ("The previous book. Any key goes back.", "chip") if recalled else self._prompt()
        if left_s := prompts.countdown(self.view):
            text, style = f"{left_s}… {text}", "alert"
        near.centre(0, text and f" {clip(text, near.width - 2)} ", style)
        hand_row.draw_hand_row(near, sitting, self._picker, size, self._tap)

    def own_actions(self) -> list[Action]:
        sitting, picker = self._sitting, self._picker
        if self.view.coaching and self.view.coaching.go_on:
            return [Action("Enter", self.view.coaching.go_on, partial(self.view.choose, ch.Accept()))]
        if sitting.ending or self.view.sheet:
            return self.pages.actions(self.seat_pages.under_the_sheet(sitting))
        actions = []
        if picker.turn and picker.raised is not None and not picker.objection:
            actions.append(Action("Enter", prompts.choice_label(self.view, picker.raised), self._confirm))
        elif picker.turn and picker.turn.offered:
            actions.append(Action("K D", "Keep or discard", partial(picker.step, 1)))
        elif picker.turn:
            actions.append(Action("← →", "Choose", partial(picker.step, 1)))
        elif picker.raised is not None:
            actions.append(Action("Space", "Queue", picker.toggle_queue))
        if self.view.may(ch.Hint()):
            actions.append(Action("I", "Hint", self._ask_for_hint))
        if self.view.may(ch.AskTakeBack()):
            actions.append(Action("Z", "Undo", partial(self.view.choose, ch.AskTakeBack())))
        if sitting.last_book:
            actions.append(Action("P", "Last book", self._recall))
        return actions

    def press(self, key: str) -> None:
        picker, shortcut = self._picker, action_for(self.keys(), key)
        self._awaits_hint = False
        if self.typing or self.view.sheet or self._sitting.ending:
            super().press(key)
            return
        is_letter = len(key) == 1 and (key.isalnum() or not shortcut)
        if is_letter and picker.typed.is_continued_by(key, picker.offered, has_use=bool(shortcut)):
            self._held, self._recalling = None, False
            picker.type(key)
            return
        self._release()
        if self._recalling:
            self._recalling = False
        elif is_letter:
            self._begin_word(key, shortcut)
        else:
            super().press(key)
            if key != " ":
                picker.begin_word()

    def keys(self) -> list[Action]:
        preferences = self.visit.preferences
        other = "rank" if preferences.settings.hand_order == "suit" else "suit"
        turn_order = partial(self.visit.stack.attempt, partial(preferences.change, hand_order=other))
        return [*super().keys(), Action("O", "Order", turn_order)]

    def _begin_word(self, key: str, shortcut: Action | None) -> None:
        """N may begin "nil", and P "pass". So on this player's turn, such a shortcut waits for a moment."""

        async def release_soon() -> None:
            await asyncio.sleep(SECOND_LETTER_WAIT_S)
            self._release()

        self._picker.begin_word()
        if shortcut is None:
            self._picker.type(key)
            return
        self._picker.typed.add(key, is_shortcut=True)
        if self._picker.turn and begins_a_move(key):
            self._held = shortcut.do
            self.shell.spawn(release_soon())
        else:
            shortcut.do()

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            held()

    def press_own(self, key: str) -> None:
        picker = self._picker
        if self.view.sheet or self._sitting.ending:
            return
        if key in ("Left", "Right", "Tab"):
            picker.step(-1 if key == "Left" else 1)
        elif key in ("Down", "Backspace"):
            picker.lift(None)
            self.view.queued = None
        elif key == "Enter":
            commands: dict[str, Click] = {
                "hint": self._ask_for_hint,
                "help": self.open_help,
                "quit": self.seat_pages.ask_to_leave,
                "exit": self.seat_pages.ask_to_leave,
            }
            commands.get(picker.typed.text.strip(), picker.explain_enter)()

    def look_away(self) -> None:
        self._picker.lift(None)

    def own_choices(self) -> list[Action]:
        raised = self._picker.raised
        if self._picker.turn or not isinstance(raised, Card):
            return []
        return [Action("Space", f"Queue {raised.pretty}", partial(setattr, self.view, "queued", raised))]

    def _prompt(self) -> tuple[str, str]:
        """The one line that says what is happening or what to do, and its style."""
        sitting, picker, turn = self._sitting, self._picker, self.view.turn
        if picker.objection:
            return picker.objection, "alert"
        if picker.raised is None and turn and picker.typed.text and not picker.typed.is_shortcut:
            return f"You typed: {picker.typed.text}", "focus"
        if turn is None:
            return prompts.progress(sitting), ""
        if picker.raised is None:
            return prompts.turn_prompt(sitting, turn), "focus"
        hint = "Hint: " if picker.raised == self.view.hint else ""
        label = prompts.choice_label(self.view, picker.raised)
        return f"{hint}{label}? Press Enter, or click it again.", "focus"

    def _ask_for_hint(self) -> None:
        self._awaits_hint = True
        self.view.choose(ch.Hint())

    def _tap(self, move: Move) -> None:
        self._recalling = self._awaits_hint = False
        self._picker.begin_word()
        if move == self.view.queued:
            self.view.queued = None
        elif move != self._picker.raised:
            self._picker.lift(move)
        elif self._picker.turn:
            self._confirm()
        else:
            self._picker.lift(None)

    def _confirm(self) -> None:
        turn, bid = self._picker.turn, self._picker.raised
        if turn and not self._picker.objection and (warning := words.overbid(turn, bid)):
            self.seat_pages.confirm_bid(bid, warning, self._picker.confirm)
        else:
            self._picker.confirm()

    def _recall(self) -> None:
        self.look_away()
        self._recalling = not self._recalling
