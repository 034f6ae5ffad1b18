"""Reminding the player whom the table has waited for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from p2p_spades.table.choices import Choice, Nudge, Response
from p2p_spades.table.events import Nudged
from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.audience import Audience
from p2p_spades.table.game.part import Part

NUDGE_EVERY_S = 5


@dataclass
class Nudging(Part):
    offers_to_watchers = True

    _attendance: Attendance
    _audience: Audience

    def __post_init__(self) -> None:
        self._nudges: dict[bytes, int] = {}
        self._nudged_at = 0.0

    def candidates(self) -> Iterator[Choice]:
        yield Nudge()

    def consider(self, choice: Choice) -> Response | None:
        if not isinstance(choice, Nudge):
            return None
        if self._attendance.stalled not in self._attendance.absent:
            return "You can nudge a player who has spent a minute on one turn."
        return partial(self._roster.update, nudged_at=self._state.length, nudges=self._roster.mine.nudges + 1)

    def review(self) -> None:
        state = self._state
        if not state.due or state.due.seat != self._own_seat:
            return
        members = self._audience.members
        self._nudges = {key: count for key, count in self._nudges.items() if key in members}
        for key, member in members.items():
            presence = self._roster.of(key)
            if presence and presence.nudged_at == state.length and presence.nudges != self._nudges.get(key):
                self._nudges[key] = presence.nudges
                if self._me.now - self._nudged_at >= NUDGE_EVERY_S:
                    self._nudged_at = self._me.now
                    self._me.outbox.show(Nudged(member.name))
