"""One peer's place at the switchboard: its key, whom it keeps, what it announces, and what it was sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Self

from nacl.bindings import crypto_scalarmult_base

from p2p_spades.net.address import Address
from p2p_spades.net.beacon import Announcement
from p2p_spades.net.inbox import Inbox, Linked, Received
from p2p_spades.net.wire import MAX_MESSAGE, MAX_STRANGER_MESSAGE

if TYPE_CHECKING:
    from p2p_spades.net.switchboard import Switchboard


class Plug:
    """It drops what it is given until it is entered, and after it is left."""

    def __init__(self, switchboard: Switchboard, secret: bytes) -> None:
        self.key: bytes = crypto_scalarmult_base(secret)
        self.secret = secret
        self.kept: Mapping[bytes, Sequence[Address]] = {}
        self.announcement: Announcement | None = None
        self._board = switchboard
        self._inbox = Inbox()

    async def __aenter__(self) -> Self:
        """Raises `Trouble` over the address or the port."""
        await self._board.__aenter__()
        self._board.plugs[self.key] = self
        self._board.outside.review()
        for plug in self._board.plugs.values():
            plug.linked(self.key)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._is_in:
            del self._board.plugs[self.key]
            self._board.outside.review()
        await self._board.__aexit__()

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self._board.addresses

    def keep(self, peers: Mapping[bytes, Sequence[Address]]) -> None:
        """Stay linked with exactly these peers. The addresses are hints, and others may be learned."""
        if not self._is_in:
            return
        before = self.kept
        self.kept = {key: at for key, at in peers.items() if key != self.key and len(key) == len(self.key)}
        self._board.outside.review()
        for key in self.kept:
            if key not in before and (key in self._board.plugs or self._board.outside.reaches(self.key, key)):
                self.linked(key)

    def announce(self, announcement: Announcement | None) -> None:
        if self._is_in and announcement != self.announcement:
            self.announcement = announcement
            self._board.outside.review()

    def send(self, key: bytes, data: bytes) -> None:
        """Send if there is a route and room, and otherwise drop: the layer above sends again."""
        if self._is_in and key != self.key and len(data) <= MAX_MESSAGE:
            if beside := self._board.plugs.get(key):
                beside.hear(self.key, data)
            self._board.outside.send(self.key, key, data)  # even so: a copy of that peer must learn of it

    async def receive(self) -> Received | Linked:
        """The next event. Cancelling the wait loses nothing."""
        return await self._inbox.get()

    # For the other plugs, and the outside

    def hear(self, key: bytes, data: bytes) -> None:
        kept = key in self.kept
        if len(data) <= (MAX_MESSAGE if kept else MAX_STRANGER_MESSAGE):
            self._inbox.put(Received(key, data), kept=kept)

    def linked(self, key: bytes) -> None:
        if key in self.kept:
            self._inbox.put(Linked(key), kept=True)

    @property
    def _is_in(self) -> bool:
        return self._board.plugs.get(self.key) is self
