"""Where a kept peer on another computer may be, and when it was last heard."""

import math
from collections.abc import Sequence

from p2p_spades.net.address import Address

OUTAGE_S = 1.75
MAX_HINTS = 8
MAX_RUMOURS = 4
RUMOUR_S = 5.0


class Whereabouts:
    def __init__(self) -> None:
        self.keeper = b""  # a peer here that keeps it, under whose key it is dialled
        self.hints: Sequence[Address] = ()
        self.answered_at: Address | None = None
        self.called_from: Address | None = None
        self.heard_at = -math.inf
        self._rumours: dict[Address, float] = {}

    def candidates(self, now: float) -> list[Address]:
        rumours = (address for address, at in self._rumours.items() if now - at < RUMOUR_S)
        hints = list(dict.fromkeys(self.hints))[:MAX_HINTS]
        return [*filter(None, [self.called_from, self.answered_at]), *hints, *rumours]

    def overhear(self, address: Address, now: float) -> bool:
        """A beacon, which anyone could have sent, puts the peer here. Returns whether that is news."""
        self._rumours = {each: at for each, at in self._rumours.items() if now - at < RUMOUR_S}
        is_news = address not in self._rumours
        if is_news and len(self._rumours) >= MAX_RUMOURS:
            return False
        self._rumours[address] = now
        return is_news

    def hear(self, now: float) -> bool:
        """The peer was heard, by any route. Returns whether that ends an outage."""
        before, self.heard_at = self.heard_at, now
        return now - before >= OUTAGE_S
