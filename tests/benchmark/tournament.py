"""Thirty-two scripted phones at eight tables, beside four at one. The phones share the machine."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import quantiles
from threading import Event

from tests.benchmark.figures import Figure, duration
from tests.ui.web.bare_page import BarePage
from tests.whole_games.party import Party
from tests.whole_games.player import memory_mb

LISTENING = "0A"


def tournament(plan):
    one, eight = (_Hall(plan, tables) for tables in (1, 8))
    yield Figure(
        "At eight tables, from a tap to the other three phones' states, at the 95th percentile",
        f"{duration(eight.tap_s)}, of {eight.taps} taps",
        f"{duration(one.tap_s)} at one table, of {one.taps}",
        "twice the baseline",
        eight.tap_s <= 2 * one.tap_s,
    )
    yield Figure(
        "From the start to all 32 hands",
        duration(eight.deal_s),
        f"{duration(one.deal_s)} at one table",
        "6 times the baseline",
        eight.deal_s <= 6 * one.deal_s,
    )
    files, ports, held_mb = eight.holds
    yield Figure(
        "Open files, TCP ports and memory, with eight tables",
        f"{files}, {ports} and {held_mb:.0f} MB",
        "{}, {} and {:.0f} MB with one".format(*one.holds),
        "256, 2 and 250 MB",
        files <= 256 and ports <= 2 and held_mb <= 250,
    )
    yield Figure(
        "From `resume` to all 32 pages",
        duration(eight.resume_s),
        f"{duration(one.resume_s)} for one table",
        "10 s",
        eight.resume_s <= 10,
    )


class _Hall:
    def __init__(self, plan, tables):
        with Party(plan.folder / f"{tables} tables") as party, ThreadPoolExecutor(8 * tables) as threads:
            computer = party.arrive("tournament", "--teams", 2 * tables, "--hands", 8)
            url = computer.sees("phone_code")["url"]
            pages = [BarePage(url).sit_down(f"Player {number}") for number in range(4 * tables)]

            def all_have_cards_s(since):
                return max(threads.map(lambda page: page.cards and time.perf_counter(), pages)) - since

            began = time.perf_counter()
            computer.send(start=True)
            self.deal_s = all_have_cards_s(began)
            self._play(pages, threads, 3 * plan.watch_s + 6, computer.process)
            computer.kill()
            began = time.perf_counter()
            party.restart(computer, named=False).sees("tournament")
            self.resume_s = all_have_cards_s(began)

    def _play(self, pages, threads, seconds, process):
        """Whoever is to move does so about a second after seeing it."""
        tapped, seen, enough = {}, {}, Event()

        def follow(page):
            state, random, turn = page.state(), Random(id(page)), None
            while not enough.is_set():
                table = frozenset(seat["name"] for seat in state["seats"])
                for card in (each for book in state["books"] for each in book["cards"] if each["edge"]):
                    seen.setdefault((table, state["titles"][0], card["card"]), {}).setdefault(
                        page, time.perf_counter()
                    )
                if state.get("play") not in (None, turn):
                    turn = state["play"]
                    threads.submit(move, page, state, table, random.uniform(0.5, 1.5))
                state = page.state(state["serial"])

        def move(page, state, table, after_s):
            if not enough.wait(after_s):
                legal = [each["move"] for each in (*state["calls"], *state["hand"]) if not each["why_not"]]
                choice = 3 if 3 in legal else legal[0]
                tapped[table, state["titles"][0], choice] = time.perf_counter()
                page.act(state["play"], str(choice))

        following = [threads.submit(follow, page) for page in pages]
        time.sleep(seconds)
        self.holds = *_files_and_ports(process), memory_mb(process)
        enough.set()
        for each in following:
            each.result()
        took_s = [max(seen[key].values()) - at for key, at in tapped.items() if len(seen.get(key, ())) == 3]
        self.taps, self.tap_s = len(took_s), quantiles(took_s, n=20, method="inclusive")[-1]


def _files_and_ports(process):
    folder, files = Path(f"/proc/{process.pid}"), []
    for each in (folder / "fd").iterdir():
        with suppress(OSError):
            files.append(str(each.readlink()))
    rows = [line.split() for line in (folder / "net/tcp").read_text().splitlines()[1:]]
    return len(files), sum(row[3] == LISTENING and f"socket:[{row[9]}]" in files for row in rows)
