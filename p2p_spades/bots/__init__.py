"""The bots: a position in, a move out.

A bot keeps nothing between moves and is given nothing but the position. So it cannot see another hand, any
machine can take over its seat, and the same position always gets the same move.
"""

from collections.abc import Callable
from typing import NamedTuple

from p2p_spades.bots import easy, steady
from p2p_spades.bots.calls import call_for
from p2p_spades.bots.reasons import reason_for
from p2p_spades.engine import Move, Position
from p2p_spades.errors import Trouble

__all__ = ["DEFAULT_LEVEL", "LEVELS", "choose"]


def _expert(position: Position) -> Move:
    from p2p_spades.bots.expert import search  # numpy is slow to import

    return search.decide(position).move


_BOTS: dict[str, Callable[[Position], Move]] = {
    "easy": easy.choose,
    "steady": steady.choose,
    "expert": _expert,
}

LEVELS = tuple(_BOTS)
LEVEL_HELP = {
    "easy": "For children: it counts nothing, and often plays any card.",
    "steady": "A relaxed game: it follows sound rules of thumb.",
    "expert": "A real contest: it works out what you might hold.",
}
DEFAULT_LEVEL = "expert"
HINT_LEVEL = "expert"  # however gently the bots play, advice should be good


def choose(level: str, position: Position) -> Move:
    """A legal move for the seat to move. Safe to call from any thread."""
    if level not in _BOTS:
        raise Trouble(f"There is no bot called {level!r}. Choose from {', '.join(LEVELS)}.")
    if not position.legal:
        raise Trouble("There is no move to make in this position.")
    if len(position.legal) == 1:
        return position.legal[0]
    return _BOTS[level](position) if (call := call_for(position)) is None else call


class Advice(NamedTuple):
    """`why` has places for the players' names: `reasons.named` and `reasons.nameless` fill them."""

    move: Move
    why: str


def advice(level: str, position: Position) -> Advice:
    """What `choose` gives, and why. The expert adds what its trial found."""
    is_ordinary = len(position.legal) > 1 and call_for(position) is None
    if level == "expert" and is_ordinary:
        from p2p_spades.bots.expert import findings, search

        move, trial, rival = search.decide(position)
        found = findings.finding(trial, position, move, rival) if trial and rival is not None else ""
    else:
        move, found = choose(level, position), ""
    return Advice(move, f"{reason_for(position, move)} {found}".rstrip())
