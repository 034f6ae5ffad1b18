"""The household's computer: `p2p-spades --ui web`, which can be killed at any moment and started again."""

import asyncio
import shutil
from itertools import count

from p2p_spades.engine import Rules
from p2p_spades.errors import Trouble
from p2p_spades.net import NoOutside, Switchboard
from p2p_spades.store import Home
from p2p_spades.ui.web.program import WebProgram
from tests.household.page import Page, settle
from tests.ui.devices import launcher_for

OWNER = "Olive"


class Computer:
    """`screen` is its own browser. `trouble` is what it said on stopping by itself."""

    def __init__(self, world, rules=None):
        self.world, self._numbers = world, count()
        self.home = Home(world.folder / "home")
        rules = rules or Rules.from_settings({"hands": 1})
        self.home.remember(name=OWNER, rules=rules, bot_level="easy", network_notice_shown=True)
        self.is_up, self.trouble, self.screen = False, None, None
        self._running = self.household = None

    @property
    def site(self):
        return self.household.door.site if self.is_up and self.household.door else None

    async def start(self):
        await self.stopped()
        switchboard = Switchboard("127.0.0.1", outside=NoOutside())
        launcher = launcher_for(self.home, OWNER, level="easy", switchboard=switchboard)
        self.household, self.is_up, self.trouble, said = launcher.household, True, None, []
        self._running = asyncio.create_task(self._run(WebProgram(launcher, offline=False), said.append))
        await settle()
        self.link = said[0].splitlines()[0].split()[-1].replace("127.0.0.1", self.world.host)
        self.screen = Page(self, OWNER)
        await self.screen.scan(self.link)

    def kill(self):
        """What it writes from now on is lost, and no page hears from it."""
        if self.is_up:
            self.is_up, self.world.on_sync = False, None
            left = self.world.folder / f"home {next(self._numbers)}"
            self.home = Home(shutil.copytree(self.home.path, left, copy_function=shutil.copy2))
            self._running.cancel()

    def kill_while_writing(self, after):
        syncs = count()
        self.world.on_sync = lambda: next(syncs) >= after and self.kill()

    async def interrupt(self):
        self._running.cancel()
        await self.stopped()

    async def stopped(self):
        if self._running:
            await asyncio.wait([self._running])

    async def _run(self, program, say):
        try:
            await program.run(None, say, ask_name=False)
        except Trouble as trouble:
            self.trouble = str(trouble)
        except Exception as bug:
            self.world.bugs.append({"exception": bug})
        finally:
            self.is_up = False
