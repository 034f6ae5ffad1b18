"""Agreeing to stop early."""

from collections.abc import Iterable
from functools import partial

from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import Motion, to_stop
from p2p_spades.protocol.payloads import Stop
from p2p_spades.table.choices import Choice, OfferStop, Response
from p2p_spades.table.events import StopOffers
from p2p_spades.table.game.consents import Gathering
from p2p_spades.table.game.part import Part


class Stopping(Part):
    def __post_init__(self) -> None:
        self._gathering = Gathering(self._me, self._roster, Tag.STOP)
        self._shown: frozenset[int] = frozenset()
        self._is_the_bots_word = False

    def candidates(self) -> Iterable[Choice]:
        return map(OfferStop, (True, False))

    def consider(self, choice: Choice) -> Response | None:
        if not isinstance(choice, OfferStop):
            return None
        if not self._my_seats:
            return "Only players can offer to end the game."
        if not self._state.game:
            return "No hand has been dealt yet. You can simply leave."
        return partial(self._consent, on=choice.on)

    def _consent(self, *, on: bool, by_bot: bool = False) -> None:
        self._is_the_bots_word = on and by_bot
        self._gathering.consent(self._state, self._motion if on else None)

    def _answer_for_the_absent(self) -> None:
        """Their bot agrees for as long as somebody who is there offers."""
        state, shown = self._state, self._gathering.shown(self._state)
        offering = [self._roster.of(state.players[seat].key) for seat in shown]
        agrees = self._roster.mine.is_left_to_a_bot and any(
            each and not each.is_left_to_a_bot for each in offering
        )
        if agrees and self._roster.mine not in offering:
            self._consent(on=True, by_bot=True)
        elif self._is_the_bots_word and not agrees:
            self._consent(on=False)

    def review(self) -> None:
        self._answer_for_the_absent()
        if (seats := frozenset(self._gathering.shown(self._state))) != self._shown:
            self._shown = seats
            self._me.outbox.show(StopOffers(seats))

    def entry(self, seat: int) -> Stop | None:
        consents = self._state.game and self._gathering.from_all(self._state, self._motion)
        return Stop(consents) if consents else None

    @property
    def _motion(self) -> Motion:
        return to_stop(self._state.charter_hash, self._state.in_play()[0].number)
