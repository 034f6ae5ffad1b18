"""The hand so far, gone over once as everybody saw it, so that any deal can be put at any moment of it."""

from typing import NamedTuple

import numpy as np

from p2p_spades.bots.expert.bridge import dealt, holdings, make, place_of
from p2p_spades.bots.expert.deals import known_cards, unseen_cards
from p2p_spades.bots.expert.holdings import Holdings, without
from p2p_spades.bots.expert.tables import Tables
from p2p_spades.bots.history import moves_so_far
from p2p_spades.engine import Game, Move, Phase, Position


class Moment(NamedTuple):
    """`tables` is one table, with all the unseen cards in one hand. The policy never asks who has which."""

    game: Game
    tables: Tables
    played: Holdings
    gone: Holdings  # no longer in play: the finished books, and the discards that are remembered

    def with_deals(self, held: Holdings) -> Tables:
        """`held` is as play began: by place from the dealer's left, suit and deal."""
        tables, players = self.tables.select(np.zeros(held.shape[-1], dtype=np.intp)), self.game.rules.players
        rows = [*self.game.rules.clockwise_from(int(self.tables.leader[0])), *range(players, 4)]
        tables.held = without(held[rows] & ~self.played, self.gone)
        return tables


class Replay:
    def __init__(self, position: Position) -> None:
        self.position, game = position, position.game
        held = known_cards(position)
        held[place_of(game, position.seat + 1)] |= unseen_cards(position)
        tables = dealt(game, without(held, holdings(game, position.discards))[..., None])
        self.moves: list[tuple[Moment, Move]] = []
        for earlier, move in moves_so_far(game):
            if earlier.hand.phase is not Phase.DRAWING:
                self.moves.append((self._moment(earlier, tables), move))
                make(tables, earlier, [move], position.discards)
        self.now = self._moment(game, tables)

    def _moment(self, game: Game, tables: Tables) -> Moment:
        played = holdings(game, [*game.hand.plays, *self.position.discards])[:, None]
        gone = played ^ holdings(game, game.hand.book.cards)[:, None]
        return Moment(game, tables.select(np.zeros(1, dtype=np.intp)), played, gone)
