"""The codes that are shown, on the computer's screen or on a page, and advice if no phone answers them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from p2p_spades.app.household.household import Placed
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Run
from p2p_spades.net import likeliest_cure
from p2p_spades.table import events as ev
from p2p_spades.ui.web.codes import Code, Codes
from p2p_spades.ui.web.screens.qr_code import ShownCode

ADVISE_AFTER_S = 20


class Invitations:
    """`welcome` is given the seat whose code it was, if any, and the key of whoever enters by it.

    `offer` asks one who has only scanned a seat's code, and is also given what a yes does.
    """

    def __init__(
        self,
        codes: Codes,
        bind: str | None,
        welcome: Callable[[Placed | None, str], None],
        offer: Callable[[Placed, str, Run], None],
        tell: Callable[[ev.Event], None],
    ) -> None:
        self._codes, self._bind, self._welcome, self._offer, self._tell = codes, bind, welcome, offer, tell
        self._on_the_computer: Code | None = None
        self._seats: dict[Code, Placed] = {}
        self._advising: asyncio.TimerHandle | None = None
        self._advice = ""
        self._has_heard_a_phone = False

    def show(self, seat: Placed | None) -> None:
        """On the computer's own screen, in place of any other."""
        if earlier := self._on_the_computer:
            earlier.changed = lambda: None
            self._codes.withdraw(earlier)
        code = self._on_the_computer = self._issue(seat)
        name = seat.name if seat else None
        code.changed = lambda: self._tell(
            ev.PhoneCode(*self._as_shown(code), name) if code in self._codes else ev.CodeEnded()
        )
        code.changed()

    def hide(self) -> None:
        if self._on_the_computer:
            self._codes.withdraw(self._on_the_computer)

    def withdraw(self, seat: Placed) -> None:
        for code in [code for code, its in self._seats.items() if its.person == seat.person]:
            self._codes.withdraw(code)

    @contextmanager
    def showing(
        self, stack: Stack, seat: Placed | None = None, address: str = ""
    ) -> Iterator[Callable[[], ShownCode]]:
        """On a page, for as long as its panel is open. An `address` is for somebody far away."""

        def changed() -> None:
            if code not in self._codes:  # it has been used
                stack.close_all()
            stack.changed()

        code = self._issue(seat)
        code.changed = changed
        if address:
            self.stop_advising()  # the advice is for phones in the house
        try:
            yield partial(self._as_shown, code, address)
        finally:
            code.changed = lambda: None
            self._codes.withdraw(code)

    def table_code(self) -> ShownCode | None:
        """A TV repeats the computer's code, but never a seat's."""
        code = self._on_the_computer
        return self._as_shown(code) if code and code in self._codes and not code.offer else None

    def advice(self) -> str:
        return self._advice

    def hear_a_phone(self) -> None:
        was_advised, self._advice, self._has_heard_a_phone = self._advice, "", True
        if was_advised:
            self._tell(ev.Notice("A phone has found this computer."))

    def stop_advising(self) -> None:
        if self._advising:
            self._advising.cancel()

    def _issue(self, seat: Placed | None) -> Code:
        self.stop_advising()
        code = self._codes.issue(partial(self._welcome, seat))
        self._seats = {each: its for each, its in self._seats.items() if each in self._codes}
        if seat:
            self._seats[code] = seat
            code.offer = lambda key: self._offer(seat, key, partial(self._codes.use, code, key))
        self._advising = asyncio.get_running_loop().call_later(ADVISE_AFTER_S, self._advise, code)
        return code

    def _as_shown(self, code: Code, address: str = "") -> ShownCode:
        address = address or self._codes.address
        return ShownCode(f"http://{address}/#{code.ticket}", address, code.digits)

    def _advise(self, code: Code) -> None:
        if code in self._codes and not self._has_heard_a_phone:
            self._advice = (
                f"No phone has come yet. {likeliest_cure(self._bind)} A phone must be on this Wi-Fi."
            )
            self._tell(ev.Notice(self._advice))
