"""The moves that make a person shout. Each is sometimes right, so a bot needs a good reason for one."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Move

_FAR_EASIER = 3  # so many fewer cards that the nil could be caught with


def is_frowned_on(outlook: Outlook, move: Move) -> bool:
    if not isinstance(move, Card):
        return (move == 0 and outlook.bid_nil(outlook.partner)) or _hides_sure_books(outlook, move)
    if _wastes_a_winner(outlook, move) or _exposes_the_partners_nil(outlook, move):
        return True
    if not (outlook.winners and outlook.losers) or outlook.nil_stands(outlook.seat):
        return False
    book, wins = outlook.hand.book, move in outlook.winners
    if outlook.nil_stands(book.winner):
        return wins != (book.winner == outlook.partner)
    return wins and outlook.partner_has_it()


def _hides_sure_books(outlook: Outlook, bid: Move) -> bool:
    """A partner who is told "1" expects one book."""
    sure = outlook.sure_books()
    return isinstance(bid, int) and bool(bid or not outlook.rules.nil) and bid < sure <= max(outlook.bids)


def _exposes_the_partners_nil(outlook: Outlook, card: Card) -> bool:
    """A low lead, where another would be far easier to get under."""
    partner = outlook.partner
    if outlook.hand.book.cards or partner is None or not outlook.nil_stands(partner):
        return False

    def catches(lead: Card) -> int:
        return 0 if outlook.is_out(partner, outlook.rules.suit_of(lead)) else outlook.over(lead)

    is_low = catches(card) > outlook.under(card)
    return is_low and catches(card) >= min(map(catches, outlook.playable)) + _FAR_EASIER


def _wastes_a_winner(outlook: Outlook, card: Card) -> bool:
    """The best card left in its suit, given to a book that it cannot take while books are still needed."""
    is_wanted = outlook.need(outlook.seat) > outlook.sure_spades() and not outlook.any_nil_stands()
    return (
        is_wanted
        and card in outlook.losers
        and not outlook.over(card)
        and any(map(outlook.over, outlook.losers))
    )
