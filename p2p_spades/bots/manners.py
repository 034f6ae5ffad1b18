"""The moves that make a person shout. Each is sometimes right, so a bot needs a good reason for one."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Move
from p2p_spades.engine.scoring import POINTS_A_BOOK

_PRICE_OF_A_FROWN = 2.0
# Shares of a suit's unseen cards that a nil could be caught with.
_LOW_LEAD = 0.7
_FAR_EASIER = 0.25


def price_of_manners(outlook: Outlook, move: Move) -> float:
    """About how many points a move must gain to be forgiven."""
    return POINTS_A_BOOK * _hidden_books(outlook, move) or _PRICE_OF_A_FROWN * is_frowned_on(outlook, move)


def is_frowned_on(outlook: Outlook, move: Move) -> bool:
    if not isinstance(move, Card):
        return (move == 0 and outlook.bid_nil(outlook.partner)) or _hidden_books(outlook, move) > 0
    if _wastes_a_winner(outlook, move) or _exposes_the_partners_nil(outlook, move):
        return True
    if not (outlook.winners and outlook.losers) or outlook.nil_stands(outlook.seat):
        return False
    book, wins = outlook.hand.book, move in outlook.winners
    if outlook.nil_stands(book.winner):
        return wins != (book.winner == outlook.partner)
    return wins and outlook.partner_has_it()


def _hidden_books(outlook: Outlook, bid: Move) -> int:
    """The sure books that a bid leaves out. A partner who is told "1" expects one book."""
    if not isinstance(bid, int) or (outlook.rules.nil and not bid):
        return 0
    return max(0, min(outlook.sure_books(), max(outlook.bids)) - bid)


def _exposes_the_partners_nil(outlook: Outlook, card: Card) -> bool:
    """A low lead, where another would be far easier to get under."""
    partner = outlook.partner
    if outlook.hand.book.cards or partner is None or not outlook.nil_stands(partner):
        return False

    def danger(lead: Card) -> float:
        suit = outlook.rules.suit_of(lead)
        return 0 if outlook.is_out(partner, suit) else outlook.over(lead) / len(outlook.unseen[suit])

    return danger(card) > max(_LOW_LEAD, min(map(danger, outlook.playable)) + _FAR_EASIER)


def _wastes_a_winner(outlook: Outlook, card: Card) -> bool:
    """The best card left in its suit, given to a book that it cannot take while books are still needed."""
    is_wanted = outlook.need(outlook.seat) > outlook.sure_spades() and not outlook.any_nil_stands()
    return (
        is_wanted
        and card in outlook.losers
        and not outlook.over(card)
        and any(map(outlook.over, outlook.losers))
    )
