"""Between the engine's seats and cards, and the places and closed-up ranks of `Tables`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from p2p_spades.bots.expert.holdings import Holdings
from p2p_spades.bots.expert.tables import Tables
from p2p_spades.engine import Call, Card, Game, Move, Phase, Rules


def place_of(game: Game, seat: int) -> int:
    """A seat's place counted from the dealer's left."""
    return (seat - game.hand.dealer - 1) % game.rules.players


def face(game: Game, card: Card, discards: Iterable[Card] = ()) -> tuple[int, int]:
    """A card's suit, and how many higher cards of that suit are neither discarded nor in a finished book."""
    in_play = ~game.hand.played | sum(1 << each.number for each in game.hand.book.cards)
    in_play &= ~sum(1 << each.number for each in discards)
    return game.rules.suit_of(card), (_higher_cards(game.rules)[card] & in_play).bit_count()


def holdings(game: Game, cards: Iterable[Card]) -> Holdings:
    """Cards by suit, ranked as at the start of the hand."""
    bits, higher = [0] * 4, _higher_cards(game.rules)
    for card in cards:
        bits[game.rules.suit_of(card)] |= 1 << higher[card].bit_count()
    return np.array(bits, dtype=np.uint16)


def dealt(game: Game, held: Holdings) -> Tables:
    """Tables at the start of the game's present hand, with any blind bids already made."""
    tables = Tables(game.rules, held)
    for seat in game.hand.blind:
        tables.bids[place_of(game, seat)] = game.hand.bids[seat] or int(not game.is_nil(seat))
    if game.hand.bids_itself:  # with these bids and no fear of bags, the policy goes for every book
        tables.bids[: game.rules.players], tables.bags_hurt = game.rules.books // game.rules.players, False
    return tables


def make(tables: Tables, game: Game, moves: Sequence[Move], discards: Sequence[Card] = ()) -> None:
    """Make each move at an equal share of the tables, which all stand where the game does."""
    share = len(tables) // len(moves)
    if cards := [face(game, move, discards) for move in moves if isinstance(move, Card)]:
        tables.play(*np.array(cards, dtype=np.int8).T.repeat(share, axis=1))
    elif Call.LACK in moves:
        tables.give_the_lead(1)
    elif game.hand.phase is Phase.BIDDING:
        bids = [move for move in moves if isinstance(move, int)]
        tables.bids[place_of(game, game.hand.to_move)] = np.repeat(bids, share)


@lru_cache(maxsize=8)
def _higher_cards(rules: Rules) -> dict[Card, int]:
    """Those above each card in its suit, as one bit for each card's number."""
    return {
        card: sum(
            1 << other.number for other in rules.cards_in(rules.suit_of(card)) if rules.beats(other, card)
        )
        for card in rules.cards
    }
