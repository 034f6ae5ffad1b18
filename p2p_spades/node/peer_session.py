"""The session of a real seat: a peer on its worker, joined to the network, the disk and the bots."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING, Self

from p2p_spades.net import Address, Linked, Received, Sighting
from p2p_spades.node.game_files import GameFiles
from p2p_spades.node.plans import Joining, Plan, Setup, coming_back
from p2p_spades.node.session import Feed
from p2p_spades.node.thinking import Thinker
from p2p_spades.node.wiring import Wiring
from p2p_spades.node.worker import Needs, Worker, now
from p2p_spades.table import TICK_S
from p2p_spades.table.bot_requests import BotRequest
from p2p_spades.table.choices import Choice, TryAddress
from p2p_spades.table.events import Event

if TYPE_CHECKING:
    from p2p_spades.protocol.look import Look
    from p2p_spades.table.peer import Peer

WAIT_FOR_THE_OTHERS_S = 10
MAX_UNREAD = 16

log = logging.getLogger(__name__)


class PeerSession:
    has_a_player = True

    def __init__(self, setup: Setup, plan: Plan, *, practice: bool = False) -> None:
        self._setup = setup
        self.plan = plan
        self._files = GameFiles(setup.home)
        self._wiring = None if practice else Wiring(setup)
        self._thinker = Thinker(setup, practice=practice)
        self._feed = Feed()
        self._may_leave = asyncio.Event()
        self._is_open = False
        self.since = 0  # when it came to its table
        self.will_resume = False  # even if it is left by choice

    @property
    def game_number(self) -> int | None:
        return self._files.game_number

    @property
    def name_to_resume_by(self) -> str | None:
        return self._files.name_to_resume_by

    async def __aenter__(self) -> Self:
        if self._wiring and isinstance(self.plan, Joining):
            self.plan = coming_back(self._setup, self.plan, await self._wiring.find(self.plan.where))
        async with AsyncExitStack() as closing:
            # The network closes last, so that the peer's goodbye gets out.
            network = await closing.enter_async_context(AsyncExitStack())
            self._worker = Worker(self._files, self)
            closing.push_async_callback(self._worker.stop)
            peer = await self._worker.start(self._make_peer)
            closing.callback(self._close)
            self._is_open = True
            if wiring := self._wiring:
                await network.enter_async_context(wiring.connected(peer.me.identity.link_secret, self.show))
                self._feed.start(self._listen(wiring))
            self._worker.apply(self._ticker())
            await self._worker.catch_up()
            self._feed.start(self._keep_time())
            self._closing = closing.pop_all()
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._worker.leaves_for_good = failure is None and not self.will_resume
        async with self._closing:
            if failure is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._may_leave.wait(), WAIT_FOR_THE_OTHERS_S)

    def events(self) -> AsyncIterator[Event]:
        return self._feed.events()

    def send(self, choice: Choice) -> None:
        if self._is_open and self._wiring and isinstance(choice, TryAddress):
            self._feed.start(self._wiring.try_address(choice.address))
        elif self._is_open:
            self._worker.apply(lambda peer: peer.choose(choice))

    def set_attended(self, is_attended: bool) -> None:
        if self._is_open:
            self._worker.apply(lambda peer: peer.set_attended(is_attended))

    def dress(self, look: Look) -> None:
        if self._is_open:
            self._worker.apply(lambda peer: peer.dress(look))

    def way_in(self) -> Sighting | Address | None:
        """Where a newcomer should knock, to come to this table."""
        return self._wiring.way_in() if self._wiring and self._is_open else None

    # What the worker calls

    def transmit(self, link: bytes, data: bytes) -> None:
        if self._wiring:
            self._wiring.send(link, data)

    def show(self, event: Event) -> None:
        log.debug("%s", type(event).__name__)  # only the kind: an event may hold this player's cards
        if self._wiring:
            self._wiring.notice(event)
        self._feed.show(event)

    def consult_bot(self, request: BotRequest) -> None:
        if self._is_open:
            self._feed.start(self._think(request))

    def provide(self, needs: Needs) -> None:
        self.since = needs.since
        if self._wiring:
            self._wiring.provide(needs)
        if needs.may_leave:
            self._may_leave.set()
        else:
            self._may_leave.clear()

    def fail(self, failure: BaseException) -> None:
        self._feed.fail(failure)
        self._may_leave.set()

    def _make_peer(self) -> Peer:
        from p2p_spades.node.peers import make_peer  # slow, and so done here on the worker's thread

        return make_peer(self._setup, self.plan, self._files, now(), practice=self._wiring is None)

    async def _think(self, request: BotRequest) -> None:
        move, why = await self._thinker.think(request)
        self._worker.apply(lambda peer: peer.answer(request, move, why))

    async def _listen(self, wiring: Wiring) -> None:
        """A few at a time, so that a flood waits in the network's bounded queue and not in ours."""
        while True:
            for _ in range(MAX_UNREAD):
                self._deliver(await wiring.receive())
            await self._worker.catch_up()

    def _deliver(self, arrival: Received | Linked) -> None:
        if isinstance(arrival, Received):
            self._worker.deliver(arrival.key, arrival.data)
        else:
            self._worker.apply(lambda peer: peer.linked(arrival.key))

    async def _keep_time(self) -> None:
        """Every seat here ticks at the same moments, as waking up costs more than a tick does."""
        loop, due = asyncio.get_running_loop(), 0.0
        while True:
            due = (max(due, loop.time()) // TICK_S + 1) * TICK_S
            await asyncio.sleep(due - loop.time())
            if self._wiring:
                self._wiring.mind_the_silence()
            self._worker.apply(self._ticker())

    def _ticker(self) -> Callable[[Peer], None]:
        addresses = self._wiring.addresses() if self._wiring else ()

        def tick(peer: Peer) -> None:
            peer.me.addresses = addresses
            peer.tick()

        return tick

    def _close(self) -> None:
        self._is_open = False
        self._feed.stop()
