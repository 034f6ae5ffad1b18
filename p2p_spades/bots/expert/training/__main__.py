"""Train the expert's weights: `python -m p2p_spades.bots.expert.training FILE`."""

import argparse
from copy import deepcopy
from pathlib import Path

from p2p_spades.bots.expert.policy import Policy
from p2p_spades.bots.expert.training.learner import average
from p2p_spades.bots.expert.training.ppo import HANDS_A_ROUND, Trainer

_HANDS = {4: 4_500_000, 3: 300_000, 2: 500_000}
_AVERAGED = 0.1  # the last rounds' share


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m p2p_spades.bots.expert.training", description=__doc__)
    parser.add_argument("file", type=Path, help="where to save the weights")
    parser.add_argument("--players", type=int, choices=_HANDS, default=4, help="at a table (default 4)")
    parser.add_argument("--hands", type=int, help="how many to play (default: as for the shipped weights)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)

    hands = _HANDS[options.players] if options.hands is None else options.hands
    trainer, last_rounds = Trainer(options.seed, options.players), []
    options.file.touch()  # so that a bad path shows now, not at the end
    for done in trainer.train(max(1, hands // HANDS_A_ROUND)):
        if done > 1 - _AVERAGED:
            last_rounds.append(deepcopy(trainer.policy))
        print(f"\r{done * hands:,.0f} of {hands:,} hands", end="", flush=True)
    bidding, playing = [each.bidding for each in last_rounds], [each.playing for each in last_rounds]
    Policy(average(bidding), average(playing)).save(options.file)
    print()


if __name__ == "__main__":
    main()
