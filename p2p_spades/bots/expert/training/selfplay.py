"""Hands that the policy plays against itself, and how much better than expected each choice turned out.

"Expected" is the word of a critic that sees all four hands, which takes most of the luck of the deal out of
the lesson. The critic is used only here, and is not kept.

The company is mixed. Some seats bid a plain count of their hand: otherwise self-play would drift into private
bidding conventions, which a person across the table does not share. Some are erratic, and now and then make
any move at all: otherwise it would never meet a beginner's positions, such as a nil that leads a king.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from p2p_spades.bots.expert import features
from p2p_spades.bots.expert.exchanges import exchange
from p2p_spades.bots.expert.holdings import (
    ONE,
    SPADES,
    Counts,
    Floats,
    Holdings,
    Indices,
    Weights,
    length,
    without,
)
from p2p_spades.bots.expert.network import NeuralNet
from p2p_spades.bots.expert.policy import (
    Policy,
    best_of_each,
    bid_softmax,
    pick,
    plain_bidding,
    play_softmax,
    real_choices,
)
from p2p_spades.bots.expert.tables import SPARE, SUITS, Tables
from p2p_spades.bots.stakes import net_points, sheet_if
from p2p_spades.engine import Game, Rules, Suit

_POINTS_PER_UNIT = 50
_PLAIN_BIDDERS = 0.25
_BLIND_NILS = 0.02
_WHIMS = (0.0, 0.15, 0.6)  # how often a seat moves on a whim
_SHARES_OF_SEATS = (0.88, 0.07, 0.05)
_RASH_NILS = 0.25  # of the bids made on a whim
_ODD_PICKS = 0.05
_FORGOTTEN_DISCARDS = 0.1  # of the hands for two, since a record does not show them
# How far a choice answers for what happens later: the lambda of generalised advantage estimation.
_REACH = 0.82


class Bids(NamedTuple):
    """One column to a decision."""

    features: Counts
    plain: Floats
    chosen: Indices
    chance: Floats
    advantage: Floats


class Plays(NamedTuple):
    """`features` has a column to an option; the rest have one to a decision, which has `width` options."""

    features: Counts
    width: Indices
    chosen: Indices
    chance: Floats
    advantage: Floats


class Forecasts(NamedTuple):
    """What the critic saw, and the points that it should have expected for each place from the mover's on."""

    features: Counts
    points: Floats


@dataclass
class Lessons:
    bids: list[Bids] = field(default_factory=list)
    plays: list[Plays] = field(default_factory=list)
    forecasts: list[Forecasts] = field(default_factory=list)


class _Step(NamedTuple):
    """One move at every table. `order` is the places as dealt, from the mover's on."""

    seen: Counts
    order: Indices
    lesson: Bids | Plays | None
    learners: Indices


def deal(rules: Rules, count: int, rng: np.random.Generator) -> Tables:
    cards = [(suit, rank) for suit in Suit for rank in range(len(rules.cards_in(suit)))]
    if rules.picks:
        return _drawn(rules, cards, count, rng)
    places = np.where(np.arange(52) < rules.players * rules.books, np.arange(52) % rules.players, SPARE)
    return Tables(rules, _piles(cards, rng.permuted(np.tile(places[:, None], count), axis=0)))


def _drawn(rules: Rules, cards: list[tuple[Suit, int]], count: int, rng: np.random.Generator) -> Tables:
    """Two players keep their spades, aces and kings. One's discards leave play, as its own do in a trial."""
    is_good = np.array([suit is Suit.SPADES or rank < 2 for suit, rank in cards])
    first, second = rng.permuted(np.tile(np.arange(52)[:, None], count), axis=0).reshape(2, -1, count)
    kept = second + (first - second) * (is_good[first] ^ (rng.random(first.shape) < _ODD_PICKS))
    drawer, places = np.arange(len(first))[:, None] % 2, np.empty((52, count), dtype=np.intp)
    np.put_along_axis(places, kept, drawer, axis=0)
    np.put_along_axis(places, first + second - kept, 2 + (drawer + np.arange(count)) % 2, axis=0)
    held = _piles(cards, places)
    gone = held[2] * (rng.random(count) >= _FORGOTTEN_DISCARDS)
    held[SPARE] |= held[2] ^ gone
    held[2] = 0
    return Tables(rules, without(held, gone))


def _piles(cards: list[tuple[Suit, int]], places: Indices) -> Holdings:
    """`places` is by card and table."""
    held = np.zeros((4, 4, places.shape[1]), dtype=np.uint16)
    for (suit, rank), place in zip(cards, places, strict=True):
        held[:, suit] |= (place == SUITS) * np.uint16(1 << rank)
    return held


def side_points(tables: Tables) -> Floats:
    """What the finished hand scored for each place's side, by place as dealt and table."""
    game = Game.start(tables.rules, dealer=tables.rules.players - 1)
    bids, books = (tables.as_dealt(each).T.tolist() for each in (tables.bids, tables.books))
    sheets = (sheet_if(game, tuple(bid), tuple(taken)) for bid, taken in zip(bids, books, strict=True))
    by_side = np.array([net_points(game, sheet) for sheet in sheets], dtype=np.float32).T
    return by_side[[tables.rules.side_of(seat) for seat in tables.rules.seats]]


