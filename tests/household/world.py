"""A clock that moves only when there is nothing to do, a disk that fills, and work that needs no thread."""

import asyncio
import errno
import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from p2p_spades.app import nearby, stack, stay
from p2p_spades.app.hall import hall, playing
from p2p_spades.app.household import member, session
from p2p_spades.net import plug
from p2p_spades.node import provenance, thinking, worker
from p2p_spades.store import locks
from p2p_spades.table.game import attendance
from p2p_spades.table.me import Provenance
from p2p_spades.ui.web import browsers, door, program, site
from p2p_spades.ui.web.screens import qr_code
from tests.simulator.stand_ins import _SigningKey, cheap_proofs

NOON = 1_700_049_600  # in UTC, so that few time zones begin a new evening within the hour
# Every simulated second costs its heartbeats, so the long waits are shortened.
QUIET_AFTER_S = 2
STALLED_AFTER_S = 8
_IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


class Loop(asyncio.BaseEventLoop):
    def __init__(self):
        super().__init__()
        self._now, self._selector = 0.0, self

    def time(self):
        return self._now

    def select(self, timeout):
        assert timeout is not None, "everything waits, and nothing will wake it"
        self._now += timeout
        return []

    def run_in_executor(self, executor, work, *arguments):
        done = self.create_future()

        def run():
            try:
                result = work(*arguments)
            except Exception as failure:
                return done.cancelled() or done.set_exception(failure)
            return done.cancelled() or done.set_result(result)

        self.call_soon(run)
        return done

    def _process_events(self, _):
        pass

    def _write_to_self(self):
        pass


class World:
    """`on_sync` is called at each moment when something has just been written."""

    def __init__(self, folder, seed):
        self.folder, self.random, self.loop = Path(folder), Random(seed), Loop()
        self.host, self.is_full, self.on_sync = "192.168.1.20", False, None
        self.seed, self.began_at = seed, NOON
        self.bugs = []
        self.loop.set_exception_handler(lambda _, context: self.bugs.append(context))

    def now(self):
        return self.began_at + self.loop.time()

    def sync(self, _):
        if self.on_sync:
            self.on_sync()
        if self.is_full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class _Thread:
    def __init__(self, *_):
        self.submit = asyncio.get_running_loop().call_soon

    def shutdown(self, wait):
        pass


@contextmanager
def world_of(seed):
    with TemporaryDirectory(dir=_IN_MEMORY) as folder, ExitStack() as patches:
        world = World(folder, seed)

        class Unplugged(site.Site):
            async def open(self, port=None):
                self.port = port or 47809
                self._scope = SimpleNamespace(hosts=[world.host])
                self._scope.refresh = lambda: setattr(self._scope, "hosts", [world.host])
                self.codes.move_to(f"{world.host}:{self.port}")

            async def close(self):
                pass

        async def nothing(*_):
            pass

        for owner, name, stand_in in (
            (os, "fsync", world.sync),
            (os, "urandom", Random(f"entropy {seed}").randbytes),
            (worker, "now", world.now),
            (worker, "ThreadPoolExecutor", _Thread),
            (locks, "_PATIENCE_S", 0),
            (provenance, "provenance_of", lambda *_: Provenance.AS_LEFT),  # a kill copies the home
            (thinking.Thinker, "_disguised_s", lambda *_: 0),  # so that a table at rest is still
            *((each, "keep_awake", nothing) for each in (session, hall)),
            (plug, "crypto_scalarmult_base", bytes),
            (_SigningKey, "to_curve25519_private_key", lambda key: key.verify_key.to_curve25519_public_key()),
            (qr_code, "_outline", lambda url: (0, url)),
            (door, "Site", Unplugged),
            (program, "open_in_a_browser", bool),
            (nearby.Nearby, "look", nothing),
            (attendance, "STALLED_AFTER_S", STALLED_AFTER_S),
            *((each, "in_background", asyncio.to_thread) for each in (stack, session, playing)),
            *((each, "QUIET_AFTER_S", QUIET_AFTER_S) for each in (stay, member, browsers)),
        ):
            patches.enter_context(patch.object(owner, name, stand_in))
        patches.enter_context(patch("p2p_spades.node.peer_session.now", world.now))
        patches.enter_context(cheap_proofs())
        patches.callback(world.loop.close)
        yield world
