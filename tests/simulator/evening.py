"""One simulated game, from the lobby to the result. Everything in it follows from the seed."""

import gc
import time
import traceback
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from random import Random

from p2p_spades.engine import BadRules, Rules
from p2p_spades.protocol.payloads import Terms
from p2p_spades.table.me import Automation
from tests.simulator import endings, faults, stand_ins
from tests.simulator.clock import Clock
from tests.simulator.computer import Computer
from tests.simulator.inspector import Inspector, Violation
from tests.simulator.network import Network, Weather
from tests.simulator.trace import Trace

PLAYERS = ("Ann", "Bob", "Cy", "Di")
WATCHERS = ("Eve", "Flo")
REAL_PROOFS_EVERY = 500
IN_FULL_EVERY = 10
ENTRIES_IN_A_HAND = {2: 112, 3: 66, 4: 72}
WEATHERS = (
    Weather(),
    Weather(loss=0.02, duplication=0.02, lateness=0.05, delay_s=0.3),
    Weather(loss=0.02, duplication=0.02, lateness=0.02, delay_s=3),
    Weather(loss=0.2, duplication=0.05, lateness=0.2, delay_s=0.1),
)
HOUSE_RULES = (
    {"nil": 100, "blind_nil": 200, "blind_behind": 0},
    {"preset": "standard", "blind_nil": 200, "blind_behind": 0, "deck": "jokers"},
    {"bidding": "mirror", "spade_lead": "after_first"},
    {"bidding": "whiz", "nil": 100, "deck": "deuces"},
    {"bidding": "suicide", "nil": 100},
    {"teams": "cutthroat"},
    {"min_team_bid": 4},
    {"hands": 2},
    {"preset": "tournament", "blind_team_bid": 6, "blind_behind": 0},
    {"top_spades": "BJ LJ 2S", "cards_out": "2D 2H", "first_hand": "bids_itself", "misdeal": "either"},
    {"bidding": "suicide", "nil": 100, "nil_pass": 2, "first_lead": "lowest_club", "trump_first_book": False},
    {"nil": 100, "blind_nil": 200, "blind_behind": 0, "blind_nil_pass": 3},
    {"bidding": "whiz", "nil": 100, "min_table_bid": 7, "misdeal": "either"},
    {"turn_seconds": 1, "minutes": 1, "hands": 2},
)


@dataclass(frozen=True)
class Report:
    """`broken` names the promise, and is None for a game that passed."""

    seed: int
    tally: Counter
    head: str
    broken: str | None = None
    detail: str = ""


def simulate(seed, write_trace=None, players=4):
    is_real = seed % REAL_PROOFS_EVERY == REAL_PROOFS_EVERY - 1
    with ExitStack() as stack:
        if not is_real:
            stack.enter_context(stand_ins.cheap_proofs())
        evening, broken, detail = Evening(seed, write_trace, players), None, ""
        if evening.is_brisk:
            stack.enter_context(stand_ins.offers_only_on_ticks())
        evening.tally["games with the real proofs"] += is_real
        try:
            evening.play()
        except Violation as violation:
            broken, detail = violation.promise, str(violation)
        except Exception:
            broken, detail = "exception", traceback.format_exc()
    latest = evening.inspector.latest
    return Report(seed, +evening.tally, latest.head.hex() if latest else "", broken, detail)


def simulate_timed(seed, players=4):
    """Not in `__main__`, where a worker that is not forked could not find it."""
    gc.set_threshold(50_000)  # a game makes many objects and few cycles
    started = time.process_time()
    return simulate(seed, players=players), time.process_time() - started


def _is_open(computer, to):
    """A player who fell out at the charter waits for the lobby to open again."""
    listing = computer.peer.stage.listing
    return listing and (to.to_watch or not listing.playing or computer.table.state.game)


