"""A seat whose program runs needs no ballot: that program does what the others vote for.

It goes by its own clock and its own page, so nobody can hurry a person who is there.
"""

from dataclasses import dataclass

from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import Willing
from p2p_spades.table.game.attendance import stalls_after_s
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.polls import could_carry, polls
from p2p_spades.table.game.turns import Turns

# Whoever is asked may have left the room too, and a terminal cannot tell.
SILENCE_AGREES_AFTER_S = 30


@dataclass
class StandingIn(Part):
    _turns: Turns

    def __post_init__(self) -> None:
        self._was_unattended = False
        self._passes_at: float | None = None

    def is_voted_to(self, seat: int, watcher: Player) -> bool:
        """The cards go with the seat, so this takes all who could pass them on by ballot."""
        if seat != self._own_seat or not self._is_person_missing:
            return False
        return could_carry(self._state, polls(self._state, self._roster).get(Willing(seat, watcher)))

    def review(self) -> None:
        is_back = self._was_unattended and not self._me.is_unattended
        self._was_unattended = self._me.is_unattended
        if is_back and self._roster.mine.stand_in:
            self._roster.update(autoplay=False, stand_in=False)
        if self._roster.mine.autoplay or not self._is_person_missing:
            self._passes_at = None
        else:
            self._heed_the_vote()

    def _heed_the_vote(self) -> None:
        seat, now = self._own_seat, self._me.now
        votes = [
            poll
            for poll in polls(self._state, self._roster).values()
            if poll.seat == seat and poll.to is None and not poll.against
        ]
        self._passes_at = (self._passes_at or now + SILENCE_AGREES_AFTER_S) if votes else None
        if self._passes_at and (now >= self._passes_at or not all(poll.awaited for poll in votes)):
            self._roster.update(autoplay=True, stand_in=True)

    @property
    def _is_person_missing(self) -> bool:
        is_slow = self._turns.person_has_had_s >= stalls_after_s(self._state.rules)
        return is_slow or self._me.is_unattended or self._roster.mine.stand_in
