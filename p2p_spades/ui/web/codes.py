"""The ways in for a browser: a ticket to scan, and six digits to type. They work only while shown."""

import asyncio
import math
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from p2p_spades.errors import Trouble

GUESSES_COUNT_FOR_S = 60
MAX_GUESSES_A_DEVICE = 5
MAX_GUESSES = 20

_WITHDRAWN = "That code is no longer shown. Ask for the code again, and scan the new one."


def _new_digits() -> str:
    return f"{secrets.randbelow(10**6):06}"


@dataclass(eq=False)
class Code:
    """`welcome` is given the key of whoever enters. A code with an `offer` is for one, who is asked first."""

    welcome: Callable[[str], None]
    digits: str
    offer: Callable[[str], None] | None = None
    changed: Callable[[], object] = lambda: None
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(16))


class Codes:
    def __init__(self) -> None:
        self.address = ""
        self._shown: list[Code] = []
        self._guesses: list[tuple[float, str]] = []  # the wrong ones: when each lapses, and whose it was

    def __contains__(self, code: Code) -> bool:
        return code in self._shown

    def issue(self, welcome: Callable[[str], None], *, may_be_typed: bool = True) -> Code:
        self._shown.append(Code(welcome, _new_digits() if may_be_typed else ""))
        return self._shown[-1]

    def use(self, code: Code, key: str) -> None:
        """It is not spent if `welcome` raises `Trouble`."""
        if code not in self._shown:
            raise Trouble(_WITHDRAWN)
        code.welcome(key)
        if code.offer:
            self.withdraw(code)

    def move_to(self, address: str) -> None:
        self.address = address
        for code in self._shown:
            code.changed()

    def withdraw(self, code: Code) -> None:
        if code in self._shown:
            self._shown.remove(code)
            code.changed()

    def scanned(self, ticket: str) -> Code:
        for code in self._shown:
            if _is_same(code.ticket, ticket):
                return code
        raise Trouble(_WITHDRAWN)

    def typed(self, text: str, device: str) -> Code:
        """One device that guesses stops only itself."""
        now_s = asyncio.get_running_loop().time()
        guesses = self._guesses = [each for each in self._guesses if each[0] > now_s]
        own = [each for each in guesses if each[1] == device]
        for counted, most in ((own, MAX_GUESSES_A_DEVICE), (guesses, MAX_GUESSES)):
            if len(counted) >= most:
                wait_s = math.ceil(counted[0][0] - now_s)
                raise Trouble(f"Too many wrong tries. Scan the code, or type its digits in {wait_s} s.")
        digits = "".join(str(unicodedata.decimal(each, "")) for each in text)  # of any script
        for code in self._shown:
            if code.digits and _is_same(code.digits, digits):
                return code
        guesses.append((now_s + GUESSES_COUNT_FOR_S, device))
        raise Trouble("Those are not the six digits that are shown now. Look again, and type them.")


def _is_same(secret: str, given: str) -> bool:
    return given.isascii() and secrets.compare_digest(secret, given)
