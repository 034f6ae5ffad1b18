"""What the peers in one program have in common, where a computer runs seats for several people."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from p2p_spades.protocol.messages import SignedPresence
    from p2p_spades.protocol.presence import Presence

CHECKS_REMEMBERED = 64


@dataclass(frozen=True)
class Signpost:
    """To the table that one peer has been at `since` then. `door` is the link to knock at."""

    since: int
    table: bytes
    door: bytes
    name: str


class Computer:
    """`label` tells the others that these seats are together. It is a disclosure, and proves nothing.

    `keys` are those of its peers, who let each other in unasked. Each peer runs on a thread of its own.
    """

    def __init__(self, label: bytes | None = None) -> None:
        self.label = label
        self.keys: set[bytes] = set()
        self.signposts: dict[bytes, Signpost] = {}  # by key, so that nobody here is left behind
        self._sound: dict[bytes, None] = {}
        self._checking = Lock()
        self._presences: dict[bytes, tuple[SignedPresence, Presence]] = {}  # the latest, by its signer
        self._movers: dict[bytes, tuple[set[str], set[str]]] = {}
        self._noting = Lock()  # not the same, so that no presence waits for a proof

    @property
    def latest_table(self) -> Signpost | None:
        return max(self.signposts.copy().values(), key=lambda each: each.since, default=None)

    def check_once(self, body: bytes, check: Callable[[], object]) -> None:
        """An entry's body names its parent, so its proofs hold for every peer here or for none."""
        with self._checking:
            if body not in self._sound:
                check()
                _remember(self._sound, body, None)

    def idle_at(self, table: bytes, by_bots: Iterable[str], in_person: Iterable[str]) -> set[str]:
        """Those who made no move themselves, by all that the peers here saw, as the tally has it."""
        with self._noting:
            bots, people = self._movers.get(table, (set(), set()))
            _remember(self._movers, table, known := (bots.union(by_bots), people.union(in_person)))
        return known[0] - known[1]

    def vouch_for(self, signed: SignedPresence, presence: Presence) -> None:
        """A peer here has signed it or checked its signature, so the others need not."""
        with self._noting:
            _remember(self._presences, presence.key, (signed, presence))

    def vouched(self, signed: SignedPresence) -> Presence | None:
        with self._noting:
            return next((presence for each, presence in self._presences.values() if each == signed), None)


def _remember(latest: dict[Any, Any], key: object, value: object) -> None:
    latest[key] = value
    if len(latest) > CHECKS_REMEMBERED:
        del latest[next(iter(latest))]
