"""What the peers of one program share: they reach each other in memory, and all others through one port."""

import asyncio
from typing import Self

from p2p_spades.net.address import Address
from p2p_spades.net.beacon import Sighting
from p2p_spades.net.finder import one_a_table
from p2p_spades.net.network import Network
from p2p_spades.net.outside import Outside
from p2p_spades.net.plug import Plug


class Switchboard:
    """It is open for as long as anybody has entered it, or one of its plugs."""

    def __init__(self, bind: str | None, port: int | None = None, outside: Outside | None = None) -> None:
        self.outside = outside or Network(bind, port)
        self.plugs: dict[bytes, Plug] = {}
        self._users = 0
        self._is_open = False
        self._closing = asyncio.Lock()  # whoever comes meanwhile must wait for the port

    async def __aenter__(self) -> Self:
        """Raises `Trouble` over the address or the port."""
        async with self._closing:
            if not self._is_open:
                self.outside.open(self)
                self._is_open = True
            self._users += 1
        return self

    async def __aexit__(self, *_: object) -> None:
        self._users -= 1
        async with self._closing:
            if self._is_open and not self._users:
                self._is_open = False
                await self.outside.close()

    def plug(self, secret: bytes) -> Plug:
        return Plug(self, secret)

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others may reach this computer now, likeliest first."""
        return self.outside.addresses if self._is_open else ()

    @property
    def tables(self) -> list[Sighting]:
        """Those announced here, each by the peer that came first. Lobbies lead, as newcomers want those."""
        announced = [
            Sighting(plug.announcement, key, self.addresses[0])
            for key, plug in self.plugs.items()
            if plug.announcement
        ]
        return one_a_table(sorted(announced, key=lambda table: table.announcement.stage != "lobby"))

    async def ask(self, address: Address, seconds: float) -> Sighting:
        if address in self.addresses and (tables := self.tables):
            return tables[0]
        return await self.outside.ask(address, seconds)
