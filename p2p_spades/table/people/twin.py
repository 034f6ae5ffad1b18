"""Notices that a copy of this peer's journal is being played somewhere else, and stops one of the two.

The others go on listening to the copy that they had, for as long as it is there, and pass its presence on.
So the copy that they do not listen to hears its own key, from another home, with a beat that goes on rising.
"""

from p2p_spades.errors import Trouble
from p2p_spades.protocol.presence import Presence

# A copy that has just been killed is heard of for a moment more.
ALIVE_AFTER_S = 2
GONE_AFTER_S = 3.5


class PlayedElsewhere(Trouble):
    pass


def are_twins(one: Presence, other: Presence) -> bool:
    """For two presences of one key. In one home, the journal's lock allows only one run at a time."""
    return one.run.home != other.run.home


class Twin:
    def __init__(self) -> None:
        self._first_beat = self._last_beat = 0
        self._first_heard_at = self._heard_at = float("-inf")

    def may_be_alive(self, now: float) -> bool:
        return now - self._heard_at <= GONE_AFTER_S

    def hear(self, mine: Presence, its: Presence, now: float) -> None:
        if its.leaving or its.beat <= self._last_beat or not _gives_way(mine, its):
            return
        if not self.may_be_alive(now):
            self._first_beat, self._first_heard_at = its.beat, now
        self._last_beat, self._heard_at = its.beat, now
        if min(now - self._first_heard_at, (its.beat - self._first_beat) / 1000) >= ALIVE_AFTER_S:
            raise PlayedElsewhere(
                "This seat is being played elsewhere, from a copy of this game. "
                "Go on there, or close that one first."
            )


def _gives_way(mine: Presence, its: Presence) -> bool:
    if mine.resuming and its.resuming:
        return are_twins(mine, its) and mine.run.nonce > its.run.nonce
    return are_twins(mine, its) and not its.resuming
