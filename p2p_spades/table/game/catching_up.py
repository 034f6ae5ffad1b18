"""When a peer that has just resumed may sign again.

A journal that was put back from a backup, copied or damaged can be older than what its seat has signed. The
others know. So it waits until each has echoed this run's nonce, and it holds as much as each then did.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from p2p_spades.protocol.presence import Echo, Presence
from p2p_spades.table.choices import Choice, GoOnWithout, Response
from p2p_spades.table.events import Unheard
from p2p_spades.table.game.audience import Audience
from p2p_spades.table.game.part import Part
from p2p_spades.table.me import Provenance
from p2p_spades.table.people.roster import AWAY_AFTER_S

WAIT_FOR_THE_REST_S = 1.5
# Or a seat could claim entries that do not exist, and have this player voted out for stalling.
DISBELIEVE_AFTER_S = 30
STRANGERS = "anybody who came later"


@dataclass
class CatchingUp(Part):
    reviews_after_the_end = True

    _audience: Audience

    def __post_init__(self) -> None:
        self._has_gone_on = False
        self._length, self._began_at = 0, self._me.now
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
        self._has_gone_on, self._me.provenance = True, Provenance.AS_LEFT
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

    def _any_is_sure(self, keys: Iterable[bytes]) -> bool:
        """Whether one of them is here, and has forgotten nothing."""
        return any(presence and not presence.resuming for presence in map(self._roster.of, keys))

    @property
    def _once_seated(self) -> set[bytes]:
        """Any of them may have had a seat back since, unless a player who is sure says not."""
        people = {person.key for person in self._state.people} - {self._me.key}
        return set() if self._any_is_sure(self._others) else people

    @property
    def _onlookers(self) -> set[bytes]:
        """Whoever only watched matters to a journal that may have lost entries."""
        provenance, beside = self._me.provenance, self._me.computer.keys.copy()
        vouching = self._others & beside if provenance is Provenance.COPIED else self._others
        if provenance is Provenance.AS_LEFT or self._any_is_sure(vouching):
            return set()
        return {*self._roster.links.values()} - self._others - beside

    @property
    def _may_have_forgotten_people(self) -> bool:
        """A copy does not know who was let in after it was made. A bot on `auto` has nobody to ask."""
        me = self._me
        is_asked = not (me.automation.practice or me.automation.auto)
        return me.provenance is Provenance.COPIED and is_asked and not self._any_is_sure(self._others)

    def _review_own_wait(self) -> None:
        me, others, onlookers = self._me, self._others, self._onlookers
        is_patient = self._waited_s() < DISBELIEVE_AFTER_S
        unheard = {
            key
            for key in others | self._once_seated | onlookers
            if not self._has_answered(key) and (is_patient or self._roster.is_away(key))
        }
        strangers = (STRANGERS,) if self._may_have_forgotten_people else ()
        has_settled = not strangers or me.now - self._began_at > AWAY_AFTER_S
        are_all_away = has_settled and all(map(self._roster.is_away, unheard))
        # With nobody to ask, one absent peer is no reason to hold up the rest, who may want to vote on it.
        missing, is_in_doubt = unheard & others, me.provenance is Provenance.COPIED or unheard & onlookers
        goes_unasked = me.automation.asks_nobody and not is_in_doubt and len(missing) <= (len(others) > 1)
        if not (unheard or strangers) or (are_all_away and goes_unasked):
            self._go_on()
        elif are_all_away and self._is_wanted:
            members = self._audience.members
            self._tell((*(each.name for key, each in members.items() if key in unheard), *strangers))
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
        is_anybody_here = any(map(self._roster.of, self._others | self._onlookers))
        if self._progress_at is None or length != self._length or not is_anybody_here:
            self._progress_at, self._length = now, length
        return now - self._progress_at

    def _tell(self, missed: tuple[str, ...]) -> None:
        self._missed, is_a_copy = missed, bool(missed) and self._me.provenance is Provenance.COPIED
        self._changes.post("unheard", Unheard(missed, is_a_copy), is_usual=not missed)
