"""How likely a player was to bid and play as they did, with each of many hands.

The policy stands for the player, who may follow it closely, loosely or hardly at all. Which of these they are
is judged from the same moves, so a bot is read sharply and a beginner's whim misleads little.
"""

from typing import NamedTuple

import numpy as np

from p2p_spades.bots.expert.bridge import face, place_of
from p2p_spades.bots.expert.holdings import SPADES, Holdings, Weights, length
from p2p_spades.bots.expert.policy import Policy, best_of_each, bid_softmax, plain_bidding
from p2p_spades.bots.expert.replay import Moment, Replay
from p2p_spades.bots.expert.tables import SUITS, Tables
from p2p_spades.engine import Card, Phase


class _Players(NamedTuple):
    """A row to a kind of player. They are fitted to the moves of `expert`, `steady` and `easy`."""

    share: Weights
    softness: Weights  # divides the policy's log-odds for a card
    odd_plays: Weights
    not_lowest: Weights  # how often one of touching cards is played that is not the lowest
    plain_bids: Weights  # how often the bid is a plain count, and not the policy's
    odd_bids: Weights


_KINDS = _Players(
    *np.array(
        [
            (0.5, 1.7, 0.10, 0.03, 0.1, 0.001),
            (0.4, 3.5, 0.25, 0.25, 0.7, 0.003),
            (0.1, 6.0, 0.50, 0.40, 1.0, 0.02),
        ]
    ).T[..., None]
)
_BID_SOFTNESS = 1.5
# In the draw for two, players keep spades, aces and kings: how much likelier one is to be in a hand for that.
_KEPT_CARDS = np.where(SUITS == SPADES, 0xFFFF, 0b11).astype(np.uint16)
_KEPT_ODDS = 7.0


class Evidence:
    """`held` is whole deals, but the answer for a place depends on its own hand alone. Answers are logs."""

    def __init__(self, policy: Policy, replay: Replay) -> None:
        self._policy, position = policy, replay.position
        self._bids: dict[int, tuple[Moment, int]] = {}
        self._plays: list[list[tuple[Moment, int, int]]] = [[], [], [], []]
        self._kept_odds = [1.0] * 4
        if position.game.rules.picks:
            rival = position.game.rules.left_of(position.seat)
            is_blind = rival in position.game.hand.blind  # and so drew for a nil
            self._kept_odds[place_of(position.game, rival)] = 1 / _KEPT_ODDS if is_blind else _KEPT_ODDS
        for moment, move in replay.moves:
            game = moment.game
            if game.hand.to_move == position.seat:
                continue
            place = place_of(game, game.hand.to_move)
            if isinstance(move, Card):
                self._plays[place].append((moment, *face(game, move, position.discards)))
            elif isinstance(move, int) and game.hand.phase is Phase.BIDDING:
                self._bids[place] = moment, move

    def before_play(self, place: int, held: Holdings) -> Weights:
        """Of its draw and its bid."""
        logs: Weights = np.log(self._before_play(place, held).sum(axis=0))
        return logs

    def of_all(self, place: int, held: Holdings) -> Weights:
        hands = np.ascontiguousarray(held[place].T).view(np.uint64).ravel()
        _, distinct, which = np.unique(hands, return_index=True, return_inverse=True)
        held = held[..., distinct]
        chances = self._before_play(place, held)
        for moment, suit, rank in self._plays[place]:
            chances *= self._of_play(moment.with_deals(held), suit, rank)
        logs: Weights = np.log(chances.sum(axis=0))[which]
        return logs

    def _before_play(self, place: int, held: Holdings) -> Weights:
        """By kind of player and deal."""
        drawn: Weights = _KINDS.share * self._kept_odds[place] ** length(held[place] & _KEPT_CARDS).sum(
            axis=0
        )
        if place not in self._bids:
            return drawn
        moment, bid = self._bids[place]
        tables = moment.with_deals(held)
        plain = plain_bidding(tables, place)
        learnt, counted = (
            bid_softmax(likings / _BID_SOFTNESS)[bid]
            for likings in (plain + self._policy.bid_leanings(tables, place), plain)
        )
        chances: Weights = learnt + _KINDS.plain_bids * (counted - learnt) + _KINDS.odd_bids
        return drawn * chances

    def _of_play(self, tables: Tables, suit: int, rank: int) -> Weights:
        options = tables.options()
        likings, widths = self._policy.play_likings(tables, options), np.bincount(options.table)
        # The option that stands for the card is the nearest at or below it in its suit.
        nearness = np.where((options.suit == suit) & (options.rank >= rank), -options.rank, -np.inf)
        made = best_of_each(nearness.astype(np.float32), options.table)
        against = np.exp(np.minimum(likings - likings[made][options.table], 60) / _KINDS.softness)
        liked = 1 / np.add.reduceat(against, widths.cumsum() - widths, axis=1)
        chances: Weights = liked + _KINDS.odd_plays * (1 / widths - liked)
        has_equal_above = tables.held[tables.turn, suit] & np.uint16(1 << rank >> 1) != 0
        is_lowest = options.rank[made] == rank
        return chances * np.where(is_lowest, 1 - _KINDS.not_lowest * has_equal_above, _KINDS.not_lowest)
