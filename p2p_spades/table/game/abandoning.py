"""Giving up a hand that cannot go on. All who are here must choose the same: count it, or deal it again.

No entry can say so, as those who have gone sign nothing. The next table's charter does.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from p2p_spades.protocol.presence import GivingUp, Presence
from p2p_spades.table.choices import Choice, KeepWaiting, Response
from p2p_spades.table.events import CarryOnVotes, Notice
from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.part import Part

SILENCE_IS_ABSENCE_AFTER_S = 60  # a terminal cannot tell that its player has left the room
A_YES_LASTS_S = 120


@dataclass
class Abandoning(Part):
    _attendance: Attendance

    def __post_init__(self) -> None:
        self._said_at = 0.0
        self._is_asked = False

    @property
    def leavers(self) -> tuple[int, ...]:
        """The seats of the people whom the hand could be counted against."""
        return tuple(seat for seat in self._attendance.lost if not self._state.players[seat].bot)

    def why_not(self, *, forfeit: bool) -> str | None:
        rules = self._state.rules
        if not self._attendance.is_stuck:
            return "This game is still going. Everybody can agree to stop it."
        if forfeit and not (self._state.game and self.leavers):
            return "There is no hand to count against anybody."
        if forfeit and len({*map(rules.side_of, self.leavers)}) == len(rules.sides):
            return "Every side has somebody away, so this hand can only be dealt again."
        if self._roster.mine.giving_up == self._wish(forfeit=forfeit):
            return "You have said so. Now it is for the others."
        return None

    def agree(self, *, forfeit: bool) -> None:
        self._said_at = self._me.now
        self._roster.update(giving_up=self._wish(forfeit=forfeit), holds_on=False)
        self.review()

    def candidates(self) -> Iterator[Choice]:
        if self._is_asked:
            yield from map(KeepWaiting, (self.leavers or self._attendance.lost)[:1])

    def consider(self, choice: Choice) -> Response | None:
        is_a_no = isinstance(choice, KeepWaiting) and choice.seat in self._attendance.lost
        return (
            partial(self._roster.update, giving_up=None, holds_on=True)
            if is_a_no and self._is_asked
            else None
        )

    @property
    def is_for_me_to_open(self) -> bool:
        """The first of those who agree opens the next table. Whoever says nothing keeps a seat there."""
        wish = self._roster.mine.giving_up
        if not (wish and wish in self._open_wishes):
            return False
        votes, here = self._count(wish), self._here
        is_patient = self._me.now - self._said_at < SILENCE_IS_ABSENCE_AFTER_S
        awaited = [
            seat for seat in votes.awaited if is_patient or here[seat].giving_up or here[seat].holds_on
        ]
        return not awaited and self._own_seat == min(votes.voters, default=-1)

    def review(self) -> None:
        me, wishes, mine = self._me, self._open_wishes, self._roster.mine
        holding_on = [self._state.players[seat].name for seat, each in self._here.items() if each.holds_on]
        if mine.giving_up and mine.giving_up.by_a_person and holding_on:
            me.outbox.show(Notice(f"{holding_on[0]} wants to keep waiting."))
        has_lapsed = holding_on or mine.giving_up not in wishes or me.now - self._said_at > A_YES_LASTS_S
        if has_lapsed and not me.automation.asks_nobody:
            self._roster.update(giving_up=None)
        counts = {wish: votes for wish in wishes if (votes := self._count(wish)).voters}
        rivals = [wish for wish in counts if wish != self._roster.mine.giving_up]
        shown = next(iter(rivals or counts), None)
        if me.automation.asks_nobody and self._has_a_seat:
            self._roster.update(giving_up=shown and GivingUp(shown.against, by_a_person=False))
        self._is_asked = bool(rivals) and self._has_a_seat and not mine.holds_on
        self._roster.update(holds_on=mine.holds_on and bool(counts))
        self._changes.post("votes", counts[shown] if shown else CarryOnVotes(), is_usual=not shown)

    def _wish(self, *, forfeit: bool) -> GivingUp:
        return GivingUp(self.leavers if forfeit else ())

    @property
    def _open_wishes(self) -> list[GivingUp]:
        """A yes is to these very leavers, so it lapses if another goes or one comes back."""
        return [self._wish(forfeit=each) for each in (True, False)] if self._attendance.is_stuck else []

    @property
    def _here(self) -> dict[int, Presence]:
        return {seat: each for seat, each in self._people_here.items() if seat not in self.leavers}

    def _count(self, wish: GivingUp) -> CarryOnVotes:
        here = self._here
        voters = frozenset(seat for seat, each in here.items() if each.giving_up == wish)
        awaited = frozenset(
            seat
            for seat, each in here.items()
            if not (each.is_left_to_a_bot or each.unattended)
            and not (each.giving_up and each.giving_up.against == wish.against)
        )
        return CarryOnVotes(wish.against, voters, awaited)
