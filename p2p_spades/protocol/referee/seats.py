"""A seat changes hands, and its cards go with it."""

from collections.abc import Sequence
from dataclasses import replace

from p2p_spades.protocol.events import Reseated
from p2p_spades.protocol.payloads import Handover, Pass, Reseat
from p2p_spades.protocol.players import BOT_NAMES, Player
from p2p_spades.protocol.referee.hands import open_deal
from p2p_spades.protocol.rulings import Foul, Ruling
from p2p_spades.protocol.state import Sealed, State
from p2p_spades.protocol.text import folded

MAX_PEOPLE = 32


def check_seating(players: Sequence[Player], people: Sequence[Player]) -> None:
    """Nobody can pass for somebody else, so that a name in a verdict means one key."""
    names = [folded(name) for name in (*(person.name for person in people), *BOT_NAMES)]
    keys = {person.key: person.box for person in people}
    if len(set(names)) < len(names) or len(keys) < len(people) or len(set(players)) < len(players):
        raise Foul("seated two players under one name or one key")
    bots = [player for player in players if player.bot]
    if len({bot.name for bot in bots}.intersection(BOT_NAMES)) < len(bots):
        raise Foul("seated a bot under a name that is not a bot's own")
    if any(keys.get(bot.key) != bot.box for bot in bots):
        raise Foul("seated a bot that nobody at the table runs")
    if len(people) > MAX_PEOPLE:
        raise Foul(f"seated more than {MAX_PEOPLE} people in one game")


def handover(state: State, seat: int, payload: Handover) -> Ruling:
    _, dealing = state.in_play()
    if state.seats_may_change and not state.may_hand_over:
        raise Foul("kept handing a seat over instead of moving")
    if dealing.deal.has_key(seat) != (payload.sealed is not None):
        raise Foul("handed over a seat without exactly its hand secret")
    if payload.sealed is not None:
        inherited = dealing.inherited | {seat: (Sealed(seat, state.players[seat], payload.sealed),)}
        dealing = replace(dealing, inherited=inherited)
    state = replace(_seated(state, seat, payload.player), dealing=dealing)
    return Ruling(state, (Reseated(seat, state.occupants, None, redeal=False),))


def reseat(state: State, seat: int, payload: Reseat, entry_hash: bytes) -> Ruling:
    game, dealing = state.in_play()
    state = _seated(state, seat, payload.player)
    redeal = not dealing.deal.has_parts(seat)  # then only all the other seats together could have seen a card
    if redeal:
        state = open_deal(state, game.redealt(), entry_hash)
    else:
        state = replace(
            state, dealing=replace(dealing, inherited=dealing.inherited | {seat: ()}, passing_to=seat)
        )
    return Ruling(state, (Reseated(seat, state.occupants, None, redeal),))


def pass_part(state: State, seat: int, payload: Pass) -> Ruling:
    _, dealing = state.in_play()
    heir = dealing.passing_to
    assert heir is not None, "a pass is due only while passing"
    parts = (*dealing.inherited[heir], Sealed(seat, state.players[seat], payload.sealed))
    inherited = dealing.inherited | {heir: parts}
    has_all = len(parts) == state.rules.players - 1
    dealing = replace(dealing, inherited=inherited, passing_to=None if has_all else heir)
    return Ruling(replace(state, dealing=dealing))


def _seated(state: State, seat: int, player: Player) -> State:
    if not state.seats_may_change:
        raise Foul("gave a seat away while another was still changing hands")
    players = (*state.players[:seat], player, *state.players[seat + 1 :])
    people = state.people if player.bot or player in state.people else (*state.people, player)
    check_seating(players, people)
    return replace(state, players=players, people=people)