def critic_features(tables: Tables, place: int) -> Counts:
    in_play = features.cards_in_play(tables)
    unseen = np.bitwise_or.reduce(tables.held) ^ tables.held[place]
    rows = features.house(tables) + features.contracts(tables, place) + features.book_so_far(tables, unseen)
    over_best = ((ONE << tables.best_rank.astype(np.uint16)) - ONE) * (tables.best_suit == SUITS)
    for other in tables.around(place):
        held = tables.held[other]
        following = features.of_led_suit(tables, held)
        higher = length(np.bitwise_or.reduce(held & over_best)) * (tables.turn > 0)
        shortness = np.maximum(in_play[:SPADES] // 4 - length(held[:SPADES]), 0).sum(axis=0, dtype=np.int8)
        rows += features.strength(held, in_play)
        rows += [tables.bids[other] < 0, np.minimum(shortness, length(held[SPADES]))]
        rows += [following == 0, higher > 0, (higher == length(following)) & (higher > 0)]
    return features.stack(rows, len(tables))


def practise(
    policy: Policy, critic: NeuralNet, tables: Tables, rng: np.random.Generator, into: Lessons
) -> None:
    """Play freshly dealt tables to the end, and add what they teach to `into`."""
    rules = tables.rules
    if rules.blind_nil:
        bids = tables.bids[: rules.players]
        bids[rng.random(bids.shape) < _BLIND_NILS] = 0
    whims = rng.choice(_WHIMS, size=tables.bids.shape, p=_SHARES_OF_SEATS)
    steps = [_bid(policy, tables, place, whims[place], rng) for place in rules.bidding_order(dealer=-1)]
    for place in rules.seats:
        exchange(tables, place, rules.nil_pass)
    if tables.seeks_the_leader:
        tables.find_the_leader()
    steps += [_play(policy, tables, whims, rng) for _ in range(rules.players * (rules.books - 1))]
    policy.play_out(tables)
    ahead = side_points(tables) / np.float32(_POINTS_PER_UNIT)
    rivals = [1, 3] if rules.has_partners else list(rules.seats[1:])
    for seen, order, lesson, learners in reversed(steps):
        expected, returned = critic(seen), np.take_along_axis(ahead, order, axis=0)
        into.forecasts.append(Forecasts(seen, returned))
        surprise = returned - expected
        advantage = (surprise[0] - surprise[rivals].mean(axis=0))[learners]
        if isinstance(lesson, Bids):
            into.bids.append(lesson._replace(advantage=advantage))
        elif lesson:
            into.plays.append(lesson._replace(advantage=advantage))
        np.put_along_axis(ahead, order, expected + _REACH * surprise, axis=0)


def _step(tables: Tables, place: int, lesson: Bids | Plays | None, learners: Indices) -> _Step:
    order = (np.array(tables.rules.clockwise_from(place))[:, None] + tables.leader) % tables.rules.players
    return _Step(critic_features(tables, place), order, lesson, learners)


def _bid(policy: Policy, tables: Tables, place: int, whims: Weights, rng: np.random.Generator) -> _Step:
    seen, plain = features.bids(tables, place), plain_bidding(tables, place)
    learning = (rng.random(len(tables)) >= _PLAIN_BIDDERS) & (whims == 0)
    likings = plain + policy.bidding(seen) * learning
    on_a_whim = rng.random(len(tables)) < whims
    likings[:, on_a_whim] /= 5
    likings[0, on_a_whim & (rng.random(len(tables)) < _RASH_NILS)] += 10
    chosen = (likings + rng.gumbel(size=likings.shape)).argmax(axis=0)
    learners = np.flatnonzero(learning)
    chance = bid_softmax(likings)[chosen[learners], learners]
    lesson = Bids(seen[:, learners], plain[:, learners], chosen[learners], chance, np.zeros_like(chance))
    step = _step(tables, place, lesson, learners)
    tables.bids[place] = chosen
    return step


def _play(policy: Policy, tables: Tables, whims_as_dealt: Weights, rng: np.random.Generator) -> _Step:
    whims = whims_as_dealt[(tables.turn + tables.leader) % tables.rules.players, np.arange(len(tables))]
    options = tables.options()
    free = real_choices(options)
    seen = features.plays(tables, pick(options, free)).in_full()
    likings = np.zeros(len(options.table), dtype=np.float32)
    likings[free] = policy.playing(seen)[0]
    likings *= (rng.random(len(tables)) >= whims)[options.table]
    chosen = best_of_each(likings + rng.gumbel(size=len(likings)).astype(np.float32), options.table)
    width = np.bincount(options.table)
    learners = np.flatnonzero((width > 1) & (whims == 0))
    within = chosen - (width.cumsum() - width)
    chance = play_softmax(likings, options.table)[chosen[learners]]
    learnt = seen.compress(whims[options.table[free]] == 0, axis=1)
    lesson = Plays(learnt, width[learners], within[learners], chance, np.zeros_like(chance))
    step = _step(tables, tables.turn, lesson, learners)
    tables.play(options.suit[chosen], options.rank[chosen])
    return step
