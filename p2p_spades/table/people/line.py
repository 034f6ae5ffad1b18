"""Those who wait for a seat in the next game. During a game, each says its own place in its presence."""

from collections.abc import Iterable, Sequence

from p2p_spades.protocol.players import Player
from p2p_spades.table.events import InLine
from p2p_spades.table.people.roster import Roster

LAST_PLACE = 2**53  # the most that a presence can say


def waiting_among(watchers: Iterable[Player], roster: Roster) -> list[Player]:
    """The next first."""
    places = {
        watcher: (presence.place, watcher.key)
        for watcher in watchers
        if (presence := roster.of(watcher.key)) and presence.place is not None
    }
    return sorted(places, key=lambda watcher: places[watcher])


def join_line(watchers: Iterable[Player], roster: Roster) -> None:
    places = [its.place or 0 for each in watchers if (its := roster.of(each.key))]
    roster.update(place=min(max(places, default=0) + 1, LAST_PLACE))


def line_event(line: Sequence[Player], key: bytes) -> InLine:
    place = next((place for place, person in enumerate(line, 1) if person.key == key), None)
    return InLine(tuple(person.name for person in line), place)
