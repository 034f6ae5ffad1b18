"""The terms and seats of a table that follows another."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from p2p_spades.protocol.evening import LastGame
from p2p_spades.protocol.payloads import Carried, Forfeit, Terms
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.state import State
from p2p_spades.table.lobby.seating import Seating


def rematch(state: State, gone: Collection[int]) -> tuple[Terms, Seating]:
    bots = {seat for seat in state.rules.seats if state.players[seat].bot}
    return replace(state.charter.terms, carried=None), Seating(
        _people(state, gone), bots, size=state.rules.players, names=_bots_names(state)
    )


def last_game(state: State, seating: Seating) -> LastGame | None:
    if not (state.outcome and state.has_a_scored_hand):
        return None
    people = tuple(each.key if each and not each.bot else None for each in seating.seats)
    line = tuple(each.key for each in seating.line)
    scores, rules = state.outcome.scores, state.rules
    level = [seat for seat in rules.seats if min(scores) < scores[rules.side_of(seat)] == max(scores)]
    return LastGame(people, (*sorted(seating.bots),), line, (*sorted(state.outcome.winners or level),))


def reopened(state: State, gone: Collection[int]) -> tuple[Terms, Seating]:
    """The lobby as it was before the charter, less somebody who could not start."""
    return state.charter.terms, rematch(state, gone)[1]


def carried_on(
    state: State, absent: Collection[int], back: Mapping[int, Player], against: Collection[int]
) -> tuple[Terms, Seating]:
    """With bots for the absent, though those `back` get theirs again. The hand counts `against` any seats."""
    people = {**back, **_people(state, absent)}
    return _carried_terms(state, against), Seating(
        people, set(state.rules.seats) - people.keys(), size=state.rules.players, names=_bots_names(state)
    )


def carried_on_later(state: State, host: Player, bots: int | None) -> tuple[Terms, Seating]:
    """From the last finished hand, on another day. People come again, and find their seats by name."""
    usual = {person.name: seat for seat, person in _people(state, ()).items()}
    seating = Seating(usual=usual, size=state.rules.players)
    seating.add_person(host)
    old_bots = [seat for seat in state.rules.seats if state.players[seat].bot]
    seating.add_bots(len(old_bots) if bots is None else bots, rather=old_bots)
    return replace(_carried_terms(state), name=host.name), seating


def _carried_terms(state: State, against: Collection[int] = ()) -> Terms:
    terms, game = state.charter.terms, state.game
    if game is None:
        return terms
    leavers = tuple(each.name if seat in against else None for seat, each in enumerate(state.players))
    forfeit = Forfeit(leavers, game.hand.bids, (*sorted(game.hand.blind),)) if against else None
    return replace(terms, carried=replace(Carried.of(game), forfeit=forfeit))


def _bots_names(state: State) -> dict[int, str]:
    return {seat: player.name for seat, player in enumerate(state.players) if player.bot}


def _people(state: State, without: Collection[int]) -> dict[int, Player]:
    return {
        seat: player for seat, player in enumerate(state.players) if not player.bot and seat not in without
    }
