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

    def candidates(self) -> Iterable[Choice]:
        return map(OfferStop, (True, False))

    def consider(self, choice: Choice) -> Response | None:
        if not isinstance(choice, OfferStop):
            return None
        if not self._state.seats_of(self._me.key):
            return "Only players can offer to end the game."
        if not self._state.game:
            return "No hand has been dealt yet. You can simply leave."
        return partial(self._gathering.consent, self._state, self._motion if choice.on else None)

    def review(self) -> None:
        if (seats := frozenset(self._gathering.shown(self._state))) != self._shown:
            self._shown = seats
            self._me.outbox.show(StopOffers(seats))

    def entry(self, seat: int) -> Stop | None:
        consents = self._state.game and self._gathering.all_four(self._state, self._motion)
        return Stop(consents) if consents else None

    @property
    def _motion(self) -> Motion:
        return to_stop(self._state.charter_hash, self._state.in_play()[0].number)
