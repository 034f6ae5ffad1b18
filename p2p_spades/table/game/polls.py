"""How each vote on a seat stands, read from the presences. Every peer counts them the same way."""

from p2p_spades.protocol.presence import Presence, Willing
from p2p_spades.protocol.state import State
from p2p_spades.table.events import ReseatVotes
from p2p_spades.table.people.roster import Roster


def polls(state: State, roster: Roster) -> dict[Willing, ReseatVotes]:
    here = roster.by_seat(state.players)
    wishes = {
        seat: wish
        for seat, presence in here.items()
        if (wish := presence.willing) and wish.seat in state.rules.seats
        if wish.seat != seat and wish.player != state.players[wish.seat]
    }
    return {wish: _count(state, here, wishes, wish) for wish in wishes.values()}


def could_carry(state: State, poll: ReseatVotes | None) -> bool:
    """Whether all who would vote in a ballot are willing."""
    return state.has_ballots and poll is not None and len(poll.voters) == state.rules.players - 1


def can_stand_in(state: State, roster: Roster, seat: int) -> bool:
    """Whether a bot could play there with no reseat: it is a person's, whose program runs."""
    return not state.players[seat].bot and roster.of(state.players[seat].key) is not None


def _count(state: State, here: dict[int, Presence], wishes: dict[int, Willing], wish: Willing) -> ReseatVotes:
    voters = frozenset(seat for seat, each in wishes.items() if each == wish)
    if not wish.player.bot:
        return ReseatVotes(wish.seat, wish.player.name, voters)
    if wish.seat not in here or state.players[wish.seat].bot:
        return ReseatVotes(wish.seat, None, voters)
    people = {seat: each for seat, each in here.items() if seat != wish.seat and not state.players[seat].bot}
    against = frozenset(seat for seat, each in people.items() if each.waits_for == wish.seat)
    awaited = frozenset(seat for seat, each in people.items() if each.is_asked) - voters - against
    return ReseatVotes(wish.seat, None, voters, awaited, against)
