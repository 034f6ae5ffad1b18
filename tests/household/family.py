"""A household in a few words, for tests of one case each."""

import asyncio
from functools import wraps
from inspect import signature

from p2p_spades.table import TICK_S
from tests.household import promises, sense
from tests.household.evening import computer_in
from tests.household.page import Page
from tests.household.world import QUIET_AFTER_S, world_of


def at_home(test):
    """Runs an async test, whose first argument is a `Family`, in a simulated world."""

    @wraps(test)
    def run(**fixtures):
        async def evening(world):
            async with computer_in(world) as computer:
                await test(Family(computer), **fixtures)

        with world_of(test.__name__) as world:
            world.loop.run_until_complete(evening(world))

    run.__signature__ = signature(test).replace(parameters=[*signature(test).parameters.values()][1:])
    return run


class Family:
    def __init__(self, computer):
        self.computer, self.world, self.phones = computer, computer.world, []

    @property
    def screen(self):
        return self.computer.screen

    async def phone(self, name):
        """It has entered the table's code."""
        if self.screen.control("Play with phones"):
            await self.screen.press("Play with phones")
        page = Page(self.computer, name)
        page.seen = promises.check_page
        assert await sense.come_in(page)
        return page

    async def sit(self, *names):
        for name in names:
            self.phones.append(page := await self.phone(name))
            await page.press("Your name", value=name)
        await asyncio.sleep(TICK_S)  # by when all have heard of each other
        return self.phones[-len(names) :]

    async def tv(self):
        page = await self.phone("TV")
        await page.press("Show the table")
        return page

    async def until(self, holds, **mood):
        """Everybody who is there does the sensible thing."""
        for _ in range(500):
            has_moved = False
            for page in self.phones:
                if holds():
                    return
                has_moved |= page.is_on and await sense.step(page, self.world.random, **mood)
            await asyncio.sleep(0 if has_moved else 0.5)
        raise AssertionError("".join(f"\n{each}" for each in self.phones))

    async def start(self):
        await self.until(lambda: all(each.state.get("seats") for each in self.phones if each.is_on))
        await asyncio.sleep(TICK_S)  # by when any bots have bid

    async def finish(self, *, plays_out=False):
        await self.until(
            lambda: any(each.state.get("is_over") for each in self.phones), is_tired=not plays_out
        )

    async def rematch(self):
        for page in self.phones:
            await page.try_to_press("Go there", "Rematch")

    async def go_flat(self, page):
        page.is_on = False
        await asyncio.sleep(QUIET_AFTER_S + 1)

    async def crash_and_resume(self):
        self.computer.kill()
        await self.resume()

    async def resume(self):
        await self.computer.start()
        await self.screen.press(
            next(each["label"] for each in self.screen.controls() if "Resume" in each["label"])
        )
        await asyncio.sleep(1.1)


def chairs(page):
    return [each["name"] for each in page.state["chairs"]]
