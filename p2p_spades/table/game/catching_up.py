"""When a peer that has just resumed may sign again.

A journal that was put back from a backup, copied or damaged can be older than what its seat has signed. The
others know. So it waits until each has echoed this run's nonce, and it holds as much as each then did.
"""

from collections.abc import Iterator

from p2p_spades.protocol.presence import Echo, Presence
from p2p_spades.table.changes import Changes
from p2p_spades.table.choices import Choice, GoOnWithout, Response
from p2p_spades.table.events import Unheard
from p2p_spades.table.game.part import Part

WAIT_FOR_THE_REST_S = 1.5
# Or a seat could claim entries that do not exist, and have this player voted out for stalling.
DISBELIEVE_AFTER_S = 30


class CatchingUp(Part):
    reviews_after_the_end = True

    def __post_init__(self) -> None:
        self._changes = Changes(self._me.outbox)
        self._has_gone_on = False
        self._length = 0
        self._progress_at: float | None = None  # when somebody was first heard, or the last entry came
        self._missed: tuple[str, ...] = ()  # as the player was last told

    def has_the_log(self) -> bool:
        """As far as those who are here know. That is enough to show the game, but not to sign."""
        if self._has_gone_on:
            return True
        others, waited_s = self._others, self._waited_s()
        lengths = [presence.length for key in others if (presence := self._roster.of(key))]
        if others and not lengths:
            return False
        if self._state.length < max(lengths, default=0):
            return waited_s >= DISBELIEVE_AFTER_S
        return len(lengths) == len(others) or waited_s >= WAIT_FOR_THE_REST_S

    def may_sign(self) -> bool:
        if self._roster.mine.resuming:
            self._review_own_wait()
        return not (self._roster.mine.resuming or self._roster.has_a_twin)

    def candidates(self) -> Iterator[Choice]:
        yield GoOnWithout()

    def consider(self, choice: Choice) -> Response | None:
        if isinstance(choice, GoOnWithout):
            return self._go_on if self._missed else "This seat is waiting for nobody."
        return None

    def _go_on(self) -> None:
        self._has_gone_on = True
        self._roster.update(resuming=False)
        self._tell(())

    def review(self) -> None:
        """Tell each peer that has resumed what this one holds."""
        echoes = tuple(
            Echo(presence.run.nonce, self._ledger.votes_by(key))
            for key in self._roster.links.values()
            if (presence := self._roster.latest(key)) and presence.resuming
        )
        if echoes != self._roster.mine.echoes:
            self._roster.update(echoes=echoes, length=self._state.length)

    @property
    def _others(self) -> set[bytes]:
        return {player.key for player in self._state.players} - {self._me.key}

    @property
    def _once_seated(self) -> set[bytes]:
        """Any of them may have had a seat back since, unless a player who has forgotten nothing says not."""
        presences = list(map(self._roster.of, self._others))
        if any(presence and not presence.resuming for presence in presences):
            return set()
        return {person.key for person in self._state.people} - {self._me.key}

    def _review_own_wait(self) -> None:
        others, state, automation = self._others, self._state, self._me.automation
        is_patient = self._waited_s() < DISBELIEVE_AFTER_S
        unheard = {
            key
            for key in others | self._once_seated
            if not self._has_answered(key) and (is_patient or self._roster.is_away(key))
        }
        are_all_away = all(map(self._roster.is_away, unheard))
        # With nobody to ask, one absent peer is no reason to hold up the rest, who may want to vote on it.
        missing = unheard & others
        goes_unasked = automation.asks_nobody and (not missing or len(missing) == 1 < len(others))
        if not unheard or (are_all_away and goes_unasked):
            self._go_on()
        elif are_all_away and self._is_wanted:
            self._tell(tuple(person.name for person in state.people if person.key in unheard))
        else:
            self._tell(())

    @property
    def _is_wanted(self) -> bool:
        """Whether this peer would sign something now, or go back to the lobby, if it might."""
        ledger, state, willing = self._ledger, self._state, self._roster.mine.willing
        if not state.due:
            return False
        is_due = state.game is None or state.players[state.due.seat].key == self._me.key
        return is_due or bool(willing and willing.seat == state.due.seat) or any(ledger.unanswered())

    def _has_answered(self, key: bytes) -> bool:
        presence, ledger = self._roster.latest(key), self._ledger
        if not presence:
            return False
        votes = self._votes_held_by(presence)
        # A late entry that is held back is not this peer's, and may be waiting for its other vote.
        is_behind = presence.length > ledger.state.length + ledger.is_holding_back
        return votes is not None and votes <= ledger.own_votes_at(presence.length) and not is_behind

    def _votes_held_by(self, presence: Presence) -> int | None:
        """How many of this peer's it holds, or None if it may have spoken before this run began."""
        nonce = self._roster.mine.run.nonce
        return next((echo.votes for echo in presence.echoes if echo.nonce == nonce), None)

    def _waited_s(self) -> float:
        length, now = self._state.length, self._me.now
        if self._progress_at is None or length != self._length or not any(map(self._roster.of, self._others)):
            self._progress_at, self._length = now, length
        return now - self._progress_at

    def _tell(self, missed: tuple[str, ...]) -> None:
        self._missed = missed
        self._changes.post("unheard", Unheard(missed), is_usual=not missed)
