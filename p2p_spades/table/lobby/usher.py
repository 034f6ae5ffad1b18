"""Shows each person in the host's lobby to a seat, the line, or the door."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import combinations
from random import Random

from p2p_spades.engine.refusals import either
from p2p_spades.protocol.evening import LastGame, Rotation
from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Hello
from p2p_spades.protocol.players import BOT_LEVELS, Player, named_apart
from p2p_spades.table import choices
from p2p_spades.table.choices import Choice, Response
from p2p_spades.table.events import Notice
from p2p_spades.table.lobby.proposal import Proposal
from p2p_spades.table.lobby.rotation import rotated
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me
from p2p_spades.table.people.door import Door
from p2p_spades.table.people.roster import Roster

SEAT_KEPT_FOR_S = 15
MAX_SEATS_REMEMBERED = 16

_FULL = "All the seats are taken. Remove somebody first."
_NOT_BEGUN = "The game has not begun. Fill the seats, then start it."


class Usher:
    """Any change of seats withdraws the proposal.

    After a `last` game the seats rotate, and the host itself may have to wait in line.
    """

    def __init__(
        self,
        me: Me,
        roster: Roster,
        proposal: Proposal,
        seating: Seating,
        last: LastGame | None,
        rotation: Rotation,
    ) -> None:
        self._me = me
        self._roster = roster
        self._proposal = proposal
        self.last = last
        self.rotation = rotation
        self._cannot_wait: set[bytes] = set()  # programs, which may know no line
        self._dropped: deque[bytes] = deque(maxlen=MAX_SEATS_REMEMBERED)
        self._awaited = {person.key for person in seating.everybody}  # from the last table
        self._were_away: set[bytes] = set()
        self.seating = seating
        self.door = Door(me, roster.table)
        self.changed()

    def candidates(self) -> Iterator[Choice]:
        ring = self.seating.ring
        yield choices.AddBot()
        for seat in ring:
            yield choices.AddBot(seat) if seat in self.seating.empty else choices.Remove(seat)
        yield from (
            choices.SetLevel(seat, level) for seat in sorted(self.seating.bots) for level in BOT_LEVELS
        )
        yield from (choices.Swap(*pair) for pair in combinations(ring, 2))
        yield from (choices.CallUp(each.name, seat) for each in self.seating.line for seat in ring)
        if self.last or self.seating.line:
            yield from map(choices.Rotate, Rotation)

    def consider(self, choice: Choice) -> Response:
        seating = self.seating
        match choice:
            case choices.Admit() | choices.TurnAway():
                return self.door.consider(choice, self._admitting)
            case choices.Rotate(rotation):
                return partial(self.rotate, rotation)
            case choices.CallUp(name, seat):
                if not ((person := seating.in_line(name)) and seat in seating.ring):
                    return "Name somebody who is waiting in line, and one of the seats."
                if (seated := seating.people.get(seat)) and seated.key in self._cannot_wait:
                    return f"{seated.name}'s program knows no waiting line, so it must keep a seat."
                return self._changing(partial(seating.call_up, person, seat))
            case choices.AddBot() if not seating.empty:
                return _FULL
            case choices.AddBot(seat) if seat is not None and seat not in seating.empty:
                return "That seat is not empty."
            case choices.AddBot(seat):
                return self._changing(partial(seating.add_bot, seat))
            case choices.SetLevel(seat, level) if seat in seating.bots and level in BOT_LEVELS:
                return self._changing(partial(seating.levels.update, {seat: level}))
            case choices.SetLevel():
                return f"Name a bot's seat, and a level: {either(BOT_LEVELS)}."
            case choices.Swap(first, second) if first in seating.ring and second in seating.ring:
                return self._changing(partial(seating.swap, first, second))
            case choices.Swap():
                return "There is no such seat."
            case choices.Remove(seat) if seat == self.own_seat():
                return "That is your own seat. To close the table, leave it."
            case choices.Remove(seat) if seat in seating.people or seat in seating.bots:
                return self._changing(partial(self._remove, seat))
            case choices.Remove():
                return "Nobody is in that seat."
        return _NOT_BEGUN

    def answer_knock(self, link: bytes, hello: Hello) -> None:
        kept = self._me.evening.seat_kept_for(hello.player.key)
        if kept in self.seating.ring and not hello.to_watch and kept not in self.seating.people:
            self._admit(hello, kept)
            self.changed()
            return
        known = self._me.lets_in(hello.player.key) or hello.player.key in self._dropped
        seating = self.seating
        has_a_seat = seating.empty or (hello.would_wait and seating.bots)  # a program displaces no bot
        if hello.to_watch and hello.player.key in self._me.computer.keys and seating.may_more_wait:
            seating.watchers.append(named_apart(hello.player, seating.everybody))
            self.changed(withdraws=False)
        elif known and has_a_seat and not hello.to_watch:
            self._admit(hello)
            self.changed()
        elif known and hello.would_wait and seating.may_more_wait and not hello.to_watch:
            self._put_in_line(hello.player)
        elif known or hello.to_watch:
            self.door.keep_waiting(link)
        else:
            self.door.knock(link, hello.among(self.seating.ring), self.seating.seats)

    def hear_wishes(self, key: bytes, hello: Hello) -> None:
        seating = self.seating
        person = next(each for each in seating.everybody if each.key == key)
        if not (hello.would_wait or hello.to_watch or key in self._cannot_wait):
            self._cannot_wait.add(key)
            if person in seating.line:
                self.rotate(self.rotation)
        elif hello.to_watch and person in seating.line:
            seating.drop(key)
            seating.watchers.append(person)
        elif not hello.to_watch and person in seating.watchers:
            seating.drop(key)
            self._put_in_line(person)

    def drop_the_gone(self) -> None:
        """A seat kept for somebody who has yet to come, or to resume, stays kept: the host decides."""
        for person in self.seating.everybody:
            if self._roster.will_resume(person.key) and self._me.automation.can_wait:
                continue
            is_silent = (
                person.key not in self._awaited and self._roster.silent_for_s(person.key) > SEAT_KEPT_FOR_S
            )
            if person.key != self._me.key and (is_silent or self._roster.has_left(person.key)):
                had_a_seat = person in self.seating.people.values()
                self.seating.drop(person.key)
                self._dropped.append(person.key)
                self._me.outbox.show(Notice(f"{person.name} has left."))
                self.changed(withdraws=had_a_seat)

    def rotate(self, rotation: Rotation, were_away: Collection[bytes] = ()) -> None:
        """What the last table knew of who was away holds until they are heard here."""
        self.rotation = rotation
        self._were_away = {key for key in (*self._were_away, *were_away) if not self._roster.of(key)}
        if self.last:
            me, staying = self._me, self._cannot_wait & {*self._roster.links.values()}
            away = self._were_away | {*filter(self._roster.is_unattended, self._roster.links.values())}
            self.seating = rotated(
                self.last, self.seating, rotation, me.tonight, staying, away, Random(me.entropy(16))
            )
        self.changed()

    def changed(self, *, withdraws: bool = True) -> None:
        if withdraws:
            self._proposal.withdraw()
            self.seating.fill_from_line()
            self.seating.names = self.seating.bots_names
            self.seating.computers = self._me.computers  # only now, as it decides who runs each bot
        names = {person.key: person.name for person in self.seating.everybody}
        self._cannot_wait &= names.keys()
        self._roster.enrol(names)

    def missing(self) -> list[int]:
        self._awaited = {key for key in self._awaited if not self._roster.of(key)}
        people = sorted(self.seating.people.items())
        return [
            seat
            for seat, person in people
            if person.key in self._awaited
            or self._roster.is_away(person.key)
            or self._roster.is_unattended(person.key)
        ]

    def heirs(self) -> Iterator[Player]:
        """The people here who could well be the host instead."""
        for each in self.seating.everybody:
            is_here = self._roster.of(each.key) and not self._roster.is_unattended(each.key)
            if is_here and each.key not in (self._me.key, *self._cannot_wait):
                yield each

    def own_seat(self) -> int | None:
        return self.seating.seat_of(self._me.key)

    def _changing(self, rearrange: Callable[[], None]) -> Response:
        def act() -> None:
            rearrange()
            self.changed()

        return act

    def _admitting(self, hello: Hello) -> Response:
        if self.seating.empty or self.seating.bots:
            return self._changing(partial(self._admit, hello))
        may_wait = hello.would_wait and self.seating.may_more_wait
        return partial(self._put_in_line, hello.player) if may_wait else _FULL

    def _put_in_line(self, person: Player) -> None:
        """That leaves the seats as they are, and so a proposal too, unless one is free."""
        self.seating.add_to_line(person)
        self.door.end_knock(link_of(person.key))
        self.changed(withdraws=bool(self.seating.empty or self.seating.bots))

    def _admit(self, hello: Hello, kept: int | None = None) -> None:
        person = hello.player
        if not hello.would_wait:
            self._cannot_wait.add(person.key)
        if hello.computer:
            self._me.directory.labels[person.key] = hello.computer
        self.seating.computers = self._me.computers
        if kept is None:
            self.seating.add_person(person)
        else:
            self.seating.sit(kept, person)
        self.door.end_knock(link_of(person.key))

    def _remove(self, seat: int) -> None:
        """Somebody who had yet to come may still knock."""
        if (person := self.seating.people.get(seat)) and person.key not in self._awaited:
            self.door.turn_away(person)
        self.seating.clear(seat)
