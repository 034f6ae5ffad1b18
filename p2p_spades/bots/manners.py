"""The moves that make a person shout. Each is sometimes right, so a bot needs a good reason for one."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Move


def is_frowned_on(outlook: Outlook, move: Move) -> bool:
    if not isinstance(move, Card):
        return move == 0 and outlook.bid_nil(outlook.partner)
    if _wastes_a_winner(outlook, move):
        return True
    if not (outlook.winners and outlook.losers) or outlook.nil_stands(outlook.seat):
        return False
    book, wins = outlook.hand.book, move in outlook.winners
    if outlook.nil_stands(book.winner):
        return wins != (book.winner == outlook.partner)
    return wins and outlook.partner_has_it()


def _wastes_a_winner(outlook: Outlook, card: Card) -> bool:
    """The best card left in its suit, given to a book that it cannot take while books are still needed."""
    is_wanted = outlook.need(outlook.seat) > outlook.sure_spades() and not outlook.any_nil_stands()
    return (
        is_wanted
        and card in outlook.losers
        and not outlook.over(card)
        and any(map(outlook.over, outlook.losers))
    )
