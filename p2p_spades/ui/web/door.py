"""The household's door: the site, the codes that let a browser in, and a screen for each member."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from functools import partial

from p2p_spades.app.household.household import Household, Placed
from p2p_spades.app.household.member import Member
from p2p_spades.app.household.moving import move
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Paragraph, Run, Widget, Widgets
from p2p_spades.errors import Trouble
from p2p_spades.net.scope import REFRESH_S
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.invitations import Invitations
from p2p_spades.ui.web.screens.member import MemberScreens
from p2p_spades.ui.web.screens.qr_code import code_widget
from p2p_spades.ui.web.screens.seat import BROWSER
from p2p_spades.ui.web.site import Site
from p2p_spades.view import phone_codes


class WebDoor:
    """`own` has the computer's own browsers, by key. They are no members, and are not saved."""

    device = BROWSER

    def __init__(self, household: Household, bind: str | None) -> None:
        self._household = household
        self.site = Site(bind, self._browser_with, household.make_room_for_a_caller)
        self.invitations = Invitations(self.site.codes, bind, self._welcome, self._offer, self._tell)
        self.own: dict[str, Browser] = {}
        self._browsers: dict[Member, Browser] = {}

    @asynccontextmanager
    async def opened(self, port: int | None) -> AsyncIterator["WebDoor"]:
        await self.site.open(port)
        minding = asyncio.create_task(self._look_round())
        try:
            yield self
        finally:
            minding.cancel()
            self.invitations.stop_advising()
            try:
                browsers = {*self._browsers.values(), *self.own.values()}
                await asyncio.gather(*(each.let_it_catch_up() for each in browsers))
            finally:
                await self.site.close()

    @property
    def address(self) -> str:
        return self.site.codes.address

    @property
    def shows_the_tables_code(self) -> bool:
        return self.invitations.table_code() is not None

    def show_code(self, seat: Placed | None = None) -> None:
        self.invitations.show(seat)

    def hide_code(self) -> None:
        self.invitations.hide()

    @contextmanager
    def inviting(self, stack: Stack, host: str) -> Iterator[Widgets]:
        def widgets() -> list[Widget]:
            code = present()
            typing = f"Or they open http://{code.address} and type {phone_codes.spaced(code.digits)}."
            link = [Paragraph("Send them this link, and nobody else:"), Paragraph(code.url, "main")]
            return [*link, replace(code_widget(code), lines=[typing])]

        with self.invitations.showing(stack, address=self.site.address_at(host)) as present:
            yield widgets

    def withdraw_codes(self, seat: Placed) -> None:
        self.invitations.withdraw(seat)

    def _browser_with(self, key: str) -> Browser | None:
        if key in self.own:
            return self.own[key]
        members = self._household.members
        if not (member := members.get(key)):
            return None
        if member not in self._browsers:
            self._browsers = {each: its for each, its in self._browsers.items() if each.key in members}
            screens = MemberScreens(member, self.invitations, partial(self._take_digits, key))
            self._browsers[member] = Browser(screens.present, member.hear)
            member.changed = self._browsers[member].refresh
        self.invitations.hear_a_phone()
        return self._browsers[member]

    def _take_digits(self, key: str, digits: str) -> None:
        codes = self.site.codes
        codes.use(codes.typed(digits, self._household.members[key].heard_from), key)

    def _welcome(self, seat: Placed | None, key: str) -> None:
        if seat:
            move(self._household, seat, self._let_in(key))
        else:
            self._let_in(key).go_to_its_seat()

    def _offer(self, seat: Placed, key: str, take: Run) -> None:
        self._let_in(key)
        stack, name = self.site.browser_of(key).screen.stack, seat.name
        text = "Any other phone that has that seat will lose it."
        stack.confirm(f"Play {name}'s seat on this phone?", text, f"Yes, I am {name}", take)
        stack.changed()

    def _let_in(self, key: str) -> Member:
        if key in self.own:
            raise Trouble("That code is for a phone. This browser is the computer's own screen.")
        return self._household.let_in(key)

    def _tell(self, event: ev.Event) -> None:
        if lender := self._household.lender:
            lender.show(event)
        self._household.changed()

    async def _look_round(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_S)
            self._household.look_again()
            if self.site.has_moved() and self._household.lender:
                names = self._household.without_a_phone()
                self._tell(ev.Notice(phone_codes.new_address(self.address, names)))
