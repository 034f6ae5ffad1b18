"""What stays the same about this peer from the lobby to the game, and on to the next table."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from p2p_spades.deck import Entropy
from p2p_spades.protocol.evening import Result, tonights
from p2p_spades.protocol.keys import Identity, Tag, digest, link_of
from p2p_spades.protocol.look import Look
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import Run
from p2p_spades.table.computer import Computer
from p2p_spades.table.evening import Evening
from p2p_spades.table.outbox import Outbox


@dataclass(frozen=True)
class Automation:
    """How much the peer decides by itself. `auto` is the level of a bot that makes all its choices."""

    auto: str | None = None
    accepts_unasked: bool = False
    open_door: bool = False
    practice: bool = False  # alone with bots, and off the network
    is_scripted: bool = False  # its lines were written in advance

    @property
    def admits_unasked(self) -> bool:
        return self.open_door or self.auto is not None

    @property
    def asks_nobody(self) -> bool:
        """A program, or a bot on `auto`: there is no person to put a question to."""
        return self.accepts_unasked or self.auto is not None

    @property
    def can_wait(self) -> bool:
        """For somebody who is away from a lobby, as only a person would know when to give up."""
        return not (self.asks_nobody or self.is_scripted)


class Provenance(Enum):
    """Of a journal that is resumed."""

    AS_LEFT = auto()
    UNKNOWN = auto()
    COPIED = auto()  # or put back from a backup


@dataclass
class Directory:
    """What the others have said of where they are, and of which computer they are on. By signing key."""

    addresses: dict[bytes, tuple[str, ...]] = field(default_factory=dict)
    labels: dict[bytes, bytes] = field(default_factory=dict)


@dataclass
class Me:
    """One player, and the bots that it runs. `now` is in seconds since 1970, and never goes back."""

    identity: Identity
    name: str
    automation: Automation
    entropy: Entropy
    now: float
    addresses: tuple[str, ...] = ()  # "IP:PORT"
    home: bytes = b""  # tells this home on this computer from a copy of it
    provenance: Provenance = Provenance.AS_LEFT  # until it has caught up
    lent_to: bytes = b""  # the id of a person with a phone
    is_unattended: bool = False
    look: Look | None = None
    screen_lag_s: float = 0  # how far behind the table its screen usually is
    computer: Computer = field(default_factory=Computer)
    directory: Directory = field(default_factory=Directory)
    evening: Evening = field(default_factory=Evening)
    results: dict[bytes, Result] = field(default_factory=dict)  # of this home, shared by its program's peers
    outbox: Outbox = field(default_factory=Outbox)

    @property
    def key(self) -> bytes:
        return self.identity.key

    @property
    def computers(self) -> dict[bytes, bytes]:
        """The label that each member gave its computer, by signing key."""
        return self.directory.labels | ({self.key: self.computer.label} if self.computer.label else {})

    @property
    def tonight(self) -> tuple[Result, ...]:
        return tonights((*self.evening.games, *self.results.copy().values()), self.now)

    def note_evening(self, **changes: Any) -> None:
        if changes.get("table", self.evening.table) != self.evening.table:
            changes = {
                "since": max(int(self.now * 1000), 0),
                "has_begun": False,
                "has_accepted": False,
            } | changes
        self.evening = replace(self.evening, **changes)

    def lets_in(self, key: bytes) -> bool:
        """Unasked. Whoever sits down through this computer has already been shown its code."""
        return self.automation.admits_unasked or key in self.computer.keys

    @property
    def link(self) -> bytes:
        return link_of(self.identity.key)

    def new_run(self) -> Run:
        """No two start at the same instant. The seed keeps the home's name from the others."""
        here = self.identity.seed + self.home
        return Run(digest(Tag.SECRET, here)[:8], digest(Tag.SECRET, here + repr(self.now).encode())[:8])

    @property
    def person(self) -> Player:
        return Player(self.name, self.identity.key, self.identity.box, self.identity.box_signature)
