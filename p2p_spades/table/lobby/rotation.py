"""Who sits down for the next game, when there are more people than seats."""

from collections.abc import Collection, Sequence
from random import Random

from p2p_spades.protocol.evening import LastGame, Result, Rotation, games_in_a_row
from p2p_spades.table.lobby.seating import Seating


def rotated(
    last: LastGame,
    now: Seating,
    rotation: Rotation,
    games: Sequence[Result],
    staying: Collection[bytes],
    away: Collection[bytes],
    random: Random,
) -> Seating:
    """Always from the last game's seats, so that the host can try one way after another.

    Those in `staying` keep a seat whatever the rotation. Those `away` are passed over, and keep their places.
    """
    here = {person.key: person for person in (*now.people.values(), *now.line)}
    sat = {seat: here.pop(key) for seat, key in enumerate(last.people) if key and key in here}
    line = [here.pop(key) for key in last.line if key in here] + [*here.values()]
    passed_over = [person for person in line if person.key in away]
    line = sorted((each for each in line if each.key not in away), key=lambda each: each.key not in staying)
    seating = Seating(
        dict(sat),
        set(last.bots) - sat.keys(),
        line=line,
        watchers=list(now.watchers),
        size=now.size,
        names=dict(now.names),
        levels=dict(now.levels),
    )
    seating.fill_from_line()
    leaving = [
        seat
        for seat in sorted(sat, key=lambda seat: -games_in_a_row(sat[seat].name, games))
        if sat[seat].key not in staying
        and rotation is not Rotation.SAME
        and not (rotation is Rotation.WINNERS and seat in last.winners)
    ]
    for seat in leaving[: len(seating.line)]:
        seating.call_up(seating.line[0], seat)
    seating.line[:0] = passed_over
    if rotation is Rotation.RANDOM:
        first = random.choice(now.ring)  # neighbours are never partners, so both partnerships change
        seating.swap(first, (first + 1) % now.size)
    return seating
