"""A player's side of a game: moves, the queued card, hints, the last book and the score sheets."""

from collections.abc import Callable
from functools import partial

from p2p_spades.engine import Move
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import shown
from p2p_spades.ui.web.screens import widgets as w
from p2p_spades.ui.web.screens.base import BrowserScreen, Panel, Widgets
from p2p_spades.ui.web.screens.help import THINKING, review, score_sheets
from p2p_spades.view import snapshot
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View


class TablePart:
    def __init__(self, screen: BrowserScreen, view: View) -> None:
        self._screen, self._view = screen, view
        self._review: tuple[list[ev.HandScored], Widgets] | None = None
        self._moves = 0  # a turn that is taken back, or refused, comes again under another key

    def content(self, sitting: Sitting, leave: Callable[[], object] | None) -> Json:
        view = self._view
        content = shown.table(view, sitting)
        if sheet := shown.score_sheet(view, sitting):
            content["sheet"] = sheet | {"foot": self._under_sheet(sitting, leave)}
        if content["my_turn"] and (turn := view.turn):
            legal = view.calls if view.is_passing else turn.legal
            content["pick"] = w.Act("pick", partial(self._pick, sitting)) if view.is_passing else None
            content["play"] = w.Act(
                f"turn {snapshot.turn_number(turn.game)} after {self._moves}", partial(self._play, legal)
            )
        elif content["is_playing"]:
            content["queue"] = w.Act("queue", partial(self._queue, sitting))
        return content

    def tools(self, sitting: Sitting) -> dict[str, w.Act]:
        tools = {}
        if self._view.may(ch.Hint()):
            tools["hint"] = w.tap("Hint", partial(self._view.choose, ch.Hint()))
        if self._view.may(ch.AskTakeBack()):
            tools["undo"] = w.tap("Take back", partial(self._view.choose, ch.AskTakeBack()))
        if sitting.last_book and not sitting.ending:
            tools["last"] = self._opening("Last book", partial(self._last_book, sitting))
        return tools

    def menu(self, sitting: Sitting) -> list[Json]:
        sheets = self._screen.opener("Score sheets", partial(score_sheets, sitting), icon="scores")
        return [sheets] if sitting.scored else []

    def _opening(self, title: str, body: Widgets) -> w.Act:
        return w.tap(title, partial(self._screen.open, Panel(title, body)))

    def _play(self, legal: tuple[Move, ...], named: str) -> None:
        for move in legal:
            if snapshot.move_name(move) == named:
                self._moves += 1
                self._put_sheet_away()
                self._view.choose(ch.Choose(move))

    def _pick(self, sitting: Sitting, named: str) -> None:
        for card in sitting.held:
            if str(card) == named:
                self._view.choose(ch.Choose(card))

    def _queue(self, sitting: Sitting, named: str) -> None:
        self._view.queued = next((card for card in sitting.held if str(card) == named), None)

    def _put_sheet_away(self) -> None:
        self._view.sheet = None

    def _last_book(self, sitting: Sitting) -> list[Json]:
        if sitting.last_book is None:
            return []
        return [
            w.cards(snapshot.book(sitting.seated.rules, sitting.last_book, sitting.labels, sitting.viewpoint))
        ]

    def _under_sheet(self, sitting: Sitting, leave: Callable[[], object] | None) -> list[Json]:
        buttons = [w.button("Leave", leave)] if leave and sitting.ending else []
        if sitting.scored:
            buttons.append(w.button("Review", partial(self._open_review, sitting)))
        if not sitting.ending:
            buttons.append(w.button("Next hand", self._put_sheet_away, tone="main"))
        if self._view.may(ch.Rematch()):
            buttons.append(w.button("Rematch", partial(self._view.choose, ch.Rematch()), tone="main"))
        return buttons

    def _open_review(self, sitting: Sitting) -> None:
        hands = list(sitting.to_review)
        if self._review is None or self._review[0] != hands:
            work = partial(review, hands, sitting.credit, sitting.names)
            self._review = hands, self._screen.worked_out(THINKING, work, w.prose)
        self._screen.open(Panel("Review", self._review[1]))
