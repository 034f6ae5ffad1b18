"""When the rest of a hand is surely the leader's, and how the others check that.

A claim is no entry. It only shows that no choice is left that matters, so the cards can play themselves.
"""

from collections.abc import Collection

from p2p_spades import deck
from p2p_spades.engine import Card, Game, Phase, Position
from p2p_spades.protocol.events import Step
from p2p_spades.protocol.presence import ShownHand
from p2p_spades.protocol.state import State


def unseen(game: Game, cards: Collection[Card]) -> list[Card]:
    """What the others may hold between them, if the seat to move holds `cards`."""
    return [card for card in game.rules.cards if card not in cards and card not in game.hand.plays]


def is_sure(game: Game, cards: Collection[Card]) -> bool:
    """Whether the seat on lead takes every book with `cards`, however the others play, the partner too."""
    if game.hand.phase is not Phase.PLAYING or game.hand.book.cards:
        return False
    if game.hand.bids_itself and not game.hand.finished and game.rules.misdeal != "none":
        return False  # another seat may yet throw the hand in
    if any(game.rules.beats(other, led) for other in unseen(game, cards) for led in cards):
        return False
    return any(move in cards for move in Position(game, cards).legal)


def proved_cards(state: State, shown: ShownHand) -> tuple[Card, ...] | None:
    """The claimed cards, if they are sure, and are proved to be all that the seat due in `state` holds."""
    if not state.due or state.due.step is not Step.PLAY:
        return None
    game, dealing = state.in_play()
    cards = game.rules.sort(card for card in game.rules.cards if card.number in shown.cards)
    others = frozenset(card.number for card in unseen(game, cards))
    held = game.rules.books - len(game.hand.finished)
    unplayed = set(cards).difference(game.hand.plays)
    if not len(shown.cards) == len(unplayed) == held or not is_sure(game, cards):
        return None
    try:
        dealing.deal.holding_claim(state.context(state.due.seat), others, 0, shown.holding).check()
    except deck.BadProof:
        return None
    return cards
