"""The host's `Room`, as a front end is told of it."""

from p2p_spades.protocol.evening import Rotation, score_of
from p2p_spades.protocol.messages import Room
from p2p_spades.protocol.players import occupant
from p2p_spades.table.events import Lobby
from p2p_spades.table.people.line import line_event


def lobby_event(room: Room, key: bytes, *, hosting: bool, host_is_away: bool = False) -> Lobby:
    seats = (at for at, player in enumerate(room.seats) if player and player.key == key and not player.bot)
    return Lobby(
        table=room.terms.name,
        occupants=tuple(occupant(player, room.seats) if player else None for player in room.seats),
        rules=room.terms.rules,
        hints=room.terms.hints,
        carried_game=room.terms.carried_game,
        seat=next(seats, None),
        hosting=hosting,
        proposed=room.proposal > 0,
        accepted=frozenset(room.accepted),
        missing=frozenset(room.missing),
        line=line_event(room.line, key),
        watchers=tuple(watcher.name for watcher in room.watchers),
        rotation=Rotation.named(room.terms.rotation),
        score=(*score_of(room.games).items(),),
        edition=room.terms.edition,
        sharing=room.sharing,
        proposal=room.proposal,
        host_is_away=host_is_away,
        levels=tuple(
            room.terms.level_at(seat) if each and each.bot else None for seat, each in enumerate(room.seats)
        ),
        hinted=room.terms.hinted,
        forfeited=room.terms.forfeited,
    )
