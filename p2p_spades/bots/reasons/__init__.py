"""Why a move is good, in a player's words, from facts that the player can check at the table.

A reason names the other players by where they sit, as `{left}`, for whoever shows it to fill in.
"""

from collections.abc import Sequence

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import bids, calls, follows, leads
from p2p_spades.bots.reasons.phrases import PLACES
from p2p_spades.engine import Blind, Call, Card, Gift, Move, Phase, Pick, Position


def reason_for(position: Position, move: Move) -> str:
    """As in "Duck with 7♦: {left} bid nil, and is winning with K♦."."""
    outlook = Outlook(position)
    if isinstance(move, Call):
        return calls.of_call(move)
    if isinstance(move, Pick):
        return calls.of_pick(outlook, move)
    if isinstance(move, Gift):
        return calls.of_gift(outlook, move)
    if isinstance(move, Blind) or outlook.hand.phase is Phase.BLIND:
        return calls.of_blind_answer(outlook, move)
    if not isinstance(move, Card):
        return bids.reason(outlook, move)
    if len(outlook.playable) == 1:
        return f"Play {move.pretty}: it is the only card that you may play."
    if outlook.are_equals(outlook.playable):
        return f"Play {move.pretty}: the cards that you may play are all as good as each other."
    return follows.reason(outlook, move) if outlook.hand.book.cards else leads.reason(outlook, move)


def named(reason: str, names: Sequence[str], seat: int) -> str:
    """`names` is by seat, and `seat` is that of the player who is advised."""
    return reason.format_map(
        {place: names[(seat + steps) % len(names)] for place, (steps, _) in PLACES.items()}
    )


def nameless(reason: str) -> str:
    return reason.format_map({place: words for place, (_, words) in PLACES.items()})
