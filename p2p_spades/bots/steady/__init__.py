"""The quick bot: a club player's rules of thumb, with no search."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.steady.bidding import bid, blind_answer
from p2p_spades.bots.steady.counting import pick
from p2p_spades.bots.steady.playing import play
from p2p_spades.engine import Move, Phase, Position


def choose(position: Position) -> Move:
    phase = position.game.hand.phase
    if phase is Phase.BLIND:
        return blind_answer(position.game)
    if position.offered:
        return pick(Outlook(position), position.offered)
    return bid(Outlook(position)) if phase is Phase.BIDDING else play(Outlook(position))
