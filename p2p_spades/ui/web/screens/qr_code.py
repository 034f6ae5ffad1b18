"""A code for phones: the picture to scan, and what to type where that fails."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from functools import lru_cache, partial
from typing import NamedTuple

import segno

from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Picture, Run


class ShownCode(NamedTuple):
    url: str
    address: str
    digits: str


# Issues a code for as long as it is entered, and gives the code as it stands.
Showing = Callable[[], AbstractContextManager[Callable[[], ShownCode]]]


def code_pages(stack: Stack, codes: Mapping[str, Showing]) -> dict[str, Run]:
    """What opens each code's page, by its label. A code is valid while its page is open."""

    def show(label: str) -> None:
        stack.close_all()
        showing = ExitStack()
        present = showing.enter_context(codes[label]())
        stack.open(Page(label, lambda: [code_widget(present())], closed=showing.close))

    return {label: partial(show, label) for label in codes}


def code_widget(code: ShownCode) -> Picture:
    size, path = _outline(code.url)
    return Picture("code", {"size": size, "path": path, "address": code.address, "digits": code.digits})


@lru_cache(maxsize=8)
def _outline(url: str) -> tuple[int, str]:
    """The width in modules, margin included, and the dark ones as an SVG path."""
    rows = list(segno.make_qr(url).matrix_iter())
    return len(rows), "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark
    )
