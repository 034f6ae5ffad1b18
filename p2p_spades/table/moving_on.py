"""From one table to the next, with the same keys and links: a rematch, carrying on, or a lobby reopened."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from p2p_spades.engine import clockwise_from
from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Room, Underway
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.presence import MAX_WATCHERS
from p2p_spades.table import choices
from p2p_spades.table.evening import kept_after
from p2p_spades.table.events import Invited, Notice
from p2p_spades.table.game.table import Table
from p2p_spades.table.lobby.guest import Guest
from p2p_spades.table.lobby.host import Host
from p2p_spades.table.lobby.next_table import carried_on, last_game, rematch, reopened
from p2p_spades.table.lobby.rotation import wins_after
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import AWAY_AFTER_S
from p2p_spades.table.stage import Stage


@dataclass(frozen=True)
class _Invitation:
    host: bytes
    table: bytes
    name: str
    word: Room | Underway
    heard_at: float


class MovingOn:
    """Whatever returns a stage gives the one that the peer is at from then on."""

    def __init__(self, me: Me) -> None:
        self._me = me
        self._invitation: _Invitation | None = None
        self._last_players: set[bytes] = set()
        self._last_host: bytes | None = None  # who may open the next table, even from the line
        # The same keys at a table of the same id could be led to sign twice on one parent.
        self._tables_played: set[bytes] = set()

    def notice_start(self, lobby: Host | Guest) -> None:
        self._last_host = lobby.host if isinstance(lobby, Guest) else self._me.link
        self._last_players.clear()

    def tick(self) -> None:
        if self._invitation and self._me.now - self._invitation.heard_at > AWAY_AFTER_S:
            self._invitation = None

    def hear_of_table(self, stage: Stage, host: bytes, table: bytes, word: Room | Underway) -> Stage:
        if table in self._tables_played:
            return stage
        if isinstance(stage, Table):
            self._hear_invitation(stage, host, table, word)
        elif host in self._last_players and isinstance(word, Room):
            # Two opened the next table at once: everybody goes to the one with the lower link.
            guest = stage if isinstance(stage, Guest) else None
            if host < (guest.host if guest else self._me.link):
                invitation = _Invitation(host, table, word.terms.name, word, self._me.now)
                return self._accept(invitation, to_watch=bool(guest and guest.wish.to_watch))
        return stage

    def invite_if_left_behind(self, stage: Stage, link: bytes, table: bytes) -> None:
        """That peer may have resumed a game that has since been carried on, at this table."""
        me = self._me
        kept = [
            each.key for each in me.evening.kept_seats if (each.table, link_of(each.key)) == (table, link)
        ]
        word: Room | Underway | None = stage.room if kept and isinstance(stage, Host) else None
        if kept and isinstance(stage, Table) and stage.listing and not stage.ledger.has_ended:
            is_here = any(person.key in kept for person in stage.state.people)
            word = None if is_here else Underway(stage.state.players, stage.attendance.available)
        if word:
            me.outbox.send([link], stage.roster.table, word)

    def why_not(self, table: Table, choice: choices.Rematch | choices.CarryOn) -> str | None:
        state, me = table.state, self._me
        if table.ledger.convicted or state.cheat:
            return "After a cheat, open a new table. `p2p-spades host --continue` keeps the score."
        is_host_in_line = self._last_host == me.link and table.roster.mine.place is not None
        may_open = state.own_seat(me.key) is not None or (state.outcome and is_host_in_line)
        if not (may_open or self._invitation):
            return "Only a player can open the next table. You will come along."
        is_stuck = table.attendance.absent or self._invitation
        if state.outcome or (is_stuck and isinstance(choice, choices.CarryOn)):
            return None
        return "This game is still going. Everybody can agree to stop it."

    def go_unasked(self, table: Table) -> Stage | None:
        if self._invitation and self._comes_along(table, self._invitation.word):
            return self.go(table)
        if (gone := table.attendance.failed_to_start) and self._is_next_host(table, gone):
            return self.go(table, without=gone)
        return None

    def go(self, table: Table, without: Collection[int] = ()) -> Stage:
        """To the table that this peer is invited to, or else to one that it opens."""
        state, me = table.state, self._me
        invitation, self._invitation = self._invitation, None
        terms, seating = self._plan(table, without)
        unseated = [each for each in table.audience.watchers if each not in seating.people.values()]
        line = [each for each in table.audience.line if each in unseated][:MAX_WATCHERS]
        watchers = [each for each in unseated if each not in line]
        seating.line, seating.watchers = line, watchers[: MAX_WATCHERS - len(line)]
        kept = kept_after(me.evening.kept_seats, state.table, table.holders)
        me.evening.kept_seats = () if state.outcome else kept
        me.evening.score = wins_after(state, me.evening.score)
        table.leave()
        self._tables_played.add(state.table)
        self._last_players = {link_of(person.key) for person in (*seating.people.values(), *line)}
        if invitation:
            seats = state.own_seat(me.key), me.evening.seat_kept_for(me.key), table.roster.mine.place
            return self._accept(invitation, to_watch=all(each is None for each in seats))
        terms = replace(terms, name=table.audience.members[me.key].name)
        is_alone = len(seating.people) == 1 and not line and not seating.empty
        is_unasked = me.automation.admits_unasked if without else me.automation.auto is not None
        last = last_game(state, seating, me.evening.score)
        return Host(me, terms, seating, starts_unasked=is_alone or is_unasked, last=last)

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
        if host not in {self._last_host, *(link_of(player.key) for player in at.state.players)}:
            return
        key = at.roster.links.get(host, b"")
        if at.roster.of(key) and not (at.ledger.has_ended or at.attendance.absent):
            return  # late word of a lobby that it gave up to come here
        member = at.audience.members.get(key)
        if name := word.terms.name if isinstance(word, Room) else member and member.name:
            if not self._invitation:
                self._me.outbox.show(Invited(name))
            self._invitation = _Invitation(host, table, name, word, self._me.now)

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
        here = [state.players[seat].key for seat in clockwise_from(state.host) if seat not in gone]
        return here[:1] == [self._me.key] and (state.host not in gone or len(set(here)) > 1)

    def _accept(self, invitation: _Invitation, *, to_watch: bool) -> Guest:
        me, host = self._me, invitation.host
        guest = Guest(me, host, invitation.table, invitation.name, to_watch=to_watch)
        guest.wish.returns_to = me.evening.seat_kept_for(me.key)
        guest.greet(host)
        guest.hear(host, invitation.word)
        return guest
