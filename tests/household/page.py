"""One browser, which does as `link.js` does: it keeps a key for each address, and shows its last state."""

import asyncio
import json
import os
from collections import defaultdict
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import count
from urllib.parse import urlsplit

from p2p_spades.errors import Trouble

POLL_S = 1
NEEDS_A_CODE = {"screen": "digits"}
_DEVICES = count()


async def settle():
    """Until the computer has nothing more to do at this instant."""
    await asyncio.sleep(0.001)


def things_on(state):
    """Its widgets, chairs, seats and question. The cards are passed over, as they are many."""
    yield state
    for key in ("widgets", "chairs", "seats", "answers", "body", "foot"):
        for each in state.get(key) or ():
            yield from things_on(each)
    for key in ("question", "sheet", "panel"):
        yield from things_on(state[key]) if state.get(key) else ()


class Page:
    """`name` is that of whoever holds it. `seen` is told of each new state, and `tapped` of each tap."""

    def __init__(self, computer, name):
        self.computer, self.name = computer, name
        self.address, self.keys = "", defaultdict(lambda: os.urandom(32).hex())
        self.device = str(IPv4Address("10.0.0.1") + next(_DEVICES))
        self.is_on = True
        self.seen = self.tapped = lambda *_: None
        self._state, self._of = NEEDS_A_CODE, None
        self._controls = None, []
        self._polling = asyncio.create_task(self._poll())

    @property
    def site(self):
        """If it can be reached."""
        site = self.computer.site
        is_there = site and self.address == f"{self.computer.world.host}:{site.port}"
        return site if self.is_on and is_there else None

    @property
    def key(self):
        return self.keys[self.address]

    @property
    def member(self):
        return self.computer.household.members.get(self.key) if self.site else None

    @property
    def state(self):
        """Fetched again only if the computer has said that there is news."""
        try:
            browser = self.site and self.site.browser_of(self.key, self.device)
        except Trouble:
            self._state, self._of, browser = NEEDS_A_CODE, None, None
        if browser and self._of != (browser, browser.serial):
            self._state, self._of = browser.state(), (browser, browser.serial)
            self.seen(self, self._state)
        return self._state

    @property
    def lags(self):
        """By its person's own choice of pace."""
        return bool(self.member and self.member.preferences.pace_s)

    @property
    def is_stale(self):
        """Whether a reload would show something else."""
        shown = self.state
        return (
            self.site
            and shown is not NEEDS_A_CODE
            and shown != self.site.browser_of(self.key, self.device).state()
        )

    @property
    def text(self):
        return json.dumps(self.state, ensure_ascii=False)

    def __str__(self):
        things = list(things_on(self.state))
        words = [
            each.get("label") or each.get("text") for each in things if each.get("kind") or "answers" in each
        ]
        people = [
            (each["name"], each.get("tags") or each.get("readiness")) for each in things if "side" in each
        ]
        facts = [self.state.get(key) for key in ("screen", "title", "status", "prompt", "complaint")]
        return f"{self.name}: {' | '.join(map(str, filter(None, [*facts, people, *words])))}"

    @property
    def panel(self):
        return (self.state.get("panel") or {}).get("title")

    def controls(self):
        """Those that a finger can reach. A panel covers the rest."""
        state = self.state
        if self._controls[0] is not state:
            self._controls = (
                state,
                [each for each in things_on(state.get("panel") or state) if each.get("act")],
            )
        return self._controls[1]

    def control(self, label):
        return next((each for each in self.controls() if each.get("label") == label), None)

    async def scan(self, url):
        await self.open(url)
        if (self.panel or "").endswith("seat on this phone?"):
            await self.act(self.controls()[-1]["act"])

    async def open(self, url):
        self.address = urlsplit(url).netloc
        await self.enter(ticket=urlsplit(url).fragment)

    async def type_in(self, code):
        """What a code's picture has beside it."""
        self.address = code["address"]
        if await self.try_to_press("Type six digits"):
            await self.try_to_press("The six digits", value=code["digits"])
        else:
            await self.enter(digits=code["digits"])

    async def enter(self, **code):
        with suppress(Trouble):
            if self.site:
                self.site.enter(code, self.key, self.device)
        await settle()

    async def act(self, key, value="", times=1):
        self.tapped(self, key, value)
        for _ in range(times):
            with suppress(Trouble):
                if self.site:
                    self.site.browser_of(self.key, self.device).screen.act({"act": key, "value": value})
        await settle()

    async def press(self, *labels, value=""):
        for label in labels:
            control = self.control(label)
            assert control, f"{self.name} has no {label!r} on {self}"
            await self.act(control["act"], value)

    async def try_to_press(self, *labels, value=""):
        """The first that is there. Says whether any was."""
        label = next(filter(self.control, labels), None)
        return bool(label) and not await self.press(label, value=value)

    async def close_panels(self):
        while self.site and (panel := self.state.get("panel")):
            await self.act(panel["close"])

    async def menu(self, *labels):
        await self.close_panels()
        await self.act(self.state["tools"]["menu"])
        await self.press(*labels)

    async def _poll(self):
        while True:
            await asyncio.sleep(POLL_S)
            with suppress(Trouble):
                if self.site:
                    self.site.browser_of(self.key, self.device)
                    if self.computer.household.has_closed:
                        _ = self.state
