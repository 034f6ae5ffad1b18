"""From one table to the next, with the same keys and links: a rematch, carrying on, or a new host."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace

from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Room, Underway
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.presence import MAX_WATCHERS
from p2p_spades.table import choices
from p2p_spades.table.computer import Signpost
from p2p_spades.table.evening import kept_after
from p2p_spades.table.events import Invited, Notice
from p2p_spades.table.game.table import Table
from p2p_spades.table.lobby.guest import Guest
from p2p_spades.table.lobby.host import Host
from p2p_spades.table.lobby.next_table import carried_on, last_game, rematch, reopened
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import AWAY_AFTER_S, Roster
from p2p_spades.table.stage import Stage

MAX_COMPANY = 64
FOLLOWS_FOR_S = 5  # after a host has come back, as a guest may have just taken over


@dataclass(frozen=True)
class _Invitation:
    host: bytes
    table: bytes
    name: str
    word: Room | Underway | None
    heard_at: float


class MovingOn:
    """Whatever returns a stage gives the one that the peer is at from then on."""

    def __init__(self, me: Me) -> None:
        self._me = me
        self._invitation: _Invitation | None = None
        self._invited_to = b""  # as the player was last told
        self._company: deque[bytes] = deque(maxlen=MAX_COMPANY)  # the links of those met this evening
        self._leaderless_at = float("-inf")
        self._arrived_at = me.now
        self._outranked: dict[bytes, float] = {}  # when each host of a lower rank was first heard
        self._tables_left: set[bytes] = set()
        # The same keys at a table of the same id could be led to sign twice on one parent.
        self._tables_played: set[bytes] = set()

    def tick(self, stage: Stage) -> None:
        if self._invitation and self._me.now - self._invitation.heard_at > AWAY_AFTER_S:
            self._invitation = None
        self._look_round(stage)
        self.look_next_door(stage)

    def look_next_door(self, stage: Stage) -> None:
        """The peers of one computer keep to one table. Whoever is left behind is invited to the latest."""
        me = self._me
        if not isinstance(stage, Table):
            return
        latest, known = me.computer.latest_table, {*self._tables_left, stage.roster.table}
        if self._invitation and self._invitation.word:
            known.add(self._invitation.table)
        if latest and latest.since > me.evening.since and latest.table not in known:
            self._invite(_Invitation(latest.door, latest.table, latest.name, None, me.now))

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

    def hear_of_table(self, stage: Stage, host: bytes, table: bytes, word: Room | Underway) -> Stage:
        if table in self._tables_played:
            return stage
        self._look_round(stage)
        if isinstance(stage, Table) and table in self._tables_left:
            self.invite_if_left_behind(stage, host, table)
        elif isinstance(stage, Table):
            self._hear_invitation(stage, host, table, word)
        elif not (isinstance(stage, Host | Guest) and host in self._company) or (
            isinstance(stage, Host) and stage.has_turned_away(host)
        ):
            pass
        elif not self._gives_way(stage, host, word):
            if isinstance(stage, Host) and stage.room and isinstance(word, Room) and word.rank > stage.rank:
                self._me.outbox.send([host], stage.roster.table, stage.room)  # so that it comes back
        else:
            room = word if isinstance(word, Room) else stage.room
            assert room, "only a lobby gives way"
            if isinstance(word, Room) and host != stage.host:
                self._me.outbox.show(Notice(f"{room.terms.name} is now the host."))
            self._leave(stage)
            only_watches = any(each.key == self._me.key for each in room.watchers)
            return self._accept(_Invitation(host, table, room.terms.name, word, 0), to_watch=only_watches)
        return stage

    def invite_if_left_behind(self, stage: Stage, link: bytes, table: bytes) -> None:
        """That peer is still at an earlier table, or has resumed there."""
        me = self._me
        kept = [each for each in me.evening.kept_seats if (each.table, link_of(each.key)) == (table, link)]
        if not (kept or (table in self._tables_left and link in self._company)):
            return
        word: Room | Underway | None = stage.room if isinstance(stage, Host) else None
        if isinstance(stage, Table) and stage.listing and not stage.ledger.has_ended:
            is_here = any(link_of(person.key) == link for person in stage.state.people)
            word = None if is_here else Underway(stage.state.players, stage.attendance.available)
        if word:
            me.outbox.send([link], stage.roster.table, word)

    def decline(self, table: Table) -> None:
        """On leaving, or the next table would keep a seat for this player."""
        if (invitation := self._invitation) and (key := table.roster.links.get(invitation.host)):
            roster = Roster(self._me, invitation.table)
            roster.enrol({key: invitation.name})
            roster.update(leaving=True)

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
        unasked = me.automation.auto is not None
        return Host(
            me,
            replace(room.terms, name=own.name),
            seating,
            starts_unasked=unasked,
            last=room.last,
            rank=room.rank + 1,
        )

    def why_not(self, table: Table, choice: choices.Rematch | choices.CarryOn) -> str | None:
        state, me = table.state, self._me
        if table.ledger.convicted or state.cheat:
            return "After a cheat, open a new table. `p2p-spades host --continue` keeps the score."
        people = {seat for seat, player in enumerate(state.players) if not player.bot}
        is_next = me.evening.host == me.link or people <= {*table.attendance.absent}
        is_in_line = state.outcome and table.roster.mine.place is not None
        may_open = state.own_seat(me.key) is not None or (is_in_line and is_next)
        if not (may_open or self._invitation):
            return "Only a player can open the next table. You will come along."
        is_stuck = table.attendance.absent or self._invitation
        if state.outcome or (is_stuck and isinstance(choice, choices.CarryOn)):
            return None
        return "This game is still going. Everybody can agree to stop it."

    def go_unasked(self, stage: Stage) -> Stage | None:
        if isinstance(stage, Guest) and stage.is_heir:
            return self.take_over(stage)
        if isinstance(stage, Guest) and not stage.room:
            return self._knock_again(stage)
        return self._leave_unasked(stage) if isinstance(stage, Table) else None

    def _knock_again(self, guest: Guest) -> Guest | None:
        """Where this computer's others have gone on, while this peer stood at the door."""
        latest = self._me.computer.latest_table
        if not latest or latest.since <= guest.since or latest.table == guest.roster.table:
            return None
        invitation = _Invitation(latest.door, latest.table, latest.name, None, 0)
        return self._accept(invitation, to_watch=guest.wish.only_watches)

    def _leave_unasked(self, table: Table) -> Stage | None:
        if self._invitation and self._invitation.word and self._comes_along(table, self._invitation.word):
            return self.go(table)
        if (gone := table.attendance.failed_to_start) and self._is_next_host(table, gone):
            return self.go(table, without=gone)
        return None

    def go(self, table: Table, without: Collection[int] = ()) -> Stage:
        """To the table that this peer is invited to, or else to one that it opens."""
        state, me = table.state, self._me
        self.look_next_door(table)
        invitation, self._invitation = self._invitation, None
        terms, seating = self._plan(table, without)
        unseated = [each for each in table.audience.watchers if each not in seating.people.values()]
        line = [each for each in table.audience.line if each in unseated][:MAX_WATCHERS]
        watchers = [each for each in unseated if each not in line]
        seating.line, seating.watchers = line, watchers[: MAX_WATCHERS - len(line)]
        kept = kept_after(me.evening.kept_seats, state.table, table.holders)
        me.note_evening(kept_seats=() if state.outcome else kept)
        self._leave(table)
        if invitation:
            seats = state.own_seat(me.key), me.evening.seat_kept_for(me.key), table.roster.mine.place
            return self._accept(invitation, to_watch=all(each is None for each in seats))
        terms = replace(terms, name=table.audience.members[me.key].name)
        is_alone = len(seating.people) == 1 and not line and not seating.empty
        is_unasked = me.automation.admits_unasked if without else me.automation.auto is not None
        last = last_game(state, seating)
        return Host.after(me, terms, seating, last, state.charter.opened, unasked=is_alone or is_unasked)

    def _leave(self, stage: Stage) -> None:
        self._look_round(stage)
        self._leaderless_at = float("-inf")
        self._arrived_at, self._outranked = self._me.now, {}
        self._tables_left.add(stage.roster.table)
        if isinstance(stage, Table):
            self._tables_played.add(stage.roster.table)
        stage.leave()

    def _look_round(self, stage: Stage) -> None:
        self._company += [link for link in stage.roster.links if link not in self._company]
        if isinstance(stage, Host | Guest) and stage.is_leaderless:
            self._leaderless_at = self._me.now

    def _gives_way(self, lobby: Host | Guest, host: bytes, word: Room | Underway) -> bool:
        now = self._me.now
        was_leaderless = now - self._leaderless_at < FOLLOWS_FOR_S
        if host == lobby.host:  # it has moved on while this guest was away
            return bool(lobby.room) and (isinstance(word, Underway) or word.rank > lobby.rank)
        if isinstance(word, Underway) or word.rank > lobby.rank:
            return bool(lobby.room) and was_leaderless
        if word.rank == lobby.rank:  # two opened a table at once
            is_unsettled = was_leaderless or now - self._arrived_at < FOLLOWS_FOR_S
            is_in_it = any(each.key == self._me.key for each in word.members)
            return word.rank > 0 and is_unsettled and is_in_it and host < lobby.host
        if not (isinstance(lobby, Host) and lobby.is_alone):
            return False
        return now - self._outranked.setdefault(host, now) > FOLLOWS_FOR_S  # nobody has followed this host

    def _plan(self, table: Table, without: Collection[int]) -> tuple[Terms, Seating]:
        state, absent = table.state, table.attendance.absent
        if state.outcome:
            return rematch(state, {seat for seat in absent if table.roster.has_left(state.players[seat].key)})
        if without:
            name = next(state.players[seat].name for seat in without if not state.players[seat].bot)
            told = f"{name} went before the game began, so the table is open again."
            self._me.outbox.show(Notice(told))
            return reopened(state, without)
        watching = {each.key: each for each in table.audience.watchers if each in state.people}
        back = {
            seat: watching[key]
            for seat, key in table.holders.items()
            if key in watching and state.players[seat].bot
        }
        return carried_on(state, absent, back)

    def _hear_invitation(self, at: Table, host: bytes, table: bytes, word: Room | Underway) -> None:
        players = {self._me.evening.host, *(link_of(player.key) for player in at.state.players)}
        if host not in (self._company if at.state.outcome else players):
            return
        key = at.roster.links.get(host, b"")
        if at.roster.of(key) and not (at.ledger.has_ended or at.attendance.absent):
            return  # late word of a lobby that it gave up to come here
        member = at.audience.members.get(key)
        if name := word.terms.name if isinstance(word, Room) else member and member.name:
            self._invite(_Invitation(host, table, name, word, self._me.now))

    def _invite(self, invitation: _Invitation) -> None:
        if invitation.table != self._invited_to:
            self._me.outbox.show(Invited(invitation.name))
        self._invitation, self._invited_to = invitation, invitation.table

    def _comes_along(self, table: Table, word: Room | Underway) -> bool:
        """Watchers go to the next table unasked. So does a player whom it is about to start without."""
        state, key, automation = table.state, self._me.key, self._me.automation
        if not table.ledger.has_ended:
            # Before the draw there is nothing to give up. After it, one player must not lure a bot on
            # `auto` away from a hand that the rest could finish.
            return state.game is None or (automation.auto is not None and len(table.attendance.away) > 1)
        if not (state.outcome and isinstance(word, Room)) or automation.asks_nobody:
            return False  # a program leaves with the game
        if state.own_seat(key) is None:
            return any(each and each.key == key for each in (*word.seats, *word.line, *word.watchers))
        return word.proposal > 0 and any(each.key == key for each in word.line)

    def _is_next_host(self, table: Table, gone: Collection[int]) -> bool:
        """The host, or else the first who is left. A guest on its own has nobody to host."""
        state = table.state
        here = [
            state.players[seat].key for seat in state.rules.clockwise_from(state.host) if seat not in gone
        ]
        return here[:1] == [self._me.key] and (state.host not in gone or len(set(here)) > 1)

    def _accept(self, invitation: _Invitation, *, to_watch: bool) -> Guest:
        me, host = self._me, invitation.host
        guest = Guest(me, host, invitation.table, invitation.name, to_watch=to_watch)
        guest.wish.returns_to = me.evening.seat_kept_for(me.key)
        guest.greet(host)
        if invitation.word:
            guest.hear(host, invitation.word)
        return guest
