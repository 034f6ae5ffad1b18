"""The charter, its signatures, and the draw."""

from dataclasses import replace

from p2p_spades.engine import Draw, Game, draw_for_dealer
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import NO_PARENT, Body
from p2p_spades.protocol.events import Drawn, Seated
from p2p_spades.protocol.keys import Tag, digest
from p2p_spades.protocol.payloads import Charter, Reveal, Sign
from p2p_spades.protocol.phrase import check_phrase
from p2p_spades.protocol.referee.hands import open_deal
from p2p_spades.protocol.referee.seats import check_seating
from p2p_spades.protocol.rulings import Foul, Ruling
from p2p_spades.protocol.state import State


def before_charter(body: Body) -> State:
    """The state in which to judge entry 0, which brings the keys that it is checked against."""
    edition = EDITIONS[body.version]
    proposed = edition.read_payload(body.kind, body.payload)
    if not isinstance(proposed, Charter) or body.parent != NO_PARENT:
        raise Malformed("not a charter")
    if body.seat not in proposed.terms.rules.seats:
        raise Malformed("the host has no seat")
    people = tuple(player for player in proposed.players if not player.bot)
    return State(edition, body.table, proposed, body.seat, proposed.players, people)


def charter(state: State, entry_hash: bytes) -> Ruling:
    check_seating(state.players, state.people)
    if state.rules.players == 4 and any(len(state.seats_of(person.key)) == 3 for person in state.people):
        raise Foul("gave one machine three seats while another person plays")
    return Ruling(replace(state, charter_hash=entry_hash))


def commitment(table: bytes, seat: int, nonce: bytes) -> bytes:
    return digest(Tag.COMMITMENT, table + bytes([seat]) + nonce)


def sign(state: State, payload: Sign) -> Ruling:
    state = replace(state, commitments=(*state.commitments, payload.commitment))
    if len(state.commitments) < state.rules.players:
        return Ruling(state)
    terms = state.charter.terms
    return Ruling(
        state, (Seated(None, state.occupants, terms.rules, terms.hints, terms.edition, hinted=terms.hinted),)
    )


def reveal(state: State, seat: int, payload: Reveal, entry_hash: bytes) -> Ruling:
    if commitment(state.table, seat, payload.nonce) != state.commitments[seat]:
        raise Foul("changed their part of the draw after seeing the others")
    state = replace(state, nonces=(*state.nonces, payload.nonce))
    if len(state.nonces) < state.rules.players:
        return Ruling(state)
    # Not the head: the last seat to reveal could try other spellings of its entry until it liked the draw.
    seed = digest(Tag.DRAW, state.table + b"".join(state.nonces))
    terms = state.charter.terms
    game = terms.carried_game
    draw = Draw((), game.hand.dealer) if game else draw_for_dealer(seed, terms.rules.players)
    game = game or Game.start(terms.rules, draw.dealer)
    phrase = check_phrase(digest(Tag.PHRASE, seed + b"".join(player.key for player in state.players)))
    state, counted = open_deal(state, game, entry_hash), terms.forfeited
    if counted is None:
        return Ruling(state, (Drawn(draw, phrase),))
    if counted.sheet.outcome:
        return Ruling(replace(state, outcome=counted.sheet.outcome), (counted,))
    return Ruling(state, (counted, Drawn(draw, phrase)))
