"""The host's plan of who sits where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from p2p_spades.protocol.messages import Room
from p2p_spades.protocol.players import BOT_NAMES, Player, bot_for, named_apart
from p2p_spades.protocol.presence import MAX_WATCHERS
from p2p_spades.protocol.text import folded


@dataclass
class Seating:
    """`usual` gives people their old seats, by name, at a table that goes on from an earlier game.

    Those in `line` wait for a seat, the next first. `watchers` want none. `computers` has labels, by key.
    """

    people: dict[int, Player] = field(default_factory=dict)
    bots: set[int] = field(default_factory=set)
    usual: Mapping[str, int] = field(default_factory=dict)
    line: list[Player] = field(default_factory=list)
    watchers: list[Player] = field(default_factory=list)
    computers: Mapping[bytes, bytes] = field(default_factory=dict)
    size: int = 4
    names: dict[int, str] = field(default_factory=dict)  # which bots keep while others come and go
    levels: dict[int, str] = field(default_factory=dict)  # of the bots that have their own, by seat

    @classmethod
    def of(cls, room: Room) -> Self:
        taken = {seat: player for seat, player in enumerate(room.seats) if player}
        people = {seat: player for seat, player in taken.items() if not player.bot}
        return cls(
            people,
            taken.keys() - people.keys(),
            line=[*room.line],
            watchers=[*room.watchers],
            size=len(room.seats),
            names={seat: player.name for seat, player in taken.items() if player.bot},
        )

    @property
    def ring(self) -> range:
        return range(self.size)

    @property
    def everybody(self) -> list[Player]:
        return [*self.people.values(), *self.line, *self.watchers]

    @property
    def may_more_wait(self) -> bool:
        """Once the game begins they are all watchers, and a presence lists only so many."""
        return len(self.line) + len(self.watchers) < MAX_WATCHERS

    @property
    def empty(self) -> list[int]:
        return [seat for seat in self.ring if seat not in self.people and seat not in self.bots]

    @property
    def seats(self) -> tuple[Player | None, ...]:
        seats, names = [self.people.get(seat) for seat in self.ring], self.bots_names
        for seat in sorted(self.bots):
            seats[seat] = replace(bot_for(seat, seats, self.computers), name=names[seat])
        return tuple(seats)

    @property
    def bots_names(self) -> dict[int, str]:
        kept = {seat: name for seat, name in self.names.items() if seat in self.bots}
        free = (name for name in BOT_NAMES if name not in kept.values())
        return {seat: kept.get(seat) or next(free) for seat in sorted(self.bots)}

    @property
    def levels_by_seat(self) -> tuple[str | None, ...]:
        levels = tuple(self.levels.get(seat) if seat in self.bots else None for seat in self.ring)
        return levels if any(levels) else ()

    @property
    def sharing(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each computer that has several people."""
        groups = {self._seats_with(person.key) for person in self.people.values()}
        return tuple(sorted(group for group in groups if len(group) > 1))

    def seat_of(self, key: bytes) -> int | None:
        return next((seat for seat, person in self.people.items() if person.key == key), None)

    def add_person(self, person: Player) -> None:
        """In the first empty seat, or failing that a bot's. Two on one computer become partners."""
        free = self.empty or sorted(self.bots)
        seat = self.usual.get(person.name)
        if seat is None or seat not in self.ring or seat in self.people:
            seat = free[0]
        self.swap(seat, free[0])  # a bot in the usual seat moves over
        self.sit(seat, person)
        mates = self._seats_with(person.key)
        if len(mates) == 2 and self.size == 4 and person.name not in self.usual:
            self.swap(seat, (next(mate for mate in mates if mate != seat) + 2) % 4)

    def sit(self, seat: int, person: Player) -> None:
        """In a seat that is empty, or a bot's."""
        self.bots.discard(seat)
        self.people[seat] = named_apart(person, self.everybody)

    def add_to_line(self, person: Player) -> None:
        self.line.append(named_apart(person, self.everybody))

    def in_line(self, name: str) -> Player | None:
        return next((person for person in self.line if folded(person.name) == folded(name)), None)

    def call_up(self, person: Player, seat: int) -> None:
        """From the line. Whoever had the seat goes to the back of it."""
        self.line.remove(person)
        if seat in self.people:
            self.line.append(self.people[seat])
        self.bots.discard(seat)
        self.people[seat] = person

    def fill_from_line(self) -> None:
        """Nobody waits while a seat is empty, or a bot has one."""
        for seat in [*self.empty, *sorted(self.bots)][: len(self.line)]:
            self.call_up(self.line[0], seat)

    def drop(self, key: bytes) -> None:
        self.people = {seat: person for seat, person in self.people.items() if person.key != key}
        self.line = [person for person in self.line if person.key != key]
        self.watchers = [person for person in self.watchers if person.key != key]

    def add_bots(self, count: int, rather: Iterable[int] = ()) -> None:
        """In the seats of `rather`, then from the last seat back."""
        order = dict.fromkeys([*rather, *reversed(self.ring)])
        self.bots.update([seat for seat in order if seat in self.empty][:count])

    def add_bot(self, seat: int | None) -> None:
        self.bots.add(self.empty[0] if seat is None else seat)

    def resize(self, size: int) -> None:
        """Whoever loses their seat takes an empty one, or a bot's. There must be one for each person."""
        moving = [self.people.pop(seat) for seat in self.ring[size:] if seat in self.people]
        self.size, self.bots = size, self.bots.intersection(range(size))
        for person in moving:
            self.sit([*self.empty, *sorted(self.bots)][0], person)

    def clear(self, seat: int) -> None:
        self.people.pop(seat, None)
        self.levels.pop(seat, None)
        self.bots.discard(seat)

    def swap(self, first: int, second: int) -> None:
        other = {first: second, second: first}
        self.people = {other.get(seat, seat): person for seat, person in self.people.items()}
        self.bots = {other.get(seat, seat) for seat in self.bots}
        self.names = {other.get(seat, seat): name for seat, name in self.names.items()}
        self.levels = {other.get(seat, seat): level for seat, level in self.levels.items()}

    def _seats_with(self, key: bytes) -> tuple[int, ...]:
        label = self.computers.get(key, key)
        return tuple(
            seat
            for seat, each in sorted(self.people.items())
            if self.computers.get(each.key, each.key) == label
        )
