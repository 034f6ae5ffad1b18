import numpy as np
import pytest

from p2p_spades.bots.expert.network import Cases
from p2p_spades.bots.expert.policy import Policy, trained
from p2p_spades.bots.expert.training.__main__ import main
from p2p_spades.bots.expert.training.houses import some_house
from p2p_spades.bots.expert.training.learner import gradients, random_network
from p2p_spades.bots.expert.training.ppo import Trainer
from p2p_spades.bots.expert.training.selfplay import Lessons, deal, practise


def shapes(policy):
    return [layer.shape for network in (policy.bidding, policy.playing) for layer in network.layers]


def test_gradients_match_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    network, cases = random_network([5, 7, 6, 2], rng), rng.integers(-3, 4, (5, 40), dtype=np.int8)
    network.layers[-1] *= 20
    found = gradients(network, cases, slope=lambda outputs: outputs)
    for layer, gradient in zip(network.layers, found, strict=True):
        nudge = (1e-3 * gradient / np.linalg.norm(gradient)).astype(np.float32)
        before = (network(cases) ** 2).sum() / 2
        layer += nudge
        assert (network(cases) ** 2).sum() / 2 - before == pytest.approx((gradient * nudge).sum(), rel=0.02)
        layer -= nudge


def test_cases_in_groups_come_out_as_they_do_in_full():
    rng = np.random.default_rng(0)
    network = random_network([8, 7, 6, 2], rng)
    shared, own = (rng.integers(-3, 4, shape, dtype=np.int8) for shape in ((5, 400), (3, 1500)))
    cases = Cases(shared, rng.integers(0, 400, 1500), own)
    assert network.of_groups(cases) == pytest.approx(network(cases.in_full()), abs=1e-5)


@pytest.mark.parametrize(
    ("setting", "value"),
    [("nil_pass", 2), ("first_lead", "lowest_club"), ("trump_first_book", False), ("bid_order", "teams")],
)
def test_a_hand_is_practised_to_its_end_under_a_house_rule(setting, value):
    trainer, lessons = Trainer(seed=0), Lessons()
    houses = (some_house(trainer.rng) for _ in range(200))
    tables = deal(next(rules for rules in houses if getattr(rules, setting) == value), 20, trainer.rng)
    practise(trained(), trainer.critic.network, tables, trainer.rng, lessons)
    assert (tables.books.sum(axis=0) == 13).all()
    assert (len(lessons.bids), len(lessons.plays)) == (4, 48)


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_training_command_makes_weights_of_the_shipped_form(tmp_path, players):
    main([str(tmp_path / "weights.npz"), "--hands", "1", "--players", str(players)])
    assert shapes(Policy.load(tmp_path / "weights.npz")) == shapes(trained(players))


@pytest.mark.long
def test_a_seed_trains_the_same_weights_though_two_threads_share_the_work():
    first, second = Trainer(seed=0), Trainer(seed=0)
    assert list(first.train(rounds=2)) == list(second.train(rounds=2)) == [0.5, 1]
    assert np.array_equal(first.policy.playing.layers[0], second.policy.playing.layers[0])
