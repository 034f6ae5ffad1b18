"""How likely a hand is to make a nil, and which cards it would be safest without."""

from collections.abc import Collection
from itertools import combinations
from math import prod

from p2p_spades.bots.outlook import Outlook
from p2p_spades.engine import Card, Position, Suit

_WORTH_SHEDDING = 7  # so many of the most dangerous cards are considered
# The chance that a nil's lowest, second and third card of a suit is caught, for each lower card outside
# beyond the 1, 3 and 5 that it can stand.
_CAUGHT = (0.035, 0.03, 0.012)


def nil_chance(outlook: Outlook) -> float:
    """Before the bid, and so with the cards that it may then pass."""
    count = outlook.rules.nil_pass
    return _chance_without(outlook, cards_to_shed(outlook, count)) if count else _chance(outlook)


def cards_to_shed(outlook: Outlook, count: int) -> tuple[Card, ...]:
    def danger(card: Card) -> float:
        lower_held = outlook.held[outlook.rules.suit_of(card)].index(card)
        return outlook.rules.strength(card) + (6 if outlook.is_spade(card) else -2.5 * lower_held)

    worst = sorted(outlook.position.cards, key=danger, reverse=True)[:_WORTH_SHEDDING]
    return max(combinations(worst, count), key=lambda cards: _chance_without(outlook, cards))


def _chance_without(outlook: Outlook, cards: Collection[Card]) -> float:
    return _chance(Outlook(Position(outlook.game, set(outlook.position.cards).difference(cards))))


def _chance(outlook: Outlook) -> float:
    spades = outlook.held[Suit.SPADES]
    if outlook.sure_spades():
        return 0.0
    side_suits = prod(
        1 - risk * max(0, outlook.under(card) - 2 * index - 1)
        for suit in Suit
        if suit is not Suit.SPADES
        for index, (card, risk) in enumerate(zip(outlook.held[suit], _CAUGHT, strict=False))
    )
    # A spade cannot be thrown away, so every one must be ducked or covered.
    trumps = prod(1 - 0.55 ** (outlook.over(card) + 0.5) for card in spades) * 0.55 ** max(0, len(spades) - 3)
    if outlook.rules.players < 4:  # with fewer cards to hide under, only a nearly flawless hand has a chance
        return float(0.6 * (side_suits * trumps) ** 8)
    return float(0.8 * side_suits * trumps * (0.85 if outlook.partner is None else 1))
