"""Where the hidden cards probably are: deals drawn to fit the others' moves, and weighted for the rest.

Hardly one fair deal in a hundred fits the middle of a hand. So a few are drawn, and a regression finds which
cards and lengths explain each player's moves. The next are drawn leaning that way, and so on. The weights
undo the leaning, so it need not be right. Near the end of a hand, every deal is counted.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from p2p_spades.bots.expert.deals import TRAITS, Deals
from p2p_spades.bots.expert.evidence import Evidence
from p2p_spades.bots.expert.holdings import Floats, Holdings, Indices, Weights
from p2p_spades.bots.expert.policy import Policy
from p2p_spades.bots.expert.replay import Replay

LATER_BATCHES = 2  # each keeps so many times the deals of the first
_FIRST_ROUNDS = (0.2, 0.25, 0.55)  # shares of the deals that are read
_DRAWN_FOR_EACH_READ = 4  # the bids alone, which are quick to read, say which to go on with
_COUNTED_FOR_EACH_READ = 4
_COUNTED_BOOKS = 24  # over the books left, this multiplies the deals kept: short playouts are cheap
_OLDER_ROUND = 0.2  # its say in a regression, against the round after it
_RIDGE = 0.5
_GRAIN = 32  # a leaning is rounded, so that a processor's last digits do not change the deals


class Effort(NamedTuple):
    """For one batch of deals. Work is counted, not timed, so that results repeat."""

    read: int  # so many are held against the others' moves
    deals: int  # and so many kept


class Belief(NamedTuple):
    """Distinct deals, and weights that add up to 1. `noise` is each one's part in an average's variance."""

    held: Holdings
    weights: Weights
    noise: Weights


class _Round(NamedTuple):
    """After `held` and `weights`, each is by pile and then deal."""

    held: Holdings
    weights: Weights
    traits: Floats
    logs: Weights  # of the chance of all the pile's moves, and of those before the play
    say: Weights  # in a regression


def beliefs(policy: Policy, replay: Replay, effort: Effort, rng: np.random.Generator) -> Iterator[Belief]:
    """Independent batches without end, or only one if every deal was counted."""
    deals, evidence = Deals(replay.position), Evidence(policy, replay)
    if deals.count() <= _COUNTED_FOR_EACH_READ * effort.read:
        held = deals.every()
        weights = _shares(np.sum([evidence.of_all(place, held) for place in deals.places], axis=0))
        most = effort.deals * _COUNTED_BOOKS // replay.now.tables.books_left
        yield _thinned(Belief(held, weights, np.zeros_like(weights)), most, rng)
        return
    rounds: list[_Round] = []
    for share in _FIRST_ROUNDS:
        rounds.append(_next_round(deals, evidence, rounds, int(share * effort.read), rng))
    yield _thinned(_pooled(rounds), effort.deals, rng)
    while True:
        rounds = [*rounds[-1:], _next_round(deals, evidence, rounds[-2:], effort.read, rng)]
        yield _thinned(_pooled(rounds[-1:]), LATER_BATCHES * effort.deals, rng)


def effective_size(weights: Weights) -> float:
    """So many deals of equal weight would tell as much."""
    return float(weights.sum() ** 2 / (weights @ weights))


def _next_round(
    deals: Deals, evidence: Evidence, earlier: Sequence[_Round], count: int, rng: np.random.Generator
) -> _Round:
    leanings = np.array([_leanings(earlier, pile) for pile in range(len(deals.places))])
    held = deals.draw(
        leanings[..., 0].reshape(-1, *TRAITS), count * (_DRAWN_FOR_EACH_READ if earlier else 1), rng
    )
    traits = np.array([deals.traits(held[place]) for place in deals.places], dtype=np.float32)
    leant = traits @ leanings.astype(np.float32)
    before_play = np.array([evidence.before_play(place, held) for place in deals.places])
    kept, chances = _by_priority(_shares((before_play - leant[..., 1]).sum(axis=0)), count, rng)
    held = held[..., kept]
    logs = np.array([evidence.of_all(place, held) for place in deals.places])
    surprises = logs - leant[:, kept, 0]
    # A fit matters most where a hand is likelier than it was thought. Half of that keeps enough hands in it.
    say = np.array([each * effective_size(each) for each in map(_shares, surprises / 2)])
    weights = _shares(surprises.sum(axis=0) - np.log(chances))
    return _Round(held, weights, traits[:, kept], np.stack([logs, before_play[:, kept]], axis=-1), say)


def _leanings(rounds: Sequence[_Round], pile: int) -> Weights:
    """By trait: what it adds to each of the pile's two logs."""
    leanings = np.zeros((np.prod(TRAITS), 2))
    if rounds:
        traits = np.concatenate([each.traits[pile] for each in rounds])
        logs = np.concatenate([each.logs[pile] for each in rounds])
        say = np.concatenate(
            [each.say[pile] / _OLDER_ROUND**index for index, each in enumerate(rounds, 1 - len(rounds))]
        )
        varies = np.flatnonzero(np.ptp(traits, axis=0))
        centred = traits[:, varies] - say @ traits[:, varies] / say.sum()
        weighed = centred.T * say
        leanings[varies] = np.linalg.solve(weighed @ centred + _RIDGE * np.eye(len(varies)), weighed @ logs)
    return np.rint(leanings * _GRAIN) / _GRAIN


def _shares(logs: Weights) -> Weights:
    odds = np.exp(logs - logs.max())
    shares: Weights = odds / odds.sum()
    return shares


def _pooled(rounds: Sequence[_Round]) -> Belief:
    held = np.concatenate([each.held for each in rounds], axis=-1)
    weights = np.concatenate([each.weights * effective_size(each.weights) for each in rounds])
    weights /= weights.sum()
    as_bytes = np.ascontiguousarray(held.reshape(16, -1).T).view("V32").ravel()
    _, distinct, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    merged, noise = (np.bincount(which, each).astype(np.float64) for each in (weights, weights**2))
    return Belief(held[..., distinct], merged, noise)


def _thinned(belief: Belief, count: int, rng: np.random.Generator) -> Belief:
    kept, chances = _by_priority(belief.weights, count, rng)
    weights = belief.weights[kept] / chances
    noise = belief.noise[kept] / chances + weights**2 * (1 - chances)
    return Belief(belief.held[..., kept], weights / weights.sum(), noise / weights.sum() ** 2)


def _by_priority(weights: Weights, count: int, rng: np.random.Generator) -> tuple[Indices, Weights]:
    """Priority sampling, which has no bias and no repeats: those kept, and the chance that each had."""
    if len(weights) <= count:
        return np.arange(len(weights)), np.ones(len(weights))
    priorities = weights / (1 - rng.random(len(weights)))
    order = np.argsort(-priorities, kind="stable")
    kept = np.sort(order[:count])
    return kept, np.minimum(1, weights[kept] / priorities[order[count]])
