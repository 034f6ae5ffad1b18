"""What a watcher would be told, drawn from the events of the seats on this computer.

So a TV needs no peer of its own, and no leave from the host. An event is private unless it says otherwise.
"""

import asyncio
import pickle
import zlib
from collections.abc import AsyncGenerator, Hashable
from dataclasses import replace

from p2p_spades.table import events as ev


def public_part(event: ev.Event) -> ev.Event | None:
    match event:
        case ev.Lobby():
            return replace(event, seat=None, hosting=False, line=ev.InLine(event.line.names))
        case ev.InLine(names):
            return ev.InLine(names)
        case ev.Seated():
            return replace(event, seat=None)
        case ev.CardsPassed():
            return replace(event, cards=())
        case ev.Reseated():
            return replace(event, yours=None)
    return event if isinstance(event, ev.Public) else None


class _Told:
    """A seat's events, from the one that opened its lobby or game. A finished hand's are packed."""

    def __init__(self, opening: ev.Lobby | ev.Seated) -> None:
        self.opening = opening
        self.has_ended = False
        self._hands: list[bytes] = []
        self._latest: list[ev.Event] = []

    def add(self, event: ev.Event) -> None:
        self._latest.append(event)
        self.has_ended |= isinstance(event, ev.Over | ev.Cheat)
        if isinstance(event, ev.HandScored):
            self._hands.append(zlib.compress(pickle.dumps(self._latest)))
            self._latest = []

    def again(self) -> list[ev.Event]:
        old = (event for hand in self._hands for event in pickle.loads(zlib.decompress(hand)))
        told = [self.opening, *old, *self._latest]
        return [ev.Replaying(), *told, ev.CaughtUp()] if isinstance(self.opening, ev.Seated) else told


class PublicTable:
    """It follows one seat, and turns to another when that one leaves, or when another comes to a lobby."""

    def __init__(self) -> None:
        self._told: dict[Hashable, _Told] = {}
        self._followed: Hashable | None = None
        self._dressed: dict[str, ev.Dressed] = {}
        self._readers: list[asyncio.Queue[ev.Event]] = []

    def hear(self, seat: Hashable, event: ev.Event) -> None:
        if isinstance(event, ev.TableFull):
            self.lose(seat)  # any lobby that it had heard of is over
        if isinstance(event, ev.Dressed):  # it may come before any lobby, and outlasts it
            self._dressed[event.fingerprint] = event
            self._tell(event)
            return
        if (public := public_part(event)) is None:
            return
        if isinstance(public, ev.Lobby | ev.Seated):
            was_in_a_lobby = seat in self._told and isinstance(self._told.pop(seat).opening, ev.Lobby)
            self._told[seat] = _Told(public)
            if self._followed is None or (isinstance(public, ev.Lobby) and not was_in_a_lobby):
                self._followed = seat
        elif seat in self._told and not isinstance(public, ev.Said | ev.Replaying | ev.CaughtUp):
            self._told[seat].add(public)
        if self._followed is None and isinstance(public, ev.Replaying):
            self._followed = seat
        if seat == self._followed:
            self._tell(public)

    def lose(self, seat: Hashable) -> None:
        has_ended = self._has_ended(seat)
        told = self._told.pop(seat, None)
        if seat == self._followed:
            self._followed = max(self._told, key=lambda each: not self._has_ended(each), default=None)
            if self._followed is None and told and isinstance(last := told.opening, ev.Lobby):
                self._tell(replace(last, occupants=(None,) * last.rules.players, proposed=False, sharing=()))
            elif not (has_ended and self._has_ended(self._followed)):
                self._tell(*self._so_far())

    async def events(self) -> AsyncGenerator[ev.Event, None]:
        """From the start of the present game, and without end."""
        reader: asyncio.Queue[ev.Event] = asyncio.Queue()
        for event in (*self._dressed.values(), *self._so_far()):
            reader.put_nowait(event)
        self._readers.append(reader)
        try:
            while True:
                yield await reader.get()
        finally:
            self._readers.remove(reader)

    def _so_far(self) -> list[ev.Event]:
        return self._told[self._followed].again() if self._followed in self._told else []

    def _has_ended(self, seat: Hashable) -> bool:
        return seat in self._told and self._told[seat].has_ended

    def _tell(self, *events: ev.Event) -> None:
        for reader in self._readers:
            for event in events:
                reader.put_nowait(event)
