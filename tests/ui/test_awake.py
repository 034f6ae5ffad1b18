"""The computer is kept awake while a table is open."""

import asyncio
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from wakepy import keep

from p2p_spades.app.awake import MAY_SLEEP
from p2p_spades.engine import BASIC
from p2p_spades.store import Home
from p2p_spades.table import events as ev
from tests.node.test_session import run
from tests.ui.devices import launcher_for


def table_for_phones():
    return launcher_for(Home.default()).without_a_seat().host(BASIC)


def test_sleep_is_held_off_for_as_long_as_the_table_is_open(monkeypatch):
    held, released = threading.Event(), threading.Event()

    @contextmanager
    def running(**_):
        held.set()
        yield SimpleNamespace(active=True)
        released.set()

    async def scenario():
        async with table_for_phones():
            assert await asyncio.to_thread(held.wait, 60)
            assert not released.is_set()

    monkeypatch.setattr(keep, "running", running)
    run(scenario())
    assert released.wait(60)


def test_where_that_fails_the_computers_screen_says_so(monkeypatch):
    async def scenario():
        async with table_for_phones() as session:
            return await anext(each async for each in session.events() if each == ev.Notice(MAY_SLEEP))

    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    assert "cannot be kept awake" in run(scenario()).text
