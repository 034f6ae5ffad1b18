"""Agreeing to stop early."""

from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import Motion, to_stop
from p2p_spades.protocol.payloads import Stop
from p2p_spades.protocol.state import State
from p2p_spades.table.events import StopOffers
from p2p_spades.table.game.consents import Gathering
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster


class Stopping:
    def __init__(self, me: Me, roster: Roster) -> None:
        self._me = me
        self._gathering = Gathering(me, roster, Tag.STOP)
        self._shown: frozenset[int] = frozenset()

    def why_not_offer(self, state: State) -> str | None:
        if not state.seats_of(self._me.key):
            return "Only players can offer to end the game."
        return None if state.game else "No hand has been dealt yet. You can simply leave."

    def offer(self, state: State, *, on: bool) -> None:
        self._gathering.consent(state, _motion(state) if on else None)

    def review(self, state: State) -> None:
        if (seats := frozenset(self._gathering.shown(state))) != self._shown:
            self._shown = seats
            self._me.outbox.show(StopOffers(seats))

    def agreed(self, state: State) -> Stop | None:
        consents = state.game and self._gathering.all_four(state, _motion(state))
        return Stop(consents) if consents else None


def _motion(state: State) -> Motion:
    return to_stop(state.charter_hash, state.in_play()[0].number)
