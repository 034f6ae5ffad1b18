"""The expert's machinery, held to the engine and to arithmetic."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from p2p_spades.bots.calls import expert_can_follow
from p2p_spades.bots.expert import features
from p2p_spades.bots.expert.belief import Effort, believe
from p2p_spades.bots.expert.bridge import dealt, face, holdings, make, place_of
from p2p_spades.bots.expert.deals import possible_deals
from p2p_spades.bots.expert.policy import trained
from p2p_spades.bots.expert.trial import Trial
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import STANDARD, Card, Game, Phase, Position, Suit, card, cards
from tests.bots.helpers import at, random_positions
from tests.bots.test_choose import some_start
from tests.bots.test_complaints import ELEVEN_BOOKS, NO_DIAMONDS
from tests.engine.helpers import any_rules


def rng():
    return np.random.default_rng(0)


def as_bits(game, held):
    return np.array([holdings(game, held[seat]) for seat in game.rules.clockwise_from(game.hand.dealer + 1)])[
        ..., None
    ]


def as_cards(game, bits):
    """One deal, by seat."""
    faces = {each: face(game.redealt(), each) for each in game.rules.cards}
    return [
        {each for each, (suit, rank) in faces.items() if bits[place_of(game, seat), suit] >> rank & 1}
        for seat in game.rules.seats
    ]


def replayed(position, deals):
    tables = dealt(position.game, possible_deals(position, deals, rng()))
    for earlier, move in moves_so_far(position.game):
        make(tables, earlier, [move])
    return tables


def lowest_of_equals(position):
    faces = {face(position.game, each) for each in Outlook(position).playable}
    return {(suit, rank) for suit, rank in faces if (suit, rank + 1) not in faces}


followed_rules = any_rules(players=[4]).filter(lambda rules: expert_can_follow(Game.start(rules, 0)))


@settings(max_examples=40)
@given(followed_rules, st.integers())
def test_lockstep_tables_agree_with_the_engine_at_every_move(rules, seed):
    random = Random(seed)
    turns = random_positions(some_start(rules, random), random)
    turns = [turn for turn in turns if turn[0].game.hand.phase is not Phase.BLIND]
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
        assert [len(each) for each in held] == [13] * 4
        assert set().union(*held) == set(rules.cards)
        for earlier, move in moves_so_far(game):
            if isinstance(move, Card) or earlier.hand.to_move not in game.hand.exchanged:
                Position(earlier, held[earlier.hand.to_move]).check(move)
            held[earlier.hand.to_move].discard(move)
        assert set(position.passed) <= {*held[position.seat ^ 2], *position.cards, *game.hand.plays}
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
    assert list(drawn.values()) == pytest.approx([60_000 / len(expected)] * len(expected), rel=0.15)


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
    tables, weights = believe(trained(), at(NO_DIAMONDS, (7, 0, 2)), Effort(200, 10_000), rng())
    big_bidder, nil, _, _ = (tables.held[:, 3] & 1) @ weights
    assert big_bidder > 0.6
    assert nil < 0.05


def test_a_trial_finds_the_exact_worth_of_a_sure_thing():
    # The queen takes this book or none, as whoever has the last spade takes the next.
    position = at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS + "TH 3H JH")
    trial = Trial(trained(), position, cards("2H QH"), Effort(100, 1000), rng())
    gains = trial.gains(lambda game, sheet, seat: sheet.books[seat], over=card("2H"))
    assert gains[card("2H")] == (0, 0)
    assert gains[card("QH")] == pytest.approx((1, 0))
