"""From one lobby to another with a new host: taking over, and whether to follow somebody who has."""

from dataclasses import replace

from p2p_spades.protocol.messages import Room, Underway
from p2p_spades.table.company import Company, Invitation
from p2p_spades.table.events import Notice
from p2p_spades.table.lobby.guest import Guest
from p2p_spades.table.lobby.host import Host
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me

FOLLOWS_FOR_S = 5  # after a host has come back, as a guest may have just taken over

Lobby = Host | Guest


class Succession:
    """Whatever returns a lobby gives the one that the peer is at from then on."""

    def __init__(self, me: Me, company: Company) -> None:
        self._me, self._company = me, company
        self._leaderless_at = float("-inf")
        self._outranked: dict[bytes, float] = {}  # when each host of a lower rank was first heard

    def watch(self, lobby: Lobby) -> None:
        if lobby.is_leaderless:
            self._leaderless_at = self._me.now

    def go_unasked(self, guest: Guest) -> Lobby | None:
        if guest.is_heir:
            return self.take_over(guest)
        if not guest.room and (invitation := self._company.next_door(guest, guest.since)):
            return self._company.accept(invitation, to_watch=guest.wish.only_watches)  # it stood at the door
        return None

    def take_over(self, guest: Guest) -> Host:
        """At a table of a new id, so that no table ever has two hosts."""
        me, room = self._me, guest.room
        assert room, "only somebody in a lobby can be its host"
        seating = Seating.of(room)
        if guest.host_has_left:
            seating.drop(guest.roster.links[guest.host])
        own = next(each for each in room.members if each.key == me.key)
        if own in seating.watchers:  # a table must have somebody to seat
            seating.drop(own.key)
            seating.line.append(own)
        self._leave(guest)
        me.outbox.show(Notice("You are now the host."))
        terms, unasked = replace(room.terms, name=own.name), me.automation.auto is not None
        return Host(me, terms, seating, starts_unasked=unasked, last=room.last, rank=room.rank + 1)

    def hear_of_table(self, lobby: Lobby, host: bytes, table: bytes, word: Room | Underway) -> Lobby:
        self.watch(lobby)
        if host not in self._company.links or (isinstance(lobby, Host) and lobby.has_turned_away(host)):
            return lobby
        if not self._gives_way(lobby, host, word):
            if isinstance(lobby, Host) and lobby.room and isinstance(word, Room) and word.rank > lobby.rank:
                self._me.outbox.send([host], lobby.roster.table, lobby.room)  # so that it comes back
            return lobby
        room = word if isinstance(word, Room) else lobby.room
        assert room, "only a lobby gives way"
        if isinstance(word, Room) and host != lobby.host:
            self._me.outbox.show(Notice(f"{room.terms.name} is now the host."))
        self._leave(lobby)
        only_watches = room.has_watcher(self._me.key)
        return self._company.accept(Invitation(host, table, room.terms.name, word), to_watch=only_watches)

    def _gives_way(self, lobby: Lobby, host: bytes, word: Room | Underway) -> bool:
        now, moved_at = self._me.now, self._company.moved_at
        was_leaderless = now - self._leaderless_at < FOLLOWS_FOR_S
        if host == lobby.host:  # it has moved on while this guest was away
            return bool(lobby.room) and (isinstance(word, Underway) or word.rank > lobby.rank)
        if isinstance(word, Underway) or word.rank > lobby.rank:
            return bool(lobby.room) and was_leaderless
        if word.rank == lobby.rank:  # two opened a table at once
            is_unsettled = was_leaderless or now - moved_at < FOLLOWS_FOR_S
            return word.rank > 0 and is_unsettled and word.has_member(self._me.key) and host < lobby.host
        if not (isinstance(lobby, Host) and lobby.is_alone):
            return False
        first_heard_at = max(self._outranked.setdefault(host, now), moved_at)
        return now - first_heard_at > FOLLOWS_FOR_S  # nobody has followed this host

    def _leave(self, lobby: Lobby) -> None:
        self._leaderless_at, self._outranked = float("-inf"), {}
        self._company.leave(lobby)
