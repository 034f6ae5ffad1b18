"""Coming to somebody else's table, to play or to watch. A guest signs only the charter that it accepted."""

from p2p_spades.engine import SEATS
from p2p_spades.errors import Trouble
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import NO_PARENT, Entry
from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Entries, Gossip, Hello, Message, Room, Status, TurnedAway, Underway
from p2p_spades.protocol.players import occupant
from p2p_spades.protocol.presence import Answer
from p2p_spades.table import choices
from p2p_spades.table.choices import Choice
from p2p_spades.table.events import Asking, TableFull
from p2p_spades.table.lobby.charters import is_charter, opener_of, write_charter
from p2p_spades.table.lobby.rooms import lobby_event
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import Roster

KNOCK_UNANSWERED_S = 10
HOST_SILENT_S = 60


class Guest:
    """`charter` is set once there is a game to go to. `wants` is the seat that a watcher came to ask for.

    A program, or a bot that plays unattended, waits in line only if it asks to: it may not expect one.
    """

    listing = None

    def __init__(self, me: Me, host: bytes, table: bytes, name: str, *, to_watch: bool) -> None:
        self._me = me
        self._name = name
        self._to_watch = to_watch
        self._would_wait = not me.automation.asks_nobody
        self._heard_at = me.now
        self._room: Room | None = None
        self._accepted: Room | None = None
        self._underway: Underway | None = None
        self.host = host
        self.roster = Roster(me, table)
        self.charter: Entry | None = None
        self.wants: int | None = None
        self.returns_to: int | None = None  # its seat in the game that this table goes on from
        self.joins_line = False  # of a game that has begun
        me.outbox.show(Asking(name))

    @property
    def room(self) -> Room | None:
        return self._room

    @property
    def to_watch(self) -> bool:
        return self._to_watch

    @property
    def doors(self) -> list[bytes]:
        """Where it knocks. Asking for a seat is for all the players to hear, as any may have a say."""
        players = self._underway.players if self._underway and self.wants is not None else ()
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
            case Status() if self._accepted or self._is_standing:
                self._me.outbox.send([link], self.roster.table, Status(0, NO_PARENT))
            case Entries((first, *_)) if self._accepted or self._is_standing:
                if is_charter(first, self.roster.table, self._me.key, self._accepted, self.host, self._name):
                    self.charter = first

    def greet(self, link: bytes) -> None:
        if link in self.doors:
            self._me.outbox.send([link], self.roster.table, self._hello())
        self.roster.greet(link)

    def candidates(self) -> list[Choice]:
        if self._underway:
            return [choices.Watch(), *map(choices.AskForSeat, self._underway.available), choices.WaitInLine()]
        if self._room and self._is_standing:
            return [choices.WaitInLine(self._to_watch)]
        if self._room:
            return [choices.Accept(), choices.Decline()]
        return [] if self._would_wait or self._to_watch else [choices.WaitInLine()]

    def why_not(self, choice: Choice) -> str | None:
        room = self._room
        match choice:
            case choices.Accept() | choices.Decline() if room and self._is_standing:
                return "Only those with a seat are asked."
            case choices.WaitInLine(on):
                if room and not self._is_standing:
                    return "You already have a seat."
                return None if on or room else "You are not in line."
            case choices.Accept() if room and room.proposal:
                return None
            case choices.Decline() if room and room.proposal:
                has_accepted = self.roster.mine.answer == Answer(room.proposal, yes=True)
                return "You have already accepted." if has_accepted else None
            case choices.Watch() if self._underway:
                return None
            case choices.AskForSeat(seat) if self._underway:
                is_free = seat in self._underway.available
                return None if is_free else "You can ask only for a bot's seat, or an absent player's."
        return "The game has not begun: wait for the host." if room else "You are not in yet."

    def choose(self, choice: Choice) -> None:
        match choice:
            case choices.Accept() if self._room:
                self._accept(self._room)
            case choices.Decline() if self._room:
                self.roster.update(answer=Answer(self._room.proposal, yes=False))
            case choices.WaitInLine() if self._underway:
                self.joins_line = True
                self._watch()
            case choices.WaitInLine(on):
                self._would_wait, self._to_watch = True, not on
                self.greet(self.host)
            case choices.Watch():
                self._watch()
            case choices.AskForSeat(seat):
                self.wants = seat
                self._watch()

    def beat(self) -> None:
        self._me.outbox.send(self.doors, self.roster.table, self._hello())
        self.roster.beat()

    def act(self) -> bool:
        host_key = self.roster.links.get(self.host)
        if host_key and self.roster.has_left(host_key) and not self._game_began(host_key):
            raise Trouble(f"{self._name} closed the table before the game began.")
        patience_s = HOST_SILENT_S if self._room else KNOCK_UNANSWERED_S
        if self._me.now - self._heard_at > patience_s and not any(
            map(self._game_began, self.roster.links.values())
        ):
            raise Trouble(
                f"{self._name}'s table has not answered for {patience_s} s. Is it still hosted? "
                "`p2p-spades doctor` can help."
            )
        self._open_for_the_host()
        return self.charter is not None

    def leave(self) -> None:
        pass

    def _hello(self) -> Hello:
        me = self._me
        return Hello(me.person, self._to_watch, self._would_wait, self.wants, me.computer.label)

    @property
    def _is_standing(self) -> bool:
        """In line, or only watching."""
        if self._room is None or self._underway:
            return self._to_watch
        return all(player is None or player.key != self._me.key for player in self._room.seats)

    def _open_for_the_host(self) -> None:
        """A host who waits in line has no seat to write the charter from."""
        room = self._room
        if not (room and self._accepted and room.proposal and set(room.accepted) == set(SEATS)):
            return
        seat = opener_of(room, self.host)
        opener = room.seats[seat]
        if opener and opener.key == self._me.key and all(room.seats) and _same_offer(room, self._accepted):
            self.charter = write_charter(self._me, self.roster.table, room, seat)

    def _game_began(self, key: bytes) -> bool:
        """Then the others count on this seat, and the charter may yet come from any of them."""
        presence = self.roster.latest(key)
        return bool((self._accepted or self._is_standing) and presence and presence.length)

    def _hear_host(self, message: Message) -> None:
        match message:
            case Room() if message.terms.edition not in EDITIONS:
                pass  # no charter could be written or read for it
            case Room() if not self._room or message.serial > self._room.serial:
                self._enter(message)
            case TurnedAway(closed=True):
                raise Trouble(f"{self._name} closed the table before letting you in.")
            case TurnedAway():
                raise Trouble(f"You were turned away from {self._name}'s table. Ask there, then join again.")
            case Underway() if self.returns_to is not None and not self._to_watch:
                self._underway, self._accepted, self.wants = message, None, self.returns_to
                self._watch()
            case Underway() if message != self._underway and not self._to_watch:
                if self._me.automation.auto:
                    raise Trouble(f"{self._name}'s table is full. `p2p-spades watch` follows its game.")
                self._underway, self._accepted = message, None
                occupants = tuple(occupant(player, message.players) for player in message.players)
                self._me.outbox.show(TableFull(occupants, message.available))

    def _enter(self, room: Room) -> None:
        seated = [player for player in room.seats if player and not player.bot]
        standing = [player for player in (*room.line, *room.watchers) if not player.bot]
        people, key = [*seated, *standing], self._me.key
        if not seated or sum(person.key == key for person in people) != 1:
            return
        has_a_seat = any(person.key == key for person in seated)
        if not (has_a_seat or self._would_wait or self._to_watch):
            return  # the host will find this one a seat, on hearing its hello
        if self._room and room.proposal == self._room.proposal > 0 and not _same_offer(room, self._room):
            raise Trouble(
                f"{self._name} changed the rules or seats without saying so, and so you have left the table."
            )
        arriving = self._room is None
        self._room, self._accepted = room, self._accepted if has_a_seat else None
        self._me.evening.rotation = Rotation.named(room.rotation)
        self._me.evening.score = room.score or self._me.evening.score
        self.roster.enrol({person.key: person.name for person in people})
        self._me.outbox.show(lobby_event(room, key, hosting=False))
        if arriving:
            self.roster.beat()
        if has_a_seat and room.proposal and self._me.automation.asks_nobody:
            self._accept(room)

    def _accept(self, room: Room) -> None:
        self._accepted = room
        self.roster.update(answer=Answer(room.proposal, yes=True))

    def _watch(self) -> None:
        self._to_watch = True
        self._me.outbox.show(Asking(self._name))
        self._me.outbox.send(self.doors, self.roster.table, self._hello())


def _same_offer(one: Room, other: Room) -> bool:
    return (one.terms, one.seats) == (other.terms, other.seats)
