"""Agreeing to stop early."""

from collections.abc import Iterable
from functools import partial

from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import Motion, to_stop
from p2p_spades.protocol.payloads import Stop
from p2p_spades.table import choices
from p2p_spades.table.choices import Choice, Response
from p2p_spades.table.events import StopOffers
from p2p_spades.table.game.consents import Gathering
from p2p_spades.table.game.ledger import Ledger
from p2p_spades.table.game.part import Part
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster


class Stopping(Part):
    def __init__(self, me: Me, ledger: Ledger, roster: Roster) -> None:
        super().__init__(me, ledger, roster)
        self._gathering = Gathering(me, roster, Tag.STOP)
        self._shown: frozenset[int] = frozenset()

    def candidates(self) -> Iterable[Choice]:
        return map(choices.OfferStop, (True, False))

    def consider(self, choice: Choice) -> Response | None:
        if not isinstance(choice, choices.OfferStop):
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
