"""A move as an event, where there is no referee to tell of it."""

from p2p_spades.engine import Blind, Call, Card, Game, Gift, Move, Phase, Pick
from p2p_spades.table import events as ev


def event_of(before: Game, move: Move, after: Game) -> ev.Event:
    """Not for `Call.LACK`, of which nobody is told."""
    seat = before.hand.to_move
    if isinstance(move, Card):
        return ev.CardPlayed(seat, move, after)
    if isinstance(move, Gift):
        return ev.CardsPassed(seat, before.hand.passing, after)
    if isinstance(move, Pick):
        return ev.Picked(seat, move, after)
    if isinstance(move, Call):
        return ev.ThrownIn(after)
    if isinstance(move, int):
        return (ev.BlindProposed if before.hand.phase is Phase.BLIND else ev.BidMade)(seat, move, after)
    is_nil = move is Blind.BLIND and after.is_nil(seat)
    return ev.BidMade(seat, 0, after) if is_nil else ev.BlindAnswered(seat, move, after)
