"""A few moves tried on the same believed deals, each played out to the end of the hand by the policy.

Moves are compared deal by deal, which cancels most of the luck, and each comparison carries its error.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from p2p_spades.bots.expert.belief import Effort, believe
from p2p_spades.bots.expert.bridge import make, place_of
from p2p_spades.bots.expert.exchanges import exchange
from p2p_spades.bots.expert.policy import Policy
from p2p_spades.bots.stakes import ended
from p2p_spades.engine import Game, Move, Phase, Position, ScoreSheet

Measure = Callable[[Game, ScoreSheet, int], float]  # of a finished hand and its sheet, for a seat


class Gain(NamedTuple):
    mean: float
    error: float  # one standard error


class Trial:
    def __init__(
        self,
        policy: Policy,
        position: Position,
        moves: Sequence[Move],
        effort: Effort,
        rng: np.random.Generator,
    ) -> None:
        self._position, self._moves = position, list(moves)
        game = position.game
        believed, self._weights = believe(policy, position, effort, rng)

        tables = believed.select(np.tile(np.arange(len(believed)), len(moves)))
        make(tables, game, moves)
        if game.hand.phase is Phase.BIDDING:
            policy.bid_out(tables)
            for seat in game.rules.seats:
                count = game.rules.blind_nil_pass if seat in game.hand.blind else game.rules.nil_pass
                exchange(tables, place_of(game, seat), count)
        policy.play_out(tables)

        places = [place_of(game, seat) for seat in game.rules.seats]
        ends = np.concatenate([tables.as_dealt(tables.bids)[places], tables.as_dealt(tables.books)[places]])
        packed = np.ascontiguousarray(ends.T).view(np.int64).ravel()
        _, distinct, self._ending_of = np.unique(packed, return_index=True, return_inverse=True)
        finished = [ended(game, tuple(end[:4]), tuple(end[4:])) for end in ends.T[distinct].tolist()]
        self._endings = [(end, end.sheet()) for end in finished]

    def averages(self, measure: Measure) -> dict[Move, float]:
        return dict(zip(self._moves, (self._results(measure) @ self._weights).tolist(), strict=True))

    def gains(self, measure: Measure, over: Move) -> dict[Move, Gain]:
        """What each move gains over one of them."""
        results = self._results(measure)
        differences = results - results[self._moves.index(over)]
        means = differences @ self._weights
        errors = np.sqrt((differences - means[:, None]) ** 2 @ self._weights**2)
        return dict(zip(self._moves, map(Gain, means.tolist(), errors.tolist()), strict=True))

    def _results(self, measure: Measure) -> NDArray[np.float64]:
        """By move and deal."""
        measured = np.array([measure(*ending, self._position.seat) for ending in self._endings], dtype=float)
        return measured[self._ending_of].reshape(len(self._moves), -1)
