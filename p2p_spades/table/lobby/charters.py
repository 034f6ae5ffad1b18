"""Entry 0: who writes it, and how everybody else knows that it is the one that they were shown."""

from p2p_spades.errors import ShutOut
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import NO_PARENT, Entry, read_body, write_body
from p2p_spades.protocol.evidence import is_authentic
from p2p_spades.protocol.keys import Tag, link_of
from p2p_spades.protocol.messages import Room
from p2p_spades.protocol.payloads import LAST_SECOND, Charter
from p2p_spades.protocol.referee import before_charter, judge
from p2p_spades.protocol.rulings import Foul
from p2p_spades.table.me import Me


def opener_of(room: Room, host: bytes) -> int:
    """The seat that writes the charter: the host's, or the first person's while the host waits in line."""
    people = {seat: player for seat, player in enumerate(room.seats) if player and not player.bot}
    return next((seat for seat, person in people.items() if link_of(person.key) == host), min(people))


def write_charter(me: Me, table: bytes, room: Room, seat: int) -> Entry:
    players = tuple(player for player in room.seats if player)
    charter = Charter(min(max(int(me.now), 0), LAST_SECOND), room.terms, players)
    body = write_body(EDITIONS[room.terms.edition], table, 0, NO_PARENT, seat, charter)
    return Entry(body, (me.identity.sign(Tag.ENTRY, body),))


def is_charter(entry: Entry, table: bytes, key: bytes, agreed: Room | None, host: bytes, name: str) -> bool:
    """Whether `key` can go to the game with this entry. Raises `ShutOut` if its writer has played false."""
    try:
        body = read_body(entry.body)
        start = before_charter(body)
    except Malformed:
        return False
    if body.table != table or not is_authentic(start, entry, body):
        return False
    if agreed:
        opener = agreed.seats[opener_of(agreed, host)]
        if not opener or opener.key != start.signer(body.seat).key:
            return False
        as_agreed = (agreed.terms, agreed.seats) == (start.charter.terms, start.charter.players)
    else:
        as_agreed = not start.seats_of(key)  # a watcher agreed to no seat
    if not as_agreed:
        raise ShutOut(
            f"{name} began a game that is not the one that you were shown, so you have not joined it."
        )
    try:
        judge(start, entry, body)
    except Foul as foul:
        raise ShutOut(f"{name} {foul}, so you have not joined the game.") from foul
    return True