class Evening:
    """`departed` is the computer of a player who does not mean to come back.

    In a game that `is_brisk`, offers are worked out only on ticks, and no entry arrives twice.
    """

    def __init__(self, seed, write_trace, players=4):
        self.random = random = Random(seed)
        self.tally = Counter()
        self.clock = Clock()
        self.trace = Trace(self.clock, write_trace)
        self.network = Network(self)
        self.inspector = Inspector(self)
        self.usual_weather = random.choice(WEATHERS)
        (people,) = random.choices([4, 3, 2, 1], [75, 15, 7, 3])
        people = max(1, people - (4 - players))
        (watchers,) = random.choices([0, 1, 2], [65, 28, 7])
        self.computers = [
            Computer(self, name, self._automation(), to_watch=name in WATCHERS)
            for name in (*PLAYERS[:people], *WATCHERS[:watchers])
        ]
        self.is_brisk = seed % IN_FULL_EVERY != 0
        self.is_slow = False
        self.departed = None
        self.wants_to_vote = random.random() < 0.95
        self.wants_to_stop = False
        self.regrets = random.choice([0, 0, 3])  # how often somebody will ask for a take-back
        self._bots = players - people
        self._plays_out = random.random() < 0.65
        house_rules = random.choice(HOUSE_RULES) if random.random() < 0.3 else {}
        rules = Rules.from_settings({"hands": 1, "players": players})
        with suppress(BadRules):  # some are only for four
            rules = Rules.from_settings({"hands": 1, "players": players} | house_rules)
        self._terms = Terms(PLAYERS[0], rules, "easy", hints=True)
        hands = self._terms.rules.hands if self._plays_out else 0.35
        self._last_entry = 1 + 2 * players + int(ENTRIES_IN_A_HAND[players] * hands)

    @property
    def awake(self):
        return [each for each in self.computers if each.is_awake]

    def play(self):
        self.trace.say("table", f"{self._bots} bots, {self._terms.rules.to_settings()}, {self.usual_weather}")
        self.network.weather = self.usual_weather
        self.open_table()
        self.clock.start(self._script())
        while self.clock.scripts:
            self.clock.step()
        self.tally["simulated seconds"] += round(self.clock.now)

    def open_table(self):
        self.trace.say("table", "opens")
        for computer in self.computers:
            computer.leave()
        self.departed = self.inspector.latest = None
        host, *guests = self.computers
        host.host(self._terms, self._bots)
        for guest in guests:
            guest.join(host)

    def bring_back(self, computer):
        """With no journal there is nothing to resume. That costs no game, as no card has been dealt."""
        if computer.peer or computer is self.departed:
            return
        state = self.inspector.latest
        if computer.disk.has_journal:
            computer.resume()
        elif computer is self.computers[0] and not (state and state.game):
            self.reopen_table()
        elif state and state.game and state.seats_of(computer.key):
            raise Violation("lost game", "a seat has no journal, though the draw has been made")
        elif doors := [each for each in self.computers if each.peer and _is_open(each, to=computer)]:
            computer.join(self.random.choice(doors))

    def reopen_table(self):
        self.tally["lobbies opened again by hand"] += 1
        self.open_table()

    def thinking_s(self):
        """A game that is to be stopped slows down after its last fault starts, so as to outlast it."""
        state = self.inspector.latest
        is_slow = self.is_slow or (state and state.length > self._last_entry) or self.random.random() < 0.05
        return self.random.random() * (0.7 if is_slow else 0.04)

    def computer_to_write(self, seats_on=0):
        state = self.inspector.latest
        if not state or not state.due:
            return None
        key = state.players[state.rules.left_of(state.due.seat, seats_on)].key
        return next((each for each in self.computers if each.key == key), None)

    def replaceable_player(self):
        """The computer whose turn it is, if it is running and the others could outvote it."""
        state, computer = self.inspector.latest, self.computer_to_write()
        is_replaceable = computer and state.game and len(state.seats_of(computer.key)) == 1
        return computer if is_replaceable and computer.is_awake else None

    def _automation(self):
        random = self.random
        return Automation(
            "easy" if random.random() < 0.1 else None, random.random() < 0.5, random.random() < 0.5
        )

    def _script(self):
        yield from faults.storm(self, self._last_entry)
        self.trace.say("fault", "none from here on")
        self.network.weather = Weather()
        self.wants_to_vote = True
        what_follows = self.random.random()
        if what_follows < 0.05:
            yield from endings.carry_on(self)
        yield from endings.finish(self, by_consent=not self._plays_out)
        if what_follows > 0.96 and (yield from endings.rematch(self)):
            yield from endings.finish(self, by_consent=True)
