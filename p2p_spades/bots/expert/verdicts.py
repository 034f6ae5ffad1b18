"""The expert's opinion of a move that somebody else made.

A loss is counted in points, which people understand. But a move that gives up points to improve the chance
of winning the game is right, so it is never reported. Nor is the move that a hint would have given.
"""

from typing import NamedTuple

import numpy as np

from p2p_spades.bots.expert.belief import Effort
from p2p_spades.bots.expert.findings import finding
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.search import decide, generator, shortlist
from p2p_spades.bots.expert.small_tables import SmallTrial, tempting_moves
from p2p_spades.bots.expert.trial import Gain, Trial
from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import reason_for
from p2p_spades.bots.stakes import points_gained, worth
from p2p_spades.engine import Card, Move, Position

_QUICK = Effort(deals=120, replayed_cards=15_000)
_LONG = Effort(deals=1000, replayed_cards=150_000)
_STANDARD_ERRORS = 3
_LEAST_POINTS = 5


class Verdict(NamedTuple):
    points: float
    why: str


def suspect(position: Position, made: Move) -> tuple[Move, float] | None:
    """A quick look: the move that seems best, if it is another, and the points that it seems to gain."""
    others = shortlist(position) if position.game.rules.players == 4 else tempting_moves(position)
    moves = list(dict.fromkeys([made, *others]))
    trial = _trial(position, moves, _QUICK, generator(position))
    gains = trial.gains(worth, over=made)
    better = max(moves, key=lambda move: gains[move].mean - gains[move].error)
    return None if better == made else (better, trial.gains(points_gained, over=made)[better].mean)


def confirm(position: Position, made: Move, better: Move) -> Verdict | None:
    """A long look at other deals: what `better` gains, if that is well beyond doubt."""
    if _is_as_hinted(position, made):
        return None
    fresh = generator(position).spawn(1)[0]
    trial = _trial(position, [made, better], _LONG, fresh)
    gain, points = (trial.gains(measure, over=made)[better] for measure in (worth, points_gained))
    if _at_least(gain) <= 0 or _at_least(points) < _LEAST_POINTS:
        return None
    found = finding(trial, position, better, made)
    return Verdict(points.mean, f"{reason_for(position, better)} {found}".rstrip())


def _trial(position: Position, moves: list[Move], effort: Effort, rng: np.random.Generator) -> Trial:
    if position.game.rules.players == 4:
        return Trial(trained(), position, moves, effort, rng)
    return SmallTrial(position, moves, effort, rng)


def _at_least(gain: Gain) -> float:
    return gain.mean - _STANDARD_ERRORS * gain.error


def _is_as_hinted(position: Position, made: Move) -> bool:
    hinted = decide(position).move
    if isinstance(made, Card) and isinstance(hinted, Card):
        return Outlook(position).are_equals([made, hinted])
    return made == hinted
