"""The seats that this computer runs for phones. Each is a whole peer, with its own keys and journal."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial

from p2p_spades.app.phones import LendingSession
from p2p_spades.app.settings import Preferences
from p2p_spades.app.widgets import Button
from p2p_spades.errors import Trouble
from p2p_spades.node import SavedSeat
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.node.plans import Joining, Plan, Resuming
from p2p_spades.protocol.text import unique_name
from p2p_spades.store.loans import Loan, write_loan
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.invitations import Invitations
from p2p_spades.ui.web.lent_seat import LentSeat
from p2p_spades.ui.web.onlookers import Onlookers
from p2p_spades.ui.web.screens.notices import entry, notice
from p2p_spades.ui.web.screens.pages import FrontScreen
from p2p_spades.ui.web.screens.qr_code import Showing, code_pages
from p2p_spades.ui.web.screens.seat import BROWSER
from p2p_spades.ui.web.site import Site
from p2p_spades.view.phone_codes import INVITE, code_label

MAX_LENT_SEATS = 8

_NOT_FOUND = "The phones cannot find this computer where it was. Show each seat's code, to scan again."


@asynccontextmanager
async def lending(
    owner: LendingSession, port: int | None, site: Site | None = None
) -> AsyncIterator["Lender"]:
    """Through `site`, where one is open already, and otherwise through its own."""
    async with AsyncExitStack() as closing:
        lender = Lender(owner, site or await _opened(owner.launcher.bind, port, closing))
        if site:
            closing.callback(lender.dismiss)
        closing.push_async_callback(lender.close)
        yield lender


async def _opened(bind: str | None, port: int | None, closing: AsyncExitStack) -> Site:
    site = Site(bind)
    await site.open(port)
    closing.push_async_callback(site.close)
    return site


def expect_back(site: Site, loans: Iterable[Loan]) -> None:
    """A page that is told that its token is unknown gives up, so these are known from the first request."""
    for token in filter(None, (token for loan in loans for token in (loan.token, *loan.onlookers))):
        site.browsers.recall(token).show(notice("Spades", "Waiting for the computer to resume the game."))


class Lender:
    def __init__(self, owner: LendingSession, site: Site) -> None:
        self._owner, self._site, self._pace_s = owner, site, owner.launcher.pace_s
        self._setup = owner.lent_setup()
        self._seats: list[LentSeat] = []
        self._arriving: set[Browser] = set()
        self._one_at_a_time = asyncio.Lock()  # or two who sit down together would both host
        self._tasks: set[asyncio.Task[None]] = set()
        self._guests: set[Browser] = set()
        self.invitations = Invitations(site.codes, self._setup.bind, self._welcome, self._tell)
        self._onlookers = Onlookers(self.invitations.table_code, self.invitations.advice)
        self._start(self._onlookers.follow(owner.public_table, self._pace_s))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self._seats]

    @property
    def game_number(self) -> int | None:
        return max(filter(None, (seat.session.game_number for seat in self._seats)), default=None)

    @property
    def shows_the_tables_code(self) -> bool:
        return self.invitations.table_code() is not None

    def hide_code(self) -> None:
        self.invitations.hide()

    def show_code(self, name: str | None) -> None:
        """On the computer's own screen: the table's code, or that of one seat."""
        seat = next((seat for seat in self._seats if seat.name == name), None)
        self.invitations.show(name if seat else None, partial(self._move, seat) if seat else None)

    def every_code(self, changed: Callable[[], object]) -> dict[str, Showing]:
        """For the computer's own page, by label."""
        showing = partial(self.invitations.showing, changed)
        return {INVITE: showing} | {
            code_label(seat.name): partial(showing, partial(self._move, seat)) for seat in self._seats
        }

    async def restore(self, loans: dict[SavedSeat, Loan]) -> None:
        expect_back(self._site, loans.values())
        for saved, loan in loans.items():
            entered = AsyncExitStack()
            seat = await self._open(saved.name, Resuming(saved), entered)
            if loan.token:
                seat.move_to(self._site.browsers.recall(loan.token))
            for token in loan.onlookers:
                self._onlookers.add(self._site.browsers.recall(token))
            self._start(self._keep(seat, entered))
        if any(loan.address != self._site.address for loan in loans.values()):
            self._owner.show(ev.Notice(_NOT_FOUND))

    async def close(self) -> None:
        self.invitations.close()
        # A seat may have yet to hear of an end that the computer's own screen has shown.
        ended = {seat.session.game_number for seat in self._seats if seat.has_ended} | self._owner.ended_games
        seats = [seat for seat in self._seats if seat.view.sitting and seat.session.game_number in ended]
        try:
            await asyncio.gather(*(seat.show_the_result() for seat in seats))
            await asyncio.gather(*(each.let_it_catch_up() for each in self._onlookers.browsers))
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def dismiss(self) -> None:
        """For a site that outlives this table. The tokens are kept, for `resume`."""
        for browser in {*self._guests, *self._onlookers.browsers}:
            browser.holds_a_seat = False
            browser.show(notice("Spades", "The computer has left this table."))

    def _tell(self, event: ev.Event) -> None:
        self._owner.show(event)
        self._onlookers.refresh()

    def _welcome(self, browser: Browser) -> None:
        self._guests = {each for each in self._guests if not each.is_forgotten} | {browser}
        browser.show(entry(partial(self._sit, browser), partial(self._look_on, browser)))
        self._onlookers.refresh()

    def _parting(self, browser: Browser, why: str) -> FrontScreen:
        def welcome_again() -> None:
            if not self.invitations.are_open:
                raise Trouble("Ask somebody at the table to show the code again.")
            self._welcome(browser)

        return notice("Spades", why, Button("Sit down again", welcome_again, is_main=True))

    def _look_on(self, browser: Browser) -> None:
        self._onlookers.add(browser)
        self._note_loans()

    def _move(self, seat: LentSeat, browser: Browser) -> None:
        if seat in self._seats:
            seat.move_to(browser)
            self._note_loans()
        else:
            browser.show(notice("Spades", f"{seat.name} has left the table."))

    def _sit(self, browser: Browser, name: str) -> None:
        if len(self._seats) + len(self._arriving) >= MAX_LENT_SEATS:
            raise Trouble(f"This computer already runs {MAX_LENT_SEATS} seats. Somebody must leave first.")
        self._arriving.add(browser)
        browser.holds_a_seat = True
        browser.show(notice("Spades", "Finding your seat…"))
        self._start(self._arrive(browser, name))

    async def _arrive(self, browser: Browser, name: str) -> None:
        entered = AsyncExitStack()
        try:
            async with self._one_at_a_time:
                seat = await self._open(unique_name(name, self.names), self._next_plan(), entered)
        except Trouble as trouble:
            await entered.aclose()
            browser.holds_a_seat = False
            browser.show(self._parting(browser, str(trouble)))
            self._owner.show(ev.Notice(f"{name} could not sit down. {trouble}"))
            return
        finally:
            self._arriving.discard(browser)
        seat.move_to(browser)
        await self._keep(seat, entered)

    def _next_plan(self) -> Plan:
        seats = sorted(self._seats, key=lambda seat: seat.has_ended)  # some may be at the next table
        way = next(filter(None, (self._owner.way_in(), *(seat.session.way_in() for seat in seats))), None)
        return Joining(way, watch=False) if way else self._owner.first_plan()

    async def _open(self, name: str, plan: Plan, entered: AsyncExitStack) -> LentSeat:
        session = await entered.enter_async_context(PeerSession(replace(self._setup, name=name), plan))
        seat = LentSeat(name, session, Preferences(self._setup.home, BROWSER, self._pace_s, is_guest=True))
        showing = partial(self.invitations.showing, seat.visit.stack.changed)
        codes = {
            INVITE: showing,
            "Move my seat to another phone": partial(showing, partial(self._move, seat)),
        }
        seat.visit.codes = partial(code_pages, seat.visit.stack, codes)
        self._seats.append(seat)
        self._owner.lent_seats_changed()
        return seat

    async def _keep(self, seat: LentSeat, entered: AsyncExitStack) -> None:
        why = "You have left the table."
        try:
            await seat.stay(partial(self._overhear, seat))
        except Trouble as trouble:
            if seat.is_in_a_game:
                raise  # so that the computer stops, says why, and can resume
            why = str(trouble)
        finally:
            self._seats.remove(seat)
            self._owner.public_table.lose(seat)
            self._guests.update(filter(None, [seat.browser]))
            await entered.aclose()
        if seat.browser:
            seat.vacate(self._parting(seat.browser, why))
        self._owner.lent_seats_changed()

    def _overhear(self, seat: LentSeat, event: ev.Event) -> None:
        self._owner.public_table.hear(seat, event)
        if isinstance(event, ev.Listening) and not self._owner.has_a_player and seat is self._seats[0]:
            self._owner.show(event)
        if isinstance(event, ev.Lobby | ev.Seated):
            self._owner.lent_seats_changed()  # as the table may have changed its name
        if isinstance(event, ev.Seated):
            self._note_loans()

    def _note_loans(self) -> None:
        onlookers = tuple(each.token_hash for each in self._onlookers.browsers)
        for seat in self._seats:
            if journal := seat.session.journal_path:
                token = seat.browser.token_hash if seat.browser else ""
                write_loan(journal, Loan(self._owner.journal_name(), self._site.address, token, onlookers))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        def collect(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (failure := task.exception()):
                self._owner.feed.fail(failure)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(collect)
