"""Browsers as screens: a phone for a lent seat, a TV for the public table, and `--ui web`.

`site` answers HTTP, `codes` lets a browser in, and `door` knows it by its key from then on. Each browser
shows one of `screens`, which the page in `static` draws. The routes and their JSON are private.
"""

from __future__ import annotations

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2p_spades.app.household.household import Door, Household


def serve(household: Household, bind: str | None, port: int | None) -> AbstractAsyncContextManager[Door]:
    from p2p_spades.ui.web.door import WebDoor  # aiohttp is slow to import, and most games have no phones

    return WebDoor(household, bind).opened(port)
