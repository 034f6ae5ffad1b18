"""What a table cheers or groans at when a hand is scored."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from p2p_spades.table import events as ev
from p2p_spades.view import words
from p2p_spades.view.sitting import Sitting


class Moment(NamedTuple):
    kind: Literal["boston", "nil", "set"]
    text: str


def moments(sitting: Sitting, scored: ev.HandScored) -> list[Moment]:
    """The greatest first, which is also the alphabetical order of their kinds."""
    return sorted(_moments(sitting, scored), key=lambda each: each.kind)


def _moments(sitting: Sitting, scored: ev.HandScored) -> Iterator[Moment]:
    game, books = scored.game, scored.sheet.books
    for side, seats in enumerate(game.rules.sides):
        names = words.listed(
            sitting.labels[seat] for seat in sorted(seats, key=lambda at: at != sitting.seat)
        )
        taken, bid = game.tally(side)
        if sum(books[seat] for seat in seats) == game.rules.books:
            yield Moment("boston", f"Boston! {names} took every book")
        if taken < bid:
            yield Moment("set", f"{names} got set")
        for seat in seats:
            if game.is_nil(seat) and not books[seat]:
                yield Moment("nil", f"{sitting.labels[seat]} made {game.bid_words(seat)}!")
