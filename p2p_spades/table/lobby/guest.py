"""Coming to somebody else's table, to play or to watch. A guest signs only the charter that it accepted."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Self

from p2p_spades.errors import PROGRAM, ShutOut, Trouble
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import NO_PARENT, Entry
from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import (
    Entries,
    Gossip,
    Hello,
    Message,
    Room,
    Status,
    TurnedAway,
    Underway,
    Waiting,
)
from p2p_spades.protocol.players import occupant
from p2p_spades.protocol.presence import Answer
from p2p_spades.table import choices
from p2p_spades.table.changes import Changes
from p2p_spades.table.choices import Choice, Response
from p2p_spades.table.events import Asking, Notice, TableFull
from p2p_spades.table.lobby.charters import is_charter, opener_of, write_charter
from p2p_spades.table.lobby.rooms import lobby_event
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster

KNOCK_UNANSWERED_S = 10
HOST_SILENT_S = 60


class Reception(Enum):
    KNOCKING = auto()
    SEATED = auto()  # in the lobby
    UNSEATED = auto()  # in the lobby's line, or among its watchers
    TOO_LATE = auto()  # the game has begun


@dataclass
class Wish:
    """What a guest has come for. A program `would_wait` in line only if it asks to: it may not expect one."""

    to_watch: bool
    would_wait: bool
    seat: int | None = None  # to ask for, in a game that has begun
    joins_line: bool = False  # of such a game
    returns_to: int | None = None  # its seat in the game that this table goes on from

    @property
    def only_watches(self) -> bool:
        return self.to_watch and self.seat is None and not self.joins_line


class Guest:
    """Its `Reception` follows from the host's last word. `charter` is set once there is a game to go to."""

    listing = None

    def __init__(self, me: Me, host: bytes, table: bytes, name: str, *, to_watch: bool) -> None:
        self._me = me
        self._name = name
        self._changes = Changes(me.outbox)
        self._shown: tuple[Room, bool] | None = None
        self._heard_at = me.now
        self._word: Room | Underway | None = None
        self._accepted: Room | None = None
        self.wish = Wish(to_watch, would_wait=not me.automation.asks_nobody)
        self.host = host
        self.since = int(me.now * 1000)
        self.roster = Roster(me, table)
        self.charter: Entry | None = None
        me.outbox.show(Asking(name))

    @classmethod
    def resume(cls, me: Me, room: Room) -> Self:
        evening = me.evening
        guest = cls(me, evening.host, evening.table, room.terms.name, to_watch=room.has_watcher(me.key))
        guest._enter(replace(room, heir=None))
        if evening.has_accepted:
            guest._accept(room)
        return guest

    @property
    def rank(self) -> int:
        return self.room.rank if self.room else 0

    @property
    def is_leaderless(self) -> bool:
        return bool(self.room and self.room.heir) or self._host_is_away

    @property
    def host_has_left(self) -> bool:
        key = self._host_key
        return self.roster.has_left(key) and not self.roster.will_resume(key)

    @property
    def is_heir(self) -> bool:
        """By the host's word. Or the host has left for good, and this is the first person who is here."""
        room, roster = self.room, self.roster
        if not room or room.heir:
            return bool(room and room.heir == self._me.key)
        if not self.host_has_left or self.why_not_host() or not self._me.automation.can_wait:
            return False
        here = [each.key for each in room.members if roster.of(each.key)]
        return min(here, key=roster.is_unattended) == self._me.key

    def why_not_host(self) -> str | None:
        if not self.room:
            return "Only somebody in a lobby can be its host."
        is_agreed = self.room.is_agreed and not self.roster.is_away(self._host_key)
        if is_agreed or any(map(self._game_began, self.roster.links.values())):
            return "Everybody has agreed, and the game is starting."
        return None if self._host_is_away else f"{self._name} is the host, and can pass that on."

    @property
    def room(self) -> Room | None:
        return self._word if isinstance(self._word, Room) else None

    @property
    def doors(self) -> list[bytes]:
        """Where it knocks. Asking for a seat is for all the players to hear, as any may have a say."""
        asks = self.wish.seat is not None
        players = self._word.players if asks and isinstance(self._word, Underway) else ()
        return list(dict.fromkeys([self.host, *(link_of(player.key) for player in players)]))

    def hear(self, link: bytes, message: Message) -> None:
        if link == self.host:
            self._heard_at = self._me.now
            self._hear_host(message)
        elif link in self.doors and isinstance(message, TurnedAway) and not message.closed:
            self._hear_host(message)
        elif link not in self.roster.links and link not in self.doors:
            return
        match message:
            case Gossip():
                self.roster.hear(link, message)
            case Status() if self._awaits_charter or (self.room and link == self.host):
                self._me.outbox.send([link], self.roster.table, Status(0, NO_PARENT))
            case Entries((first, *_)) if link == self.host and self._was_unseated_by(first):
                self.charter, self.wish.joins_line = first, True
            case Entries((first, *_)) if self._awaits_charter:
                if is_charter(first, self.roster.table, self._me.key, self._accepted, self.host, self._name):
                    self.charter = first

    def greet(self, link: bytes) -> None:
        if link in self.doors:
            self._me.outbox.send([link], self.roster.table, self._hello())
        self.roster.greet(link)

    def candidates(self) -> list[Choice]:
        if isinstance(self._word, Underway):
            return [choices.Watch(), *map(choices.AskForSeat, self._word.available), choices.WaitInLine()]
        if self._reception is Reception.KNOCKING:
            return [] if self.wish.would_wait or self.wish.to_watch else [choices.WaitInLine()]
        if self._reception is Reception.UNSEATED:
            return [choices.WaitInLine(self.wish.to_watch)]
        return [choices.Accept(), choices.Decline()]

    def consider(self, choice: Choice) -> Response:
        room = self.room
        match self._reception, choice:
            case Reception.SEATED, choices.Accept() if room and room.proposal:
                return partial(self._accept, room)
            case Reception.SEATED, choices.Decline() if room and room.proposal:
                if self.roster.mine.answer == Answer(room.proposal, yes=True):
                    return "You have already accepted."
                return partial(self.roster.update, answer=Answer(room.proposal, yes=False))
            case Reception.SEATED, choices.WaitInLine():
                return "You already have a seat."
            case Reception.UNSEATED, choices.Accept() | choices.Decline():
                return "Only those with a seat are asked."
            case Reception.KNOCKING | Reception.TOO_LATE, choices.WaitInLine(False):
                return "You are not in line."
            case Reception.TOO_LATE, choices.WaitInLine():
                return partial(self._watch, joins_line=True)
            case _, choices.WaitInLine(on):
                return partial(self._wait, on=on)
            case Reception.TOO_LATE, choices.Watch():
                return self._watch
            case Reception.TOO_LATE, choices.AskForSeat(seat):
                if choice in self.candidates():
                    return partial(self._watch, seat=seat)
                return "You can ask only for a bot's seat, or an absent player's."
        return "The game has not begun: wait for the host." if room else "You are not in yet."

    def beat(self) -> None:
        self._me.outbox.send(self.doors, self.roster.table, self._hello())
        self.roster.beat()

    def act(self) -> bool:
        if not (self.room and self._me.automation.can_wait):
            self._give_up_on_a_lost_host()
        self._show()
        self._open_for_the_host()
        return self.charter is not None

    def leave(self) -> None:
        pass

    @property
    def _host_key(self) -> bytes:
        return self.roster.links.get(self.host, b"")

    @property
    def _host_is_away(self) -> bool:
        key = self._host_key
        return bool(key) and (self.roster.is_away(key) or self.roster.is_unattended(key))

    def _give_up_on_a_lost_host(self) -> None:
        key, has_an_heir = self._host_key, self.room and self.room.heir
        if self.roster.has_left(key) and not (self._game_began(key) or has_an_heir):
            raise ShutOut(f"{self._name} closed the table before the game began.")
        patience_s = HOST_SILENT_S if self.room else KNOCK_UNANSWERED_S
        if self._me.now - self._heard_at > patience_s and not any(
            map(self._game_began, self.roster.links.values())
        ):
            raise Trouble(
                f"{self._name}'s table has not answered for {patience_s} s. Is it still hosted? "
                f"`{PROGRAM} doctor` can help."
            )

    def _show(self) -> None:
        room = self.room
        is_away = self._host_is_away and not (room and room.heir)
        if room and (room, is_away) != self._shown:
            self._shown = room, is_away
            lobby = lobby_event(room, self._me.key, hosting=False, host_is_away=is_away)
            seat = Seating.of(room).seat_of(self._host_key) if is_away else None
            self._me.outbox.show(lobby if seat is None else replace(lobby, missing=lobby.missing | {seat}))

    def _hello(self) -> Hello:
        me, wish = self._me, self.wish
        return Hello(me.person, wish.to_watch, wish.would_wait, wish.seat, me.computer.label)

    @property
    def _reception(self) -> Reception:
        if not isinstance(self._word, Room):
            return Reception.TOO_LATE if self._word else Reception.KNOCKING
        is_seated = any(player and player.key == self._me.key for player in self._word.seats)
        return Reception.SEATED if is_seated else Reception.UNSEATED

    @property
    def _awaits_charter(self) -> bool:
        if self._reception is Reception.SEATED:
            return self._accepted is not None
        return self._reception is Reception.UNSEATED or self.wish.to_watch

    def _was_unseated_by(self, charter: Entry) -> bool:
        """The host gave this guest's seat to somebody in line, and began, while it was away."""
        if self._reception is not Reception.SEATED:
            return False
        with suppress(ShutOut):  # which is for a charter that seats it
            return is_charter(charter, self.roster.table, self._me.key, None, self.host, self._name)
        return False

    def _open_for_the_host(self) -> None:
        """A host who waits in line has no seat to write the charter from."""
        room = self.room
        if not (room and self._accepted and room.proposal and room.is_agreed):
            return
        seat = opener_of(room, self.host)
        opener = room.seats[seat]
        if opener and opener.key == self._me.key and all(room.seats) and _same_offer(room, self._accepted):
            self.charter = write_charter(self._me, self.roster.table, room, seat)

    def _game_began(self, key: bytes) -> bool:
        """Then the others count on this seat, and the charter may yet come from any of them."""
        presence = self.roster.latest(key)
        return bool(self._awaits_charter and presence and presence.length)

    def _hear_host(self, message: Message) -> None:
        match message:
            case Room() if message.terms.edition not in EDITIONS:
                pass  # no charter could be written or read for it
            case Room() if not self._word or (self.room and message.serial > self.room.serial):
                self._enter(message)
            case TurnedAway(closed=True):
                raise ShutOut(f"{self._name} closed the table before letting you in.")
            case Waiting() if self.room:
                self._changes.post("door", Notice(f"Waiting for {self._name} to let you in again."))
            case TurnedAway() if self.room:
                raise ShutOut(f"{self._name} has taken you off the table. You can join it again.")
            case TurnedAway():
                raise ShutOut(f"You were turned away from {self._name}'s table. Ask there, then join again.")
            case Underway() if self.wish.returns_to is not None and not self.wish.to_watch:
                self._word, self._accepted = message, None
                self._watch(seat=self.wish.returns_to)
            case Underway() if message != self._word and not self.wish.to_watch:
                if self._me.automation.auto:
                    raise Trouble(f"{self._name}'s table is full. `{PROGRAM} watch` follows its game.")
                self._word, self._accepted = message, None
                # Neither a lobby that it had nor an earlier result is a place to come back to.
                self._me.note_evening(table=self.roster.table, host=self.host, room=None)
                occupants = tuple(occupant(player, message.players) for player in message.players)
                self._me.outbox.show(TableFull(occupants, message.available))

    def _enter(self, room: Room) -> None:
        seated = [player for player in room.seats if player and not player.bot]
        unseated = [player for player in (*room.line, *room.watchers) if not player.bot]
        people, key = [*seated, *unseated], self._me.key
        if not seated or sum(person.key == key for person in people) != 1:
            return
        has_a_seat = any(person.key == key for person in seated)
        if not (has_a_seat or self.wish.would_wait or self.wish.to_watch):
            return  # the host will find this one a seat, on hearing its hello
        if self.room and room.proposal == self.room.proposal > 0 and not _same_offer(room, self.room):
            raise ShutOut(
                f"{self._name} changed the rules or seats without saying so, and so you have left the table."
            )
        arriving = self.room is None
        self._word, self._accepted = room, self._accepted if has_a_seat else None
        is_accepted = bool(room.proposal and self._accepted and self._accepted.proposal == room.proposal)
        self._me.note_evening(table=self.roster.table, host=self.host, room=room, has_accepted=is_accepted)
        self.roster.enrol({person.key: person.name for person in people})
        self._show()
        if arriving:
            self.roster.beat()
        if has_a_seat and room.proposal and self._me.automation.asks_nobody:
            self._accept(room)

    def _accept(self, room: Room) -> None:
        self._accepted = room
        self._me.note_evening(has_accepted=True)
        self.roster.update(answer=Answer(room.proposal, yes=True))

    def _wait(self, *, on: bool) -> None:
        self.wish.would_wait, self.wish.to_watch = True, not on
        self.greet(self.host)

    def _watch(self, *, seat: int | None = None, joins_line: bool = False) -> None:
        self.wish.to_watch = True
        self.wish.seat = self.wish.seat if seat is None else seat
        self.wish.joins_line |= joins_line
        self._me.outbox.show(Asking(self._name))
        self._me.outbox.send(self.doors, self.roster.table, self._hello())


def _same_offer(one: Room, other: Room) -> bool:
    return (one.terms, one.seats) == (other.terms, other.seats)
