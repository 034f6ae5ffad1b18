"""A short look at new weights: that training learns, and that `expert` wins and bids sensibly."""

from statistics import fmean

import numpy as np

from p2p_spades.bots.expert.training.ppo import Trainer
from p2p_spades.bots.expert.training.selfplay import deal, side_points
from p2p_spades.engine import STANDARD
from p2p_spades.study.match import match
from tests.benchmark.figures import Figure, margin


def weights(plan):
    trainer = Trainer(seed=0)
    before = _average_score(trainer.policy)
    list(trainer.train(plan.rounds))
    after = _average_score(trainer.policy)
    yield Figure(
        f"A side's score after {plan.rounds} rounds of self-play",
        f"{after:+.1f} points a hand",
        f"{before:+.1f} with random weights",
        "10 more",
        bool(after > before + 10),
    )

    result = match("expert", "steady", STANDARD, plan.few_deals)
    measured = margin(result, plan.few_deals)
    yield Figure("Against steady, standard", measured, "0", "the interval above 0", result.low > 0)
    own, steadys = (habits.nils_made for habits in result.habits)
    is_met = bool(own) and fmean(own) > 0.6
    yield Figure("Nils made in that match", _share(own), f"{_share(steadys)} by steady", "over 60%", is_met)


def _average_score(policy):
    tables = deal(STANDARD, 500, np.random.default_rng(0))
    policy.play_out(tables)
    return side_points(tables).mean()


def _share(made):
    return f"{sum(made)} of {len(made)}"
