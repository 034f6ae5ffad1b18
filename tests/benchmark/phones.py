"""Four phones and a TV through one computer. The pages are in Chromium, which shares the machine."""

import time
from statistics import median

from tests.benchmark import baselines
from tests.benchmark.figures import Figure, duration, spread
from tests.benchmark.playing import cpu_s
from tests.ui.web.bare_page import BarePage
from tests.ui.web.phone import CHROMIUM
from tests.whole_games.party import AUTO, NAMES, Party
from tests.whole_games.player import memory_mb
from tests.whole_games.sofa import sofa

THROTTLING = 4
AT_REST_S = 0.3
LOADS_WITHIN_S = 1.5

# Each page notes the time itself, by the machine's one clock, as Playwright's own waits are slower than this.
_NOTE_TIMES = """() => {
    addEventListener("click", () => (window.tappedAt = Date.now()), true);
    document.addEventListener("visibilitychange", () => (window.wokeAt = Date.now()), true);
    const cards = () => Array.from(document.querySelectorAll(".played"), (each) => each.ariaLabel);
    let before = cards();
    new MutationObserver(() => {
        if (cards().some((card) => !before.includes(card))) window.cardAt = Date.now();
        before = cards();
    }).observe(document.body, {childList: true, subtree: true});
}"""
_NOTE_THE_FIELD = """new MutationObserver(() => {
    if (document.querySelector("input")) window.usableAt ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
_FETCH = """async () => {
    const began = performance.now();
    await (await fetch("/icon.svg")).text();
    return performance.now() - began;
}"""
_BYTES = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize || 0), 0)"
_LOADED = "performance.getEntriesByType('navigation')[0].loadEventEnd"


def shared_deal(plan):
    with Party(plan.folder / "apart") as party:
        host, *_ = party.seat("--hands", plan.hands, everyone=AUTO)
        apart = _deals_s(host)
    with Party(plan.folder / "together") as party:
        computer = party.arrive("phones", "--hands", plan.hands)
        pages = [BarePage(computer.sees("phone_code")["url"]) for _ in range(4)]
        for page, name in zip(pages, NAMES, strict=False):
            page.sit_down(name).sees("'s table")
        for page in pages:
            page.press("Agree")
        computer.sees("waiting", step="bid")
        for page in pages:
            page.open_menu()
            page.press("Let a bot play for me")
        together = _deals_s(computer)
    yield Figure(
        "A verified deal among four seats in one process, from the first key to the first bid's turn",
        spread(together),
        f"among four processes: {spread(apart)}",
        "the baseline",
        median(together) <= median(apart),
    )


def pages(plan):
    if CHROMIUM is None:
        print("\nThe pages are not measured, as there is no Chromium.")
        return
    with Party(plan.folder) as party, sofa(party) as family:
        computer = party.arrive("phones", "--hands", 1)
        url = computer.sees("phone_code")["url"]
        yield _first_load(family, url, plan.repeats)
        family.sit_down(url, *NAMES[:4])
        family.open_page(url, "tv").press("Show the table")
        family.agree()
        family.play_until(computer, cards=1)
        for phone in family.phones.values():
            phone.page.evaluate(_NOTE_TIMES)
        request_s = median(phone.page.evaluate(_FETCH) for _ in range(20)) / 1000
        baseline = f"{duration(request_s)} for a page to fetch a small file from the computer"
        taps = [_tap_s(family, computer) for _ in range(4 * plan.repeats)]
        yield Figure(
            "From a tap to the card on the last of the three other pages",
            spread(taps),
            baseline,
            "70 ms",
            median(taps) <= 0.07,
        )
        wakes = [_wake_s(family, computer) for _ in range(plan.repeats)]
        yield Figure(
            "From a page's waking to the true table", spread(wakes), baseline, "1 s", max(wakes) <= 1
        )
        yield _at_rest(computer.process, plan.watch_s)


def _deals_s(player):
    player.sees("over")
    began = [each["at"] for each in player.saw("waiting", step="key")[::4]]
    return [player.sees("waiting", start, step="bid")["at"] - start for start in began]


def _first_load(family, url, repeats):
    loads, blanks = [], []
    for _ in range(repeats):
        phone = family.open_page("about:blank")
        page = phone.page
        page.add_init_script(_NOTE_THE_FIELD)
        page.goto(f"{url.partition('#')[0]}icon.svg")
        phone.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLING})
        page.reload()
        blanks.append(page.evaluate(_LOADED) / 1000)
        page.goto(url)
        time.sleep(LOADS_WITHIN_S)  # Playwright would load a large script of its own into the slowed page
        page.get_by_label("Your name").wait_for()
        loads.append(page.evaluate("usableAt") / 1000)
        size_kb = page.evaluate(_BYTES) / 1000
        phone.close()  # with its connections, of which one device may have only so many
    return Figure(
        f"The first load, until a name can be typed, with the processor slowed {THROTTLING} times",
        f"{size_kb:.0f} kB; {spread(loads)}",
        f"{duration(median(blanks))} to load one small picture",
        "150 kB and 1 s",
        size_kb <= 150 and median(loads) <= 1,
    )


def _tap_s(family, computer):
    mover = family.to_move(computer)
    time.sleep(AT_REST_S)
    mover.tap_anything()
    time.sleep(AT_REST_S)  # this process keeps out of the way
    tapped_at = mover.page.evaluate("tappedAt")
    others = [phone for phone in family.phones.values() if phone is not mover]
    return (max(_card_at(phone, tapped_at) for phone in others) - tapped_at) / 1000


def _wake_s(family, computer):
    mover = family.to_move(computer)
    sleeper = next(phone for phone in family.phones.values() if phone is not mover)
    sleeper.lock()
    family.play_one(computer)
    time.sleep(AT_REST_S)
    sleeper.unlock()
    woke_at = sleeper.page.evaluate("wokeAt")
    return (_card_at(sleeper, woke_at) - woke_at) / 1000


def _card_at(phone, since):
    while (at := phone.page.evaluate("window.cardAt || 0")) < since:
        time.sleep(0.05)
    return at


def _at_rest(process, watch_s):
    baseline = baselines.imports_mb()
    before = cpu_s(process)
    time.sleep(watch_s)
    share, held = (cpu_s(process) - before) / watch_s, memory_mb(process)
    return Figure(
        "A computer with four phones and a TV, at rest",
        f"{share:.2%} of a core over {watch_s:g} s, and {held:.0f} MB",
        f'{baseline:.0f} MB for python -c "{baselines.IMPORTS}"',
        "2% and 150 MB",
        share <= 0.02 and held <= 150,
    )
