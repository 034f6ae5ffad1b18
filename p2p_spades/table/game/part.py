"""The one shape of a game's parts. `Table` holds them in order, and calls each in turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from p2p_spades.protocol.payloads import Payload
from p2p_spades.protocol.presence import Presence
from p2p_spades.protocol.state import State
from p2p_spades.table.changes import Changes
from p2p_spades.table.choices import Choice, Response
from p2p_spades.table.game.ledger import Committed, Ledger
from p2p_spades.table.game.secrets import Secrets
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster


@dataclass
class Part:
    """One that reads other parts has them as further fields."""

    _me: Me
    _ledger: Ledger
    _roster: Roster
    _secrets: Secrets

    offers_to_watchers = False
    reviews_after_the_end = False

    def __post_init__(self) -> None:
        """Set up what this part remembers."""

    def candidates(self) -> Iterable[Choice]:
        """What a player might look for now, in the order of the menu, whether or not it can be chosen."""
        return ()

    def consider(self, choice: Choice) -> Response | None:
        """None leaves it to the parts that follow. Changes nothing."""
        return None

    def notice(self, committed: Committed) -> None:
        """Each entry of the log, in order."""

    def review(self) -> None:
        """After a tick, a choice, or news in a presence."""

    def prepare(self) -> None:
        """Before each step that this peer takes, once it may sign."""

    def entry(self, seat: int) -> Payload | None:
        """What to write in place of the step that is due from that seat, which is this peer's."""
        return None

    @property
    def _state(self) -> State:
        return self._ledger.chain.state

    @cached_property
    def _changes(self) -> Changes:
        return Changes(self._me.outbox)

    @property
    def _my_seats(self) -> tuple[int, ...]:
        """All that this peer runs: its person's, and its bots'."""
        return self._state.seats_of(self._me.key)

    @property
    def _own_seat(self) -> int | None:
        """Its person's."""
        return self._state.own_seat(self._me.key)

    @property
    def _has_a_seat(self) -> bool:
        return self._own_seat is not None

    @property
    def _people_here(self) -> dict[int, Presence]:
        """By seat."""
        players = self._state.players
        return {seat: each for seat, each in self._roster.by_seat(players).items() if not players[seat].bot}
