"""Every seat's consents to a motion, each of which a peer shows in its presence."""

from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import Motion
from p2p_spades.protocol.presence import Consent
from p2p_spades.protocol.state import State
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster


class Gathering:
    """Consents are for the present hand, unless a later one is named."""

    def __init__(self, me: Me, roster: Roster, tag: Tag) -> None:
        self._me = me
        self._roster = roster
        self._tag = tag.value

    def consent(self, state: State, motion: Motion | None, hand: int | None = None) -> None:
        """For this player, and for the bots that it runs. None withdraws it."""
        hand, sign = hand or state.in_play()[0].number, self._me.identity.sign
        seats = state.seats_of(self._me.key)
        signed = (Consent(self._tag, seat, hand, sign(*motion.paper(seat))) for seat in seats if motion)
        others = (each for each in self._roster.mine.consents if each.tag != self._tag)
        self._roster.update(consents=(*others, *signed))

    def shown(self, state: State, hand: int | None = None) -> dict[int, bytes]:
        """By seat, and unchecked."""
        return {
            seat: consent.signature
            for seat, presence in self._roster.by_seat(state.players).items()
            if state.game
            for consent in presence.consents
            if (consent.tag, consent.seat, consent.hand) == (self._tag, seat, hand or state.game.number)
        }

    def from_all(self, state: State, motion: Motion, hand: int | None = None) -> tuple[bytes, ...] | None:
        """Checked, since whoever wrote an entry with a false consent in it would be the one blamed."""
        consents = tuple(self.shown(state, hand).values())
        return consents if motion.is_carried(state.players, consents) else None
