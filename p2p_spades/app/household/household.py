"""The browsers that this computer knows. A change to them is saved before it has any effect."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self

from p2p_spades.app.settings import Device
from p2p_spades.errors import Trouble
from p2p_spades.net import Address
from p2p_spades.net.address import is_loopback
from p2p_spades.store import Home
from p2p_spades.store.phones import Phone, change_phones, read_phones

if TYPE_CHECKING:
    from p2p_spades.app.household.lending import Lending, LentSeat
    from p2p_spades.app.household.member import Member
    from p2p_spades.app.launcher import LendingLauncher
    from p2p_spades.view.view import View

MAX_BROWSERS = 32
MAX_BROWSERS_A_DEVICE = 4  # a scanner app may be a new browser each time


class Door(Protocol):
    """The browsers' side, which lies in a front end."""

    device: Device

    @property
    def address(self) -> str: ...

    @property
    def shows_the_tables_code(self) -> bool: ...

    def show_code(self, seat: LentSeat | None = None) -> None:
        """On the computer's own screen: the table's code, or the one that moves that seat."""

    def hide_code(self) -> None: ...

    def withdraw_codes(self, seat: LentSeat) -> None: ...


# Given the household, the address to bind, and the port that the page would like.
Serve = Callable[["Household", str | None, int | None], AbstractAsyncContextManager[Door]]


class Household:
    """Entering it is counted. Its door, once opened, stays open until the last has left it.

    `news` says why the last table closed, and `has_closed` that the program is ending.
    """

    launcher: LendingLauncher
    public_view: View  # for a TV

    def __init__(self, home: Home, serve: Serve) -> None:
        self.home, self._serve = home, serve
        self.door: Door | None = None
        self.lending: Lending | None = None
        self.members: dict[str, Member] = {}  # by each browser's key
        self._callers: dict[str, Phone] = {}  # they have entered a code, and nothing of them is saved yet
        self.news, self.has_closed = "", False
        self._users = 0
        self._opening = asyncio.Lock()
        self._closing = AsyncExitStack()

    async def __aenter__(self) -> Self:
        self._users += 1
        return self

    async def __aexit__(self, _: Any, failure: BaseException | None, *rest: Any) -> None:
        self._users -= 1
        if self._users or not self.door:
            return
        self.news, self.has_closed = str(failure) if isinstance(failure, Trouble) else self.news, True
        try:
            await asyncio.gather(*(member.close() for member in self.members.values()))
            self.changed()
        finally:
            await self._closing.aclose()
            self.door, self.members, self._callers = None, {}, {}

    @cached_property
    def phones(self) -> dict[str, Phone]:
        """The one that was let in last is last."""
        with suppress(Trouble):  # that is told of when one must be saved
            return read_phones(self.home.phones_path)
        return {}

    async def open_door(self, launcher: LendingLauncher) -> Door:
        """A browser keeps its key by address and port, so the page asks for the port that it had."""
        from p2p_spades.view.view import View

        async with self._opening:
            if self.door is None:
                self.launcher, self.public_view = launcher, View(lambda _: None, asks_nothing=True)
                serving = self._serve(self, launcher.bind, launcher.page_port or self._last_port())
                self.door, self.has_closed = await self._closing.enter_async_context(serving), False
                self._meet_the_members()
        return self.door

    def member_who_is(self, person: bytes) -> Member | None:
        return next((each for each in self.members.values() if person in each.phone.persons), None)

    def make_room_for_a_caller(self, device: str) -> None:
        """No known phone gives way to one."""
        own = self._on_device(self._callers, device)
        crowd = own if len(own) >= MAX_BROWSERS_A_DEVICE else [*self._callers][: -MAX_BROWSERS + 1]
        for key in crowd[:1]:
            del self._callers[key]

    def let_in(self, key: str) -> Member:
        """That takes no place among the known phones, as it may be only a link's preview."""
        assert self.door, "a browser comes by the door"
        if key not in self.members:
            self._callers[key] = Phone(self.door.address)
            self._meet_the_members()
        return self.members[key]

    def save(self, changes: Mapping[str, Phone | None]) -> None:
        """None forgets a browser. Raises `Trouble`, and then nothing has changed."""
        new = [self.members[key] for key, phone in changes.items() if phone and key in self._callers]
        changes = {**dict.fromkeys(self._giving_way_to(new[0]) if new else ()), **changes}
        self.phones = change_phones(self.home.phones_path, changes)
        self._callers = {key: phone for key, phone in self._callers.items() if key not in changes}
        if self.door:
            self._meet_the_members()

    def look_again(self) -> None:
        """Another window on this home may have forgotten a phone."""
        with suppress(Trouble):
            if (phones := read_phones(self.home.phones_path)) != self.phones:
                self.phones = phones
                self._meet_the_members()

    def changed(self) -> None:
        for member in self.members.values():
            member.changed()

    def _meet_the_members(self) -> None:
        from p2p_spades.app.household.member import Member

        assert self.door, "a member has a page"
        before, device = self.members, self.door.device
        phones = self._callers | self.phones
        self.members = {key: before.get(key) or Member(self, key, device) for key in phones}
        for key, member in (before | self.members).items():
            member.become(phones.get(key))

    def _on_device(self, keys: Iterable[str], device: str) -> list[str]:
        """The computer's own browsers are not counted."""
        return [key for key in keys if self.members[key].heard_from == device and not is_loopback(device)]

    def _giving_way_to(self, new: Member) -> list[str]:
        """The known phone that would be least missed, where its device or the computer has too many."""
        if len(crowd := self._on_device(self.phones, new.heard_from)) >= MAX_BROWSERS_A_DEVICE:
            crowded = f"This device has the page in {len(crowd)} browsers already."
        elif len(crowd := [*self.phones]) >= MAX_BROWSERS:
            crowded = f"This computer already serves {MAX_BROWSERS} browsers."
        else:
            return []
        if not (idle := [key for key in crowd if self.members[key].is_quiet and not self.members[key].seat]):
            raise Trouble(f"{crowded} Close one, and wait.")
        return [min(idle, key=lambda key: bool(self.phones[key].name))]

    def _last_port(self) -> int | None:
        for phone in reversed(self.phones.values()):
            with suppress(ValueError):
                return Address.parse(phone.address).port
        return None
