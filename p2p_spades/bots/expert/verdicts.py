"""The expert's opinion of a move that somebody else made.

A loss is counted in points, which people understand. But a move that gives up points to improve the chance
of winning the game is right, so it is never faulted. Nor is the move that a hint would have given.
"""

from typing import NamedTuple

from p2p_spades.bots import steady
from p2p_spades.bots.expert.belief import Effort
from p2p_spades.bots.expert.findings import finding
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.expert.search import decide, generator, shortlist
from p2p_spades.bots.expert.trial import Gain, Trial
from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import reason_for
from p2p_spades.bots.stakes import points_gained, worth
from p2p_spades.engine import Card, Move, Position

_QUICK = Effort(read=300, deals=80)
_LONG = Effort(read=2000, deals=800)
_STANDARD_ERRORS = 3
_LEAST_POINTS = 5


class Comparison(NamedTuple):
    """`points` is what `better` gains on average over `worse`, in the side's margin for that hand."""

    better: Move
    worse: Move
    points: float
    why: str = ""


def glance(position: Position, made: Move) -> Comparison | None:
    """A quick look: the move made against one that seems better, or else against the most tempting other."""
    replay = Replay(position)
    others = [move for move in shortlist(replay) if not _are_alike(position, move, made)]
    if not others:
        return None
    trial = Trial(replay, [made, *others], _QUICK, generator(position))
    gains = {move: trial.gain(worth, move, made) for move in others}
    best = max(others, key=lambda move: gains[move].mean - gains[move].error)
    if gains[best].mean > gains[best].error:
        return Comparison(best, made, trial.gain(points_gained, best, made).mean)
    usual = steady.choose(position)
    tempting = next((move for move in others if _are_alike(position, move, usual)), others[0])
    return Comparison(made, tempting, trial.gain(points_gained, made, tempting).mean)


def confirm(position: Position, better: Move, worse: Move) -> Comparison | None:
    """A long look at other deals: what `better` gains, if that is well beyond doubt."""
    trial = Trial(Replay(position), [worse, better], _LONG, generator(position).spawn(1)[0])
    gain, points = (trial.gain(measure, better, worse) for measure in (worth, points_gained))
    if _at_least(gain) <= 0 or _at_least(points) < _LEAST_POINTS:
        return None
    if _are_alike(position, worse, decide(position).move):
        return None
    found = finding(trial, position, better, worse)
    return Comparison(better, worse, points.mean, f"{reason_for(position, better)} {found}".rstrip())


def _at_least(gain: Gain) -> float:
    return gain.mean - _STANDARD_ERRORS * gain.error


def _are_alike(position: Position, one: Move, other: Move) -> bool:
    if isinstance(one, Card) and isinstance(other, Card):
        return Outlook(position).are_equals([one, other])
    return one == other
