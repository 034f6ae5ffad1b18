"""What a peer takes from one table to the next. It is one value, saved before anything of it is shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from p2p_spades.protocol.codec import Bytes32, Count
from p2p_spades.protocol.computers import ComputerLabel
from p2p_spades.protocol.evening import Result
from p2p_spades.protocol.messages import Room
from p2p_spades.protocol.notes import MAX_KEPT_SEATS, KeptSeat
from p2p_spades.protocol.presence import Addresses
from p2p_spades.protocol.state import State


@dataclass(frozen=True)
class Contact:
    key: Bytes32
    addresses: Addresses
    computer: ComputerLabel | None


@dataclass(frozen=True)
class Evening:
    """The names of its fields are a stored format.

    `room` has the rules, the seats, the line, the rotation and tonight's games, as last said or heard in a
    lobby. Once the game at `table` `has_begun`, its journal has the rest.
    """

    table: bytes = b""
    since: Count = 0  # when this peer came to it, in milliseconds
    host: bytes = b""  # a link
    room: Room | None = None
    has_accepted: bool = False  # the room's proposal
    starts_unasked: bool = False
    has_begun: bool = False
    has_left: bool = False  # by choice, and not just for the night
    contacts: tuple[Contact, ...] = ()
    kept_seats: tuple[KeptSeat, ...] = ()  # for those who were left behind when a game was carried on

    @property
    def games(self) -> tuple[Result, ...]:
        return self.room.games if self.room else ()

    def seat_kept_for(self, key: bytes) -> int | None:
        return next((each.seat for each in reversed(self.kept_seats) if each.key == key), None)


def holders_after(holders: Mapping[int, bytes], state: State) -> dict[int, bytes]:
    """The key of the person who last had each seat, once the table is seated as in `state`."""
    seated = {seat: player.key for seat, player in enumerate(state.players) if not player.bot}
    return {seat: key for seat, key in holders.items() if key not in seated.values()} | seated


def kept_after(kept: Iterable[KeptSeat], table: bytes, holders: Mapping[int, bytes]) -> tuple[KeptSeat, ...]:
    """Somebody may come back to any of the tables that the game has been at."""
    still = [each for each in kept if holders.get(each.seat) == each.key]
    return (*still, *(KeptSeat(table, seat, key) for seat, key in holders.items()))[-MAX_KEPT_SEATS:]


def holders_in(kept: Iterable[KeptSeat]) -> dict[int, bytes]:
    return {each.seat: each.key for each in kept}
