"""Processes on loopback: the deal, a move, the draw for two, resuming, and waiting."""

import os
import time
from itertools import product
from operator import truediv
from pathlib import Path
from statistics import median

from tests.benchmark import baselines
from tests.benchmark.figures import Figure, duration, spread
from tests.benchmark.screen import AN_OPEN_TURN, Screen
from tests.benchmark.terminal import start_s
from tests.whole_games.last_release import has_last_release, unpack_last_release
from tests.whole_games.party import NAMES, Party, at_card, at_once
from tests.whole_games.player import memory_mb, run

MULTIPLICATIONS = 9000
LOOK_AT_THE_SHEET_S = 3
MOVES_A_HAND = 56
PICKS = 26
HANDS_A_TURN = 4
STARTS_A_REPEAT = 3
THINKING_S = 0.03


def deal(plan):
    baseline = baselines.multiplications_s(MULTIPLICATIONS)
    hands = range(1, plan.hands + 1)
    with Party(plan.folder) as party:
        players = party.seat("--hands", plan.hands)
        party.play_until(at_card(0, plan.hands))
    began = [min(each.saw("waiting", step="key")[4 * (hand - 1)]["at"] for each in players) for hand in hands]
    seen = [max(each.sees("dealt", hand=hand)["at"] for each in players) for hand in hands]
    deals = [end - start for start, end in zip(began, seen, strict=True)]
    yield Figure(
        "A verified deal among four processes, from the first key to the last hand seen",
        f"{spread(deals)} ({median(deals) / baseline:.2f} × the baseline)",
        f"{duration(baseline)} for {MULTIPLICATIONS:,} variable-base multiplications",
        "the baseline",
        median(deals) <= baseline,
    )
    gaps = _between_hands_s(players, plan.hands)
    wait = max(0, max(gaps) - LOOK_AT_THE_SHEET_S)
    yield Figure(
        f"The wait for the next hand after a {LOOK_AT_THE_SHEET_S} s look at the score sheet",
        f"at worst {duration(wait)}" if wait else "none",
        f"from the score to the next hand: {spread(gaps)}",
        "none",
        not wait,
    )


def against_release(plan):
    """Turn and turn about, so that a change in the machine's speed falls on both."""
    if not has_last_release():
        print("\nThe last release is not measured, as its commit is not here.")
        return
    starts, gaps, moves, sources = ([], []), ([], []), ([], []), (None, unpack_last_release(plan.folder))
    for turn in range(2 * (1 + STARTS_A_REPEAT * plan.repeats)):
        starts[turn % 2].append(start_s(plan.folder / f"home {turn % 2}", sources[turn % 2]))
    for game in range(plan.repeats):
        with Party(plan.folder / f"today {game}") as today, Party(plan.folder / f"before {game}") as before:
            before.releases = dict.fromkeys(NAMES, sources[1])
            for party in (today, before):
                party.seat("--hands", HANDS_A_TURN)
                party.play_until(at_once)
            for _ in range(MOVES_A_HAND - 1):  # the last would begin a deal
                for party, delays in zip((today, before), moves, strict=True):
                    delays.extend(_moves_s(party, 1))
            for hand, party in product(range(2, HANDS_A_TURN + 1), (today, before)):
                party.play_until(at_card(0, hand))
            for party, waits in zip((today, before), gaps, strict=True):
                waits.extend(_between_hands_s(party.players, HANDS_A_TURN))
    for name, (now, then) in (
        ("From the start to the home screen", [each[1:] for each in starts]),  # the first fills the caches
        ("From one hand's score to the next hand seen by all", gaps),
        ("From a choice made to its being shown by the other three", moves),
    ):
        ratio = median(map(truediv, now, then))  # of neighbours, which met the machine at one speed
        yield Figure(
            f"{name}, beside the last release",
            f"{spread(now)} ({ratio:.2f} × the baseline)",
            f"the last release: {spread(then)}",
            "the baseline",
            ratio <= 1,
        )


