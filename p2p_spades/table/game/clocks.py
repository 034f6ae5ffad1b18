"""The turn's clock and the game's. The log has no time, so each program goes by its own.

When a turn's time is up, that seat's own program moves for it. When the game's is, each consents to stop
before the next hand. Both stand still while the game is paused, or a computer is away.
"""

from dataclasses import dataclass
from math import ceil

from p2p_spades.engine.wording import listed
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import Motion, to_stop
from p2p_spades.protocol.payloads import Stop
from p2p_spades.table.events import GameClock, Notice, TurnClock
from p2p_spades.table.game.consents import Gathering
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.taking_back import TakingBack

COUNTED_DOWN_S = 10  # the last ones are told singly, and the rest in fives
SAVED_EVERY_S = 10
OVERDUE_AFTER_S = 30
LONGEST_STEP_S = 2  # after more, this computer was asleep


@dataclass
class Clocks(Part):
    _taking_back: TakingBack

    def __post_init__(self) -> None:
        self._gathering = Gathering(self._me, self._roster, Tag.TIME)
        self._looked_at = self._me.now
        self._turn_s = self.played_s = 0.0
        self._consented_to: tuple[int, tuple[int, ...]] | None = None
        self._begun = 0  # the latest hand of which anything was dealt, even if it was then thrown in
        self._is_up_before = 0  # the hand for which every consent has been checked

    @property
    def has_run_out(self) -> bool:
        """The time for the turn that is due."""
        return (left_s := self._turn_left_s) is not None and left_s <= 0

    def notice(self, committed: Committed) -> None:
        state = committed.ruling.state
        if state.game and not state.is_between_hands:
            self._begun = state.game.number
        if self._state.rules.turn_seconds:
            self._look()
            self._turn_s = 0
            self._changes.forget("turn")
            self._changes.forget("late")

    def review(self) -> None:
        rules = self._state.rules
        if rules.turn_seconds or rules.minutes:
            self._look()
        if rules.minutes and self._state.game:
            self._mind_the_game(rules.minutes * 60)
        self.prepare()

    def prepare(self) -> None:
        due, left_s = self._state.due, self._turn_left_s
        if due and left_s is not None:
            shown = ceil(min(max(left_s, 0), self._state.rules.turn_seconds))
            if COUNTED_DOWN_S < shown < self._state.rules.turn_seconds:
                shown = min(ceil(shown / 5) * 5, self._state.rules.turn_seconds)
            self._changes.post("turn", TurnClock(due.seat, shown))
            late = Notice("Your time ran out, so a bot makes that move for you.")
            self._changes.post("late", late if due.seat == self._own_seat and not shown else None)

    def entry(self, seat: int) -> Stop | None:
        state = self._state
        game = state.game
        if not (state.rules.minutes and game and game.number == self._next_hand and game.timed_out()):
            return None
        consents = self._gathering.from_all(state, self._motion, self._next_hand)
        return Stop(consents, at_time=True) if consents else None

    @property
    def _turn_left_s(self) -> float | None:
        """None unless a person is on the clock. A screen shows a turn a little after it has begun."""
        state, due = self._state, self._state.due
        if not (state.rules.turn_seconds and due and due.step.is_choice) or state.players[due.seat].bot:
            return None
        presence = self._roster.of(state.players[due.seat].key)
        if presence and presence.autoplay:
            return None
        return state.rules.turn_seconds + self._me.screen_lag_s - self._turn_s

    @property
    def _next_hand(self) -> int:
        return max(self._begun + 1, self._state.in_play()[0].number)

    @property
    def _motion(self) -> Motion:
        return to_stop(self._state.charter_hash, self._next_hand, at_time=True)

    def _look(self) -> None:
        state, now = self._state, self._me.now
        passed_s, self._looked_at = min(now - self._looked_at, LONGEST_STEP_S), now
        presences = [self._roster.of(player.key) for player in state.players]
        if state.game and all(each and not (each.paused or each.resuming) for each in presences):
            self.played_s += passed_s
            self._turn_s += 0 if self._taking_back.holds_the_bots else passed_s

    def _mind_the_game(self, limit_s: int) -> None:
        state = self._state
        here = self._roster.by_seat(state.players).values()
        if not self._my_seats and len(here) == state.rules.players:  # the game has run on without this peer
            self.played_s = max(self.played_s, min(each.played_s for each in here))
        self.played_s = min(self.played_s, limit_s + OVERDUE_AFTER_S)
        self._roster.update(played_s=int(self.played_s // SAVED_EVERY_S * SAVED_EVERY_S))
        wanted = self._next_hand, self._my_seats
        if self.played_s >= limit_s and wanted != self._consented_to:
            self._consented_to = wanted
            self._gathering.consent(state, self._motion, self._next_hand)
        self._tell_the_time(limit_s)

    def _tell_the_time(self, limit_s: int) -> None:
        """It is up by everybody's consent, and not by this clock, which may be a moment ahead."""
        state, hand = self._state, self._next_hand
        if self._is_up_before != hand and self._gathering.from_all(state, self._motion, hand):
            self._is_up_before = hand
        if self._is_up_before == hand:
            self._changes.post("game", GameClock(0))
        elif self.played_s < limit_s:
            self._changes.post("game", GameClock(ceil((limit_s - self.played_s) / 60)))
        elif self.played_s >= limit_s + OVERDUE_AFTER_S and not self._is_up_before:
            shown = self._gathering.shown(state, hand)
            slow = [each.name for at, each in enumerate(state.players) if at not in shown and not each.bot]
            whose = f"the program of {listed(slow)}" if slow else "another program"
            self._changes.post("overdue", Notice(f"The time is up here, but {whose} has not agreed to that."))
