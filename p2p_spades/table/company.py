"""Those whom a peer has met this evening, and the tables that it has left. Nobody is to be left behind."""

from collections import deque
from dataclasses import dataclass

from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Room, Underway
from p2p_spades.table.computer import Signpost
from p2p_spades.table.game.table import Table
from p2p_spades.table.lobby.guest import Guest
from p2p_spades.table.lobby.host import Host
from p2p_spades.table.me import Me
from p2p_spades.table.stage import Stage

MAX_COMPANY = 64


@dataclass(frozen=True)
class Invitation:
    """With no `word`, it is from a signpost on this computer."""

    host: bytes
    table: bytes
    name: str
    word: Room | Underway | None = None


class Company:
    def __init__(self, me: Me) -> None:
        self._me = me
        self.links: deque[bytes] = deque(maxlen=MAX_COMPANY)
        self.tables_left: set[bytes] = set()
        # The same keys at a table of the same id could be led to sign twice on one parent.
        self.tables_played: set[bytes] = set()
        self.moved_at = me.now

    def meet(self, stage: Stage) -> None:
        self.links += [link for link in stage.roster.links if link not in self.links]

    def leave(self, stage: Stage) -> None:
        self.meet(stage)
        self.moved_at = self._me.now
        self.tables_left.add(stage.roster.table)
        if isinstance(stage, Table):
            self.tables_played.add(stage.roster.table)
        stage.leave()

    def accept(self, invitation: Invitation, *, to_watch: bool) -> Guest:
        me, host = self._me, invitation.host
        guest = Guest(me, host, invitation.table, invitation.name, to_watch=to_watch)
        guest.wish.returns_to = me.evening.seat_kept_for(me.key)
        guest.greet(host)
        if invitation.word:
            guest.hear(host, invitation.word)
        return guest

    def invite_if_left_behind(self, stage: Stage, link: bytes, table: bytes) -> None:
        """That peer is still at an earlier table, or has resumed there."""
        me = self._me
        kept = [each for each in me.evening.kept_seats if (each.table, link_of(each.key)) == (table, link)]
        if not (kept or (table in self.tables_left and link in self.links)):
            return
        word: Room | Underway | None = stage.room if isinstance(stage, Host) else None
        if isinstance(stage, Table) and stage.listing and not stage.ledger.has_ended:
            is_here = any(link_of(person.key) == link for person in stage.state.people)
            word = None if is_here else Underway(stage.state.players, stage.attendance.available)
        if word:
            me.outbox.send([link], stage.roster.table, word)

    def put_up_signpost(self, stage: Stage) -> None:
        me, evening = self._me, self._me.evening
        if isinstance(stage, Table):
            players = [player.key for player in stage.state.players]
            here = [key for key in players if key in me.computer.signposts or key == me.key] or players
            door, name = link_of(me.key if me.key in here else here[0]), stage.state.charter.terms.name
            me.computer.signposts[me.key] = Signpost(evening.since, evening.table, door, name)
        elif evening.room and evening.table == stage.roster.table:
            name = evening.room.terms.name
            me.computer.signposts[me.key] = Signpost(evening.since, evening.table, evening.host, name)
        else:
            me.computer.signposts.pop(me.key, None)

    def next_door(self, stage: Stage, since: int) -> Invitation | None:
        """The peers of one computer keep to one table: the latest that any of them has come to."""
        latest = self._me.computer.latest_table
        if latest and latest.since > since and latest.table != stage.roster.table:
            return Invitation(latest.door, latest.table, latest.name)
        return None
