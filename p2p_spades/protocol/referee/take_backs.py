"""Taking a move back. The log only grows: it is the hand that returns to just before that move."""

from dataclasses import replace

from p2p_spades.engine import Card
from p2p_spades.protocol import payloads
from p2p_spades.protocol.events import Rewound
from p2p_spades.protocol.motions import to_take_back
from p2p_spades.protocol.payloads import Payload, TakeBack
from p2p_spades.protocol.rulings import Foul, Ruling
from p2p_spades.protocol.state import MadeMove, State

# These leave the cards as they are. No other kind is ever crossed, so a new one is safe until it is listed.
_CROSSED = (TakeBack, payloads.Handover, payloads.Reseat, payloads.Pass, payloads.Lack)


def take_back(state: State, payload: TakeBack) -> Ruling:
    _, dealing = state.in_play()
    if not state.rules.take_backs:
        raise Foul("took a move back at a table that plays without take-backs")
    made = next((made for made in dealing.moves if made.index == payload.index), None)
    if made is None or made is not dealing.latest_move(made.seat):
        raise Foul("took back a move that cannot be taken back")
    if not to_take_back(state.head, made.index).is_carried(state.players, payload.consents):
        raise Foul("took a move back without everybody's consent")
    earlier = tuple(each for each in dealing.moves if each.index < made.index)
    state = replace(state, game=made.game, dealing=replace(dealing, deal=made.deal, moves=earlier))
    return Ruling(state, (Rewound(made.seat, made.game, made.move),))


def remembering(before: State, payload: Payload, after: State) -> State:
    """`after`, with the moves that can be taken back now that `payload` is written."""
    was, dealing = before.dealing, after.dealing
    if not (was and dealing) or was.opened_by != dealing.opened_by or isinstance(payload, _CROSSED):
        return after
    game, moves = before.in_play()[0], was.moves
    if isinstance(payload, payloads.Play):
        moves += (MadeMove(before.length, Card.from_number(payload.card), game, was.deal),)
    elif isinstance(payload, payloads.Bid) and game.rules.bidding != "mirror":  # which has no alternative
        moves += (MadeMove(before.length, payload.bid, game, was.deal),)
    else:
        moves = ()
    return replace(after, dealing=replace(dealing, moves=moves))
