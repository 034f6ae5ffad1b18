"""Who is coming to a table, and in which way."""

from dataclasses import dataclass

from p2p_spades.bots import DEFAULT_LEVEL
from p2p_spades.engine import Rules
from p2p_spades.net import Address, Sighting, Switchboard
from p2p_spades.node.saved_games import SavedSeat, saved_game, seats_named
from p2p_spades.store import Home
from p2p_spades.store.loans import loan_of
from p2p_spades.table.computer import Computer


@dataclass(frozen=True)
class Setup:
    """`auto` is the level of a bot that makes this player's choices, and `level` that of seated bots."""

    home: Home
    name: str
    bind: str | None = None
    port: int | None = None
    auto: str | None = None
    level: str = DEFAULT_LEVEL
    accept_unasked: bool = False
    bot_delay_s: float = 0
    autoplay_delay_s: float = 0  # or the game could be over before "a bot plays for me" is switched off
    computer: Computer | None = None  # shared with the other seats in this program
    switchboard: Switchboard | None = None  # likewise, and then it has the port
    is_lent: bool = False


@dataclass(frozen=True)
class Hosting:
    rules: Rules
    bots: int
    open_door: bool
    hints: bool


@dataclass(frozen=True)
class CarryingOn:
    saved: SavedSeat
    bots: int | None
    open_door: bool


@dataclass(frozen=True)
class Joining:
    where: Sighting | Address
    watch: bool


@dataclass(frozen=True)
class Resuming:
    saved: SavedSeat


Plan = Hosting | CarryingOn | Joining | Resuming


def own_seat_at(setup: Setup, seen: Sighting) -> SavedSeat | None:
    """After a crash most people run `join` again, and what they want is the seat that they had."""
    if setup.is_lent or seen.announcement.stage != "playing":  # anybody can type any name on a phone
        return None
    games = [saved_game(folder) for folder in setup.home.games() if folder.is_of(seen.announcement.table)]
    own = [seat for game in games for seat in game.free_seats if not loan_of(seat.path)]
    return next(iter(seats_named(own, setup.name)), None)
