"""Seats that run on one computer, whose owner could see all their hands."""

from collections.abc import Sequence
from typing import Annotated

from p2p_spades.engine.wording import listed
from p2p_spades.protocol.codec import sized

LABEL_BYTES = 16

ComputerLabel = Annotated[bytes, sized(LABEL_BYTES, LABEL_BYTES)]


def sharing_words(names: Sequence[str], players: int) -> str:
    """What everybody is told before they agree, about two or more people."""
    hands = "every hand" if len(names) >= players - 1 else "both their hands"  # the rest give away the last
    return f"{listed(names)} play through one computer, whose owner could see {hands}."
