"""What a screen shows of the draw for two."""

from p2p_spades.engine import Card, Phase, Pick
from p2p_spades.view.prompts import share_dealt
from p2p_spades.view.sitting import Sitting

_PICKS = {Pick.KEEP: "kept", Pick.DISCARD: "discarded"}


def is_drawing(sitting: Sitting) -> bool:
    """Then the deck lies in the middle."""
    game = sitting.game
    if game is None or sitting.ending:
        return False
    return game.hand.phase is Phase.DRAWING and share_dealt(sitting) is None


def latest_cards(sitting: Sitting) -> list[tuple[str, Card]]:
    """This player's latest two, with captions. They stay through the bids, so that the last are seen."""
    game = sitting.game
    if not (game and sitting.pair and sitting.dealt) or game.hand.plays or sitting.ending:
        return []
    return [*zip(("You took", "Discarded"), sitting.pair, strict=True)]


def latest_pick(sitting: Sitting, seat: int) -> str:
    """What that seat did with its last top card, which everybody may know."""
    pick = sitting.picks.get(seat)
    return _PICKS[pick] if pick and is_drawing(sitting) else ""
