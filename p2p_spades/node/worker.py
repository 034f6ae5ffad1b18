"""Runs the peer on a thread of its own, so that no proof and no disk ever keeps a key press waiting.

Only that thread runs the peer and touches its files. What they produce is posted to the event loop, in order.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, TypeVar

from p2p_spades.errors import ShutOut
from p2p_spades.node.copies import Copies
from p2p_spades.node.game_files import GameFiles
from p2p_spades.table.bot_requests import BotRequest
from p2p_spades.table.events import Cheat, Event, Over

if TYPE_CHECKING:
    from p2p_spades.table.outbox import JournalName
    from p2p_spades.table.peer import Peer
    from p2p_spades.table.stage import Listing

T = TypeVar("T")

_STARTED_AT = time.time() - time.monotonic()


def now() -> float:
    """Seconds since 1970, on a clock that nobody can set back."""
    return _STARTED_AT + time.monotonic()


@dataclass(frozen=True)
class Needs:
    """What the peer wants of the network, and of whoever would close it."""

    table: bytes
    contacts: Mapping[bytes, tuple[str, ...]]
    listing: Listing | None
    may_leave: bool
    since: int  # when it came to that table


class LoopSide(Protocol):
    """Called on the event loop."""

    def transmit(self, link: bytes, data: bytes) -> None: ...

    def show(self, event: Event) -> None: ...

    def consult_bot(self, request: BotRequest) -> None: ...

    def provide(self, needs: Needs) -> None: ...

    def fail(self, failure: BaseException) -> None: ...


class Worker:
    """It is also the peer's `World`."""

    _peer: Peer

    def __init__(self, files: GameFiles, loop_side: LoopSide) -> None:
        self._files = files
        self._loop_side = loop_side
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "table")
        self._posts: list[Callable[[], None]] = []
        self._needs: Needs | None = None
        self._copies = Copies(loop_side.transmit)
        self._is_running = False
        self.leaves_for_good = False

    async def start(self, make_peer: Callable[[], Peer]) -> Peer:
        """The peer does nothing until the first `apply`."""
        self._peer = await self._run(make_peer)
        self._is_running = True
        return self._peer

    def apply(self, action: Callable[[Peer], None]) -> None:
        """Nothing waits for the result, as waking the loop again would cost more than most actions do."""
        self._thread.submit(self._apply, action)

    def deliver(self, link: bytes, data: bytes) -> None:
        """Most messages are copies of the latest entry, and need no reading. Some become so as they wait."""
        self._copies.note_arrival(link, data)
        if data != self._peer.old_news:
            self._thread.submit(self._receive, link, data)

    async def catch_up(self) -> None:
        await self._run(lambda: None)

    async def stop(self) -> None:
        try:
            await self._run(self._stop)
        finally:
            self._thread.shutdown(wait=False)

    def begin_journal(self, name: JournalName, notes: Sequence[bytes]) -> None:
        self._files.begin(name.opened, name.table, name.key, notes)
        if (table := self._peer.table) and (
            (terms := table.state.charter.terms).carried or self._peer.me.evening.kept_seats
        ):
            self._files.put_aside_earlier_game(host=terms.name)

    def append(self, notes: Sequence[bytes]) -> None:
        self._files.append(notes, self._peer.me.provenance)

    def sync(self) -> None:
        self._files.sync()

    def send(self, link: bytes, data: bytes) -> None:
        send = self._copies.hold if data == self._peer.old_news else self._copies.send_after_them
        self._posts.append(lambda: send(link, data))

    def show(self, event: Event) -> None:
        if isinstance(event, Cheat):
            self._files.discard_evening()  # with its keys, as a complaint may have published a secret
        if isinstance(event, Over | Cheat):
            self._post()  # the others need the last entry, even if there is no room here for the record
            event = replace(event, record=self._save_record())
        self._posts.append(lambda: self._loop_side.show(event))

    def ask(self, request: BotRequest) -> None:
        self._posts.append(lambda: self._loop_side.consult_bot(request))

    def _run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return self._loop.run_in_executor(self._thread, work)

    def _receive(self, link: bytes, data: bytes) -> None:
        if data != self._peer.old_news:
            self._apply(lambda peer: peer.receive(link, data))

    def _apply(self, action: Callable[[Peer], None]) -> None:
        """After a failure the peer may know things that its journal does not, so it is never run again."""
        if not self._is_running:
            return
        try:
            self._peer.wake(now())
            action(self._peer)
            more = True
            while more:
                more = self._peer.step(self)
                self._post()
        except Exception as failure:
            self._is_running = False
            self._peer.me.computer.signposts.pop(self._peer.me.key, None)
            if isinstance(failure, ShutOut):
                self._files.discard_evening()
            self._loop.call_soon_threadsafe(self._loop_side.fail, failure)

    def _stop(self) -> None:
        try:
            if self._is_running:
                self._is_running = False
                self._peer.leave(for_good=self.leaves_for_good)
                self._peer.me.outbox.flush(self)
                self._post()
                self._save_record()
        finally:
            self._files.close()

    def _save_record(self) -> str:
        record = self._peer.record()
        return str(self._files.save_record(record)) if record else ""

    def _post(self) -> None:
        peer = self._peer
        self._files.keep_evening(peer.me)
        stage, evening = peer.stage, peer.me.evening
        is_in = evening.table == stage.roster.table and (evening.room or evening.has_begun)
        since = evening.since if is_in else 0
        needs = Needs(stage.roster.table, peer.contacts, stage.listing, peer.may_leave, since)
        if needs != self._needs:
            self._needs = needs
            self._posts.insert(0, lambda: self._loop_side.provide(needs))
        if self._posts:
            posts, self._posts = self._posts, []
            self._loop.call_soon_threadsafe(_call_each, posts)


def _call_each(calls: Sequence[Callable[[], None]]) -> None:
    for call in calls:
        call()
