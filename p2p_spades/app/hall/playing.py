"""One of a tournament's tables: an ordinary game among whole peers, which are off the network."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from p2p_spades.app.background import in_background
from p2p_spades.app.household.household import Household
from p2p_spades.app.household.lending import LentSeat
from p2p_spades.app.launcher import LendingLauncher
from p2p_spades.engine import Outcome, Rules
from p2p_spades.net import NoOutside, Switchboard
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.node.plans import Hosting, Joining, Resuming
from p2p_spades.node.saved_evenings import seats_at
from p2p_spades.node.saved_games import notes_of
from p2p_spades.node.tasks import Tasks
from p2p_spades.protocol.audit import trusting
from p2p_spades.protocol.standing import last_standing
from p2p_spades.store.disk import explained
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.tournament.event import Entrant, Game, Tournament
from p2p_spades.view.pacing import paced
from p2p_spades.view.public_table import PublicTable
from p2p_spades.view.view import View

RESULT_PACES = 12  # for which a result is on show, before the next game
# Only the organiser ends a game, or says who meets next.
_NOT_OFFERED = ch.Rematch | ch.CarryOn | ch.OfferStop | ch.PauseGame


class Finished(NamedTuple):
    outcome: Outcome
    record: Path


class Playing:
    """`players` are by seat. `view` is the public table, and `seen` is told of each event there."""

    def __init__(
        self,
        launcher: LendingLauncher,
        event: Tournament,
        game: Game,
        rules: Rules,
        seen: Callable[["Playing", ev.Event], None],
    ) -> None:
        self.game, self.players = game, players_of(event, game)
        self.view = View.of_an_onlooker()
        self._rules, self._hints, self._seen = rules, event.hints, seen
        self._household: Household = launcher.household
        self._launcher = replace(
            launcher,
            level=event.level,
            computer=Computer(event.id),
            switchboard=Switchboard(None, outside=NoOutside()),
            keeps_an_evening=False,
        )
        self._seats: dict[bytes, LentSeat] = {}  # by person
        self._public = PublicTable()
        self._has_begun = False
        self._ending: asyncio.Future[ev.Over | None] = asyncio.Future()

    def seat_of(self, person: bytes) -> LentSeat | None:
        """From the deal until its player has done with the result."""
        seat = self._seats.get(person)
        return seat if seat and seat.view.sitting and not seat.visit.has_ended else None

    async def run(self, report: Callable[[Finished | None], None]) -> None:
        """`report` is given None for a game that came to nothing, and must be begun again."""
        home = self._launcher.home
        saved = seats_at(home, self.game.table)
        if 0 < len(saved) < len(self.players):  # it stopped before the last had signed, so nothing was dealt
            return report(None)
        order = last_standing(notes_of(saved[0].path)).names if saved else ()
        sessions = [self._session(each) for each in self.players]
        for seat in saved:
            sessions[order.index(seat.name)].plan = Resuming(seat)
        async with AsyncExitStack() as entered:
            entered.callback(self._seats.clear)
            for session in sessions:
                if not saved and session is not sessions[0] and (way := sessions[0].way_in()):
                    session.plan = Joining(way, watch=False)
                await entered.enter_async_context(session)
            tasks = Tasks(self._fail)
            entered.callback(tasks.stop)
            for player, session in zip(self.players, sessions, strict=True):
                tasks.start(self._follow(player, session, is_restored=bool(saved)))
            tasks.start(self._show_the_table())
            over = await self._ending
            report(await in_background(partial(_read, Path(over.record))) if over else None)
            if over:
                await asyncio.gather(*(seat.wait_for_the_result() for seat in self._seats.values()))
                await asyncio.sleep(RESULT_PACES * self._launcher.pace_s)
        return None

    def _session(self, player: Entrant) -> PeerSession:
        launcher = self._launcher.for_a_phone(player.name, player.person)
        if not player.person:
            launcher = replace(launcher, auto=launcher.level, bot_delay_s=launcher.pace_s)
        seats = {each.name: seat for seat, each in enumerate(self.players)}
        return PeerSession(launcher, Hosting(self._rules, 0, False, self._hints, self.game.table, seats))

    async def _follow(self, player: Entrant, session: PeerSession, *, is_restored: bool) -> None:
        if not player.person:
            async for event in session.events():
                self._overhear(player, session, event)
            return
        seat = self._seats[player.person] = _Seat(self._household, player, session, self._is_worth_showing)
        await seat.follow(partial(self._overhear, player, session), is_restored=is_restored)

    def _overhear(self, player: Entrant, session: PeerSession, event: ev.Event) -> None:
        """Entering the tournament was everybody's yes to its seats and rules."""
        if seat := self._seats.get(player.person):
            seat.notice(event)
        if isinstance(event, ev.Lobby) and None not in event.occupants:
            if event.hosting and not event.proposed:
                session.send(ch.Start())
            elif event.proposed and event.seat not in event.accepted and player.person:
                session.send(ch.Accept())
        if player is not self.players[0]:
            return
        if self._is_worth_showing(event):
            self._public.hear(player, event)
        has_failed = isinstance(event, ev.Cheat) or (
            self._has_begun and isinstance(event, ev.Lobby | ev.Asking)
        )
        if (has_failed or isinstance(event, ev.Over)) and not self._ending.done():
            self._ending.set_result(event if isinstance(event, ev.Over) else None)
        self._has_begun |= isinstance(event, ev.Seated)

    def _is_worth_showing(self, event: ev.Event) -> bool:
        """A bot here is a peer that always plays by itself, which is no news."""
        return not (isinstance(event, ev.AutoplayChanged) and not self.players[event.seat].person)

    async def _show_the_table(self) -> None:
        async with aclosing(paced(self._public.events(), self._launcher.pace_s)) as events:
            async for event in events:
                self.view.apply(event)
                self._seen(self, event)

    def _fail(self, failure: BaseException) -> None:
        if not self._ending.done():
            self._ending.set_exception(failure)


def players_of(event: Tournament, game: Game) -> list[Entrant]:
    """By seat, so that partners face each other and the sides are in the order of the teams."""
    teams = (event.teams[team].players for team in game.teams)
    return [each for pair in zip(*teams, strict=True) for each in pair]


def _read(record: Path) -> Finished | None:
    with explained("read", record):
        endings = [each for each in trusting(record.read_bytes()).events if isinstance(each, ev.Over)]
    return Finished(endings[-1].outcome, record) if endings else None


class _Seat(LentSeat):
    def __init__(
        self,
        household: Household,
        player: Entrant,
        session: PeerSession,
        is_worth_showing: Callable[[ev.Event], bool],
    ) -> None:
        super().__init__(player.person, player.name, session, household.preferences_of(player.person))
        self._household, self._is_worth_showing = household, is_worth_showing
        self.visit.way_out = "The standings"

    def show(self, event: ev.Event) -> None:
        if isinstance(event, ev.Offers):
            choices = (each for each in event.choices if not isinstance(each, _NOT_OFFERED))
            event = ev.Offers(
                (*choices,), tuple(each for each in event.withheld if not isinstance(each[0], _NOT_OFFERED))
            )
        if self._is_worth_showing(event):
            super().show(event)
        if isinstance(event, ev.Seated) and (member := self._household.member_who_is(self.person)):
            member.be_called_to_a_table()
