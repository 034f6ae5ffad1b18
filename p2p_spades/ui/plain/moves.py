"""Bids and cards, typed or queued. Each is checked here first, so a slip costs nothing and sends nothing."""

from p2p_spades.engine import Card, Gift, Phase, Unreadable, read_move
from p2p_spades.engine.moves import read_cards
from p2p_spades.errors import Trouble
from p2p_spades.table.choices import Choose
from p2p_spades.ui.plain.console import Typed
from p2p_spades.ui.plain.conversation import Conversation, NotNow
from p2p_spades.view import words


def make_move(context: Conversation, typed: Typed) -> None:
    position = context.view.turn
    try:
        move = _gift(typed.text) if context.view.is_passing else read_move(typed.text)
    except Unreadable as refusal:
        if position:
            raise Unreadable(f"{refusal} Or type help.") from None
        raise NotNow("That is not a command. Type help for the list, or say and a message to chat.") from None
    if position is None:
        if context.view.ending or context.view.sitting is None:
            raise NotNow("No hand is being played.")
        later = f" To play it when your turn comes, type queue {move}." if isinstance(move, Card) else ""
        raise NotNow(f"It is not your turn.{later}")
    if typed.early:
        raise Trouble("You began typing that before your turn came. Type it again if you mean it.")
    position.check(move)
    if warning := words.overbid(position, move):
        context.pages.confirm_bid(move, warning, context.visit.choosing(Choose(move)))
    else:
        context.view.choose(Choose(move))


def _gift(text: str) -> Gift:
    first, _, rest = text.strip().partition(" ")
    return Gift(read_cards(rest if first.casefold() == "pass" else text))


def queue(context: Conversation, rest: str) -> None:
    sitting = context.sitting()
    if not rest:
        context.view.queued = None
        context.show("No card is queued.")
        return
    card = read_move(rest)
    if not sitting.held:
        raise NotNow("You hold no cards now.")
    if not isinstance(card, Card) or card not in sitting.held:
        raise Trouble("Only a card that you hold can be queued.")
    if (turn := context.view.turn) and turn.game.hand.phase is Phase.PLAYING:
        raise Trouble(f"It is your turn now. To play it, type {card}.")
    context.view.queued = card
    context.show(
        f"{card.pretty} will be played on your turn, if it may be. Type queue alone to take it back."
    )
