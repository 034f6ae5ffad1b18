"""Settle what this hand is for just now, and play the card that a rule of thumb gives for that aim."""

from collections.abc import Sequence

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Suit
from p2p_spades.engine.scoring import POINTS_A_BOOK


def play(outlook: Outlook) -> Card:
    if outlook.nil_stands(outlook.seat):
        return _duck(outlook)
    if _may_leave_it_with_a_nil(outlook):
        return _least_missed(outlook, outlook.losers) if _wants_books(outlook) else _duck(outlook)
    if outlook.partner is not None and outlook.nil_stands(outlook.partner):
        return _cover(outlook, outlook.partner)
    for rival in outlook.rivals:
        if outlook.nil_stands(rival) and not _pressed(outlook) and (card := _attack(outlook, rival)):
            return card
    return _win(outlook) if _wants_books(outlook) else _duck(outlook)


def _may_leave_it_with_a_nil(outlook: Outlook) -> bool:
    """Setting a nil outweighs a book, unless the bid cannot do without this one and has more at stake."""
    winner = outlook.hand.book.winner
    if not (outlook.losers and winner in outlook.rivals and outlook.nil_stands(winner)):
        return False
    if outlook.need(outlook.seat) != outlook.books_left:
        return True
    _, bid = outlook.game.tally(outlook.rules.side_of(outlook.seat))
    return not outlook.still_to_play and outlook.rules.nil >= POINTS_A_BOOK * bid


def _pressed(outlook: Outlook) -> bool:
    """Whether the team's own bid leaves no book to give away."""
    need = outlook.need(outlook.seat) - outlook.sure_spades()
    return need > 0 and outlook.books_left >= outlook.need(outlook.seat) >= outlook.books_left / 2 - 1


def _wants_books(outlook: Outlook) -> bool:
    if not outlook.bags_hurt:
        return True
    need = outlook.need(outlook.seat)
    if outlook.counts_for_side(outlook.seat) and outlook.sure_spades() < need <= outlook.books_left:
        return True
    theirs = sum({outlook.rules.side_of(seat): outlook.need(seat) for seat in outlook.rivals}.values())
    return 0 < theirs <= outlook.books_left and outlook.books_left - need - theirs <= 1


def _length(outlook: Outlook, card: Card) -> int:
    return len(outlook.held[outlook.rules.suit_of(card)])


def _win(outlook: Outlook) -> Card:
    book = outlook.hand.book
    if not book.cards:
        return max(outlook.playable, key=lambda card: _lead_merit(outlook, card))
    led, winners = outlook.led, outlook.winners
    partner_leads = book.winner == outlook.partner and outlook.counts_for_side(book.winner)
    if not winners or outlook.partner_has_it():
        return _least_missed(outlook, outlook.losers or winners)
    for card in winners:
        if outlook.will_hold(card):
            return card
    if outlook.rules.suit_of(winners[0]) is not led:
        return winners[0]
    if len(book.cards) == 2 and outlook.over(winners[-1]) < outlook.over(outlook.best) - partner_leads:
        return next(card for card in winners if outlook.over(card) == outlook.over(winners[-1]))
    return _least_missed(outlook, outlook.playable)


def _lead_merit(outlook: Outlook, card: Card) -> float:
    suit = outlook.rules.suit_of(card)
    low_first = -outlook.rules.strength(card) / 20
    if any(outlook.may_trump(seat, suit) for seat in outlook.rivals):
        return low_first + (2 if outlook.rules.players == 2 else -3)  # a lone rival soon runs out of trumps
    if not outlook.over(card):
        return low_first + (5 if suit is not Suit.SPADES else 1.5 * (_length(outlook, card) > 2))
    if suit is Suit.SPADES:
        return low_first - 2
    if outlook.partner is not None and outlook.may_trump(outlook.partner, suit):
        return low_first + 4
    top = outlook.held[suit][-1]
    if outlook.over(top) == 1:
        sequence = sum(outlook.over(each) == 1 for each in outlook.held[suit]) > 1
        return low_first + (3 if sequence and outlook.over(card) == 1 else -1)
    return low_first + (2 / _length(outlook, card) if outlook.held[Suit.SPADES] else 0)


def _least_missed(outlook: Outlook, cards: Sequence[Card]) -> Card:
    def worth(card: Card) -> tuple[bool, bool, bool, int, int]:
        honour = outlook.over(outlook.held[outlook.rules.suit_of(card)][-1])
        guards_an_honour = honour <= 2 and _length(outlook, card) <= honour + 1
        strength = outlook.rules.strength(card)
        return (
            outlook.is_spade(card),
            not outlook.over(card),
            guards_an_honour,
            _length(outlook, card),
            strength,
        )

    return min(cards, key=worth)


def _duck(outlook: Outlook) -> Card:
    if not outlook.hand.book.cards:
        return min(
            outlook.playable,
            key=lambda card: (not outlook.over(card), outlook.under(card), -outlook.over(card)),
        )
    if losers := outlook.losers:
        return max(losers, key=lambda card: (_liability(outlook, card), outlook.rules.strength(card)))
    lowest = outlook.playable[0]
    return lowest if outlook.still_to_play and outlook.over(lowest) else outlook.playable[-1]


def _liability(outlook: Outlook, card: Card) -> int:
    """How likely the card is to win a book later: low cards in its suit shelter it."""
    lower_held = outlook.held[outlook.rules.suit_of(card)][0]
    sheltered = 0 if outlook.is_spade(card) else 2 * _length(outlook, card)
    return outlook.under(card) + outlook.under(lower_held) - sheltered + 5 * outlook.is_spade(card)


def _cover(outlook: Outlook, partner: int) -> Card:
    book = outlook.hand.book
    if not book.cards:
        return min(outlook.playable, key=lambda card: _cover_lead_risk(outlook, partner, card))
    winners, led = outlook.winners, outlook.led
    if not winners:
        return _least_missed(outlook, outlook.playable)
    if book.winner == partner:
        return winners[0]
    if partner in outlook.still_to_play and not outlook.is_out(partner, led):
        if outlook.rules.suit_of(outlook.best) is led and outlook.over(outlook.best) > 1:
            return winners[-1] if outlook.rules.suit_of(winners[0]) is led else winners[0]
    elif not outlook.still_to_play and outlook.need(outlook.seat) > outlook.sure_spades():
        return winners[0]
    return _win(outlook) if _pressed(outlook) else _least_missed(outlook, outlook.losers or winners)


def _cover_lead_risk(outlook: Outlook, partner: int, card: Card) -> tuple[float, int]:
    suit = outlook.rules.suit_of(card)
    risk = 0.5 * bool(outlook.over(card)) if outlook.is_out(partner, suit) else outlook.over(card)
    return risk + 0.25 * outlook.is_spade(card), outlook.rules.strength(card)


def _attack(outlook: Outlook, nil: int) -> Card | None:
    """A card that leaves the nil a chance to take this book, if there is such a chance."""
    book = outlook.hand.book
    if not book.cards:
        leads = [card for card in outlook.playable if not outlook.is_out(nil, outlook.rules.suit_of(card))]
        return min(leads, key=outlook.under, default=None)
    led = outlook.led
    catchable = (
        outlook.rules.suit_of(outlook.best) is led
        and outlook.over(outlook.best) > 2
        and not outlook.is_out(nil, led)
    )
    if book.winner == nil or (nil in outlook.still_to_play and catchable):
        return _duck(outlook)
    return None
