"""A gentle bot for children. It bids its big cards, counts nothing, and often plays whatever comes to hand.

It may be a child's partner, so it does not take its partner's books, and it looks after a nil.
"""

from p2p_spades.bots.outlook import Outlook, luck
from p2p_spades.engine import Blind, Card, Move, Phase, Pick, Position, Suit

_CARELESSNESS = 0.4
_TEN, _KING = 8, 11


def choose(position: Position) -> Move:
    outlook = Outlook(position)
    if outlook.hand.phase is Phase.BLIND:
        return Blind.LOOK
    if offered := position.offered:
        is_good = outlook.is_spade(offered) or outlook.rules.strength(offered) >= _TEN
        return Pick.KEEP if is_good else Pick.DISCARD
    if outlook.hand.phase is Phase.BIDDING:
        big_cards = sum(outlook.rules.strength(card) >= _KING for card in position.cards)
        long_spades = max(0, len(outlook.held[Suit.SPADES]) - (3 if outlook.rules.players == 4 else 2))
        count = max(1, big_cards + long_spades, outlook.least_bid_to_play())
        return min(outlook.bids, key=lambda bid: (bid == 0, abs(bid - count)))
    return _play(outlook)


def _play(outlook: Outlook) -> Card:
    book, cards = outlook.hand.book, outlook.playable
    winners, losers = outlook.winners, outlook.losers
    if outlook.nil_stands(outlook.seat):
        return losers[-1] if losers else cards[0]
    if outlook.nil_stands(outlook.partner):
        return winners[-1] if winners else cards[0]
    if book.cards and book.winner == outlook.partner:
        return (losers or cards)[0]
    chance = luck(outlook.position)
    if chance.random() < _CARELESSNESS:
        return chance.choice(cards)
    if not book.cards:
        return cards[-1]
    return (winners or cards)[0]
