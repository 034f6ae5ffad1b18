"""One simulated tournament, with faults. Everything in it follows from the seed."""

import asyncio
from collections import Counter

from p2p_spades.node.saved_tournaments import saved_tournament
from p2p_spades.protocol.audit import trusting
from p2p_spades.protocol.events import Over
from p2p_spades.tournament.standings import standings
from p2p_spades.view.phone_codes import INVITE, MOVING, code_label
from p2p_spades.view.tournament_words import FORMATS
from tests.household import promises, sense
from tests.household.evening import Simulation, computer_in
from tests.household.page import NEEDS_A_CODE, POLL_S, Page
from tests.household.promises import require

NAMES = ("Ann", "Bo", "Cy", "Dan", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo")
_NOT_TAPPED = (
    "Review",
    "The rules, and",
    "Call it off",
    "Leave the tournament",
    "Practise",
    "Learn",
    "Pace",
    "Known",
    "Enter a bot",
)


async def come_in(page, name=None):
    """By the tournament's code, or by that of the player with that name."""
    screen = page.computer.screen
    await screen.menu()
    is_shown = await screen.try_to_press(MOVING if name else INVITE)
    if is_shown and (not name or await screen.try_to_press(code_label(name))):
        await page.scan(sense.code_on(screen)["path"])
    await screen.close_panels()


async def organise(screen, *starts):
    """Goes through the menu, by the first button at each step that begins so. Says whether all were there."""
    await screen.menu()
    for start in starts:
        found = [each for each in screen.controls() if each.get("label", "").startswith(start)]
        if not found:
            await screen.close_panels()
            return False
        await screen.act(screen.computer.world.random.choice(found)["act"])
    return True


class Reunion(Simulation):
    """A hand is slow to play, so the organiser awards most games after a few moves."""

    def __init__(self, world, write_trace):
        super().__init__(world, write_trace)
        self._results = set()

    @property
    def hall(self):
        return self.computer.household.hall

    @property
    def event(self):
        return saved_tournament(self.computer.home, self._id)

    async def play(self):
        random = self.random
        async with computer_in(self.world) as self.computer:
            screen = self._watch(self.computer.screen)
            await screen.press("Run a tournament")
            self._id = self.hall.event.id
            await screen.menu()
            await screen.press("Format", value=(way := random.choice([name for name, _ in FORMATS.values()])))
            await screen.try_to_press("Play-off", value=random.choice(["none", "none", "the top two"]))
            self.tally[way] += 1
            for _ in range(random.choices([3, 4, 5, 6, 8], [3, 4, 3, 3, 1])[0]):
                await self._arrive()
            self.tv = self._watch(Page(self.computer, "TV"))
            await come_in(self.tv)
            await self.tv.press("Show the table")
            if random.random() < 0.4:
                await self._go_wrong()
            await self._mind_the_computer()
            for page in self.phones:
                await self._step(page)
            await self._start()
            for _ in range(random.randint(1, 3)):
                await self._get_on(random.randint(0, 3))
                await self._go_wrong()
            await self._finish(plays_out=random.random() < 0.15)

    async def _start(self):
        while not self.event.has_begun:
            if len(self.event.spare) < 3:
                await organise(self.computer.screen, "Enter a bot")
            await organise(self.computer.screen, "Start the tournament", "Yes")

    async def _arrive(self):
        self.phones.append(page := self._watch(Page(self.computer, NAMES[len(self.phones) % len(NAMES)])))
        await come_in(page)
        await page.try_to_press("Your name", value=page.name)

    def _watch(self, page):
        page.seen, page.tapped = (
            self._check_page,
            lambda page, key, value: self.say(page.name, f"{key} {value}"),
        )
        return page

    def _check_page(self, page, state):
        promises.check_page(page, state | {"hand": None})  # a substitute plays under another's name
        if state.get("hand"):
            member, hall = page.member, self.hall
            (table,) = (each for each in hall.tables if each.seat_of(member.place.person))
            seat = table.seat_of(member.place.person).view.seat
            require(table.players[seat].name.split()[0] == page.name, "No page is sent another's hand", page)

    async def _step(self, page):
        """What somebody who wants to play does next. Says whether that was a move."""
        if not page.is_on:
            return False
        if not page.site or page.state is NEEDS_A_CODE or not page.member.phone.name:
            await come_in(page, page.name if self.event.called(page.name) else None)
            await page.try_to_press("Your name", value=page.name)
        await page.close_panels()
        if page.state.get("is_public"):
            await page.menu()
            await page.try_to_press("Back to my seat", "Back to the tournament", "Home")
        await page.try_to_press(
            "Back to my seat", "Play for myself", "Agree", "Vote for a bot", "Enter the tournament"
        )
        return await sense.play(page, self.random)

    async def _get_on(self, rounds):
        for _ in range(rounds):
            await self._mind_the_computer()
            if not any([await self._step(page) for page in self.phones]):
                await asyncio.sleep(0.3)
            self._check_the_hall()

    async def _mind_the_computer(self):
        await super()._mind_the_computer()
        computer = self.computer
        if not computer.household.lender:
            await computer.screen.close_panels()
            if not await computer.screen.try_to_press("Resume the tournament"):
                require(
                    self.event.is_closed or not self.event.people,
                    "A tournament is offered for resuming",
                    computer.screen,
                )
                await computer.screen.press("Run a tournament")
                await computer.screen.try_to_press(self.event.title)
                self._id = self.hall.event.id

    def _check_the_hall(self):
        if not (self.computer.is_up and self.hall):
            return
        seated = Counter(team for table in self.hall.tables for team in table.game.teams)
        require(max(seated.values(), default=0) < 2, "No team is at two tables", seated)
        results = {each for each in self.event.games if each.is_over}
        require(self._results <= results, "No result is lost or changed", self._results - results)
        require(self.hall.event == self.event, "What is shown has been saved")
        self._results = results

    # What goes wrong

    async def _go_wrong(self):
        faults = {
            self._fiddle: 18, self._go_flat: 8, self._forget_storage: 6, self._stop_and_resume: 14,
            self._be_killed_in_passing: 16, self._fill_the_disk: 6, self._move_the_computer: 3,
            self._come_late: 8, self._replace_a_player: 8, self._withdraw_a_team: 5, self._pause: 8,
        }  # fmt: skip
        await self._suffer_one_of(faults)
        self._check_the_hall()

    async def _fiddle(self, page):
        random = self.random
        page = random.choice([page, page, self.computer.screen, self.tv])
        for _ in range(random.randint(2, 8)):
            if not page.site or (state := page.state) is NEEDS_A_CODE:
                return
            taps = (
                [(state["panel"]["close"], "")]
                if state["panel"]
                else [(key, "") for key in state.get("tools", {}).values()]
            )
            taps += [
                (
                    each["act"],
                    page.name
                    if each.get("kind") == "field"
                    else random.choice(each.get("options") or ["on", "off"]),
                )
                for each in page.controls()
                if not each.get("label", "").startswith(_NOT_TAPPED)
            ]
            await page.act(*random.choice(taps), times=random.choice([1, 1, 2]))

    async def _stop_and_resume(self, _):
        await self._keeping_every_hand(self._stop)

    async def _stop(self):
        if self.random.random() < 0.6:
            self.computer.kill()
        else:
            await self.computer.interrupt()
        await self._mind_the_computer()

    async def _pause(self, _):
        async def pause_and_go_on():
            if await organise(self.computer.screen, "Pause everything"):
                require(not self.hall.tables or self._results, "A pause closes every table")
                await organise(self.computer.screen, "Go on with every game")

        await self._keeping_every_hand(pause_and_go_on)

    async def _keeping_every_hand(self, happening):
        def hands():
            return {
                page: [each["card"] for each in page.state.get("hand", ())]
                for page in self.phones
                if page.site
            }

        await asyncio.sleep(0.6)
        before, results = hands(), len(self.event.games)
        await happening()
        hands()
        await asyncio.sleep(POLL_S + 0.1)
        for page, held in before.items():
            if held and len(self.event.games) == results:
                require(hands()[page] == held, "After resume a page has the hand that it had", page)
                self.tally["hands compared after a resume or a pause"] += 1

    async def _be_killed_in_passing(self, _):
        self.computer.kill_while_writing(after=self.random.randint(0, 20))
        await organise(self.computer.screen, "Award a game", "Award it", "Yes")
        for page in self.phones:
            await sense.play(page, self.random)
        self.computer.kill()
        await self.computer.stopped()
        self._ledger.check(self.computer.home)

    async def _fill_the_disk(self, _):
        self.world.is_full = True
        for page in self.phones:
            await sense.play(page, self.random)
        if not self.computer.household.lender:
            self.tally["tournaments stopped by a full disk"] += 1
            for page in self.phones:
                is_home = page.member and page.state["screen"] == "front"
                require(
                    not is_home or "disk is full" in page.text, "Every phone is told of a full disk", page
                )
        self.world.is_full = False

    async def _move_the_computer(self, _):
        self.world.host = f"192.168.1.{self.random.randint(21, 250)}"
        await asyncio.sleep(4.1)

    async def _come_late(self, _):
        await self._arrive()
        await organise(self.computer.screen, "Admit")

    async def _replace_a_player(self, _):
        if self.random.random() < 0.5:
            await self._arrive()
        await organise(self.computer.screen, "Replace a player", "Replace", "Put", "Yes")

    async def _withdraw_a_team(self, _):
        await organise(self.computer.screen, "Withdraw a team", "Withdraw", "Yes")

    # And then nothing more does

    async def _finish(self, *, plays_out):
        self.say("fault", "none from here on")
        await self._mind_the_computer()
        await organise(self.computer.screen, "Go on with every game")
        for page in self.phones:
            page.is_on = True
        for _ in range(200):
            await self._get_on(1)
            if self.hall.is_over:
                break
            if not plays_out or any(each.record for each in self.event.games):
                await organise(self.computer.screen, "Award a game", "Award it", "Yes")
        shown = "".join(f"\n{each}" for each in self.phones)
        require(self.hall.is_over, "Those present can finish the tournament", shown)
        await self._get_on(1)
        for page in (self.computer.screen, *self.phones):
            require("champion" in page.text, "Every page names the champions", page)
            require(not page.is_stale, "A page is told when it should change", page.name)
        self.tally.update(
            "games awarded" if each.is_awarded else "games played out" for each in self.event.games
        )
        check_against_the_records(self.computer.home, self.event)
        self._ledger.check(self.computer.home)


def check_against_the_records(home, event):
    won, points = Counter(), Counter()
    for game in event.games:
        if game.is_awarded:
            won[game.winner] += 1
            continue
        events = trusting((home.path / game.record).read_bytes()).events
        (outcome,) = (each.outcome for each in events if isinstance(each, Over))
        won.update(game.teams[seat] for seat in outcome.winners[:1])
        points.update(dict(zip(game.teams, outcome.scores, strict=True)))
    for its in standings(event):
        require(
            (its.won, its.points_for) == (won[its.team], points[its.team]),
            "The standings are the records'",
            its,
        )
