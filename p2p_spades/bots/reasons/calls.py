"""Reasons for the choices that only some house rules bring."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import phrases
from p2p_spades.engine import Blind, Call, Gift, Move, Pick


def of_call(call: Call) -> str:
    if call is Call.MISDEAL:
        return "Call a misdeal: this hand counts for few books, and a new deal costs nothing."
    return "You do not hold the lowest club, so somebody else leads."


def of_pick(outlook: Outlook, pick: Pick) -> str:
    card = outlook.position.offered
    assert card, "a pick is of the card offered"
    if outlook.is_spade(card):
        fact = "it is a spade"
    else:
        fact = (phrases.higher_still_out if outlook.over(card) else phrases.highest_left)(outlook, card)
    is_nil = outlook.bid_nil(outlook.seat)
    odds = "less" if (pick is Pick.KEEP) != is_nil else "more"
    then = f"the next card is {odds} likely to take a book"
    return f"{pick.value.capitalize()} {card.pretty}: {'you bid nil, ' * is_nil}{fact}, and {then}."


def of_gift(outlook: Outlook, gift: Gift) -> str:
    cards = " ".join(card.pretty for card in gift.cards)
    if outlook.bid_nil(outlook.seat):
        return f"Pass {cards}: you bid nil, so part with what is likeliest to win a book."
    return f"Pass {cards}: {{partner}} bid nil, and needs cards that lose."


def of_blind_answer(outlook: Outlook, answer: Move) -> str:
    proposed, scores = outlook.hand.proposed, outlook.game.scores
    behind = max(scores) - scores[outlook.rules.side_of(outlook.seat)]
    if answer is Blind.LOOK:
        risk = "a blind bid is a gamble" if proposed is None else f"a team seldom takes {proposed} books"
        return f"Look at the cards: {risk}."
    if (books := answer if isinstance(answer, int) else proposed) is not None:
        return f"Bid {books} blind: it scores double, and a team takes six or seven books on average."
    return f"Bid blind: you are {behind} behind, and this may be the last hand."
