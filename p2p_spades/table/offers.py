"""Tells a player what may be done now, so that no front end has to guess.

Offering a choice and carrying it out ask the same `why_not`, so an offered choice is never refused.
"""

from collections.abc import Callable, Iterable

from p2p_spades.table.choices import Choice
from p2p_spades.table.events import Offers


def offers_among(candidates: Iterable[Choice], why_not: Callable[[Choice], str | None]) -> Offers:
    reasons = {choice: why_not(choice) for choice in candidates}
    return Offers(
        tuple(choice for choice, reason in reasons.items() if reason is None),
        tuple((choice, reason) for choice, reason in reasons.items() if reason),
    )
