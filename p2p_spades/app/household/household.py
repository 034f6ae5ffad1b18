"""The browsers that this computer knows. A change to them is saved before it has any effect."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self

from p2p_spades.app.settings import Device, Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Widgets
from p2p_spades.errors import Trouble
from p2p_spades.net import Address
from p2p_spades.net.address import is_loopback
from p2p_spades.protocol.look import Look
from p2p_spades.store import Home, Settings
from p2p_spades.store.phones import Phone, change_phones, read_phones
from p2p_spades.view.looks import look_of, look_written

if TYPE_CHECKING:
    from p2p_spades.app.hall.hall import Hall
    from p2p_spades.app.household.lending import LentSeat
    from p2p_spades.app.household.member import Member
    from p2p_spades.app.launcher import LendingLauncher
    from p2p_spades.table.events import Event
    from p2p_spades.view.view import View

MAX_BROWSERS = 64
MAX_BROWSERS_A_DEVICE = 4  # a scanner app may be a new browser each time


class Placed(Protocol):
    """A person with a seat, or with a place in a tournament."""

    @property
    def name(self) -> str: ...

    @property
    def person(self) -> bytes: ...


class Lender(Protocol):
    """What phones come to: one table, or a tournament."""

    @property
    def placed(self) -> Sequence[Placed]: ...

    @property
    def takes_newcomers(self) -> bool: ...

    def seat_of(self, person: bytes) -> LentSeat | None: ...

    def sit(self, persons: Sequence[bytes], name: str) -> None: ...

    def show(self, event: Event) -> None:
        """On the computer's own screen."""


class Door(Protocol):
    """The browsers' side, which lies in a front end."""

    device: Device

    @property
    def address(self) -> str: ...

    @property
    def shows_the_tables_code(self) -> bool: ...

    def show_code(self, seat: Placed | None = None) -> None:
        """On the computer's own screen: the table's code, or the one that moves that seat."""

    def hide_code(self) -> None: ...

    def inviting(self, stack: Stack, host: str) -> AbstractContextManager[Widgets]:
        """A code of the table's, for a page, at that one of this computer's addresses."""

    def withdraw_codes(self, seat: Placed) -> None: ...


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
        self.lender: Lender | None = None
        self.hall: Hall | None = None  # which stays, once it has champions, until the next lender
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
        async with self._opening:
            if self.door is None:
                self.launcher = launcher
                self._clear_the_public_view()
                serving = self._serve(self, launcher.bind, launcher.page_port or self._last_port())
                self.door, self.has_closed = await self._closing.enter_async_context(serving), False
                self._meet_the_members()
        return self.door

    def begin_lending(self, lender: Lender, hall: Hall | None = None) -> None:
        from p2p_spades.app.household.lending import LentSeat

        self.lender, self.hall, self.news = lender, hall, ""
        self._clear_the_public_view()
        for member in self.members.values():
            member.news = ""
            if isinstance(member.pastime, LentSeat):
                member.end_pastime()
        self.changed()

    def end_lending(self, why: str) -> None:
        self.lender, self.news = None, why
        self.hall = self.hall if self.hall and self.hall.is_over else None
        for member in self.members.values():
            member.news = ""
        if not self.public_view.ending:
            self._clear_the_public_view()
        self.changed()

    def without_a_phone(self) -> list[str]:
        """Those whose phones cannot find this computer, or were never known to it."""
        members = (
            (each, self.member_who_is(each.person)) for each in (self.lender.placed if self.lender else ())
        )
        return [
            each.name
            for each, its in members
            if not (its and self.door and its.phone.address == self.door.address)
        ]

    def preferences_of(self, person: bytes) -> Preferences:
        assert self.door, "a person comes by the door"
        member = self.member_who_is(person)
        return (
            member.preferences
            if member
            else Preferences(self.home, self.door.device, self.launcher.pace_s, saved=Settings())
        )

    def look_of(self, name: str, person: bytes) -> Look:
        member = self.member_who_is(person)
        return look_of(name, look_written(member.preferences.settings.look) if member else None)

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

    def _clear_the_public_view(self) -> None:
        from p2p_spades.view.view import View

        self.public_view = View.of_an_onlooker()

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
