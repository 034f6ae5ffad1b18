"""The host's lobby. Its only power is to propose: each guest checks the charter against what it was shown."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Self

from p2p_spades.engine import Impossible
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import NO_PARENT, Entry
from p2p_spades.protocol.evening import LastGame, Rotation
from p2p_spades.protocol.messages import Entries, Gossip, Hello, Message, Room, Status
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.presence import Answer
from p2p_spades.protocol.text import folded
from p2p_spades.table import choices
from p2p_spades.table.choices import Choice, Response
from p2p_spades.table.events import Notice
from p2p_spades.table.lobby.charters import is_charter, write_charter
from p2p_spades.table.lobby.proposal import Proposal
from p2p_spades.table.lobby.rooms import lobby_event
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.lobby.usher import Usher
from p2p_spades.table.me import Me
from p2p_spades.table.people.door import is_own_hello
from p2p_spades.table.people.roster import AWAY_AFTER_S, Roster
from p2p_spades.table.stage import Listing


class Host:
    """`charter` is set once all have accepted. With `starts_unasked`, a full table is proposed."""

    def __init__(
        self,
        me: Me,
        terms: Terms,
        seating: Seating,
        *,
        starts_unasked: bool,
        last: LastGame | None = None,
        rank: int = 0,
        table: bytes | None = None,
    ) -> None:
        self._me = me
        self._terms = replace(terms, edition=NEWEST.number)
        self._starts_unasked = starts_unasked
        self.roster = Roster(me, table or me.entropy(16))
        self.rank = rank
        self._proposal = Proposal()
        seating.levels = {seat: level for seat, level in enumerate(terms.levels) if level}
        self._usher = Usher(me, self.roster, self._proposal, seating, last, Rotation.named(terms.rotation))
        self._door = self._usher.door
        self._room: Room | None = None
        self._has_shown = False
        self._heir: bytes | None = None
        self.charter: Entry | None = None

    @classmethod
    def after(
        cls,
        me: Me,
        terms: Terms,
        seating: Seating,
        last: LastGame | None,
        rank: int,
        away: Collection[bytes],
        *,
        unasked: bool,
    ) -> Self:
        """After a game, with the seats rotated."""
        host = cls(me, terms, seating, starts_unasked=unasked, last=last, rank=rank)
        host._usher.rotate(host._usher.rotation, away)
        return host

    @classmethod
    def resume(cls, me: Me, room: Room) -> Self:
        """Numbers go on rising, so that no guest takes an old room or an old answer for a new one."""
        unasked, table = me.evening.starts_unasked, me.evening.table
        host = cls(
            me,
            room.terms,
            Seating.of(room),
            starts_unasked=unasked,
            last=room.last,
            rank=room.rank,
            table=table,
        )
        host._room = room
        is_open = bool(room.proposal) and host._seating.seats == room.seats
        host._proposal.number, host._proposal.is_open = room.proposal if is_open else room.serial, is_open
        return host

    @property
    def host(self) -> bytes:
        return self._me.link

    @property
    def is_leaderless(self) -> bool:
        """Whether a guest would have had cause to take over."""
        return bool(self._me.is_unattended or self._heir or self.is_alone)

    @property
    def is_alone(self) -> bool:
        return not any(map(self.roster.of, self.roster.links.values()))

    def has_turned_away(self, link: bytes) -> bool:
        return self._door.rebuffs(link)

    @property
    def room(self) -> Room | None:
        return self._room

    @property
    def listing(self) -> Listing:
        names = tuple(player.name for player in self._seating.seats if player)
        return Listing(self._terms.name, names, playing=False, free=len(self._seating.empty))

    def hear(self, link: bytes, message: Message) -> None:
        if link in self.roster.links:
            self._hear_member(link, message)
        elif isinstance(message, Hello) and is_own_hello(link, message) and not self._door.rebuffs(link):
            self._usher.answer_knock(link, message)

    def greet(self, link: bytes) -> None:
        if self._room and link in self.roster.links:
            self._me.outbox.send([link], self.roster.table, self._room)
            self.roster.greet(link)

    def candidates(self) -> Iterator[Choice]:
        yield from self._door.candidates()
        yield choices.Start()
        yield from self._usher.candidates()
        yield from (choices.PassHosting(each.name) for each in self._usher.heirs())
        for person in self._seating.people.values():
            yield choices.AllowHints(person.name, person.name not in self._terms.hinted)

    def consider(self, choice: Choice) -> Response:
        match choice:
            case _ if self._is_agreed:
                return "Everybody has agreed, and the game is starting."
            case choices.Start() if self._seating.empty:
                return "A seat is still empty. Wait for another player, or add a bot."
            case choices.Start():
                return self._proposal.make
            case choices.SetRules(rules) if rules.players != self._seating.size and self._terms.carried:
                return f"This game goes on from one for {self._seating.size} players, so that cannot change."
            case choices.SetRules(rules) if rules.players < (people := len(self._seating.people)):
                return f"Those rules are for {rules.players}, and {people} are seated. Remove somebody first."
            case choices.SetRules(rules, hints):
                terms = replace(self._terms, rules=rules, hints=hints)
                try:
                    _ = terms.carried_game
                except Impossible as error:
                    return f"The game cannot go on under those rules. {error}"
                return partial(self._change_terms, terms)
            case choices.AllowHints() if self._terms.hints:
                return "Everybody has hints at this table."
            case choices.AllowHints(name, on):
                return self._allowing_hints(name, on=on)
            case choices.PassHosting(name):
                others = (each for each in self._seating.everybody if each.key != self._me.key)
                heirs = [each.key for each in others if folded(each.name) == folded(name)]
                return partial(self._pass_on, heirs[0]) if heirs else "Name another person at this table."
            case choices.BeHost():
                return "You are the host already."
            case choices.Accept() if self._proposal.is_open:
                return lambda: None  # the host accepted by proposing
            case choices.Decline() if self._proposal.is_open:
                return self._usher.changed
        return self._usher.consider(choice)

    def beat(self) -> None:
        self._door.beat()
        if self._room:
            self._me.outbox.send(self.roster.links, self.roster.table, self._room)
        self.roster.beat()

    def act(self) -> bool:
        self._usher.drop_the_gone()
        if self._heir and self.roster.silent_for_s(self._heir) > AWAY_AFTER_S:
            self._heir = None
        if self._proposal.is_open and (decliners := self._answered(yes=False)):
            self._proposal.withdraw(declined=True)
            name = self._seating.people[decliners[0]].name
            self._me.outbox.show(
                Notice(f"{name} said not yet. Change the rules or seats, or just start again.")
            )
        ready = not (self._seating.empty or self._usher.missing())
        if self._starts_unasked and ready and not (self._proposal.is_open or self._proposal.was_declined):
            self._proposal.make()
        self._publish()
        if self._is_agreed:
            self._door.clear(closing=False)
            if self._room and (seat := self._usher.own_seat()) is not None:
                self.charter = write_charter(self._me, self.roster.table, self._room, seat)
        return self.charter is not None

    def leave(self) -> None:
        self._door.clear(closing=True)

    @property
    def _seating(self) -> Seating:
        return self._usher.seating

    @property
    def _is_agreed(self) -> bool:
        return len(self._accepted()) == self._seating.size

    def _allowing_hints(self, name: str, *, on: bool) -> Response:
        names = [each.name for each in self._seating.everybody]
        if folded(name) not in map(folded, names):
            return "Name a person at this table."
        hinted = [
            each for each in names if (on if folded(each) == folded(name) else each in self._terms.hinted)
        ]
        return partial(self._change_terms, replace(self._terms, hinted=(*hinted,)))

    def _pass_on(self, heir: bytes) -> None:
        self._heir = heir
        self._usher.changed()

    def _change_terms(self, terms: Terms) -> None:
        self._terms = terms
        if terms.rules.players != self._seating.size:
            self._seating.resize(terms.rules.players)
            self._usher.last = None  # its seats mean nothing here
        self._usher.changed()

    def _hear_member(self, link: bytes, message: Message) -> None:
        me, table = self._me, self.roster.table
        match message:
            case Gossip():
                self.roster.hear(link, message)
            case Hello():
                self._usher.hear_wishes(self.roster.links[link], message)
                self.greet(link)
            case Status() if self._usher.own_seat() is None:
                me.outbox.send([link], table, Status(0, NO_PARENT))
            case Entries((first, *_)) if self._usher.own_seat() is None:
                if is_charter(first, table, me.key, None, me.link, "A player"):
                    self._door.clear(closing=False)
                    self.charter = first

    def _answered(self, *, yes: bool) -> list[int]:
        presences = {seat: self.roster.of(person.key) for seat, person in self._seating.people.items()}
        return [
            seat
            for seat, its in presences.items()
            if its and its.answer == Answer(self._proposal.number, yes)
        ]

    def _accepted(self) -> list[int]:
        if not self._proposal.is_open:
            return []
        own = [seat for seat in self._seating.ring if seat == self._usher.own_seat()]
        return sorted([*own, *self._seating.bots, *self._answered(yes=True)])

    def _publish(self) -> None:
        serial = self._room.serial if self._room else 0
        proposal = self._proposal.number if self._proposal.is_open else 0
        room = Room(
            serial,
            replace(self._terms, rotation=self._usher.rotation.value, levels=self._seating.levels_by_seat),
            self._seating.seats,
            proposal,
            (*self._accepted(),),
            (*self._usher.missing(),),
            line=(*self._seating.line,),
            watchers=(*self._seating.watchers,),
            games=self._me.tonight,
            last=self._usher.last,
            sharing=self._seating.sharing,
            rank=self.rank,
            heir=None if proposal else self._heir,
        )
        if room != self._room or not self._has_shown:
            self._has_shown = True
            self._room = replace(room, serial=serial + 1)
            self._me.note_evening(
                table=self.roster.table, host=self.host, room=self._room, starts_unasked=self._starts_unasked
            )
            self._me.outbox.show(lobby_event(room, self._me.key, hosting=True))
            for link in self.roster.links:
                self.greet(link)
