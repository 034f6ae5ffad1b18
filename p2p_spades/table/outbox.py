"""Everything that the table wants done in the world, and the one order in which it is safe to do it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from p2p_spades.protocol.messages import Message, write_message
from p2p_spades.protocol.notes import Note, write_note
from p2p_spades.table.bot_requests import BotRequest
from p2p_spades.table.events import Awaiting, BookTaken, CardPlayed, Event


@dataclass(frozen=True)
class JournalName:
    opened: int
    table: bytes
    key: bytes


class World(Protocol):
    def begin_journal(self, name: JournalName, notes: Sequence[bytes]) -> None:
        """Make a journal with these notes, all or nothing, and use it from now on."""

    def append(self, notes: Sequence[bytes]) -> None: ...

    def sync(self) -> None: ...

    def send(self, link: bytes, data: bytes) -> None: ...

    def show(self, event: Event) -> None: ...

    def ask(self, request: BotRequest) -> None: ...


class Outbox:
    _new_journal: JournalName | None

    def __init__(self) -> None:
        self._clear()

    def begin_journal(self, name: JournalName) -> None:
        assert not self._notes, "the last journal's notes are flushed first"
        self._new_journal = name

    def note(self, note: Note) -> None:
        self._notes.append(write_note(note))

    def send(self, links: Iterable[bytes], table: bytes, message: Message) -> None:
        if links := list(links):
            data = write_message(table, message)
            self._messages += ((link, data) for link in links)

    def show(self, *events: Event) -> None:
        self._events += events

    def show_first(self, event: Event) -> None:
        self._events.insert(0, event)

    @property
    def has_news(self) -> bool:
        return bool(self._events or self._notes)

    @property
    def has_only_a_card(self) -> bool:
        match self._events:
            case [CardPlayed(), Awaiting()] | [CardPlayed(), BookTaken(), Awaiting()]:
                return True
        return False

    def ask(self, request: BotRequest) -> None:
        self._requests.append(request)

    def flush(self, world: World) -> bool:
        """Whether there was anything to do.

        Nothing leaves before it is on disk: a seat that forgot what it had signed could sign twice.
        """
        name, notes, messages = self._new_journal, self._notes, self._messages
        events, requests = self._events, self._requests
        self._clear()
        if name:
            world.begin_journal(name, notes)
        elif notes:
            world.append(notes)
            world.sync()
        for link, data in messages:
            world.send(link, data)
        for event in events:
            world.show(event)
        for request in requests:
            world.ask(request)
        return bool(notes or messages or events or requests)

    def _clear(self) -> None:
        self._new_journal = None
        self._notes: list[bytes] = []
        self._messages: list[tuple[bytes, bytes]] = []
        self._events: list[Event] = []
        self._requests: list[BotRequest] = []
