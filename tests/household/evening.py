"""One simulated evening. Everything in it follows from the seed."""

import asyncio
import gc
import logging
import time
import traceback
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from logging.handlers import BufferingHandler

from p2p_spades.node.saved_games import saved_game, saved_games
from p2p_spades.view.phone_codes import code_label
from tests.household import promises, sense
from tests.household.computer import Computer
from tests.household.page import NEEDS_A_CODE, POLL_S, Page, settle
from tests.household.promises import require
from tests.household.world import QUIET_AFTER_S, world_of

NAMES = ("Ann", "Bo", "Cy", "Dan", "Eve", "Flo")
PATIENCE_S = 70  # a bot may have to play a whole hand at the slow pace
# Left to tests of their own: the first two are slow, and the rules decide only how long a game is.
_NOT_TAPPED = ("Review", "Change the rules", "Host a table", "Join by address", "Carry on from its last")


@dataclass(frozen=True)
class Report:
    seed: int
    tally: Counter
    broken: str | None = None


def simulate(seed, write_trace=None, kind=None):
    with world_of(seed) as world:
        evening, broken = (kind or Evening)(world, write_trace), None
        try:
            world.loop.run_until_complete(evening.play())
        except promises.BrokenPromise as promise:
            broken = str(promise)
        except Exception:
            broken = traceback.format_exc()
        evening.tally["simulated seconds"] += round(world.loop.time())
    return Report(seed, evening.tally, broken)


def simulate_timed(seed, kind=None):
    """Not in `__main__`, where a worker that is not forked could not find it."""
    gc.set_threshold(50_000)  # an evening makes many objects and few cycles
    started = time.process_time()
    return simulate(seed, kind=kind), time.process_time() - started


@asynccontextmanager
async def computer_in(world, rules=None):
    """It is started. A failure that it only logs, or that no task collects, is raised on leaving."""
    computer, errors = Computer(world, rules), BufferingHandler(100)
    errors.setLevel(logging.ERROR)
    logging.getLogger("p2p_spades").addHandler(errors)
    try:
        await computer.start()
        yield computer
    finally:
        logging.getLogger("p2p_spades").removeHandler(errors)
        world.is_full, world.on_sync = False, None
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        for bug in (
            *(each.get("exception") for each in world.bugs),
            *(each.exc_info[1] for each in errors.buffer),
        ):
            raise bug or RuntimeError(world.bugs)


class Simulation:
    """What an evening and a tournament have in common: a trace, a computer to mind, and some faults."""

    def __init__(self, world, write_trace):
        self.world, self.random, self._write_trace = world, world.random, write_trace
        self.tally, self._ledger, self.phones = Counter(), promises.Ledger(), []

    def say(self, who, what):
        if self._write_trace:
            self._write_trace(f"{self.world.loop.time():7.3f}  {who}: {what}")

    def _watch(self, page):
        raise NotImplementedError

    async def _mind_the_computer(self):
        computer = self.computer
        if not computer.is_up:
            await computer.start()
            self._watch(computer.screen)
        if computer.screen.site is None:  # its own browser follows it to a new address
            await computer.screen.scan(
                f"http://{self.world.host}:{computer.site.port}/#{computer.link.split('#')[1]}"
            )

    async def _suffer_one_of(self, faults):
        """Each has its weight, and is given a phone."""
        (fault,) = self.random.choices([*faults], faults.values())
        name = fault.__name__.strip("_").replace("_", " ")
        self.tally[name] += 1
        self.say("fault", name)
        await self._mind_the_computer()
        await fault(self.random.choice(self.phones))

    async def _go_flat(self, page):
        page.is_on = False
        await asyncio.sleep(self.random.choice([0, QUIET_AFTER_S + 0.1]))

    async def _forget_storage(self, page):
        page.keys.clear()


