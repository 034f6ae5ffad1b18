"""A trial at a table of two or three, which the policy has never played: `steady` plays the deals out.

It goes through the engine one card at a time, so it can afford few deals. That is too slow and too noisy to
choose moves by, and enough for a review to find a clear mistake.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from p2p_spades.bots import steady
from p2p_spades.bots.expert.belief import Effort
from p2p_spades.bots.expert.deals import draw_shapes, shapes_of_others, shapes_within
from p2p_spades.bots.expert.trial import Trial
from p2p_spades.bots.open_cards import OpenCards
from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Game, Move, Phase, Position, Suit

_SLOWER = 8
_MOST_MOVES = 4
# Two players keep their spades and top cards: how much likelier one is to be in a hand than a low card is.
_KEPT = 6.0


class SmallTrial(Trial):
    def __init__(
        self, position: Position, moves: Sequence[Move], effort: Effort, rng: np.random.Generator
    ) -> None:
        self._position, self._moves = position, list(moves)
        deals = list(possible_hands(position, effort.deals // _SLOWER, rng))
        ends = [_played_out(position, move, *deal) for move in moves for deal in deals]
        self._weights = np.full(len(deals), 1 / len(deals))
        self._endings, self._ending_of = [(end, end.sheet()) for end in ends], np.arange(len(ends))


def tempting_moves(position: Position) -> list[Move]:
    """What `steady` would do, then the bids beside that, or the highest and lowest cards."""
    outlook, usual = Outlook(position), steady.choose(position)
    if isinstance(usual, int):
        return [bid for bid in (usual, usual - 1, usual + 1) if bid in outlook.bids]
    cards: list[Card] = []
    for card in (
        usual,
        *outlook.winners[:1],
        outlook.playable[0],
        outlook.playable[-1],
        *outlook.losers[-1:],
    ):
        if isinstance(card, Card) and not any(outlook.are_equals([card, each]) for each in cards):
            cards.append(card)
    return [*cards[:_MOST_MOVES]]


def possible_hands(
    position: Position, count: int, rng: np.random.Generator
) -> Iterator[tuple[list[list[Card]], list[Card]]]:
    """Deals that fit the moves so far: the hands by seat, and the unseen cards that are in none."""
    outlook, rules = Outlook(position), position.game.rules
    lengths = np.array([len(suit) for suit in outlook.unseen])
    piles = shapes_of_others(position, lengths)
    piles.append(shapes_within(lengths, int(lengths.sum() - sum(shapes[0].sum() for shapes, _ in piles))))
    if rules.picks:
        shapes, ways = piles[0]
        piles = [(shapes, ways * _KEPT ** shapes[:, Suit.SPADES]), piles[1], shapes_within(lengths, 0)]

    def luck_of(card: Card) -> float:
        is_kept = rules.picks and not outlook.is_spade(card) and outlook.over(card) < 2
        return rng.exponential() / (_KEPT if is_kept else 1)

    for ends in draw_shapes(piles, lengths, count, rng).cumsum(axis=0).transpose(1, 2, 0).tolist():
        dealt: list[list[Card]] = [[], [], []]
        for suit, (first, second, _) in zip(outlook.unseen, ends, strict=True):
            cards = sorted(suit, key=luck_of)
            for pile, more in zip(dealt, (cards[:first], cards[first:second], cards[second:]), strict=True):
                pile += more
        by_place = [list(position.cards), *dealt]
        spare = by_place[rules.players]
        hands = [by_place[rules.left_of(seat, -position.seat)] for seat in rules.seats]
        yield hands, [spare[index] for index in rng.permutation(len(spare))]


def _played_out(position: Position, move: Move, hands: list[list[Card]], spare: list[Card]) -> Game:
    rules, discards = position.game.rules, [*position.discards, *spare]
    # Each of two players has seen half of the cards that are out, and plays on that.
    seen = [discards[: rules.books], discards[rules.books :]] if rules.picks else []
    cards = OpenCards(hands, discards=seen[:: -1 if position.seat else 1])
    game = cards.make(position.game, move)
    while game.hand.phase is not Phase.DONE:
        game = cards.make(game, steady.choose(cards.position(game)))
    return game
