"""What a switchboard needs of the world beyond its program. `Network` is the real one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from p2p_spades.errors import Trouble
from p2p_spades.net.address import LOCALHOST, PORTS, Address
from p2p_spades.net.beacon import Sighting

if TYPE_CHECKING:
    from p2p_spades.net.switchboard import Switchboard


class Outside(Protocol):
    @property
    def addresses(self) -> tuple[Address, ...]: ...

    def open(self, switchboard: Switchboard) -> None:
        """From now on, hand what arrives to its plugs."""

    async def close(self) -> None: ...

    def review(self) -> None:
        """A plug has come or gone, or has changed whom it keeps or what it announces."""

    def reaches(self, sender: bytes, receiver: bytes) -> bool: ...

    def send(self, sender: bytes, receiver: bytes, data: bytes) -> None: ...

    async def ask(self, address: Address, seconds: float) -> Sighting: ...


class NoOutside:
    """For a program that is alone in the world. It needs no socket, thread or clock."""

    addresses = (Address(LOCALHOST, PORTS[0]),)

    def open(self, switchboard: Switchboard) -> None:
        pass

    async def close(self) -> None:
        pass

    def review(self) -> None:
        pass

    def reaches(self, sender: bytes, receiver: bytes) -> bool:
        return False

    def send(self, sender: bytes, receiver: bytes, data: bytes) -> None:
        pass

    async def ask(self, address: Address, seconds: float) -> Sighting:
        raise Trouble(f"No table answered at {address}.")