class Evening(Simulation):
    def __init__(self, world, write_trace):
        super().__init__(world, write_trace)
        self._old_codes, self._was_warned = [], False

    async def play(self):
        random = self.random
        async with computer_in(self.world) as self.computer:
            self._takes_a_seat = random.random() < 0.2
            self._plays_out = random.random() < 0.05
            (count,) = random.choices(range(1, 7), [3, 35, 27, 15, 14, 6])
            self.phones = [self._new_page(name) for name in NAMES[:count]]
            self.others = []  # a TV, and phones that have been replaced
            self._watch(self.computer.screen)
            await sense.open_the_table(self.computer.screen, takes_a_seat=self._takes_a_seat)
            if random.random() < 0.3:
                self.others.append(tv := self._new_page("TV"))
                await sense.come_in(tv)
                await tv.press("Show the table")
            if self.world.seed % 5 < 2:
                await self._play_a_game_out()
            for _ in range(random.randint(1, 4)):
                await self._get_on(random.randint(0, 3 * count + 4))
                for _ in range(random.randint(1, 3)):
                    await self._go_wrong()
            await self._calm_down()
            await self._finish_and_start_the_next()
            await self._look_round()

    @property
    def players(self):
        """Those who are there."""
        own = self.computer.screen
        is_seated = own.site and not own.state.get("is_public") and own.state["screen"] != "front"
        seated_too = [each for each in self.others if each.member and each.member.seat]
        return [*([own] if is_seated else []), *(each for each in self.phones if each.is_on), *seated_too]

    def _new_page(self, name):
        return self._watch(Page(self.computer, name))

    def _watch(self, page):
        def tapped(page, key, value):
            self.say(page.name, f"{key} {value}")
            self._was_warned |= key.startswith("Carry on") and "Yes" in key and "thrown away" in page.text

        def seen(page, state):
            promises.check_page(page, state)
            if code := state["screen"] != "table" and sense.code_on(page):
                self._old_codes = [*self._old_codes[-3:], code] if not page.panel else self._old_codes

        page.seen, page.tapped = seen, tapped
        return page

    async def _play_a_game_out(self):
        """So that tonight's score is not empty. A game that is stopped in its first hand does not count."""
        for _ in range(300):
            has_moved = False
            for page in self.players:
                if self.computer.household.public_view.ending:
                    return
                has_moved |= await self._step(page, plays_out=True)
            await asyncio.sleep(0 if has_moved else 0.3)
        require(False, "A game with no fault is finished", "".join(f"\n{each}" for each in self.players))

    async def _get_on(self, steps):
        for _ in range(steps):
            await self._mind_the_computer()
            pages = self.players
            self.random.shuffle(pages)
            self._check_tonights_score(pages)
            for page in pages:
                if await self._step(page):
                    break

    def _check_tonights_score(self, pages):
        if page := next(filter(_shows_a_lobby, pages), None):
            has_a_win = promises.check_tonights_score(self.computer, page)
            self.tally["scores compared that had a win"] += has_a_win

    async def _step(self, page, *, plays_out=False):
        will_start = all(each.member and each.member.seat for each in self.phones if each.is_on)
        is_tired = not (plays_out or self._plays_out)
        return await sense.step(
            page, self.random, is_tired=is_tired, will_start=will_start, likes_a_change=True
        )

    async def _mind_the_computer(self):
        await super()._mind_the_computer()
        computer = self.computer
        if computer.household.hall is computer.household.lender is not None:  # by a stray tap
            await computer.screen.close_panels()
            await computer.screen.menu("Leave the tournament")
            await computer.screen.try_to_press("Yes, leave")
        if not computer.household.lender:
            await sense.open_the_table(computer.screen, takes_a_seat=self._takes_a_seat)

    # What goes wrong

    async def _go_wrong(self):
        faults = {
            self._fiddle: 40, self._go_flat: 9, self._come_back: 8, self._forget_storage: 6,
            self._scan_an_old_code: 4, self._change_phones: 4, self._stop_and_resume: 9,
            self._be_killed_in_passing: 8, self._fill_the_disk: 5, self._move_the_computer: 2, self._wait: 3,
        }  # fmt: skip
        await self._suffer_one_of(faults)

    async def _fiddle(self, page):
        """Taps anything, and sometimes twice."""
        random = self.random
        page = random.choice([page, page, page, self.computer.screen, *self.others])
        for _ in range(random.randint(1, 6)):
            if not page.site or page.state is NEEDS_A_CODE:
                return
            state = page.state
            taps = [(key, "") for key in ([state["panel"]["close"]] if state["panel"] else [])]
            taps += [(key, "") for key in state.get("tools", {}).values() if not state["panel"]] * 2
            for control in page.controls():
                if control.get("kind") == "field":
                    typed = {"The six digits": "123456", "Your message": "hello"}.get(control["label"])
                    taps.append((control["act"], typed or page.name))
                elif control.get("label", "").startswith("Pace") and not page.member:
                    continue  # the computer's would slow the whole evening down
                elif not control.get("label", "").startswith(_NOT_TAPPED):
                    taps.append((control["act"], random.choice(control.get("options") or ["on", "off"])))
            if page.panel in ("Rules", "Choose the rules") or not taps:
                await page.try_to_press("Deal") if page.member else await page.close_panels()
            else:
                self.tally["taps on anything"] += 1
                await page.act(*random.choice(taps), times=random.choice([1, 1, 2]))

    async def _come_back(self, _):
        for page in self.phones:
            page.is_on = True
            _ = page.state

    async def _scan_an_old_code(self, page):
        if self._old_codes and page.is_on:
            await page.type_in(self.random.choice(self._old_codes))

    async def _change_phones(self, old):
        if old.site and old.state.get("tools"):
            await old.menu()
            if await old.try_to_press("Move my seat to another phone"):
                new = self.phones[self.phones.index(old)] = self._new_page(old.name)
                await new.scan(sense.code_on(old)["path"])
                old.name = f"Old{len(self.others)}"
                self.others.append(old)
                require(not old.state.get("hand"), "No page is sent another's hand", old.name)

    async def _stop_and_resume(self, _):
        computer = self.computer
        await self._look_round()
        has_a_table = any(computer.household.public_view.occupants)
        pages = [each for each in (*self.phones, *self.others) if has_a_table and _is_at_the_table(each)]
        before = [promises.shown_on(each) for each in pages]
        if self.random.random() < 0.6:
            computer.kill()
        else:
            await computer.interrupt()
            for page in pages:
                told = page.state.get("is_parting") or page.state.get("is_over")
                require(told, "A page is told that the computer has closed", page)
        await self._mind_the_computer()
        for page in pages:
            _ = page.state
        await asyncio.sleep(POLL_S + 0.1)
        for page, shown in zip(pages, before, strict=True):
            now = promises.shown_on(page)
            require(now == shown, "After resume a page shows what it showed", f"{page.name}\n{shown}\n{now}")
            self.tally["pages compared after a resume"] += 1

    async def _be_killed_in_passing(self, _):
        self.computer.kill_while_writing(after=self.random.randint(0, 25))
        await self._get_on(4)
        self.computer.kill()
        await self.computer.stopped()
        self._ledger.check(self.computer.home)

    async def _fill_the_disk(self, page):
        had_a_table, self.world.is_full = self.computer.household.lender, True
        for each in (*self.players, *self.players):
            if self.computer.household.lender is had_a_table:
                await sense.step(each, self.random)
        await self._fiddle(page)
        if had_a_table and "disk is full" in self.computer.household.news:
            self.tally["tables stopped by a full disk"] += 1
            for each in self.phones:
                if each.member and each.state["screen"] == "front":
                    require("disk is full" in each.text, "Every phone is told of a full disk", each)
        self.world.is_full = False

    async def _move_the_computer(self, _):
        self.world.host = f"192.168.1.{self.random.randint(21, 250)}"
        await asyncio.sleep(4.1)
        await self._mind_the_computer()
        if code := await sense.ask_for_code(self.computer):
            require(code["address"].startswith(f"{self.world.host}:"), "The code has the new address", code)
        await self.computer.screen.close_panels()

    async def _wait(self, _):
        await asyncio.sleep(self.random.random() * 4)

    # And then nothing more does

    async def _calm_down(self):
        self.say("fault", "none from here on")
        for page in self.phones:
            page.is_on |= self.random.random() < 0.6
        self.random.choice(self.phones).is_on = True
        await self._mind_the_computer()

    async def _finish_and_start_the_next(self):
        """Until a game that began after the faults is seen by all who are there."""
        began, loop = len(self._games()), self.world.loop
        deadline_s = loop.time() + PATIENCE_S
        for turn in range(300):
            await self._mind_the_computer()
            await self._fetch_a_player()
            pages, has_moved = self.players, False
            is_next = all(each.state["screen"] == "table" and not each.state["is_over"] for each in pages)
            if is_next and any(each.state["hand"] for each in pages) and len(self._games()) > began:
                self.tally["games"] += len(self._games())
                self.tally[f"evenings that end at a table of {len(pages[0].state['seats'])}"] += 1
                return self._check_for_lost_hands()
            self._check_tonights_score(pages)
            for page in pages:
                has_moved |= await self._step(page)
            await asyncio.sleep(0.01 if has_moved and turn < 60 else 0.3)
            if loop.time() > deadline_s:
                break
        shown = "".join(f"\n{each}" for each in self.players)
        return require(False, "Those present can finish the game and start the next", shown)

    async def _fetch_a_player(self):
        """A game belongs to its players. Those who only watch it cannot finish it for them."""
        view, seated = self.computer.household.public_view, set()
        if view.sitting and not view.ending:
            seated = {each.name for each in view.occupants}
        there = {each.member.phone.name if each.member else each.name for each in self.players}
        if seated and not seated & there:
            for page in (*self.phones, *self.others):
                if page.name in seated:
                    page.is_on = True
                    await sense.come_in(page, code_label(page.name))

    def _games(self):
        return [each for each in self.computer.home.games() if not _is_practice(each)]

    def _check_for_lost_hands(self):
        for game in saved_games(self.computer.home)[:-1]:
            is_practice = any(seat.practice for seat in game.seats)
            has_a_move = is_practice or len(max((each.read().entries for each in game.seats), key=len)) > 40
            was_given_up = game.aside and has_a_move and not is_practice
            require(
                self._was_warned or not was_given_up, "No hand is thrown away without a question", game.number
            )

    async def _look_round(self):
        await asyncio.sleep(QUIET_AFTER_S + 0.1)
        await settle()
        pages = [each for each in (self.computer.screen, *self.phones, *self.others) if each.site]
        promises.check_when_still(self.computer, pages)
        self._ledger.check(self.computer.home)


def _shows_a_lobby(page):
    is_in_a_lobby = page.site and not page.lags and page.state["screen"] == "lobby"
    return is_in_a_lobby and any(each["name"] for each in page.state["chairs"])


def _is_at_the_table(page):
    member = page.member
    return member and not (member.pastime or page.lags) and page.state["screen"] != "front"


def _is_practice(folder):
    return any(seat.practice for seat in saved_game(folder).seats)