def move(plan):
    baseline, floor = baselines.round_trip_s(), baselines.card_floor_s(plan.folder)
    hands = max(1, plan.hands // 3)
    with Party(plan.folder) as party:
        party.seat("--hands", hands + 1)
        delays = list(_moves_s(party, hands * MOVES_A_HAND))
    yield Figure(
        "From a choice made to its being shown by the last of the other three",
        f"{spread(delays)} ({median(delays) / baseline:.1f} × the baseline)",
        f"{duration(baseline)} for a signed CURVE round trip; a card's floor is {duration(floor)},"
        " for two syncs, one proof and three checks",
        "10 × the baseline",
        median(delays) <= 10 * baseline,
    )


def draw(plan):
    baseline, delays = baselines.round_trip_s(), []
    with Party(plan.folder) as party:
        party.seat("--hands", 1, "--set", "players=2", people=2, bots=0)
        for _ in range(PICKS - 1):
            mover = party.play_until(at_once)
            time.sleep(THINKING_S)
            (other,), chosen_at = party.others(mover), time.perf_counter()
            mover.answer(regardless=True)
            delays.append(other.sees("turn", chosen_at)["at"] - chosen_at)
    yield Figure(
        "In the draw for two, from a choice to the next card, on two processes",
        spread(delays),
        f"{duration(baseline)} for a signed CURVE round trip",
        "at most 100 ms",
        max(delays) <= 0.1,
    )


def _between_hands_s(players, hands):
    return [
        max(each.sees("dealt", hand=hand + 1)["at"] for each in players)
        - min(each.sees("score", hand=hand)["at"] for each in players)
        for hand in range(1, hands)
    ]


def _moves_s(party, count):
    for _ in range(count):
        mover = party.play_until(at_once)
        time.sleep(THINKING_S)  # a person's move finds the table at rest
        kind = "bid" if isinstance(mover.turn["legal"][0], int) else "play"
        others, chosen_at = party.others(mover), time.perf_counter()
        mover.answer(regardless=True)
        time.sleep(THINKING_S)  # and this process keeps out of its way
        yield max(each.sees(kind, chosen_at)["at"] for each in others) - chosen_at


def resume(plan):
    in_json, on_screen = [], []
    with Party(plan.folder) as party:
        party.seat("--hands", plan.hands)
        player = party.play_until(at_card(47, plan.hands))  # the last book would play itself
        for _ in range(plan.repeats):
            player.kill()
            with Screen(party.command(player.name, 0, "resume", ui="full"), player.home) as screen:
                on_screen.append(screen.shows(AN_OPEN_TURN) - screen.started_at)
            player = party.restart(player)
            in_json.append(player.sees("turn")["at"] - player.started_at)
        began = time.perf_counter()
        run(player.home, "verify", 1).check_returncode()
        baseline = time.perf_counter() - began
    for ui, samples in (("full", on_screen), ("json", in_json)):
        yield Figure(
            f"`resume --ui {ui}` of a {plan.hands}-hand game, until the open turn can be played",
            spread(samples),
            f"{duration(baseline)} to verify it all again",
            "1 s",
            median(samples) <= 1,
        )


def waiting(plan):
    baseline = baselines.imports_mb()
    with Party(plan.folder) as party:
        *_, last = party.seat(people=3, bots=0)
        last.sees("lobby")
        name = f"Di{party.surname}"
        command = party.command(name, 3, "join", party.address, "--auto", "expert", ui="full")
        with Screen(command, party.home_of(name)) as screen:
            party.play_until(at_card(8))
            time.sleep(1)
            processes = {"full": screen.process, "json": last.process}
            before = {ui: cpu_s(process) for ui, process in processes.items()}
            time.sleep(plan.watch_s)
            for ui, process in processes.items():
                share, held = (cpu_s(process) - before[ui]) / plan.watch_s, memory_mb(process)
                yield Figure(
                    f"A player who waits at a table of four, with --ui {ui}",
                    f"{share:.2%} of a core over {plan.watch_s:g} s, and {held:.0f} MB",
                    f'{baseline:.0f} MB for python -c "{baselines.IMPORTS}"',
                    "under 1% and 100 MB",
                    share < 0.01 and held < 100,
                )


def cpu_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
