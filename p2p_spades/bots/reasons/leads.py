"""Reasons for a lead."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import phrases
from p2p_spades.engine import Card, Suit


def reason(outlook: Outlook, card: Card) -> str:
    usual = (_loser if outlook.over(card) else _winner)(outlook, card)
    return f"Lead {card.pretty}: {_for_a_nil(outlook, card) or phrases.despite_a_nil(outlook, usual)}."


def _for_a_nil(outlook: Outlook, card: Card) -> str | None:
    suit, over, under = outlook.rules.suit_of(card), outlook.over(card), outlook.under(card)
    if outlook.nil_stands(outlook.seat) and over:
        return f"you bid nil, and {phrases.higher_still_out(outlook, card)}"
    if outlook.partner is not None and outlook.nil_stands(outlook.partner):
        if outlook.is_out(outlook.partner, suit):
            return f"{{partner}} bid nil, and has no {suit.word} to be caught with"
        if not over:
            return f"{{partner}} bid nil, and {phrases.highest_left(outlook, card)}"
        if under > over:
            return "{partner} bid nil, and a high lead is easy to get under"
        if over <= min(map(outlook.over, outlook.playable)):
            return "{partner} bid nil, and you have no higher lead"
    for rival in filter(outlook.nil_stands, outlook.rivals):
        if over and not outlook.is_out(rival, suit):
            catch = f"may be caught with a higher {phrases.one_of_suit(outlook, card)}"
            why = "a low lead is hard to get under" if over > 2 * under else catch
            return f"{phrases.who(outlook, rival)} bid nil, and {why}"
    return None


def _winner(outlook: Outlook, card: Card) -> str:
    suit = outlook.rules.suit_of(card)
    if not outlook.unseen[suit] and suit is not Suit.SPADES and outlook.unseen[Suit.SPADES]:
        return f"nobody else has any {suit.word}, so it takes a spade to beat it"
    highest, use = phrases.highest_left(outlook, card), phrases.use_for_a_book(outlook)
    return f"{highest}, and {use}" if use else highest


def _loser(outlook: Outlook, card: Card) -> str:
    suit = outlook.rules.suit_of(card)
    held, higher = outlook.held[suit], phrases.higher_still_out(outlook, card)
    partner = outlook.partner
    if no_use := phrases.no_use_for_a_book(outlook):
        return f"{no_use}; {higher}"
    if partner is not None and outlook.may_trump(partner, suit) and not outlook.bid_nil(partner):
        return f"{{partner}} has no {suit.word}, and may be able to trump it"
    if outlook.rules.players == 2 and outlook.may_trump(rival := outlook.rivals[0], suit):
        return f"{phrases.who(outlook, rival)} has no {suit.word}, and must spend a spade to take it"
    equals = [each for each in held if each != card and outlook.over(each) == 1]
    if outlook.over(card) == 1 and equals:
        top = outlook.unseen[suit][-1].pretty
        return f"only {top} is out above it, and once that is gone your {equals[-1].pretty} is high"
    if suit is Suit.SPADES:
        return f"it draws out spades, of which {phrases.still_out(outlook, str(len(outlook.unseen[suit])))}"
    if len(held) <= 2 and outlook.held[Suit.SPADES]:
        few = phrases.number_of(len(held), phrases.one_of_suit(outlook, card))
        return f"you have only {few}, and once you have none you can trump them"
    if outlook.over(held[-1]) < outlook.over(card) and outlook.over(held[-1]) <= 2:
        return f"it gives up the lead cheaply, and keeps {held[-1].pretty} for later"
    return f"{higher}, so it gives up little"
