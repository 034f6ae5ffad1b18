"""Learning from self-play by proximal policy optimisation, with one pass over each round's hands."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from p2p_spades.bots.expert import features
from p2p_spades.bots.expert.holdings import Floats, Indices
from p2p_spades.bots.expert.network import NeuralNet
from p2p_spades.bots.expert.policy import Policy, bid_softmax, play_softmax, trained
from p2p_spades.bots.expert.training.houses import some_house
from p2p_spades.bots.expert.training.learner import Learner, random_network
from p2p_spades.bots.expert.training.selfplay import (
    Bids,
    Forecasts,
    Lessons,
    Plays,
    critic_features,
    deal,
    practise,
)
from p2p_spades.engine import STANDARD, Rules

_Lesson = TypeVar("_Lesson", Bids, Plays, Forecasts)

_STANDARD_TABLES = 1280
_HOUSES = 2  # other sets of rules in a round
_TABLES_A_HOUSE = 640
HANDS_A_ROUND = _STANDARD_TABLES + _HOUSES * _TABLES_A_HOUSE
_LAST_PROGRESS = 0.92  # the steps stay sizeable to the end, and an average takes out their noise
_RATE = 0.0025
_CURIOSITY = 0.015
# A pull toward plain bidding. A bonus for entropy fades with a bid's chance and this does not, so nil gets
# another try once the policy has learnt to play one.
_ANCHOR = 0.5
_CLIP = 0.2
_RUN = 32
_BIDS_A_STEP = 1024
_PLAYS_A_STEP = 2048
_FORECASTS_A_STEP = 2048
_FORECASTS_USED = 0.4
_PLAIN_BIDDING_UNTIL = 0.02  # of the schedule: a bid teaches nothing until the play is tolerable


class Trainer:
    def __init__(self, seed: int, players: int = 4) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self._rules = replace(STANDARD, players=players)
        sample = deal(self._rules, 1, rng)
        if players == 4:
            of_bids = len(features.bids(sample, 0))
            of_plays = len(features.plays(sample, sample.options()).in_full())
            bidding = random_network([of_bids, 96, 64, len(sample.every_bid)], rng)
            playing = random_network([of_plays, 128, 48, 1], rng)
        else:  # much of the play carries over from four, and none of the bids
            bidding, playing = deepcopy((trained().bidding, trained().playing))
            bidding.layers[-1] = np.zeros((len(sample.every_bid), bidding.layers[-1].shape[1]), np.float32)
        self.bidding, self.playing = Learner(bidding), Learner(playing)
        self.critic = Learner(random_network([len(critic_features(sample, 0)), 128, 64, players], rng))
        self.policy = Policy(self.bidding.network, self.playing.network)

    def train(self, rounds: int) -> Iterator[float]:
        """Play and learn, ever more finely. After each round, yields the share of them that is done."""
        with ThreadPoolExecutor(1) as players:

            def deal_next() -> Future[Lessons]:
                """Played on copies, while the round before is learnt: a second core, and the same result."""
                copies = deepcopy((self.policy, self.critic.network))
                return players.submit(_practise, self._rules, *copies, *self.rng.spawn(1))

            coming = deal_next()
            for done in range(rounds):
                lessons, coming = coming.result(), deal_next()
                self._learn(lessons, _LAST_PROGRESS * done / rounds)
                yield (done + 1) / rounds

    def _learn(self, lessons: Lessons, progress: float) -> None:
        rate = _RATE * (1.02 - progress)
        curiosity = _CURIOSITY * (0.2 + (1 - progress) ** 2)
        self._learn_forecasts(_joined(lessons.forecasts), rate)
        self._learn_plays(_joined(lessons.plays), rate, curiosity)
        if progress >= _PLAIN_BIDDING_UNTIL:
            self._learn_bids(_joined(lessons.bids), rate, 2 * curiosity)

    def _batches(self, count: int, size: int, share: float = 1) -> list[Indices]:
        """Shuffled in runs, which are far quicker to gather. Neighbours are different tables anyway."""
        runs = self.rng.permutation(count // _RUN)[: int(count // _RUN * share)]
        shuffled = (runs[:, None] * _RUN + np.arange(_RUN)).ravel()
        return np.array_split(shuffled, max(1, round(len(shuffled) / size)))

    def _learn_forecasts(self, lesson: Forecasts, rate: float) -> None:
        for batch in self._batches(lesson.points.shape[1], _FORECASTS_A_STEP, _FORECASTS_USED):
            slope = partial(_forecast_slope, lesson.points[:, batch])
            self.critic.step(lesson.features.take(batch, axis=1), slope, rate)

    def _learn_bids(self, lesson: Bids, rate: float, curiosity: float) -> None:
        for batch in self._batches(len(lesson.chosen), _BIDS_A_STEP):
            some = Bids._make(column.take(batch, axis=-1) for column in lesson)
            self.bidding.step(some.features, partial(_bid_slope, some, curiosity), rate)

    def _learn_plays(self, lesson: Plays, rate: float, curiosity: float) -> None:
        starts = lesson.width.cumsum() - lesson.width
        for batch in self._batches(len(lesson.chosen), _PLAYS_A_STEP):
            width = lesson.width[batch]
            options = np.repeat(starts[batch] - (width.cumsum() - width), width) + np.arange(width.sum())
            seen = lesson.features.take(options, axis=1)
            some = Plays(seen, width, lesson.chosen[batch], lesson.chance[batch], lesson.advantage[batch])
            self.playing.step(seen, partial(_play_slope, some, curiosity), rate)


def _practise(usual: Rules, policy: Policy, critic: NeuralNet, rng: np.random.Generator) -> Lessons:
    lessons = Lessons()
    practise(policy, critic, deal(usual, _STANDARD_TABLES, rng), rng, lessons)
    for _ in range(_HOUSES):
        practise(policy, critic, deal(some_house(rng, usual.players), _TABLES_A_HOUSE, rng), rng, lessons)
    return lessons


def _joined(lessons: Sequence[_Lesson]) -> _Lesson:
    return type(lessons[0])(*(np.concatenate(columns, axis=-1) for columns in zip(*lessons, strict=True)))


def _forecast_slope(points: Floats, outputs: Floats) -> Floats:
    return outputs - points


def _bid_slope(lesson: Bids, curiosity: float, outputs: Floats) -> Floats:
    chances = bid_softmax(lesson.plain + outputs).T
    width = np.full(len(chances), len(outputs))
    slope = _policy_slope(chances.ravel(), width, lesson, curiosity).reshape(chances.shape).T
    return slope + _ANCHOR * curiosity * (chances.T - bid_softmax(lesson.plain))


def _play_slope(lesson: Plays, curiosity: float, outputs: Floats) -> Floats:
    chances = play_softmax(outputs[0], np.repeat(np.arange(len(lesson.width)), lesson.width))
    return _policy_slope(chances, lesson.width, lesson, curiosity)[None]


def _policy_slope(chances: Floats, width: Indices, lesson: Bids | Plays, curiosity: float) -> Floats:
    """The gradient, at each option's log-odds, of the clipped objective and a bonus for entropy."""
    starts = width.cumsum() - width
    chosen = starts + lesson.chosen
    ratio = chances[chosen] / lesson.chance
    push = lesson.advantage * ratio.clip(0, 3) * ((ratio - 1) * np.sign(lesson.advantage) < _CLIP)
    logs = np.log(chances + 1e-12)
    entropy = -np.add.reduceat(chances * logs, starts)
    slope: Floats = chances * (np.repeat(push + curiosity * entropy, width) + curiosity * logs)
    slope[chosen] -= push
    # Subnormal numbers would slow the matrix products many times over.
    slope[np.abs(slope) < 1e-10] = 0
    return slope
