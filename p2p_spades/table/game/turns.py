"""Puts each choice to the person or a bot, and takes only the answer that is still wanted."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from p2p_spades.engine import IllegalMove, Move, Position
from p2p_spades.protocol.state import State
from p2p_spades.table.bot_requests import BotRequest, Purpose
from p2p_spades.table.choices import Choice, Hint, Response
from p2p_spades.table.events import Hinted, Turn, TurnEnded
from p2p_spades.table.game.part import Part

_NOT_YOUR_TURN = "It is not your turn."


@dataclass(frozen=True)
class _Open:
    head: bytes
    position: Position
    to_bot: bool
    since: float


class Turns(Part):
    def __post_init__(self) -> None:
        self._open: _Open | None = None

    def open(self, state: State, seat: int, *, autoplay: bool, is_late: bool) -> None:
        is_bot = state.players[seat].bot or is_late
        to_bot = is_bot or autoplay
        if self._open and (self._open.head, self._open.to_bot) == (state.head, to_bot):
            return
        self.close()
        position = self._secrets.position(state, seat)
        self._open = _Open(state.head, position, to_bot, self._me.now)
        level, outbox = state.charter.terms.level, self._me.outbox
        if is_bot:
            own = state.charter.terms.level_at(seat) if state.players[seat].bot else level
            outbox.ask(BotRequest(state.head, position, own, Purpose.BOT))
        elif autoplay:
            outbox.ask(BotRequest(state.head, position, self._me.automation.auto or level, Purpose.AUTOPLAY))
        else:
            outbox.show(Turn(position))

    def close(self) -> None:
        if self._open and not self._open.to_bot:
            self._me.outbox.show(TurnEnded())
        self._open = None

    def why_not_move(self, move: Move) -> str | None:
        if not (position := self.persons_position):
            return _NOT_YOUR_TURN
        try:
            position.check(move)
        except IllegalMove as error:
            return str(error)
        return None

    def candidates(self) -> Iterator[Choice]:
        yield Hint()

    def consider(self, choice: Choice) -> Response | None:
        if not isinstance(choice, Hint):
            return None
        terms, seat = self._state.charter.terms, self._own_seat
        if not (terms.hints or (seat is not None and self._state.players[seat].name in terms.hinted)):
            return "This table plays without hints."
        if not (position := self.persons_position):
            return _NOT_YOUR_TURN
        return partial(self._me.outbox.ask, BotRequest(self._state.head, position, terms.level, Purpose.HINT))

    def take_answer(self, request: BotRequest, move: Move, why: str) -> bool:
        """Whether the bot's move is now to be made."""
        is_hint = request.purpose is Purpose.HINT
        if not self._open or self._open.head != request.head or self._open.to_bot == is_hint:
            return False
        if is_hint:
            self._me.outbox.show(Hinted(move, why))
            return False
        self._open.position.check(move)  # a bot's mistake must never be signed
        return True

    @property
    def person_has_had_s(self) -> float:
        """To answer the turn that is open."""
        return self._me.now - self._open.since if self._open and not self._open.to_bot else 0

    @property
    def persons_position(self) -> Position | None:
        return self._open.position if self._open and not self._open.to_bot else None
