"""Choosing a card or a bid.

Arrows, typing and a click only raise a choice. Nothing is raised for the player when a turn opens, Enter
confirms only what is raised, and confirming lowers it. So no key pressed early, twice or held down can play a
card that the player has not chosen.
"""

from collections.abc import Callable, Sequence

from p2p_spades.engine import (
    Blind,
    Card,
    Gift,
    HandOrder,
    Move,
    Phase,
    Pick,
    Position,
    Suit,
    Unreadable,
    card,
    read_move,
)
from p2p_spades.engine.faces import RANK_LETTERS
from p2p_spades.table.choices import Choose
from p2p_spades.ui.full.typed_move import TypedMove
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.view import View

_SUITS = {mark: suit for suit in Suit for mark in (suit.letter, suit.symbol)}
_RANKS = {"10": "T"}
_JOKERS = {"B": card("BJ"), "L": card("LJ")}
_ANSWERS = {"L": Blind.LOOK, "B": Blind.BLIND}
_PICKS = {"K": Pick.KEEP, "D": Pick.DISCARD}


class Picker:
    def __init__(self, view: View, sitting: Sitting, order: Callable[[], HandOrder]) -> None:
        self.view = view
        self.order = order
        self.raised: Move | None = None
        self.typed = TypedMove()
        self._sitting = sitting
        self._queued_by_word = False
        self._complaint = ""

    @property
    def turn(self) -> Position | None:
        return self.view.turn

    @property
    def cards(self) -> Sequence[Card]:
        return self._sitting.seated.rules.sort(self._sitting.held, self.order())

    @property
    def offered(self) -> Sequence[Move]:
        """What can be raised now, from left to right. Cards can be raised while waiting, to queue one."""
        game = self._sitting.game
        calls = self.view.calls_on_show
        if self.view.is_passing or (game and game.hand.phase is Phase.PLAYING):
            return (*self.cards, *calls)
        return sorted(calls, key=lambda call: call is not Blind.LOOK)

    @property
    def objection(self) -> str:
        """Why what the player last tried will not do, if it will not."""
        if self.turn and self.raised is not None:
            return self.view.why_not_move(self.raised) or self._complaint
        return self._complaint

    def allows(self, move: Move) -> bool:
        return self.turn is None or move not in self.offered or not self.view.why_not_move(move)

    def lift(self, move: Move | None) -> None:
        if isinstance(move, Gift) and self.view.is_passing:  # a hint
            self.view.picked = move.cards
        self.raised = move if move in self.offered else None
        self._complaint = ""

    def step(self, by: int) -> None:
        """Raise the next choice to the right or left that is allowed."""
        offered = list(self.offered)[::by]
        at = offered.index(self.raised) + 1 if self.raised in offered else 0
        self.lift(next(filter(self.allows, offered[at:] + offered[:at]), None))

    def type(self, key: str) -> None:
        """Add `key` to the word, and raise what the word now means, if anything."""
        self.typed.add(key)
        move, mark = self.typed.move, self.typed.text.strip().upper()
        mark = _RANKS.get(mark, mark)
        if key == " ":
            return
        if self._queued_by_word:  # that space was only the middle of a sentence
            self.view.queued = None
        if Blind.LOOK in self.offered and mark in _ANSWERS:
            self.lift(_ANSWERS[mark])
        elif Pick.KEEP in self.offered and mark and set(mark) <= _PICKS.keys():
            self.lift(_PICKS[mark[-1]])
        elif self.offered and isinstance(self.offered[0], Card):
            self._type_card(move, mark)
        else:
            self.lift(move)

    def begin_word(self) -> None:
        self.typed.clear()
        self._queued_by_word = False

    def confirm(self) -> None:
        """Make the raised move, if it is legal on an open turn."""
        if self.turn and self.raised is not None and not self.objection:
            self.view.choose(Choose(self.raised))
            self.lift(Gift(self.view.picked) if self.view.is_passing else None)

    def explain_enter(self) -> None:
        """Enter was pressed with nothing to confirm."""
        if self.turn:
            try:
                if self.typed.text and not self.typed.is_shortcut:
                    self._complaint = (
                        self._complaint or self.view.why_not_move(read_move(self.typed.text)) or ""
                    )
                self._complaint = self._complaint or "Choose first: use ← →, or type it, or click it."
            except Unreadable as refusal:
                self._complaint = str(refusal)
        elif self.raised is not None:
            self._complaint = "It is not your turn yet. Space queues that card for when it is."

    def toggle_queue(self) -> None:
        is_new = self.raised != self.view.queued
        self.view.queued = self.raised if isinstance(self.raised, Card) and is_new else None
        self._queued_by_word = bool(self.typed.text)
        self.typed.add(" ")
        self.lift(None)

    def forget_what_is_gone(self) -> None:
        if self.raised is not None and self.raised not in self.offered:
            self.lift(None)
        if not self.turn:
            self._complaint = ""

    def _type_card(self, move: Move | None, mark: str) -> None:
        """A rank or a suit alone steps through the cards that match."""
        if isinstance(wanted := _JOKERS.get(mark, move), Card):
            self.lift(wanted)
            if self.raised is None and move:
                self._complaint = f"You do not hold the {wanted.words}."
        elif mark in _SUITS:
            suit_of = self._sitting.seated.rules.suit_of
            self._cycle([each for each in self.cards if suit_of(each) is _SUITS[mark]], _SUITS[mark].word)
        elif len(mark) == 1 and mark in RANK_LETTERS:
            rank = RANK_LETTERS.index(mark)
            matches = [each for each in self.cards if not each.is_joker and each.rank == rank]
            self._cycle(matches, mark.replace("T", "10"))
        else:
            self.lift(move)

    def _cycle(self, matches: list[Card], what: str) -> None:
        matches = list(filter(self.allows, matches)) or matches
        at = matches.index(self.raised) + 1 if self.raised in matches else 0
        self.lift(matches[at % len(matches)] if matches else None)
        if not matches:
            self._complaint = f"You hold no {what}."
