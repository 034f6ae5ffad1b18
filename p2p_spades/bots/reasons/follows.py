"""Reasons for a card played to a book that somebody else led."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import phrases
from p2p_spades.bots.reasons.phrases import who
from p2p_spades.engine import Card, Suit


def reason(outlook: Outlook, card: Card) -> str:
    if for_a_nil := _for_a_nil(outlook, card):
        return f"{for_a_nil[0]} {card.pretty}: {for_a_nil[1]}."
    verb, why = (_winning if card in outlook.winners else _losing)(outlook, card)
    return f"{verb} {card.pretty}: {phrases.despite_a_nil(outlook, why)}."


def _for_a_nil(outlook: Outlook, card: Card) -> tuple[str, str] | None:
    winner, best, wins = outlook.hand.book.winner, outlook.best.pretty, card in outlook.winners
    if outlook.nil_stands(outlook.seat):
        if not wins:
            losers = [each for each in outlook.held[outlook.rules.suit_of(card)] if each in outlook.losers]
            is_highest = outlook.are_equals([card, losers[-1]]) and not outlook.are_equals(losers)
            kept = f" while you keep the safer {losers[0].pretty}" if is_highest else ""
            return _losing_verb(outlook, card), f"you bid nil, and it loses to {best}{kept}"
        if not outlook.losers:
            return "Play", f"you bid nil, but every card that you may play beats {best}"
        return None
    if outlook.nil_stands(winner) and wins == (winner == outlook.partner):
        verb = "Cover with" if wins else _losing_verb(outlook, card)
        return verb, f"{who(outlook, winner)} bid nil, and is winning with {best}"
    for seat in filter(outlook.nil_stands, outlook.still_to_play):
        waiting = f"{who(outlook, seat)} bid nil and has still to play"
        if outlook.is_out(seat, outlook.led):
            continue
        if seat == outlook.partner and wins:
            return "Cover with", f"{waiting}, and it is easier to get under than {best}"
        if seat != outlook.partner and not wins and outlook.winners and outlook.over(outlook.best) > 1:
            return _losing_verb(outlook, card), f"{waiting}, so leave only {best} to get under"
    return None


def _winning(outlook: Outlook, card: Card) -> tuple[str, str]:
    best, use = outlook.best.pretty, phrases.use_for_a_book(outlook)
    if outlook.rules.suit_of(card) is not outlook.led:
        verb, fact = "Trump with", f"you have no {outlook.led.word}"
        fact += f" and it beats {best}" if outlook.is_spade(outlook.best) else ""
    elif not outlook.still_to_play:
        verb, fact = "Take the book with", "you play last"
    elif not outlook.over(card):
        verb, fact = "Play", phrases.highest_left(outlook, card)
    else:
        verb, fact = "Play", f"it beats {best}"
    if not outlook.losers and not (use and outlook.are_equals([card, outlook.winners[-1]])):
        forced = f"every card that you may play beats {best}"
        return verb, f"{forced}, {_what_is_left(outlook, card) or f'and {use or fact}'}"
    if outlook.losers and outlook.partner_has_it():
        spent = "it cannot take a bag later" if outlook.bags_hurt else "the next lead may be yours"
        return "Overtake with", f"{who(outlook, outlook.hand.book.winner)} is winning, but this way {spent}"
    if not use and outlook.bags_hurt:
        return verb, f"{fact}, and once played it cannot take a bag later"
    return verb, f"{fact}, and {use}" if use else fact


def _losing(outlook: Outlook, card: Card) -> tuple[str, str]:
    verb, best, rest = _losing_verb(outlook, card), outlook.best.pretty, _what_is_left(outlook, card)
    if outlook.hand.book.winner == outlook.partner:
        fact = f"{{partner}} is already winning with {best}"
    elif not outlook.winners:
        fact = f"you cannot beat {best}"
    elif no_use := phrases.no_use_for_a_book(outlook):
        return verb, no_use
    else:
        could_trump = outlook.rules.suit_of(card) not in (outlook.led, Suit.SPADES)
        kept = f"it keeps {'your spades' if could_trump else outlook.winners[-1].pretty} for later"
        if outlook.partner in outlook.still_to_play and not outlook.nil_stands(outlook.partner):
            return verb, f"{{partner}} has still to play, and {kept}"
        return verb, kept
    return verb, f"{fact}, {rest}" if rest else fact


def _losing_verb(outlook: Outlook, card: Card) -> str:
    if outlook.rules.suit_of(card) is not outlook.led:
        return "Throw away"
    return "Duck with" if outlook.winners else "Play"


def _what_is_left(outlook: Outlook, card: Card) -> str | None:
    """What parting with this card, and not another of its suit, does for the rest of the hand."""
    suit = outlook.rules.suit_of(card)
    held = outlook.held[suit]
    if len(held) == 1:
        can_trump = suit is not Suit.SPADES and outlook.held[Suit.SPADES] and outlook.unseen[suit]
        return f"and once you have no {suit.word} you can trump them" if can_trump else None
    if outlook.are_equals(held):
        return None
    if outlook.are_equals([held[0], card]):
        return f"so keep {held[-1].pretty} for later" if outlook.over(held[-1]) <= 2 else "so play low"
    for rival in filter(outlook.nil_stands, outlook.rivals):
        if not outlook.is_out(rival, suit):
            return f"so keep {held[0].pretty} to get under {who(outlook, rival)}, who bid nil"
    if outlook.need(outlook.seat) > outlook.sure_spades() and not outlook.are_equals([card, held[-1]]):
        return f"so keep {held[-1].pretty} for later"
    return "so get rid of a card that might take a bag later" if outlook.bags_hurt else None
