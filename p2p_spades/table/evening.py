"""What a peer takes from one table to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from p2p_spades.protocol.evening import Rotation, Wins
from p2p_spades.protocol.notes import MAX_KEPT_SEATS, KeptSeat
from p2p_spades.protocol.state import State


@dataclass
class Evening:
    rotation: Rotation = Rotation.NEXT
    score: tuple[Wins, ...] = ()  # of the games before this one
    kept_seats: tuple[KeptSeat, ...] = ()  # for those who were left behind when a game was carried on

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
