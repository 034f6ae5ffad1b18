"""Who signed a thing, and what signed things prove. Nothing unsigned ever blames anybody."""

from collections.abc import Callable

from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import MAX_RESEAT_BYTES, Body, Entry, Evidence, Vote, ballot_paper, read_body
from p2p_spades.protocol.events import Cheat
from p2p_spades.protocol.keys import Tag, is_signed_by
from p2p_spades.protocol.referee import judge
from p2p_spades.protocol.rulings import Foul
from p2p_spades.protocol.state import State

_LIKE_A_COPY = "A saved game that was copied, or put back from a backup, looks the same."


def voters(state: State) -> tuple[int, ...]:
    """The seats that may vote on giving away the seat that is due. A lone opponent has no vote."""
    if not state.due or not state.has_ballots:
        return ()
    return tuple(seat for seat in state.rules.seats if seat != state.due.seat)


def votes_in(state: State, entry: Entry) -> list[Vote]:
    yeses = zip(voters(state), entry.signatures, strict=False)
    return [Vote(entry.body, seat, True, signature) for seat, signature in yeses]


def is_cast(state: State, vote: Vote) -> bool:
    if vote.seat not in voters(state) or len(vote.body) > MAX_RESEAT_BYTES:
        return False
    paper = ballot_paper(vote.body, vote.seat, vote.yes)
    return is_signed_by(state.players[vote.seat].key, *paper, vote.signature)


def is_authentic(state: State, entry: Entry, body: Body) -> bool:
    if not state.has_seat(body.seat):
        return False
    if len(entry.signatures) == 1:
        return is_signed_by(state.signer(body.seat).key, Tag.ENTRY, entry.body, entry.signatures[0])
    is_full = len(entry.signatures) == len(voters(state))
    return is_full and all(is_cast(state, vote) for vote in votes_in(state, entry))


def verdict(evidence: Evidence, state_before: Callable[[Body], State | None]) -> Cheat | None:
    """Whom the evidence convicts, if anybody."""
    try:
        bodies = [read_body(each.body) for each in evidence.entries or evidence.votes]
    except Malformed:
        return None
    parents = {(body.version, body.table, body.parent) for body in bodies}
    if len(parents) != 1 or not (state := state_before(bodies[0])):
        return None
    if evidence.entries:
        return None if evidence.votes else _on_entries(state, evidence.entries, bodies)
    return _on_votes(state, evidence.votes)


def _on_entries(state: State, entries: tuple[Entry, ...], bodies: list[Body]) -> Cheat | None:
    if not all(
        len(entry.signatures) == 1 and is_authentic(state, entry, body)
        for entry, body in zip(entries, bodies, strict=True)
    ):
        return None
    if len({state.signer(body.seat).key for body in bodies}) > 1:
        return None
    seat = bodies[0].seat if state.length else state.host
    player = state.players[seat]
    if len(entries) == 2:
        if entries[0].body == entries[1].body:
            return None
        told = "signed two different moves for one turn" if state.length else "signed two different charters"
        return state.convict(seat, player, told, _LIKE_A_COPY)
    try:
        judge(state, entries[0], bodies[0]).checked()
    except Foul as foul:
        return state.convict(seat, player, str(foul))
    return None


def _on_votes(state: State, votes: tuple[Vote, ...]) -> Cheat | None:
    answers = {(vote.body, vote.yes) for vote in votes}
    if len(answers) < 2 or votes[0].seat != votes[1].seat or not all(is_cast(state, vote) for vote in votes):
        return None
    seat, told = votes[0].seat, "voted two ways on giving one seat away"
    return state.convict(seat, state.players[seat], told, _LIKE_A_COPY)
