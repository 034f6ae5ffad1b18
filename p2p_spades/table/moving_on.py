"""From a game to the next table, on the same keys and links: a rematch, carrying on, a reopened lobby."""

from collections.abc import Collection
from dataclasses import replace

from p2p_spades.errors import PROGRAM
from p2p_spades.protocol.keys import link_of
from p2p_spades.protocol.messages import Room, Underway
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.presence import MAX_WATCHERS
from p2p_spades.table import choices
from p2p_spades.table.company import Company, Invitation
from p2p_spades.table.evening import kept_after
from p2p_spades.table.events import Invited, Notice
from p2p_spades.table.game.table import Table
from p2p_spades.table.lobby.host import Host
from p2p_spades.table.lobby.next_table import carried_on, last_game, rematch, reopened
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me
from p2p_spades.table.people.roster import AWAY_AFTER_S, Roster
from p2p_spades.table.stage import Stage

NEXT_TABLES = (choices.Rematch(), choices.CarryOn(forfeit=True), choices.CarryOn())


def _has_a_forfeit(word: Room | Underway, key: bytes) -> bool:
    """And a seat for `key`."""
    return isinstance(word, Room) and bool(word.terms.forfeited) and word.has_member(key)


class MovingOn:
    """Whatever returns a stage gives the one that the peer is at from then on."""

    def __init__(self, me: Me, company: Company) -> None:
        self._me, self._company = me, company
        self._invitation: Invitation | None = None
        self._invited_at = me.now
        self._told: tuple[bytes, Invited] | None = None

    def tick(self, table: Table) -> None:
        if self._me.now - self._invited_at > AWAY_AFTER_S:
            self._invitation = None
        self._look_next_door(table)

    def hear_of_table(self, at: Table, host: bytes, table: bytes, word: Room | Underway) -> None:
        if table in self._company.tables_left:
            self._company.invite_if_left_behind(at, host, table)
            return
        players = {self._me.evening.host, *(link_of(player.key) for player in at.state.players)}
        if host not in (self._company.links if at.state.outcome else players):
            return
        key = at.roster.links.get(host, b"")
        if at.roster.of(key) and not (at.ledger.has_ended or at.attendance.absent):
            return  # late word of a lobby that it gave up to come here
        member = at.audience.members.get(key)
        if name := word.terms.name if isinstance(word, Room) else member and member.name:
            self._invite(Invitation(host, table, name, word))

    def decline(self, table: Table) -> None:
        """On leaving, or the next table would keep a seat for this player."""
        if (invitation := self._invitation) and (key := table.roster.links.get(invitation.host)):
            roster = Roster(self._me, invitation.table)
            roster.enrol({key: invitation.name})
            roster.update(leaving=True)

    def why_not(self, table: Table, choice: choices.Rematch | choices.CarryOn) -> str | None:
        state, me = table.state, self._me
        if table.ledger.cheat:
            return f"After a cheat, open a new table. `{PROGRAM} host --continue` keeps the score."
        is_in_line = state.outcome and table.roster.mine.place is not None
        may_open = state.own_seat(me.key) is not None or (is_in_line and self._falls_to_me(table))
        if not (may_open or self._invitation):
            return "Only a player can open the next table. You will come along."
        forfeit = choice == choices.CarryOn(forfeit=True)
        if state.outcome:
            return "The game is over." if forfeit else None
        if isinstance(choice, choices.Rematch):
            return "This game is still going. Everybody can agree to stop it."
        if self._follows_the_invitation(forfeit=forfeit):
            return None
        return table.abandoning.why_not(forfeit=forfeit)

    def _falls_to_me(self, table: Table) -> bool:
        """To open the next table, though this peer is only in line."""
        people = {seat for seat, player in enumerate(table.state.players) if not player.bot}
        gone = {*table.attendance.absent, *table.attendance.covered}
        return self._me.evening.host == self._me.link or people <= gone

    def choose(self, table: Table, choice: choices.Rematch | choices.CarryOn) -> Stage:
        """A person gives a hand up only with all who are here. A program asks nobody."""
        forfeit = choice == choices.CarryOn(forfeit=True)
        if table.state.outcome or self._follows_the_invitation(forfeit=forfeit):
            return self.go(table)
        if self._me.automation.asks_nobody:
            return self.go(table, against=table.abandoning.leavers if forfeit else ())
        table.abandoning.agree(forfeit=forfeit)
        return table

    def _follows_the_invitation(self, *, forfeit: bool) -> bool:
        """Somebody who leaves to deal again elsewhere must not rob the rest of counting the hand."""
        if not (forfeit and self._invitation):
            return bool(self._invitation)
        word = self._invitation.word
        return word is None or _has_a_forfeit(word, self._me.key)

    def go_unasked(self, table: Table) -> Stage | None:
        if self._invitation and self._invitation.word and self._comes_along(table, self._invitation.word):
            return self.go(table)
        if (gone := table.attendance.failed_to_start) and self._is_next_host(table, gone):
            return self.go(table, without=gone)
        if (wish := table.roster.mine.giving_up) and table.abandoning.is_for_me_to_open:
            return self.go(table, against=wish.against)
        return None

    def go(self, table: Table, without: Collection[int] = (), against: Collection[int] = ()) -> Stage:
        """To the table that this peer is invited to, or else to one that it opens."""
        state, me = table.state, self._me
        self._look_next_door(table)
        invitation = self._invitation if self._follows_the_invitation(forfeit=bool(against)) else None
        self._invitation = None
        terms, seating = self._plan(table, without, against)
        unseated = [each for each in table.audience.watchers if each not in seating.people.values()]
        line = [each for each in table.audience.line if each in unseated][:MAX_WATCHERS]
        watchers = [each for each in unseated if each not in line]
        seating.line, seating.watchers = line, watchers[: MAX_WATCHERS - len(line)]
        kept = kept_after(me.evening.kept_seats, state.table, table.holders)
        me.note_evening(kept_seats=() if state.outcome else kept)
        self._company.leave(table)
        if invitation:
            seats = state.own_seat(me.key), me.evening.seat_kept_for(me.key), table.roster.mine.place
            return self._company.accept(invitation, to_watch=all(each is None for each in seats))
        terms = replace(terms, name=table.audience.members[me.key].name)
        is_alone = len(seating.people) == 1 and not line and not seating.empty
        is_unasked = me.automation.admits_unasked if without else me.automation.auto is not None
        ends_the_game = bool(terms.forfeited and terms.forfeited.sheet.outcome)
        last = last_game(state, seating)
        away = [each.key for each in line if not (its := table.roster.of(each.key)) or its.unattended]
        unasked = is_alone or is_unasked or ends_the_game
        return Host.after(me, terms, seating, last, state.charter.opened, away, unasked=unasked)

    def _look_next_door(self, table: Table) -> None:
        found, held = self._company.next_door(table, self._me.evening.since), self._invitation
        if (
            found
            and found.table not in self._company.tables_left
            and not (held and held.word and held.table == found.table)
        ):
            self._invite(found)

    def _plan(
        self, table: Table, without: Collection[int], against: Collection[int]
    ) -> tuple[Terms, Seating]:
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
        return carried_on(state, table.attendance.left_behind, back, against)

    def _invite(self, invitation: Invitation) -> None:
        self._invitation, self._invited_at = invitation, self._me.now
        if invitation.word or not (self._told and self._told[0] == invitation.table):
            told = invitation.table, Invited(invitation.name, self._has_no_place(invitation.word))
            if told != self._told:
                self._told = told
                self._me.outbox.show(told[1])

    def _has_no_place(self, word: Room | Underway | None) -> bool:
        people = word.members if isinstance(word, Room) else word.players if word else None
        return people is not None and all(each.key != self._me.key for each in people)

    def _comes_along(self, table: Table, word: Room | Underway) -> bool:
        """Watchers go to the next table unasked. So does a player whom it is about to start without."""
        state, key, automation = table.state, self._me.key, self._me.automation
        if not table.ledger.has_ended:
            if (wish := table.roster.mine.giving_up) and wish.by_a_person and not self._has_no_place(word):
                return not wish.against or _has_a_forfeit(word, key)
            # Before the draw there is nothing to give up. After it, one player must not lure a bot on
            # `auto` away from a hand that the rest could finish.
            return state.game is None or (automation.auto is not None and len(table.attendance.away) > 1)
        if not (state.outcome and isinstance(word, Room)) or automation.asks_nobody:
            return False  # a program leaves with the game
        if state.own_seat(key) is None:
            return word.has_member(key)
        return word.proposal > 0 and any(each.key == key for each in word.line)

    def _is_next_host(self, table: Table, gone: Collection[int]) -> bool:
        """The host, or else the first who is left. A guest on its own has nobody to host."""
        state = table.state
        here = [
            state.players[seat].key for seat in state.rules.clockwise_from(state.host) if seat not in gone
        ]
        return here[:1] == [self._me.key] and (state.host not in gone or len(set(here)) > 1)
