"""What one phone shows. It follows from whose it is and from what the computer is doing."""

from collections.abc import Callable
from functools import partial

from p2p_spades.app.hall.board import games_and_rules
from p2p_spades.app.hall.entrant import EntrantPages
from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.household.home import PhoneHome
from p2p_spades.app.household.lending import LentSeat
from p2p_spades.app.household.member import Member
from p2p_spades.app.stay import Stay
from p2p_spades.app.tonight import evening_entries
from p2p_spades.app.widgets import Button, Widget
from p2p_spades.ui.web.invitations import Invitations
from p2p_spades.ui.web.screens.hall import HallScreen
from p2p_spades.ui.web.screens.pages import BrowserScreen, FrontScreen, PartingScreen
from p2p_spades.ui.web.screens.public import PublicScreen
from p2p_spades.ui.web.screens.qr_code import code_pages
from p2p_spades.ui.web.screens.seat import SeatScreen
from p2p_spades.view.phone_codes import INVITE
from p2p_spades.view.snapshot import Json


class MemberScreens:
    def __init__(
        self, member: Member, invitations: Invitations, take_digits: Callable[[str], object]
    ) -> None:
        self._member, self._invitations = member, invitations
        self._home = PhoneHome(member, take_digits)
        self._front = FrontScreen(self._home.page, member.stack, lambda: member.preferences)
        self._public = PublicScreen(
            lambda: member.watched or member.household.public_view,
            lambda: member.preferences,
            member.tv_stack,
            invitations,
            self._menu_of_a_tv,
        )
        self._public.call = self._call
        self._board: HallScreen | None = None
        self._stays: dict[Stay, SeatScreen] = {}

    def present(self) -> BrowserScreen:
        member, household = self._member, self._member.household
        stays = [each for each in (member.pastime, member.seat) if each]
        self._stays = {stay: self._stays.get(stay) or self._screen_of(stay) for stay in stays}
        for screen in self._stays.values():  # a table that is out of sight may call
            screen.changed = member.changed
        if member.pastime:
            return self._stays[member.pastime]
        has_a_result = household.hall or (member.phone.shows_the_table and household.public_view.ending)
        if household.has_closed and not has_a_result:
            return PartingScreen(household.news)
        if member.watched:
            return self._public
        if household.hall and (member.phone.shows_the_table or household.has_closed):
            return self._board_of(household.hall)
        if member.phone.shows_the_table:
            return self._public
        seat = member.seat
        return self._stays[seat] if seat and not seat.has_stepped_away else self._front

    def _board_of(self, hall: Hall) -> HallScreen:
        member = self._member
        if not (self._board and self._board.hall is hall):
            self._board = HallScreen(
                hall, member.tv_stack, lambda: member.preferences, self._invitations, self._menu_of_a_tv
            )
            self._board.call = self._call
        return self._board

    def _screen_of(self, stay: Stay) -> SeatScreen:
        screen, visit, home = SeatScreen(stay), stay.visit, self._home
        visit.more = lambda: [
            *([] if stay is self._member.seat else home.way_to_the_table(visit.stack)),
            *(
                EntrantPages(hall, self._member, visit.stack).menu()
                if (hall := self._member.household.hall)
                else []
            ),
            *home.entries(visit.stack),
            home.digits(visit.stack),
        ]
        if isinstance(stay, LentSeat):
            codes = {
                INVITE: partial(self._invitations.showing, visit.stack),
                "Move my seat to another phone": partial(self._invitations.showing, visit.stack, stay),
            }
            visit.codes = lambda: code_pages(visit.stack, codes if stay is self._member.seat else {})
        else:
            screen.call = self._call
        return screen

    def _menu_of_a_tv(self) -> list[Widget]:
        household, stack = self._member.household, self._public.stack
        back = Button("Back to the tournament", partial(self._member.watch, None), "back")
        entries = [back] if self._member.watched else []
        if hall := household.hall:
            pages = EntrantPages(hall, self._member, stack)
            entries += [*pages.watching(), *games_and_rules(hall, stack), *pages.organising()]
        return [
            *entries,
            *self._home.way_to_the_table(stack),
            *evening_entries(stack, household.home, household.public_view),
            *self._home.entries(stack),
            self._home.digits(stack),
        ]

    def _call(self) -> Json | None:
        answers = [self._home.back_to_the_seat()]
        return (
            {"text": "Your table is waiting for you.", "answers": answers} if self._member.is_wanted else None
        )
