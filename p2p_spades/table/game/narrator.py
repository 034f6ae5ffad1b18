"""The referee's events, which are the same for everybody, as this player sees them."""

from dataclasses import replace

from p2p_spades.protocol.rulings import Ruling
from p2p_spades.protocol.state import State
from p2p_spades.table.events import Awaiting, CardsPassed, Dealt, Event, Reseated, Seated
from p2p_spades.table.game.secrets import Secrets


class Narrator:
    def __init__(self, key: bytes, secrets: Secrets) -> None:
        self._key = key
        self._secrets = secrets
        self._dealt: object = None
        self.is_on_one_computer = False

    def tell(self, ruling: Ruling) -> list[Event]:
        seat = ruling.state.own_seat(self._key)
        told: list[Event] = []
        for event in ruling.events:
            match event:
                case Seated():
                    event = replace(event, seat=seat, is_on_one_computer=self.is_on_one_computer)
                case Reseated():
                    event = replace(event, yours=seat)
                case CardsPassed() if seat is not None:
                    event = self._with_cards(event, ruling.state, seat)
                case Awaiting() if seat is not None and (dealt := self._newly_dealt(ruling.state, seat)):
                    told.append(dealt)
            told.append(event)
        return told

    def _with_cards(self, passed: CardsPassed, state: State, seat: int) -> CardsPassed:
        if self._secrets.cards(state, seat) is None:
            return passed
        if seat == passed.seat:
            return replace(passed, cards=self._secrets.passed(state, seat))
        if seat == passed.game.rules.partner_of(passed.seat):
            return replace(passed, cards=self._secrets.just_received(state, seat, passed.count))
        return passed

    def _newly_dealt(self, state: State, seat: int) -> Dealt | None:
        if not state.game or not state.dealing:
            return None
        if state.rules.picks:
            return self._newly_drawn(state, seat)
        passes = state.game.hand.exchanged & {seat, state.game.rules.partner_of(seat)}
        deal = (state.dealing.opened_by, seat, state.dealing.inherited.get(seat), passes)
        if deal == self._dealt or (cards := self._secrets.cards(state, seat)) is None:
            return None
        self._dealt = deal
        return Dealt(state.game, cards)

    def _newly_drawn(self, state: State, seat: int) -> Dealt | None:
        """After each of the seat's turns in the draw for two, once it has seen both cards."""
        game, dealing = state.in_play()
        turns = (dealing.deal.turned_up // 2 + (seat != game.hand.dealer)) // 2
        deal = (dealing.opened_by, seat, dealing.inherited.get(seat), turns)
        if not turns or deal == self._dealt:
            return None
        self._dealt, (cards, discards) = deal, self._secrets.drawn(state, seat)
        return Dealt(game, cards, discards) if discards else None
