"""What the host's lobby, a guest's lobby and the game have in common, as `Peer` sees them."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.messages import Message, Room
from p2p_spades.protocol.players import occupant
from p2p_spades.table.choices import Choice
from p2p_spades.table.events import Lobby
from p2p_spades.table.people.line import line_event
from p2p_spades.table.people.roster import Roster


class Listing(NamedTuple):
    """How a table is announced to those nearby."""

    name: str
    players: tuple[str, ...]
    playing: bool
    free: int


class Stage(Protocol):
    roster: Roster

    @property
    def listing(self) -> Listing | None: ...

    def hear(self, link: bytes, message: Message) -> None: ...

    def greet(self, link: bytes) -> None:
        """A route to that machine has just come up."""

    def candidates(self) -> Iterable[Choice]:
        """The choices that a player might look for now, whether or not they can be made."""

    def why_not(self, choice: Choice) -> str | None:
        """The one place that says whether a choice may be made. It changes nothing."""

    def choose(self, choice: Choice) -> None:
        """Carry out a choice that `why_not` has nothing against."""

    def beat(self) -> None:
        """Once a second: say again whatever may have been lost."""

    def act(self) -> bool:
        """Take one step that needs nobody's word, and say whether there may be another."""

    def leave(self) -> None: ...


def lobby_event(room: Room, key: bytes, *, hosting: bool) -> Lobby:
    seats = (at for at, player in enumerate(room.seats) if player and player.key == key and not player.bot)
    return Lobby(
        table=room.terms.name,
        occupants=tuple(occupant(player, room.seats) if player else None for player in room.seats),
        rules=room.terms.rules,
        hints=room.terms.hints,
        carried_game=room.terms.carried_game,
        seat=next(seats, None),
        hosting=hosting,
        proposed=room.proposal > 0,
        accepted=frozenset(room.accepted),
        missing=frozenset(room.missing),
        line=line_event(room.line, key),
        watchers=tuple(watcher.name for watcher in room.watchers),
        rotation=Rotation.named(room.rotation),
        score=room.score,
        edition=room.terms.edition,
        sharing=room.sharing,
        proposal=room.proposal,
    )
