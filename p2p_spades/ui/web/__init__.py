"""Browsers as screens: a phone for a lent seat, a TV for the public table, and `--ui web`.

`site` answers HTTP, `codes` lets a browser in, and `browsers` knows it by its token from then on. Each
browser shows one of `screens`, which the page in `static` draws. `lender` gives phones their seats. The
routes and their JSON are private, and may change.
"""

from __future__ import annotations

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2p_spades.app.phones import LendingSession, LentSeats


def lend(session: LendingSession, port: int | None) -> AbstractAsyncContextManager[LentSeats]:
    from p2p_spades.ui.web.lender import lending  # aiohttp is slow to import, and most games have no phones

    return lending(session, port)
