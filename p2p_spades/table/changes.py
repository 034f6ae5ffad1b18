"""Tells a front end how things stand, but only when that has changed."""

from collections.abc import Hashable

from p2p_spades.table.events import Event
from p2p_spades.table.outbox import Outbox


class Changes:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._told: dict[Hashable, Event | None] = {}

    def post(self, topic: Hashable, event: Event | None, *, is_usual: bool = False) -> None:
        """What `is_usual` goes without saying, until something else has been said on that topic."""
        if event and event != self._told.get(topic) and (topic in self._told or not is_usual):
            self._outbox.show(event)
        self._told[topic] = event

    def forget(self, topic: Hashable) -> None:
        self._told.pop(topic, None)
