"""Asking for a move back, and answering. People agree to a request, and their peers sign for each head."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import to_take_back
from p2p_spades.protocol.payloads import TakeBack
from p2p_spades.protocol.presence import TakeBackAnswer, TakeBackRequest
from p2p_spades.protocol.state import MadeMove, State
from p2p_spades.protocol.text import shown_name
from p2p_spades.table.choices import AnswerTakeBack, AskTakeBack, Choice, Response
from p2p_spades.table.events import TakeBackAsked, TakeBackEnded
from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.consents import Gathering
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part

LAPSES_AFTER_S = 20


@dataclass
class TakingBack(Part):
    _attendance: Attendance

    def __post_init__(self) -> None:
        self._gathering = Gathering(self._me, self._roster, Tag.TAKE_BACK)
        self._heard: dict[int, tuple[TakeBackRequest, float]] = {}  # each seat's latest, and when it ends
        self._held_since = (b"", 0.0)  # by head, so that asking again and again holds nobody up for longer
        self._signed_for: tuple[bytes, TakeBackRequest] | None = None
        self.request: TakeBackRequest | None = None

    @property
    def holds_the_bots(self) -> bool:
        """Each move would mean new consents, and show a card that may be taken back."""
        return self.request is not None and self._me.now - self._held_since[1] < LAPSES_AFTER_S

    def candidates(self) -> Iterator[Choice]:
        yield AskTakeBack()
        if callable(self._answering(yes=True)):
            yield from map(AnswerTakeBack, (True, False))

    def consider(self, choice: Choice) -> Response | None:
        match choice:
            case AskTakeBack():
                return self._asking()
            case AnswerTakeBack(yes):
                return self._answering(yes=yes)
        return None

    def _asking(self) -> Response:
        state = self._state
        if (seat := self._own_seat) is None:
            return "Only a player can take a move back."
        if refusal := _why_none_here(state):
            return refusal
        if not (made := _latest_move(state, seat)):
            return "You have no bid or card that can be taken back."
        if self._roster.mine.autoplay:
            return "A bot is playing for you, and would only move again."
        if self.request:
            asker = shown_name(state.players[self.request.seat].name)
            return "You have already asked." if self.request.seat == seat else f"{asker} has asked first."
        if self._attendance.away:
            return "Everybody must agree, and somebody is away."
        request = TakeBackRequest(made.seat, made.index, self._roster.mine.beat)
        return partial(self._roster.update, take_back=TakeBackAnswer(request, yes=True))

    def _answering(self, *, yes: bool) -> Response:
        if not self.request or not self._my_seats:
            return "Nobody is asking you for a take-back."
        if self._answer_of(self._me.key, self.request):
            return "You have already agreed."
        return partial(self._roster.update, take_back=TakeBackAnswer(self.request, yes))

    def notice(self, committed: Committed) -> None:
        if committed.takes_back:
            self.request = None

    def prepare(self) -> None:
        state, key = self._state, self._me.key
        self._turn_to(min(self._open_requests(state), key=lambda request: request.index, default=None))
        request, mine = self.request, self._roster.mine.take_back
        # A yes ends with its request, or the asker could show that again once it had seen more cards.
        if mine and mine.yes and mine.request != request:
            self._roster.update(take_back=None)
        if request and self._held_since[0] != state.head:
            self._held_since = (state.head, self._me.now)
        has_nobody_to_ask = (
            not self._has_a_seat or self._me.automation.auto or self._roster.mine.is_left_to_a_bot
        )
        if has_nobody_to_ask and callable(agree := self._answering(yes=True)):
            agree()
        agrees = request and self._answer_of(key, request) and not self._ledger.is_holding_back
        to_sign = (state.head, request) if request and agrees else None
        if to_sign != self._signed_for:
            self._signed_for = to_sign
            self._gathering.consent(state, to_take_back(state.head, to_sign[1].index) if to_sign else None)

    def entry(self, seat: int) -> TakeBack | None:
        if (request := self.request) is None:
            return None
        state = self._state
        consents = self._gathering.from_all(state, to_take_back(state.head, request.index))
        return TakeBack(request.index, consents) if consents else None

    def _open_requests(self, state: State) -> Iterator[TakeBackRequest]:
        if self._ledger.has_ended or _why_none_here(state):
            return
        now = self._me.now
        for seat, player in enumerate(state.players):
            presence = None if player.bot else self._roster.of(player.key)
            if not (presence and presence.take_back and (made := _latest_move(state, seat))):
                continue
            request = presence.take_back.request
            if (request.seat, request.index) != (seat, made.index):
                continue
            if seat not in self._heard or self._heard[seat][0] != request:
                self._heard[seat] = (request, now + LAPSES_AFTER_S)
            if self._refuser(request) is not None:
                self._heard[seat] = (request, now)
            if now < self._heard[seat][1]:
                yield request

    def _turn_to(self, request: TakeBackRequest | None) -> None:
        if request == self.request:
            return
        state, show = self._state, self._me.outbox.show
        if self.request:
            show(TakeBackEnded(self.request.seat, self._refuser(self.request)))
        self.request = request
        is_alone = all(player.key == self._me.key for player in state.players)
        if request and not is_alone and (made := _latest_move(state, request.seat)):
            show(TakeBackAsked(request.seat, made.move))

    def _refuser(self, request: TakeBackRequest) -> int | None:
        players = self._state.players
        against = [seat for seat, each in enumerate(players) if self._answer_of(each.key, request) is False]
        return min(against, key=lambda seat: players[seat].bot, default=None)

    def _answer_of(self, key: bytes, request: TakeBackRequest) -> bool | None:
        presence = self._roster.of(key)
        answer = presence and presence.take_back
        return answer.yes if answer and answer.request == request else None


def _why_none_here(state: State) -> str | None:
    if not state.edition.has(TakeBack):
        return "This game has no take-backs: it was begun in an edition from before they were added."
    return None if state.charter.terms.rules.take_backs else "At this table a card laid is a card played."


def _latest_move(state: State, seat: int) -> MadeMove | None:
    return state.dealing.latest_move(seat) if state.dealing else None
