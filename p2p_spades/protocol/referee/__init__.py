"""Judges one entry in the state at its parent.

The referee needs no secret, so live play, `verify`, a watcher and crash recovery are all the same fold.
It checks no signature and no proof: a journal that was verified once is replayed without them.
"""

from dataclasses import replace

from p2p_spades import deck
from p2p_spades.protocol import payloads
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import Body, Entry
from p2p_spades.protocol.events import Awaiting, GameEvent, Over, Step
from p2p_spades.protocol.payloads import Payload
from p2p_spades.protocol.referee import complaints, drawing, hands, opening, seats, take_backs
from p2p_spades.protocol.referee.opening import before_charter
from p2p_spades.protocol.rulings import Foul, Ruling
from p2p_spades.protocol.state import Due, State

__all__ = ["before_charter", "judge"]

_EXPECTED: dict[Step, tuple[type[Payload], ...]] = {
    Step.CHARTER: (payloads.Charter,),
    Step.SIGN: (payloads.Sign,),
    Step.REVEAL: (payloads.Reveal,),
    Step.KEY: (payloads.HandKey,),
    Step.SHUFFLE: (payloads.Shuffle,),
    Step.CUT: (payloads.Shuffle,),
    Step.BLIND: (payloads.BlindAnswer, payloads.Propose),
    Step.PARTS: (payloads.Parts,),
    Step.SHARES: (payloads.Shares,),
    Step.TURN_UP: (payloads.Shares,),
    Step.PICK: (payloads.Keep,),
    Step.GATHER: (payloads.Give,),
    Step.BID: (payloads.Bid, payloads.Misdeal),
    Step.GIVE: (payloads.Give,),
    Step.MIX: (payloads.Give,),
    Step.PLAY: (payloads.Play, payloads.Lack, payloads.Misdeal),
    Step.PASS: (payloads.Pass,),
}
_IN_PLACE_OF_ANY_STEP = (
    payloads.Stop,
    payloads.TakeBack,
    payloads.Handover,
    payloads.Reseat,
    payloads.BadPart,
    payloads.BadSecret,
)


def judge(state: State, entry: Entry, body: Body) -> Ruling:
    """Raises `Foul` if `entry`, whose parent is the head of `state`, is not allowed there."""
    due = state.due
    if due is None:
        raise Foul("wrote an entry after the end of the game")
    if body.index != state.length:
        raise Foul("misnumbered an entry")
    try:
        payload = state.edition.read_payload(body.kind, body.payload)
    except Malformed as error:
        raise Foul(f"signed an entry that cannot be read ({error})") from error
    is_reseat = isinstance(payload, payloads.Reseat)
    signatures = state.rules.players - 1 if is_reseat else 1
    if len(entry.signatures) != signatures or (is_reseat and not state.has_ballots):
        raise Foul("gave a seat away without a vote")
    if body.seat != (state.rules.left_of(due.seat) if is_reseat else due.seat):
        raise Foul("moved out of turn")
    if type(payload) not in _EXPECTED[due.step] and not (
        state.game and isinstance(payload, _IN_PLACE_OF_ANY_STEP)
    ):
        raise Foul(f"wrote a {body.kind} entry when it was time to {due.step.value}")
    try:
        ruling = _rule_on(state, due, payload, entry.hash)
    except deck.BadProof as error:
        raise Foul(f"signed a {body.kind} entry that does not fit the deck ({error})") from error
    in_a_row = state.handovers_in_a_row + 1 if isinstance(payload, payloads.Handover) else 0
    after = take_backs.remembering(state, payload, ruling.state)
    after = replace(after, length=state.length + 1, head=entry.hash, handovers_in_a_row=in_a_row)
    return Ruling(after, (*ruling.events, _what_next(after)), ruling.claims)


def _rule_on(state: State, due: Due, payload: Payload, entry_hash: bytes) -> Ruling:
    seat = due.seat
    match payload:
        case payloads.Play():
            return hands.play(state, seat, payload, entry_hash)
        case payloads.Bid():
            return hands.bid(state, seat, payload, entry_hash)
        case payloads.BlindAnswer() | payloads.Propose():
            return hands.blind_answer(state, seat, payload, entry_hash)
        case payloads.Misdeal():
            return hands.misdeal(state, seat, payload, entry_hash)
        case payloads.Lack():
            return hands.lack(state, seat, payload)
        case payloads.Keep():
            return drawing.pick(state, seat, payload)
        case payloads.Shares() if due.step is Step.TURN_UP:
            return drawing.turn_up(state, seat, payload)
        case payloads.Give() if due.step is Step.GATHER:
            return drawing.gather(state, seat, payload)
        case payloads.Give():
            return hands.give(state, due, payload)
        case payloads.Contribution():
            return hands.contribution(state, due, payload)
        case payloads.Stop():
            return hands.stop(state, payload)
        case payloads.TakeBack():
            return take_backs.take_back(state, payload)
        case payloads.Charter():
            return opening.charter(state, entry_hash)
        case payloads.Sign():
            return opening.sign(state, payload)
        case payloads.Reveal():
            return opening.reveal(state, seat, payload, entry_hash)
        case payloads.Handover():
            return seats.handover(state, seat, payload)
        case payloads.Reseat():
            return seats.reseat(state, seat, payload, entry_hash)
        case payloads.Pass():
            return seats.pass_part(state, seat, payload)
        case payloads.BadPart():
            return complaints.bad_part(state, seat, payload)
        case payloads.BadSecret():
            return complaints.bad_secret(state, seat, payload)


def _what_next(state: State) -> GameEvent:
    if state.due:
        return Awaiting(state.due.seat, state.due.step, state.game)
    if state.cheat:
        return state.cheat
    assert state.outcome, "with nothing due and no cheat, the game has a result"
    return Over(state.outcome, state.head.hex())
