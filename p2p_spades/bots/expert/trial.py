"""A few moves tried on the same believed deals, each played out to the end of the hand by the policy.

Moves are compared deal by deal, which cancels most of the luck, and each comparison carries its error.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from p2p_spades.bots.expert.belief import LATER_BATCHES, Effort, beliefs, effective_size
from p2p_spades.bots.expert.bridge import make, place_of
from p2p_spades.bots.expert.exchanges import exchange
from p2p_spades.bots.expert.holdings import Holdings, Indices, Weights
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.stakes import ended
from p2p_spades.engine import Game, Move, Phase, ScoreSheet

Measure = Callable[[Game, ScoreSheet, int], float]  # of a finished hand and its sheet, for a seat


class Gain(NamedTuple):
    mean: float
    error: float  # one standard error, which is 0 where every deal was counted


class Trial:
    """Each move is tried on the first batch of deals, and some on later ones too."""

    def __init__(
        self, replay: Replay, moves: Sequence[Move], effort: Effort, rng: np.random.Generator
    ) -> None:
        self._replay, self._policy = replay, trained(replay.position.game.rules.players)
        self._beliefs = beliefs(self._policy, replay, effort, rng)
        self._weights, self._noise = np.zeros((2, 0))
        self._ending_of = {move: np.zeros(0, dtype=np.intp) for move in moves}  # by deal
        self._endings: list[tuple[Game, ScoreSheet]] = []
        self._numbers: dict[tuple[int, ...], int] = {}  # of those endings, by their bids and books
        self._measured: dict[Measure, list[float]] = {}
        self._cards_played, self._batch = 0, LATER_BATCHES * effort.deals
        self.go_on(moves)

    @property
    def effective_deals(self) -> float:
        return effective_size(self._weights)

    def cards_played_after(self, moves: Sequence[Move]) -> int:
        """About how much work it will have done, if it goes on with these."""
        tables = self._replay.now.tables
        return self._cards_played + self._batch * len(moves) * tables.books_left * tables.rules.players

    def go_on(self, moves: Sequence[Move]) -> bool:
        """Try these on another batch, if there is one. They must have been tried on every batch so far."""
        if (belief := next(self._beliefs, None)) is None:
            return False
        size = effective_size(belief.weights)
        self._weights = np.append(self._weights, belief.weights * size)
        self._noise = np.append(self._noise, belief.noise * size**2)
        for move, endings in zip(moves, self._played_out(moves, belief.held), strict=True):
            self._ending_of[move] = np.append(self._ending_of[move], endings)
        return True

    def averages(self, measure: Measure, moves: Sequence[Move]) -> dict[Move, float]:
        """On the deals that they have in common."""
        results = self._results(measure, moves)
        weights = self._weights[: results.shape[1]]
        return dict(zip(moves, (results @ weights / weights.sum()).tolist(), strict=True))

    def gain(self, measure: Measure, move: Move, over: Move) -> Gain:
        differences = np.subtract(*self._results(measure, [move, over]))
        weights, noise = self._weights[: len(differences)], self._noise[: len(differences)]
        mean = differences @ weights / weights.sum()
        return Gain(float(mean), float(np.sqrt((differences - mean) ** 2 @ noise) / weights.sum()))

    def _results(self, measure: Measure, moves: Sequence[Move]) -> Weights:
        """By move and deal."""
        measured, seat = self._measured.setdefault(measure, []), self._replay.position.seat
        measured += [measure(*ending, seat) for ending in self._endings[len(measured) :]]
        deals = min(len(self._ending_of[move]) for move in moves)
        return np.array(measured, dtype=np.float64).take([self._ending_of[move][:deals] for move in moves])

    def _played_out(self, moves: Sequence[Move], held: Holdings) -> Indices:
        """The number of each ending, by move and deal."""
        position = self._replay.position
        game, rules = position.game, position.game.rules
        tables = self._replay.now.with_deals(np.tile(held, len(moves)))
        self._cards_played += len(tables) * tables.books_left * rules.players
        make(tables, game, moves, position.discards)
        if game.hand.phase is Phase.BIDDING:
            self._policy.bid_out(tables)
            for seat in rules.seats:
                count = rules.blind_nil_pass if seat in game.hand.blind else rules.nil_pass
                exchange(tables, place_of(game, seat), count)
        self._policy.play_out(tables)

        places = [place_of(game, seat) for seat in rules.seats]
        ends = np.concatenate([tables.as_dealt(tables.bids)[places], tables.as_dealt(tables.books)[places]])
        return np.array([self._number_of(tuple(end)) for end in ends.T.tolist()]).reshape(len(moves), -1)

    def _number_of(self, end: tuple[int, ...]) -> int:
        if end not in self._numbers:
            finished = ended(self._replay.position.game, end[: len(end) // 2], end[len(end) // 2 :])
            self._numbers[end] = len(self._endings)
            self._endings.append((finished, finished.sheet()))
        return self._numbers[end]
