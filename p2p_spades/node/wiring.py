"""A session's network: the links that the peer needs, its announcement, and advice if nobody comes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from p2p_spades.engine.options import NEWEST_EDITION
from p2p_spades.errors import Trouble
from p2p_spades.net import (
    PERMISSION_NOTICE,
    Address,
    Announcement,
    Linked,
    Plug,
    Received,
    Sighting,
    Switchboard,
    likeliest_cure,
    resolve,
)
from p2p_spades.net.address import is_loopback
from p2p_spades.node.plans import Setup
from p2p_spades.node.worker import Needs
from p2p_spades.store import Home
from p2p_spades.table.events import Event, Knock, Listening, Lobby, Notice, Over, Seated

ASK_FOR_S = 10
ADVISE_AFTER_S = 15

_STRANDED = (
    "No other computer at this table can be heard. If the host's screen shows a new address, type it in: "
    "it is in the menu, or at a prompt type address and the numbers."
)


class Wiring:
    _plug: Plug
    _show: Callable[[Event], None]
    _advice: asyncio.TimerHandle

    def __init__(self, setup: Setup) -> None:
        self._home = setup.home
        self._bind = setup.bind
        self._switchboard = setup.switchboard or Switchboard(setup.bind, setup.port)
        self._addresses: tuple[str, ...] = ()
        self._is_alone = False
        self._needs: Needs | None = None
        self._found_at: dict[bytes, Address] = {}  # which may not be where that peer thinks it is
        self._heard_at: float | None = None  # None once the silence has been spoken of
        self._is_over = False
        self._is_trying = False

    async def find(self, where: Sighting | Address) -> Sighting:
        seen = where if isinstance(where, Sighting) else await self._switchboard.ask(where, ASK_FOR_S)
        if (edition := seen.announcement.version) != NEWEST_EDITION:
            age, who = ("a newer", "you") if edition > NEWEST_EDITION else ("an older", "its host")
            raise Trouble(
                f"{seen.announcement.name}'s table at {seen.address} has {age} p2p-spades. "
                f"To play together, {who} must upgrade."
            )
        self._found_at[seen.key] = seen.address
        return seen

    @asynccontextmanager
    async def connected(self, link_secret: bytes, show: Callable[[Event], None]) -> AsyncIterator[None]:
        self._show, self._heard_at = show, _now()
        self._plug = self._switchboard.plug(link_secret)
        self._advice = asyncio.get_running_loop().call_later(ADVISE_AFTER_S, self._advise)
        try:
            warn_of_permission(self._home, show)
            async with self._plug:
                yield
        finally:
            self._advice.cancel()

    def addresses(self) -> tuple[str, ...]:
        addresses = tuple(map(str, self._switchboard.addresses))
        if addresses and addresses != self._addresses:
            self._show(Listening(addresses))
            if self._addresses and addresses[0] not in self._addresses and not is_loopback(addresses[0]):
                self._show(
                    Notice(f"This computer's address is now {addresses[0]}. Tell anyone who has lost you.")
                )
        self._addresses = addresses
        return addresses

    def mind_the_silence(self) -> None:
        """Behind NAT no beacon arrives, so only the player can say where the others have gone."""
        if self._heard_at is None:
            return
        if self._is_over or not (self._needs and self._needs.contacts):
            self._heard_at = _now()
        elif _now() - self._heard_at > ADVISE_AFTER_S:
            self._heard_at = None
            self._show(Notice(_STRANDED))

    async def try_address(self, typed: str) -> None:
        if self._is_trying:
            self._show(Notice("The last address is still being tried."))
            return
        self._is_trying = True
        try:
            address = await resolve(typed, self._bind)
            self._show(Notice(f"Trying {address}."))
            seen = await self._switchboard.ask(address, ASK_FOR_S)
            if not self._needs or seen.key not in self._needs.contacts:
                raise Trouble(f"The computer at {address} is not one of the others at this table.")
        except Trouble as trouble:
            self._show(Notice(str(trouble)))
        else:
            self._found_at[seen.key] = address
            self.provide(self._needs)
            self._show(Notice(f"Found the table at {address}."))
        finally:
            self._is_trying = False

    def send(self, link: bytes, data: bytes) -> None:
        self._plug.send(link, data)

    async def receive(self) -> Received | Linked:
        arrival = await self._plug.receive()
        self._heard_at = _now()
        return arrival

    def way_in(self) -> Sighting | Address | None:
        """A peer here that announces the table, or else the first contact elsewhere: in a lobby, the host."""
        if self._needs is None:
            return None
        for table in self._switchboard.tables:
            if table.announcement.table == self._needs.table:
                return table
        elsewhere = (each for each in self._needs.contacts.items() if each[0] not in self._switchboard.plugs)
        return next((hint for each in elsewhere for hint in self._hints(*each)), None)

    def provide(self, needs: Needs) -> None:
        self._needs = needs
        self._plug.keep({link: self._hints(link, said) for link, said in needs.contacts.items()})
        if listing := needs.listing:
            name, players, playing, free = listing
            self._plug.announce(
                Announcement(
                    NEWEST_EDITION, needs.table, name, players, "playing" if playing else "lobby", free
                )
            )
        else:
            self._plug.announce(None)

    def notice(self, event: Event) -> None:
        if isinstance(event, Over | Lobby):
            self._is_over = isinstance(event, Over)
        if isinstance(event, Lobby):
            self._is_alone = (
                event.hosting and sum(bool(each and not each.runner) for each in event.occupants) == 1
            )
        if isinstance(event, Knock | Seated) or (isinstance(event, Lobby) and not self._is_alone):
            self._advice.cancel()

    def _hints(self, link: bytes, said: tuple[str, ...]) -> list[Address]:
        hints = [self._found_at[link]] if link in self._found_at else []
        for text in said:
            with suppress(ValueError):
                hints.append(Address.parse(text))
        return hints

    def _advise(self) -> None:
        if self._is_alone:
            self._show(Notice(f"Nobody has come yet. {likeliest_cure(self._bind)}"))


def _now() -> float:
    return asyncio.get_running_loop().time()


def warn_of_permission(home: Home, show: Callable[[Event], None]) -> None:
    with suppress(Trouble):  # settings that cannot be kept are no reason not to play
        if not home.settings().network_notice_shown:
            show(Notice(PERMISSION_NOTICE))
            home.remember(network_notice_shown=True)
