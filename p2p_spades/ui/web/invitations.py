"""The codes that a lender shows, on its own screen or on a page, and advice if no phone answers them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from p2p_spades.net import likeliest_cure
from p2p_spades.table import events as ev
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.codes import Code, Codes
from p2p_spades.ui.web.screens.qr_code import ShownCode

ADVISE_AFTER_S = 20

Welcome = Callable[[Browser], None]


class Invitations:
    """Whoever enters by a table's code is given to `welcome`. A seat's code has a `move` of its own."""

    def __init__(
        self, codes: Codes, bind: str | None, welcome: Welcome, tell: Callable[[ev.Event], None]
    ) -> None:
        self._codes, self._bind, self._welcome, self._tell = codes, bind, welcome, tell
        self._on_the_computer: Code | None = None
        self._issued: list[Code] = []
        self._advising: asyncio.TimerHandle | None = None
        self._advice = ""
        self._has_been_answered = False

    @property
    def are_open(self) -> bool:
        return any(code in self._codes and not code.for_one for code in self._issued)

    def show(self, name: str | None = None, move: Welcome | None = None) -> None:
        """On the computer's own screen, in place of any other."""
        if earlier := self._on_the_computer:
            earlier.changed = lambda: None
            self._codes.withdraw(earlier)
        code = self._on_the_computer = self._issue(move)
        code.changed = lambda: self._tell(
            ev.PhoneCode(code.url, code.address, code.digits, name) if code in self._codes else ev.CodeEnded()
        )
        code.changed()

    def hide(self) -> None:
        if self._on_the_computer:
            self._codes.withdraw(self._on_the_computer)

    @contextmanager
    def showing(
        self, changed: Callable[[], object], move: Welcome | None = None
    ) -> Iterator[Callable[[], ShownCode | None]]:
        """On a page, for as long as its panel is open."""
        code = self._issue(move)
        code.changed = changed
        try:
            yield partial(self._as_shown, code)
        finally:
            self._codes.withdraw(code)

    def table_code(self) -> ShownCode | None:
        """A TV repeats the computer's code, but never a seat's."""
        code = self._on_the_computer
        return self._as_shown(code) if code and not code.for_one else None

    def advice(self) -> str:
        return self._advice

    def close(self) -> None:
        if self._advising:
            self._advising.cancel()
        for code in self._issued:
            self._codes.withdraw(code)

    def _issue(self, move: Welcome | None) -> Code:
        if self._advising:
            self._advising.cancel()
        self._advising = asyncio.get_running_loop().call_later(ADVISE_AFTER_S, self._advise)
        code = self._codes.issue(partial(self._answered, move or self._welcome), for_one=move is not None)
        self._issued = [*(each for each in self._issued if each in self._codes), code]
        return code

    def _answered(self, welcome: Welcome, browser: Browser) -> None:
        was_advised, self._advice, self._has_been_answered = self._advice, "", True
        if was_advised:
            self._tell(ev.Notice("A phone has found this computer."))
        welcome(browser)

    def _as_shown(self, code: Code) -> ShownCode | None:
        return ShownCode(code.url, code.address, code.digits) if code in self._codes else None

    def _advise(self) -> None:
        if self.are_open and not self._has_been_answered:
            self._advice = (
                f"No phone has come yet. {likeliest_cure(self._bind)} A phone must use Wi-Fi, with no VPN."
            )
            self._tell(ev.Notice(self._advice))
