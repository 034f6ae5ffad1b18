"""What a table for learning says, beyond a real table's events. Each is a kind of one that screens know."""

from dataclasses import dataclass

from p2p_spades.table import events as ev


@dataclass(frozen=True)
class Rehearsing(ev.Seated):
    """Seated at a table that is not a game: nothing is signed, saved or counted."""

    title: str = ""


@dataclass(frozen=True)
class Coaching(ev.Notice, ev.InSight):
    """It stands until the next. With `go_on`, the table waits for `Accept`, and that is its label."""

    go_on: str = ""


@dataclass(frozen=True)
class Dismissed(ev.Notice):
    """The last event of such a table."""
