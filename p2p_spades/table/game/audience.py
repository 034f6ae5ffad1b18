"""Who belongs at a game besides its players: the watchers, and how they are let in."""

from collections.abc import Iterable, Iterator
from functools import partial

from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Hello, Underway
from p2p_spades.protocol.notes import Admitted, Whereabouts
from p2p_spades.protocol.players import Player, named_apart
from p2p_spades.protocol.presence import MAX_WATCHERS, Presence
from p2p_spades.protocol.text import folded
from p2p_spades.table.choices import Admit, Choice, Response, TurnAway, WaitInLine
from p2p_spades.table.events import Watchers
from p2p_spades.table.game.part import Part
from p2p_spades.table.people.door import Door
from p2p_spades.table.people.line import join_line, line_event, waiting_among

NOT_WATCHING = "Nobody of that name is watching."
MAX_NOTES = 256  # of addresses and watchers, so that nobody else can fill this player's disk


class Audience(Part):
    """`members` are all who ever had a seat, and the watchers whom any of those has admitted."""

    offers_to_watchers = reviews_after_the_end = True

    def __post_init__(self) -> None:
        self._noted: dict[bytes, tuple[str, ...]] = {}
        self._notes = self._told_waiting = 0
        self._here: set[bytes] = set()
        self._has_room = True
        self._is_joining_line = self._has_heard_the_line = False
        self.members: dict[bytes, Player] = {}
        self.door = Door(self._me, self._roster.table)

    @property
    def watchers(self) -> list[Player]:
        """Those here with no seat of their own, each under the name that it would sit down with."""
        state = self._state
        return [
            each for key, each in self.members.items() if key in self._here and state.own_seat(key) is None
        ]

    @property
    def line(self) -> list[Player]:
        return waiting_among(self.watchers, self._roster)

    def candidates(self) -> Iterator[Choice]:
        yield from self.door.candidates()
        if not self._has_a_seat:
            yield from map(WaitInLine, (True, False))

    def consider(self, choice: Choice) -> Response | None:
        match choice:
            case Admit() | TurnAway():
                return self.door.consider(choice, self._admitting)
            case WaitInLine() if self._has_a_seat:
                return "You already have a seat."
            case WaitInLine(on):
                if on == (self._is_joining_line or self._roster.mine.place is not None):
                    return "You are already in line." if on else "You are not in line."
                return partial(self.wait, on=on)
        return None

    def wait(self, *, on: bool) -> None:
        self._is_joining_line = on
        self._roster.update(place=None)

    def watcher(self, name: str) -> Player | None:
        """Another player may list a watcher under any name, so those admitted here come first."""
        admitted = {each.key for each in self._roster.mine.watchers if folded(each.name) == folded(name)}
        for watcher in self.watchers:
            if watcher.key in admitted or (not admitted and folded(watcher.name) == folded(name)):
                return watcher
        return None

    def update_roster(self) -> None:
        state = self._state
        members = {person.key: person for person in state.people}
        admitted = [each for key in members if (latest := self._latest(key)) for each in latest.watchers]
        for watcher in sorted(admitted, key=self._is_gone):  # so whoever comes anew has their name again
            if watcher.key not in members and not watcher.bot:
                members[watcher.key] = named_apart(watcher, self._keeping_their_names(members.values()))
        if members != self.members:
            self.members = members
            self._roster.enrol({key: member.name for key, member in members.items()})
            for key in members:  # another player may have let it in
                self.door.end_knock(link_of(key))
        self._here = {key for key in members if self._roster.of(key)}
        self._has_room = len(self._staying()) < MAX_WATCHERS

    def beat(self) -> None:
        """A watcher is known only through whoever admitted it, so it knocks again where it is not heard."""
        self.door.beat()
        if self._is_joining_line and self._has_heard_the_line:
            self._is_joining_line = False
            join_line(self.watchers, self._roster)
        self._has_heard_the_line = self._me.key in self.members
        if all(person.key != self._me.key for person in self._state.people):
            silent = [link for link, key in self._roster.links.items() if not self._roster.is_in_touch(key)]
            hello = Hello(self._me.person, to_watch=True)
            self._me.outbox.send(silent, self._roster.table, hello)

    def answer_knock(self, link: bytes, hello: Hello, available: tuple[int, ...]) -> None:
        state = self._state
        if self.door.rebuffs(link) or not self._my_seats:
            return
        if not hello.to_watch:
            self._me.outbox.send([link], state.table, Underway(state.players, available))
        elif (
            not self._me.lets_in(hello.player.key)
            and self._me.evening.seat_kept_for(hello.player.key) is None
        ):
            inside = self._keeping_their_names(self.members.values())
            self.door.knock(link, hello.among(state.rules.seats), inside)
        elif len(self._staying()) < MAX_WATCHERS:
            self.admit(hello.player)
        else:
            self.door.keep_waiting(link)

    def admit(self, watcher: Player) -> None:
        admitted = self._roster.mine.watchers
        kept = admitted if len(admitted) < MAX_WATCHERS else self._staying()
        self.door.end_knock(link_of(watcher.key))
        self._note(Admitted(watcher))
        self._roster.update(watchers=(*kept, watcher))
        self.update_roster()

    def review(self) -> None:
        self.update_roster()
        self._note_whereabouts()
        names = tuple(watcher.name for watcher in self.watchers)
        self._changes.post("watchers", Watchers(names), is_usual=not names)
        if self._has_a_seat:
            self.wait(on=False)
        line = self.line
        if not (self._ledger.has_ended and len(line) < self._told_waiting):  # they have only gone on ahead
            self._told_waiting = len(line)
            self._changes.post("line", line_event(line, self._me.key), is_usual=not line)

    def _admitting(self, hello: Hello) -> Response:
        full = f"You have already let {MAX_WATCHERS} people watch. Another player can admit more."
        return partial(self.admit, hello.player) if self._has_room else full

    def _keeping_their_names(self, members: Iterable[Player]) -> list[Player]:
        """Whoever has left a game that is over will not be at the next table, unless under a new key."""
        return [each for each in members if not (self._state.outcome and self._roster.has_left(each.key))]

    def _latest(self, key: bytes) -> Presence | None:
        return self._roster.mine if key == self._me.key else self._roster.latest(key)

    def _is_gone(self, watcher: Player) -> bool:
        latest = self._latest(watcher.key)
        return latest is None or (latest.leaving and not latest.paused)

    def _staying(self) -> tuple[Player, ...]:
        return tuple(each for each in self._roster.mine.watchers if not self._roster.is_away(each.key))

    def _note(self, note: Admitted | Whereabouts) -> None:
        if self._notes < MAX_NOTES:
            self._notes += 1
            self._me.outbox.note(note)

    def _note_whereabouts(self) -> None:
        for person in self._state.people:
            addresses = self._me.directory.addresses.get(person.key)
            if addresses and addresses != self._noted.get(person.key):
                self._noted[person.key] = addresses
                self._note(Whereabouts(person.key, addresses))
