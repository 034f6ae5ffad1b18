"""Who is coming to a table, and in which way."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from p2p_spades.bots import DEFAULT_LEVEL
from p2p_spades.engine import Rules
from p2p_spades.net import Address, Sighting, Switchboard
from p2p_spades.node.saved_evenings import Saved, SavedEvening, place_of, saved_evenings, seats_at
from p2p_spades.node.saved_games import SavedSeat, seats_named
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.evening import Result
from p2p_spades.protocol.text import folded
from p2p_spades.store import Home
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
    accepts_unasked: bool = False
    is_scripted: bool = False
    open_door: bool = False  # whatever the plan, as any of a computer's phones may come to host
    bot_delay_s: float = 0
    autoplay_delay_s: float = 0  # or the game could be over before "a bot plays for me" is switched off
    computer: Computer | None = None  # shared with the other seats in this program
    switchboard: Switchboard | None = None  # likewise, and then it has the port
    keeps_an_evening: bool = True
    person: bytes = b""  # the id of whoever has this seat on a phone
    results: dict[bytes, Result] = field(default_factory=dict)  # tonight's, shared likewise


@dataclass(frozen=True)
class Hosting:
    rules: Rules
    bots: int
    open_door: bool
    hints: bool
    table: bytes | None = None  # its id, where that must be known in advance
    seats: Mapping[str, int] = field(default_factory=dict)  # by name, for those who are expected


@dataclass(frozen=True)
class CarryingOn:
    saved: SavedSeat
    bots: int | None
    open_door: bool


@dataclass(frozen=True)
class Joining:
    where: Sighting | Address
    watch: bool
    seed: bytes | None = field(default=None, repr=False)  # of the keys that this table knows the player by


@dataclass(frozen=True)
class Resuming:
    saved: Saved


Plan = Hosting | CarryingOn | Joining | Resuming


def coming_back(setup: Setup, plan: Joining, seen: Sighting) -> Joining | Resuming:
    """After a crash most people join again, and what they want is the place that they had.

    A phone is known by its person's id, as anybody can type any name there.
    """
    home, table, plan = setup.home, seen.announcement.table, replace(plan, where=seen)
    if plan.watch:
        return plan
    seats = seats_at(home, table)
    own = [seat for seat in seats if seat.person == setup.person and not seat.in_use]
    if own := own if setup.person else seats_named(own, setup.name):
        return Resuming(own[0])
    for saved in saved_evenings(home):
        is_own = saved.person == setup.person and (saved.person or folded(saved.name) == folded(setup.name))
        if is_own and _has_met(saved, seen.key) and not saved.in_use:
            if saved.outline.table == table and not saved.outline.has_left and place_of(home, saved) is saved:
                return Resuming(saved)
            if seen.announcement.stage == "lobby" and not seats:
                return replace(plan, seed=saved.kept.seed)
    return plan


def _has_met(saved: SavedEvening, link: bytes) -> bool:
    from p2p_spades.protocol.keys import link_of  # slow to import

    with suppress(Malformed):
        evening = saved.read()
        return link in (evening.host, *(link_of(each.key) for each in evening.contacts))
    return False
