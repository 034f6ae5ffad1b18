"""The near edge of the table: a line that says what to do, the bids on offer, and this player's own cards."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from p2p_spades.engine import Card, Gift, Move, Phase
from p2p_spades.ui.full.cards import Finish, Size, draw_back, draw_card
from p2p_spades.ui.full.picker import Picker
from p2p_spades.ui.full.toolkit.canvas import Box
from p2p_spades.view import prompts
from p2p_spades.view.sitting import Sitting, cards_held


def hand_rows(size: Size) -> int:
    """The prompt, room to raise a card, the cards and a row of marks under them."""
    return size.height + 3 + (size.height > 4)


def draw_hand_row(
    box: Box, sitting: Sitting, picker: Picker, size: Size, tap: Callable[[Move], None]
) -> None:
    cards = box.part(0, -size.height - 2)
    if sitting.held:
        _draw_hand(cards, sitting, picker, size, tap)
    elif sitting.game and sitting.game.hand.phase is not Phase.DONE:
        _draw_backs(cards.part(0, 1), sitting, size)
    if not isinstance(picker.raised, Card):  # which would be in their row
        _draw_offers(box.row(-size.height - 2), picker, tap)


def _draw_hand(box: Box, sitting: Sitting, picker: Picker, size: Size, tap: Callable[[Move], None]) -> None:
    cards, suit_of = picker.cards, sitting.seated.rules.suit_of
    breaks = [suit_of(left) is not suit_of(right) for left, right in pairwise(cards)]
    step = min(size.width + 1, (box.width + 1) // len(cards))  # cards that were passed may crowd it
    width = (len(cards) - 1) * step + size.width
    spare = max(box.width - 2 - width, 0) if picker.order() == "suit" else 0
    between_suits = min(spare // max(sum(breaks), 1), 2)
    x = (box.width - width - between_suits * sum(breaks)) // 2
    for card, suit_ends in zip(cards, [*breaks, False], strict=True):
        column = box.part(x, 0, size.width)
        up = card in (picker.raised, picker.view.queued, *picker.view.picked)
        finish: Finish = "dimmed" if not picker.allows(card) else "lit" if up else "face"
        draw_card(column.part(0, 0 if up else 1, *size), card, finish, suit_of(card))
        if up:
            mark = "next" if card == picker.view.queued else "▲" if card == picker.raised else "pass"
            column.centre(size.height, mark, "gold")
        column.on_click(partial(tap, card))
        x += step + between_suits * suit_ends


def _draw_backs(box: Box, sitting: Sitting, size: Size) -> None:
    """Face-down cards: more of them as the deal goes on, and a watcher's view of the nearest hand."""
    assert sitting.game
    count = cards_held(sitting.game, sitting.viewpoint)
    step = min(size.width + 1, (box.width + 1) // max(count, 1))
    x = (box.width - count * step + 1) // 2
    if (dealt := prompts.share_dealt(sitting)) is not None:
        count = 1 + int(count * dealt)
    for index in range(count):
        draw_back(box.part(x + index * step, 0, *size))


def _draw_offers(row: Box, picker: Picker, tap: Callable[[Move], None]) -> None:
    calls = [move for move in picker.offered if not isinstance(move, Card | Gift)]
    pad = " " * (1 + (row.width > 110))
    labels = [f"{pad}{prompts.choice_label(picker.view, move, short=True)}{pad}" for move in calls]
    gap = " " * (len(" ".join(labels)) <= row.width)  # three players have more bids
    x = (row.width - len(gap.join(labels))) // 2
    for move, label in zip(calls, labels, strict=True):
        style = "focus" if move == picker.raised else "chip" if picker.allows(move) else "chalk"
        if not row.look.solid and picker.allows(move):
            label = f"[{label[1:-1]}]"
        x = row.write(x, 0, label, style, partial(tap, move)) + len(gap)
