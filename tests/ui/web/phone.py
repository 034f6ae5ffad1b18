"""The system's Chromium, and a phone in it that is used only as a person could: by role and by name."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_CHROMIUM = "the page's tests need Chromium, and there is none on the PATH"
PATIENCE_MS = 60_000
SIZES = {
    "small": (320, 568),
    "small-sideways": (568, 320),
    "phone": (390, 750),
    "sideways": (844, 370),
    "tablet": (820, 1100),
    "laptop": (1280, 720),
    "tv": (1920, 1080),
}
_QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
_QUIET += ["--disable-component-update", "--disable-sync"]
_HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_HOLD_THE_TIMERS = """() => {
    const [usual, held] = [setTimeout, []];
    const hold = (call) => () => (setTimeout === usual ? call() : held.push(call));
    setTimeout = (call, ms) => usual(ms >= 5000 ? hold(call) : call, ms);
    return () => [(setTimeout = usual), held.forEach((call) => call())];
}"""
_SIZE_THE_TEXT = """times => new Promise((done) => {
    document.documentElement.style.fontSize = `${100 * times}%`;
    requestAnimationFrame(() => requestAnimationFrame(done));
})"""
# Playwright would wait by itself for a new control to take taps, but in long steps.
_SETTLED = """control => new Promise((done) => {
    const look = () => control.hasAttribute("data-fresh") || done();
    new MutationObserver(look).observe(control, {attributes: true});
    look();
})"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def launched(executable=CHROMIUM):
    """No `asyncio.run` works on this thread meanwhile, so keep it to one test or one file."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=_QUIET)


class Phone:
    """Each has its own storage. `errors` are its scripts' failures, and what the CSP refused."""

    def __init__(self, chromium, url, size="phone", **options):
        width, height = SIZES[size]
        options = {"has_touch": True, "reduced_motion": "reduce"} | options
        self.context = chromium.new_context(viewport={"width": width, "height": height}, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Policy" in line.text and self.errors.append(line.text))
        self.page.goto(url)
        self.hand = self.page.get_by_role("group", name="Your hand")
        self.bids = self.page.get_by_role("group", name="Your bid")
        draw = self.page.get_by_role("group", name="The top card")
        self.playable = self.bids.or_(self.hand).or_(draw).get_by_role("button", disabled=False)

    def close(self):
        self.context.close()
        assert self.errors == []

    def resize(self, size, *, zoom=1, text=1):
        """A zoom leaves the page fewer pixels. `text` is as a browser's own setting of the text size."""
        self.page.set_viewport_size({"width": SIZES[size][0] // zoom, "height": SIZES[size][1] // zoom})
        self.page.evaluate(_SIZE_THE_TEXT, text)

    @contextmanager
    def lingering(self):
        """What would pass in a few seconds stays, for as long as it is looked at."""
        release = self.page.evaluate_handle(_HOLD_THE_TIMERS)
        yield
        release.evaluate("(release) => release()")

    def button(self, name):
        """Those with a second line are named by both."""
        return self.page.get_by_role("button", name=name).last

    def press(self, *names):
        for name in names:
            self.button(name).evaluate(_SETTLED)
            self.button(name).tap()

    def close_panel(self, by="Close"):
        """Waits until it has gone, as it may have a button of the same name as one beneath it."""
        self.press(by)
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def flip(self, name):
        """A switch takes effect only when the computer has answered."""
        switch = self.page.get_by_role("switch", name=name)
        was_on = switch.is_checked()
        switch.tap()
        expect(switch).to_be_checked(checked=not was_on)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sit_down(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Sit down")

    def play(self, name):
        """A card or a bid, such as "queen of spades" or "Bid 3": one tap, and a second."""
        self._tap_twice(self.page.get_by_role("button", name=name, exact=True, disabled=False))

    def tap_anything(self):
        """Waits for a turn. It bids low, so that a game is not all sets."""
        self.playable.first.wait_for()
        self._tap_twice(self.playable.nth(min(2, self.playable.count() - 1) if self.bids.count() else 0))

    def play_anything(self):
        """Waits until the page shows it, or the turn that is over would be taken for the next."""
        self.playable.first.wait_for()
        moves = self.bids if self.bids.count() else self.hand.get_by_role("button")
        before = moves.count()
        self.tap_anything()
        expect(moves).not_to_have_count(before)

    def lock(self):
        self.page.evaluate(_HIDE, True)

    def unlock(self):
        self.page.evaluate(_HIDE, False)

    def _tap_twice(self, button):
        button.tap()
        self.page.locator('[data-move][aria-pressed="true"]').tap()
