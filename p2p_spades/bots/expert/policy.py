"""The expert's instinct: how much it likes each bid or card before any search, at many tables at once.

It sees only the mover's cards, so a playout never profits from knowing where the others lie. The same
instinct plays out the sampled deals and judges how well each one explains what the others have done.
"""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Self

import numpy as np

from p2p_spades.bots.expert import features
from p2p_spades.bots.expert.holdings import SPADES, Floats, Indices, danger, length, winners
from p2p_spades.bots.expert.network import NeuralNet
from p2p_spades.bots.expert.tables import Options, Tables

LAYERS = 3
WEIGHTS = {4: "weights.npz", 3: "weights_for_three.npz", 2: "weights_for_two.npz"}
_NEVER = -60.0


@dataclass(frozen=True)
class Policy:
    bidding: NeuralNet
    playing: NeuralNet

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(
                *(
                    NeuralNet([saved[f"{name}{depth}"] for depth in range(LAYERS)])
                    for name in ("bidding", "playing")
                )
            )

    def save(self, path: Path) -> None:
        layers = {
            f"{name}{depth}": layer
            for name, network in vars(self).items()
            for depth, layer in enumerate(network.layers)
        }
        with path.open("wb") as file:
            np.savez(file, **layers)

    def bid_chances(self, tables: Tables, place: int) -> Floats:
        """By bid and table."""
        return bid_softmax(plain_bidding(tables, place) + self.bid_leanings(tables, place))

    def bid_leanings(self, tables: Tables, place: int) -> Floats:
        """What it adds to the log-odds of plain bidding."""
        return self.bidding(features.bids(tables, place))

    def play_likings(self, tables: Tables, options: Options) -> Floats:
        """A log-odds for each option. The network is spared the tables where there is no choice."""
        likings = np.zeros(len(options.table), dtype=np.float32)
        free = real_choices(options)
        if len(free):
            likings[free] = self.playing.of_groups(features.plays(tables, pick(options, free)))[0]
        return likings

    def bid_out(self, tables: Tables) -> None:
        for place in tables.rules.bidding_order(dealer=-1):
            if (tables.bids[place] < 0).any():
                tables.bids[place] = self.bid_chances(tables, place).argmax(axis=0)

    def play_out(self, tables: Tables) -> None:
        """Finish the hand at every table, each place doing what it likes best."""
        self.bid_out(tables)
        if tables.seeks_the_leader:
            tables.find_the_leader()
        while tables.books_left:
            options = tables.options()
            chosen = pick(options, best_of_each(self.play_likings(tables, options), options.table))
            tables.play(chosen.suit, chosen.rank)


@cache
def trained(players: int = 4) -> Policy:
    with resources.as_file(resources.files(__package__) / WEIGHTS[players]) as path:
        return Policy.load(path)


def plain_bidding(tables: Tables, place: int) -> Floats:
    """Log-odds, by bid and table, of a player who counts the hand and bids that. The network adds to them."""
    held, players = tables.held[place], tables.rules.players
    likings = -1.5 * (features.book_count(held, players) - tables.every_bid) ** 2
    if tables.rules.nil:
        risks = danger(held, features.cards_in_play(tables))
        trumps = 8.0 * winners(held[SPADES]) + 2.0 * np.maximum(length(held[SPADES]) - 3, 0)
        risk = (0.6 if players == 4 else 1.5) * risks.sum(axis=0)  # fewer players are less to hide under
        likings[0] = 6.0 - risk - trumps - 6.0 * (tables.bids[tables.opposite(place)] == 0)
    plain: Floats = np.where(tables.legal_bids(place), likings, -np.inf).astype(np.float32)
    return plain


def bid_softmax(likings: Floats) -> Floats:
    odds = np.exp(np.maximum(likings - likings.max(axis=0), _NEVER)) * np.isfinite(likings)
    chances: Floats = odds / odds.sum(axis=0)
    return chances


def play_softmax(likings: Floats, table: Indices) -> Floats:
    """`table` is in order, and names the table that each liking belongs to."""
    odds = np.exp(np.maximum(likings - _highest(likings, table), _NEVER))
    chances: Floats = (odds / np.bincount(table, odds)[table]).astype(np.float32)
    return chances


def best_of_each(likings: Floats, table: Indices) -> Indices:
    """The index of each table's highest liking."""
    best = np.flatnonzero(likings == _highest(likings, table))
    return best[_firsts(table[best])]


def real_choices(options: Options) -> Indices:
    """The options at tables that have more than one."""
    return np.flatnonzero(np.bincount(options.table)[options.table] > 1)


def pick(options: Options, indices: Indices) -> Options:
    return Options(options.table[indices], options.suit[indices], options.rank[indices])


def _firsts(table: Indices) -> Indices:
    return np.flatnonzero(np.append(True, table[1:] != table[:-1]))


def _highest(likings: Floats, table: Indices) -> Floats:
    highest = np.full(table[-1] + 1, -np.inf, dtype=np.float32)
    np.maximum.at(highest, table, likings)
    return highest[table]
