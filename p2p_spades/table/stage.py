"""What the host's lobby, a guest's lobby and the game have in common, as `Peer` sees them."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from p2p_spades.protocol.messages import Message
from p2p_spades.table.choices import Choice, Response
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
        """A route to that peer has just come up."""

    def candidates(self) -> Iterable[Choice]:
        """The choices that a player might look for now, whether or not they can be made."""

    def consider(self, choice: Choice) -> Response:
        """Changes nothing."""

    def beat(self) -> None:
        """Once a second: say again whatever may have been lost."""

    def act(self) -> bool:
        """Take one step that needs nobody's word, and say whether there may be another."""

    def leave(self) -> None: ...
