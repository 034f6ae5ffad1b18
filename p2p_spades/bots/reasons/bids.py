"""Reasons for a bid: the books that a player would count, and what else bears on it."""

from collections.abc import Iterator

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import phrases
from p2p_spades.bots.reasons.phrases import number_of
from p2p_spades.engine import Suit
from p2p_spades.engine.wording import counted, listed

_SIDE_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
_ACE, _KING, _SIX = 12, 11, 4
_TOP_SPADES = 4
_USUAL_SPADES = 3


def reason(outlook: Outlook, bid: int) -> str:
    rules = outlook.rules
    call = f"Bid {rules.bid_words(bid)}" if bid or rules.nil else "Pass"
    if len(outlook.bids) == 1:
        return f"{call}: it is the only bid that you may make."
    if not bid and rules.nil:
        may_pass = rules.nil_pass and not outlook.bid_nil(outlook.partner)
        then = f" You may then pass {number_of(rules.nil_pass, 'card')} to {{partner}}." if may_pass else ""
        return f"{call}: you have {listed(_nil_signs(outlook))}.{then}"
    counts = list(_counts(outlook))
    items = [f"{cards} for {counted(books, 'book')}" for cards, books in counts[:1]]
    items += [f"{cards} for {books}" for cards, books in counts[1:]]
    total = sum(books for _, books in counts)
    have = listed(items) if items else "no book to count on"
    return f"{call}: you have {have}.{_against_the_count(bid, total)}{_besides(outlook, bid)}"


def _counts(outlook: Outlook) -> Iterator[tuple[str, int]]:
    """Cards, and the books that they count for. With fewer players, kings are trumped and low spades win."""
    spades, rules = outlook.held[Suit.SPADES], outlook.rules
    sides = [outlook.held[suit] for suit in _SIDE_SUITS]
    if aces := [card for held in sides for card in held if rules.strength(card) == _ACE]:
        yield aces[0].pretty if len(aces) == 1 else number_of(len(aces), "side ace"), len(aces)
    if rules.players < 4:
        if spades:
            yield number_of(len(spades), "spade"), len(spades)
        return
    if kings := [card for held in sides for card in held if rules.strength(card) == _KING and len(held) > 1]:
        yield kings[0].pretty if len(kings) == 1 else number_of(len(kings), "guarded side king"), len(kings)
    if tops := outlook.top_spades():
        yield " ".join(card.pretty for card in tops), len(tops)
    long = len(spades) - max(_USUAL_SPADES, len(tops))
    if long > 0:
        yield f"length in {number_of(len(spades), 'spade')}", long
    spare = min(len(spades), _USUAL_SPADES) - max(1, len(tops))
    if spare > 0 and (short := next(_short_suits(outlook), None)):
        yield f"a spade to trump with ({short})", 1


def _against_the_count(bid: int, total: int) -> str:
    if bid < total:
        return f" That is {total}, with {total - bid} to spare."
    if bid > total:
        return f" That leaves {bid - total} to find among your other cards."
    return ""


def _nil_signs(outlook: Outlook) -> Iterator[str]:
    spades = outlook.held[Suit.SPADES]
    if spades and outlook.over(spades[-1]) < _TOP_SPADES - 1:
        yield number_of(len(spades), "spade")
    else:
        yield f"no spade above {spades[-1].pretty}" if spades else "no spades"
    sides = [outlook.held[suit] for suit in _SIDE_SUITS]
    low = sum(outlook.rules.strength(card) <= _SIX for held in sides for card in held)
    if low:
        yield f"{number_of(low, 'side card')} below a seven"
    yield from _short_suits(outlook)


def _short_suits(outlook: Outlook) -> Iterator[str]:
    for suit in _SIDE_SUITS:
        if len(held := outlook.held[suit]) < 2:
            yield f"only one {suit.word.removesuffix('s')}" if held else f"no {suit.word}"


def _besides(outlook: Outlook, bid: int) -> str:
    if bid and bid == min(each for each in outlook.bids if each) > 1:
        return " The rules allow no smaller number."
    if bid and bid == outlook.least_bid_to_play():
        return " With less, the hand is thrown in."
    if outlook.partner is not None and outlook.bid_nil(outlook.partner):
        return f" You must also cover {phrases.who(outlook, outlook.partner)}, who bid nil."
    if outlook.rules.counts_sets:
        return " Being set too often loses the game."
    if outlook.hand.bids.count(None) == 1:
        total = sum(each or 0 for each in outlook.hand.bids)
        return (
            f" The other bid is {total}."
            if outlook.rules.players == 2
            else f" The others have bid {total} in all."
        )
    return ""
