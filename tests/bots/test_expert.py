"""The expert's machinery, held to the engine and to arithmetic."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from p2p_spades.bots import steady
from p2p_spades.bots.calls import expert_can_follow
from p2p_spades.bots.expert import features
from p2p_spades.bots.expert.belief import Effort, beliefs, effective_size
from p2p_spades.bots.expert.bridge import dealt, face, holdings, make, place_of
from p2p_spades.bots.expert.deals import HAS, LENGTH, LOWEST, TRAITS, Deals
from p2p_spades.bots.expert.evidence import Evidence
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.expert.trial import Trial
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.stakes import points_gained
from p2p_spades.engine import STANDARD, Card, Game, Phase, Position, Suit, card, cards
from tests.bots.helpers import at, random_positions
from tests.bots.test_choose import some_start
from tests.bots.test_complaints import ELEVEN_BOOKS, NO_DIAMONDS
from tests.engine.helpers import any_rules, deal


def rng():
    return np.random.default_rng(0)


def as_bits(game, held):
    piles = [held[seat] for seat in game.rules.clockwise_from(game.hand.dealer + 1)]
    piles += [()] * (4 - len(piles))
    piles[3] = piles[3] or set(game.rules.cards).difference(*piles)
    return np.array([holdings(game, pile) for pile in piles])[..., None]


def possible_deals(position, count, rng):
    return Deals(position).draw(np.zeros((3, *TRAITS)), count, rng)


def steadys_position(cards_played, seed):
    game, dealt = Game.start(STANDARD, 3), deal(STANDARD, Random(seed))
    while len(game.hand.plays) < cards_played:
        game = dealt.make(game, steady.choose(dealt.position(game)))
    return dealt.position(game)


def first_belief(position, effort):
    return next(beliefs(trained(), Replay(position), effort, rng()))


def as_cards(game, bits):
    """One deal, by seat."""
    faces = {each: face(game.redealt(), each) for each in game.rules.cards}
    return [
        {each for each, (suit, rank) in faces.items() if bits[place_of(game, seat), suit] >> rank & 1}
        for seat in game.rules.seats
    ]


def replayed(position, deals):
    return Replay(position).now.with_deals(possible_deals(position, deals, rng()))


def lowest_of_equals(position):
    faces = {face(position.game, each) for each in Outlook(position).playable}
    return {(suit, rank) for suit, rank in faces if (suit, rank + 1) not in faces}


followed_rules = any_rules(players=[2, 3, 4, 4]).filter(lambda rules: expert_can_follow(Game.start(rules, 0)))


@settings(max_examples=40)
@given(followed_rules, st.integers())
def test_lockstep_tables_agree_with_the_engine_at_every_move(rules, seed):
    random = Random(seed)
    turns = random_positions(some_start(rules, random), random)
    turns = [turn for turn in turns if turn[0].game.hand.phase not in (Phase.BLIND, Phase.DRAWING)]
    first, _, held = turns[0]
    tables = dealt(first.game, as_bits(first.game, held))
    for position, move, held in turns:
        game = position.game
        if game.hand.exchanged and not (tables.played or tables.leader):
            tables.held = as_bits(game, held)
        if game.hand.phase is Phase.BIDDING:
            legal = np.flatnonzero(tables.legal_bids(place_of(game, position.seat)))
            assert legal.tolist() == Outlook(position).bids
        elif isinstance(move, Card):
            options = tables.options()
            assert set(zip(options.suit, options.rank, strict=True)) == lowest_of_equals(position)
        make(tables, game, [move])
    hand = game.after(move).hand
    seats = rules.clockwise_from(hand.dealer + 1)
    assert tables.as_dealt(tables.books)[:, 0].tolist() == [hand.books[seat] for seat in seats]
    if not (hand.bids_itself or hand.blind):
        assert tables.as_dealt(tables.bids)[:, 0].tolist() == [hand.bids[seat] for seat in seats]


@settings(max_examples=30)
@given(followed_rules, st.integers())
def test_the_engine_accepts_the_hand_so_far_in_every_possible_deal(rules, seed):
    random = Random(seed)
    positions = [each for each, _, _ in random_positions(some_start(rules, random), random)]
    position = random.choice(
        [each for each in positions if Outlook(each).bids or Outlook(each).playable][-53:]
    )
    assume(position.game.hand.phase is not Phase.BLIND)
    game, deals = position.game, possible_deals(position, 3, rng())
    for index in range(3):
        held = as_cards(game, deals[..., index])
        assert [len(each) for each in held] == [rules.books] * rules.players
        assert np.bitwise_count(np.bitwise_or.reduce(deals[..., index])).sum() == 52 - len(position.discards)
        assert not set(position.discards).intersection(set().union(*held))
        for earlier, move in moves_so_far(game):
            if isinstance(move, Card) or (
                isinstance(move, int) and earlier.hand.to_move not in game.hand.exchanged
            ):
                Position(earlier, held[earlier.hand.to_move]).check(move)
            held[earlier.hand.to_move].discard(move)
        assert set(position.passed) <= {
            *held[rules.left_of(position.seat, 2)],
            *position.cards,
            *game.hand.plays,
        }
        assert held[position.seat] == set(position.cards)


def test_every_possible_deal_is_equally_likely():
    position = at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS)
    unseen = set(cards("JC QC 3H TH JH JS"))
    # Seat 0 has shown that it has no spades.
    expected = {
        (frozenset(first), frozenset(second))
        for first in combinations(unseen - {card("JS")}, 2)
        for second in combinations(unseen.difference(first), 2)
    }
    distinct, copies = np.unique(possible_deals(position, 60_000, rng()), axis=2, return_counts=True)
    drawn = Counter()
    for index, count in enumerate(copies):
        held = as_cards(position.game, distinct[..., index])
        drawn[tuple(frozenset(held[seat]).difference(played_by(position.game, seat)) for seat in (0, 2))] = (
            count
        )
    assert set(drawn) == expected
    assert np.array_equal(np.unique(Deals(position).every(), axis=2), distinct)
    assert Deals(position).count() == Deals(position).every().shape[-1] == len(expected)
    assert list(drawn.values()) == pytest.approx([60_000 / len(expected)] * len(expected), rel=0.15)


def test_a_leaning_makes_a_deal_likelier_by_the_sum_for_its_traits():
    deals, leaning = Deals(at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS)), np.zeros((3, *TRAITS))
    leaning[:, [HAS, LOWEST, LENGTH]] = rng().normal(0, 0.3, leaning.shape)
    distinct, copies = np.unique(deals.draw(leaning, 60_000, rng()), axis=2, return_counts=True)
    logs = sum(
        deals.traits(distinct[place]) @ leaning[pile].ravel() for pile, place in enumerate(deals.places)
    )
    assert copies / 60_000 == pytest.approx(np.exp(logs) / np.exp(logs).sum(), abs=0.004)


def test_drawn_deals_put_each_card_where_a_count_of_every_deal_does():
    position = steadys_position(32, seed=2)
    assert 2_000 < Deals(position).count() < 40_000
    drawn, counted = (first_belief(position, Effort(read, 10_000)) for read in (500, 10_000))
    assert drawn.noise.all()
    assert not counted.noise.any()
    for rank in range(13):
        chances = [(each.held >> rank & 1) @ each.weights for each in (drawn, counted)]
        assert chances[0] == pytest.approx(chances[1], abs=0.1)


def test_deals_drawn_to_fit_count_for_far_more_than_fair_ones():
    position = steadys_position(22, seed=1)
    evidence, fair = Evidence(trained(), Replay(position)), possible_deals(position, 800, rng())
    weights = np.exp(sum(evidence.of_all(place, fair) for place in Deals(position).places))
    assert (
        effective_size(first_belief(position, Effort(800, 800)).weights) > 150 > 5 * effective_size(weights)
    )


def test_the_policy_is_told_nothing_of_where_the_hidden_cards_are():
    for position, _, _ in list(random_positions(Game.start(STANDARD, 3), Random(2)))[::5]:
        tables = replayed(position, deals=20)
        if position.game.hand.phase is Phase.BIDDING:
            told = features.bids(tables, position.seat)
        else:
            told = features.plays(tables, tables.options()).in_full()
        told = told.reshape(len(told), 20, -1)
        assert (told == told[:, :1]).all()


def test_tables_remember_who_picked_a_suit_and_who_ducked_in_it():
    tables = replayed(at(NO_DIAMONDS, (3, 3, 3, 3), "5D 2D 3D"), deals=1)
    assert np.argwhere(tables.picked[..., 0]).tolist() == [[0, Suit.DIAMONDS]]
    assert not tables.ducked.any()  # the second may wait for its partner, and the third's partner is winning

    tables = replayed(at(NO_DIAMONDS, (3, 3, 3, 3), "5D 9D 3D"), deals=1)
    assert np.argwhere(tables.ducked[..., 0]).tolist() == [[2, Suit.DIAMONDS]]


def test_it_believes_that_the_big_bidder_has_the_ace_of_spades_and_the_nil_has_not():
    held, weights, _ = first_belief(at(NO_DIAMONDS, (7, 0, 2)), Effort(400, 200))
    big_bidder, nil, _, _ = (held[:, 3] & 1) @ weights
    assert big_bidder > 0.6
    assert nil < 0.05


def test_a_trial_finds_the_exact_worth_of_a_sure_thing():
    # The queen takes this book or none, as whoever has the last spade takes the next.
    position = at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS + "TH 3H JH")
    trial = Trial(Replay(position), cards("2H QH"), Effort(100, 100), rng())
    gain = trial.gain(lambda game, sheet, seat: sheet.books[seat], card("QH"), over=card("2H"))
    assert gain == (pytest.approx(1), 0)
    assert not trial.go_on(cards("2H QH"))


def test_another_batch_narrows_the_error_of_the_moves_that_go_on():
    position = steadys_position(28, seed=1)
    first, second, *_, last = moves = Outlook(position).playable
    trial = Trial(Replay(position), moves, Effort(200, 50), rng())
    going_on, dropped = (trial.gain(points_gained, move, first) for move in (last, second))
    assert trial.go_on([first, last])
    assert trial.gain(points_gained, last, first).error < going_on.error
    assert trial.gain(points_gained, second, first) == dropped
