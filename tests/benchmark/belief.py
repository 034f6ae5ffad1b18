"""How many deals count in the expert's trials, and how long it takes, in hands against itself."""

import time
from random import Random
from statistics import median

import numpy as np

from p2p_spades.bots.expert.belief import effective_size
from p2p_spades.bots.expert.deals import TRAITS, Deals
from p2p_spades.bots.expert.evidence import Evidence
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.expert.search import decide, generator
from p2p_spades.engine import STANDARD, Game, Phase
from tests.benchmark.figures import Figure, spread
from tests.engine.helpers import deal

FAIR_DEALS = 800


def belief(plan):
    random, seconds, sizes, fair_sizes = Random(plan.seed), [], [], []
    for number in range(plan.hands):
        game, dealt = Game.start(STANDARD, number % 4), deal(STANDARD, random)
        while game.hand.phase is not Phase.DONE:
            position, began = dealt.position(game), time.thread_time()
            move, trial, _ = decide(position)
            if trial:
                seconds.append(time.thread_time() - began)
                if len(game.hand.finished) >= 3:
                    sizes.append(trial.effective_deals)
                    fair_sizes.append(_size_of_fair_deals(position))
            game = dealt.make(game, move)
    yield Figure(
        "Effective deals in a trial, from the fourth book",
        f"median {median(sizes):.0f}, of {len(sizes)} trials",
        f"median {median(fair_sizes):.0f} with {FAIR_DEALS} fair deals, weighted",
        "150",
        median(sizes) >= 150,
    )
    is_met = median(seconds) <= 0.25 and max(seconds) <= 1
    yield Figure(
        "Time for a move that has a trial", spread(seconds), "none", "250 ms, and 1 s at worst", is_met
    )


def _size_of_fair_deals(position):
    deals, evidence = Deals(position), Evidence(trained(), Replay(position))
    held = deals.draw(np.zeros((3, *TRAITS)), FAIR_DEALS, generator(position))
    return effective_size(np.exp(sum(evidence.of_all(place, held) for place in deals.places)))
