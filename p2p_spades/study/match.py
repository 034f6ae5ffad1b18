"""Which of two contenders is stronger, by how much, and how sure that is.

Duplicates are independent, so they are shared among processes, and the interval is taken over them.
"""

import atexit
import multiprocessing
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from math import sqrt
from multiprocessing.synchronize import Event
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from p2p_spades.engine import Rules
from p2p_spades.errors import Trouble
from p2p_spades.study.duplicate import Contenders, Duplicate, Habits, MatchTerms
from p2p_spades.study.workers import cores, worker_pool

PATIENCE_S = 30.0
_Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}

_contenders: Contenders  # a worker process's own


class Result(NamedTuple):
    """The first contender's margin in points a hand, or its share of the games, with a 95% interval."""

    mean: float
    low: float
    high: float
    habits: tuple[Habits, Habits]


def match(
    first: str,
    second: str,
    rules: Rules,
    duplicates: int,
    *,
    whole_games: bool = False,
    seed: int = 0,
    workers: int | None = None,
    patience_s: float = PATIENCE_S,
    progress: Callable[[int, int], None] | None = None,
) -> Result:
    """A contender is a level, `random`, or a command that speaks `advise`. It plays every other seat.

    A duplicate is one hand from a level score, or with `whole_games` one game, played twice.
    """
    if duplicates < 2:
        raise Trouble("A match needs at least 2 deals or games, to tell skill from luck.")
    terms = MatchTerms((first, second), rules, whole_games, seed, patience_s)
    workers = min(workers or cores(), duplicates)
    results, habits = [], (Habits(), Habits())
    with closing(
        _alone(terms, duplicates) if workers == 1 else _shared(terms, duplicates, workers)
    ) as played:
        for duplicate in played:
            results.append(duplicate.result)
            for so_far, more in zip(habits, duplicate.habits, strict=True):
                so_far.extend(more)
            if progress:
                progress(len(results), duplicates)
    low, high = share_interval(fmean(results), 2 * duplicates) if whole_games else mean_interval(results)
    return Result(fmean(results), low, high, habits)


def mean_interval(samples: Sequence[float]) -> tuple[float, float]:
    """Student's interval. Beyond a few degrees of freedom, its quantile is a short series."""
    freedom = len(samples) - 1
    series = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    reach = _T_FOR_FEW.get(freedom, series) * stdev(samples) / sqrt(len(samples))
    return fmean(samples) - reach, fmean(samples) + reach


def share_interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which does not shrink to nothing when one contender wins every game."""
    centre = (share * games + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(games * share * (1 - share) + _Z**2 / 4) / (games + _Z**2)
    return max(0, centre - reach), min(1, centre + reach)


def _alone(terms: MatchTerms, duplicates: int) -> Generator[Duplicate]:
    with closing(Contenders(terms)) as contenders:
        yield from map(contenders.play, range(duplicates))


def _shared(terms: MatchTerms, duplicates: int, workers: int) -> Generator[Duplicate]:
    called_off = multiprocessing.get_context("spawn").Event()
    with worker_pool(workers, partial(_ready_the_contenders, terms, called_off)) as pool:
        try:
            yield from pool.map(_play, range(duplicates))
        finally:
            called_off.set()


def _ready_the_contenders(terms: MatchTerms, called_off: Event) -> None:
    global _contenders
    _contenders = Contenders(terms, called_off.is_set)
    atexit.register(_contenders.close)


def _play(number: int) -> Duplicate:
    return _contenders.play(number)
