"""What cards are worth where two or three play, and so which to keep in the two-handed draw.

With so few hands nearly every spade takes a book, and even a side ace is often trumped.
"""

from statistics import fmean

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Pick

# In books, by the number of players, and then by how many higher cards of its suit are unseen.
# They are a least-squares fit to this bot's own hands. A top spade is over 1, as it also draws trumps.
SPADE_CARDS = {2: (1.4, 1.2, 1.0, 0.9, 0.7), 3: (1.5, 1.35, 1.1, 0.95, 0.8)}
SIDE_CARDS = {2: (0.45, 0.3, 0.1, 0.05, 0.0), 3: (0.6, 0.4, 0.2, 0.05, -0.05)}
_FOR_EACH_BOOK_OVERBID = 0.15
MARGIN = 0.7  # no partner makes up for bad luck


def worth(outlook: Outlook, card: Card) -> float:
    worths = (SPADE_CARDS if outlook.is_spade(card) else SIDE_CARDS)[outlook.rules.players]
    return worths[min(outlook.over(card), len(worths) - 1)]


def books_alone(outlook: Outlook) -> float:
    """What it is safe to count on."""
    share = outlook.rules.books / outlook.rules.players
    overbid = sum(bid - share for bid in outlook.hand.bids if bid is not None)
    books = sum(worth(outlook, card) for card in outlook.position.cards)
    return books - _FOR_EACH_BOOK_OVERBID * overbid - MARGIN


def pick(outlook: Outlook, offered: Card) -> Pick:
    """Keep what is better than the next card is on average. For a blind nil, better means lower."""
    average = fmean(worth(outlook, card) for suit in outlook.unseen for card in suit)
    is_wanted = (worth(outlook, offered) >= average) != outlook.bid_nil(outlook.seat)
    return Pick.KEEP if is_wanted else Pick.DISCARD
