"""What has arrived and is not yet read. Senders take turns, so that none can bury or crowd out another."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

PEER_EVENTS = 1024
PEER_BYTES = 4 * 1024 * 1024
STRANGER_EVENTS = 64


@dataclass(frozen=True, slots=True)
class Received:
    """A message from the holder of `key`, which is in this program or has proved that it holds it."""

    key: bytes
    data: bytes


@dataclass(frozen=True, slots=True)
class Linked:
    """A route to a kept peer came up or came back. What was sent before may have been lost."""

    key: bytes


@dataclass(slots=True)
class _Lane:
    events: deque[Received | Linked] = field(default_factory=deque)
    size: int = 0


class Inbox:
    def __init__(self) -> None:
        # One lane for each kept peer, and one, None, that all strangers share. No lane here is empty.
        self._lanes: dict[bytes | None, _Lane] = {}
        self._filled = asyncio.Event()

    def put(self, event: Received | Linked, *, kept: bool) -> None:
        lane = self._lanes.setdefault(event.key if kept else None, _Lane())
        if len(lane.events) >= (PEER_EVENTS if kept else STRANGER_EVENTS):
            return
        if lane.size + _size(event) > PEER_BYTES or (isinstance(event, Linked) and event in lane.events):
            return
        lane.events.append(event)
        lane.size += _size(event)
        self._filled.set()

    async def get(self) -> Received | Linked:
        while not self._lanes:
            self._filled.clear()
            await self._filled.wait()
        sender = next(iter(self._lanes))
        lane = self._lanes.pop(sender)
        event = lane.events.popleft()
        lane.size -= _size(event)
        if lane.events:
            self._lanes[sender] = lane
        return event


def _size(event: Received | Linked) -> int:
    return len(event.data) if isinstance(event, Received) else 0
