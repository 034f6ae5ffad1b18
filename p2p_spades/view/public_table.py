"""What a watcher would be told, drawn from the events of the seats on this computer.

So a TV needs no peer of its own, and no leave from the host. An event is private unless it says otherwise.
"""

import asyncio
from collections.abc import AsyncGenerator, Hashable, Iterator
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


def _thinned(told: list[ev.Event]) -> Iterator[ev.Event]:
    """Of a finished hand, a screen that comes late needs only who played what, and not each position."""
    finished = {each.game.number: each.game for each in told if isinstance(each, ev.HandScored)}
    for event in told:
        then = event.game if isinstance(event, ev.Awaiting | ev.BookTaken | ev.CardPlayed) else None
        if not (game := then and finished.get(then.number)):
            yield event
        elif isinstance(event, ev.CardPlayed):
            yield event if then is game else replace(event, game=game)


class PublicTable:
    """It follows one seat, and turns to another when that one leaves, or when another comes to a lobby."""

    def __init__(self) -> None:
        self._told: dict[Hashable, list[ev.Event]] = {}  # to each seat, since it came to its lobby or game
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
            was_in_a_lobby = any(isinstance(each, ev.Lobby) for each in self._told.pop(seat, [])[:1])
            self._told[seat] = []
            if self._followed is None or (isinstance(public, ev.Lobby) and not was_in_a_lobby):
                self._followed = seat
        if seat in self._told and not isinstance(public, ev.Said | ev.Replaying | ev.CaughtUp):
            if isinstance(public, ev.HandScored):  # before it is added, so that the latest hand stays whole
                self._told[seat] = [*_thinned(self._told[seat])]
            self._told[seat].append(public)
        if self._followed is None and isinstance(public, ev.Replaying):
            self._followed = seat
        if seat == self._followed:
            self._tell(public)

    def lose(self, seat: Hashable) -> None:
        has_ended = self._has_ended(seat)
        told = self._told.pop(seat, [])
        if seat == self._followed:
            self._followed = max(self._told, key=lambda each: not self._has_ended(each), default=None)
            if self._followed is None and told and isinstance(last := told[0], ev.Lobby):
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
        told = self._told.get(self._followed, [])
        return [ev.Replaying(), *told, ev.CaughtUp()] if told and isinstance(told[0], ev.Seated) else told

    def _has_ended(self, seat: Hashable) -> bool:
        return any(isinstance(event, ev.Over | ev.Cheat) for event in self._told.get(seat, ()))

    def _tell(self, *events: ev.Event) -> None:
        for reader in self._readers:
            for event in events:
                reader.put_nowait(event)
