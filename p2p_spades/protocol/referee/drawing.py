"""The two-handed draw. Each card is unlocked only when its player is allowed to look at it."""

from dataclasses import replace

from p2p_spades.engine import Pick
from p2p_spades.protocol.events import Picked
from p2p_spades.protocol.payloads import Give, Keep, Shares
from p2p_spades.protocol.rulings import RequiredProof, Ruling
from p2p_spades.protocol.state import State


def turn_up(state: State, seat: int, payload: Shares) -> Ruling:
    game, dealing = state.in_play()
    deal, proof = dealing.deal.with_shares(state.context(seat), payload.data)
    dealing = replace(dealing, deal=deal)
    if dealing.is_dealt:
        dealing = replace(dealing, to_mix=game.rules.left_of(game.hand.dealer))
    claim = RequiredProof(proof, "unlocked the other's card wrongly")
    return Ruling(replace(state, dealing=dealing), claims=(claim,))


def pick(state: State, seat: int, payload: Keep) -> Ruling:
    game, dealing = state.in_play()
    move = Pick.KEEP if payload.keep else Pick.DISCARD
    game, deal = game.after(move), dealing.deal.with_pick(seat, keep=payload.keep)
    return Ruling(replace(state, game=game, dealing=replace(dealing, deal=deal)), (Picked(seat, move, game),))


def gather(state: State, seat: int, payload: Give) -> Ruling:
    """Each shuffles its own cards, or a played position would tell at which turn its card was drawn."""
    game, dealing = state.in_play()
    deal, proof = dealing.deal.with_gift(state.context(seat), 0, payload.data)
    dealing = replace(dealing, deal=deal, to_mix=None if seat == game.hand.dealer else game.hand.dealer)
    claim = RequiredProof(proof, "tampered with the cards that they drew")
    return Ruling(replace(state, dealing=dealing), claims=(claim,))
