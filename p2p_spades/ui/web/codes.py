"""The ways in for a browser: a ticket to scan, and six digits to type. They work only while shown."""

import asyncio
import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from p2p_spades.errors import Trouble

MAX_WRONG_GUESSES = 5
GUESSING_PAUSED_S = 30


class TooManyGuesses(Trouble):
    pass


def _new_digits() -> str:
    return f"{secrets.randbelow(10**6):06}"


@dataclass(eq=False)
class Code:
    """`welcome` is given the hash of the token of whoever enters. A code `for_one` is withdrawn by that."""

    welcome: Callable[[str], None]
    for_one: bool
    digits: str
    changed: Callable[[], object] = lambda: None
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(16))


class Codes:
    def __init__(self) -> None:
        self.address = ""
        self._shown: list[Code] = []
        self._wrong_guesses = 0
        self._paused_until_s = float("-inf")

    def __contains__(self, code: Code) -> bool:
        return code in self._shown

    def issue(
        self, welcome: Callable[[str], None], *, for_one: bool = False, may_be_typed: bool = True
    ) -> Code:
        self._shown.append(Code(welcome, for_one, _new_digits() if may_be_typed else ""))
        return self._shown[-1]

    def use(self, code: Code, token: str) -> None:
        """It is not spent if `welcome` raises `Trouble`."""
        code.welcome(token)
        if code.for_one:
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
        raise Trouble("That code is no longer shown. Ask for the code again, and scan the new one.")

    def typed(self, digits: str) -> Code:
        now_s, typable = asyncio.get_running_loop().time(), [code for code in self._shown if code.digits]
        if now_s < self._paused_until_s:
            wait_s = math.ceil(self._paused_until_s - now_s)
            raise TooManyGuesses(
                f"Too many wrong tries. Scan the code, or type the new digits in {wait_s} s."
            )
        for code in typable:
            if _is_same(code.digits, "".join(digits.split())):
                return code
        self._wrong_guesses += 1
        if self._wrong_guesses % MAX_WRONG_GUESSES == 0:
            self._paused_until_s = now_s + GUESSING_PAUSED_S
            for code in typable:
                code.digits = _new_digits()
                code.changed()
        raise Trouble("Those are not the six digits that are shown now. Look again, and type them.")


def _is_same(secret: str, given: str) -> bool:
    return given.isascii() and secrets.compare_digest(secret, given)
