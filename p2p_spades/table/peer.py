"""The whole protocol for one player, behind a few calls. The node and the simulator drive the same object.

Call `wake`, then one other method, then `step` until it says no more. The peer moves from a lobby to a game,
and on to the next table with the same keys and links, so that a rematch needs no new knock.
"""

from functools import partial
from typing import Self

from p2p_spades.engine import Move
from p2p_spades.protocol.codec import MAX_ITEMS, Malformed
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import Entry
from p2p_spades.protocol.keys import fingerprint
from p2p_spades.protocol.look import Look
from p2p_spades.protocol.messages import (
    Entries,
    Envelope,
    Hello,
    OtherEdition,
    Room,
    Status,
    Underway,
    read_message,
)
from p2p_spades.protocol.notes import Admitted
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.presence import MAX_WATCHERS
from p2p_spades.protocol.record import write_record
from p2p_spades.protocol.saved import SavedJournal
from p2p_spades.protocol.upgrading import advice_to_upgrade
from p2p_spades.table import choices
from p2p_spades.table.bot_requests import BotRequest
from p2p_spades.table.choices import Choice, Response
from p2p_spades.table.company import Company
from p2p_spades.table.evening import Contact
from p2p_spades.table.events import Dressed, Offers, Refused
from p2p_spades.table.game.table import Table
from p2p_spades.table.lobby.guest import Guest
from p2p_spades.table.lobby.host import Host
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Me
from p2p_spades.table.moving_on import NEXT_TABLES, MovingOn
from p2p_spades.table.outbox import World
from p2p_spades.table.people.line import line_event
from p2p_spades.table.stage import Stage
from p2p_spades.table.succession import Lobby, Succession

TICKS_A_BEAT = 2
ASLEEP_AFTER_S = 2.0


class Peer:
    def __init__(self, me: Me, stage: Stage) -> None:
        self.me = me
        self.stage = stage
        me.computer.keys.add(me.key)
        self._ticks = 0
        self._ticked_at = me.now
        self._offers = Offers()
        self._is_stirred = True  # by something that may change the offers, and shows no event
        # The message with the latest entry, of which each other player sends a copy. Any thread may read it.
        self.old_news = b""
        self._company = Company(me)
        self._moving_on = MovingOn(me, self._company)
        self._succession = Succession(me, self._company)

    @classmethod
    def host(cls, me: Me, terms: Terms, seating: Seating, table: bytes | None = None) -> Self:
        return cls(me, Host(me, terms, seating, starts_unasked=me.automation.admits_unasked, table=table))

    @classmethod
    def join(cls, me: Me, host: bytes, table: bytes, name: str, *, to_watch: bool = False) -> Self:
        return cls(me, Guest(me, host, table, name, to_watch=to_watch))

    @classmethod
    def resume(cls, me: Me, saved: SavedJournal) -> Self:
        return cls(me, Table.resume(me, saved))

    @classmethod
    def resume_lobby(cls, me: Me, room: Room) -> Self:
        for contact in me.evening.contacts:
            me.directory.addresses[contact.key] = contact.addresses
            if contact.computer:
                me.directory.labels[contact.key] = contact.computer
        return cls(me, Host.resume(me, room) if me.evening.host == me.link else Guest.resume(me, room))

    @property
    def table(self) -> Table | None:
        return self.stage if isinstance(self.stage, Table) else None

    @property
    def contacts(self) -> dict[bytes, tuple[str, ...]]:
        """The peers to stay linked with, and where each was last known to be."""
        book = self.me.directory.addresses
        doors = self.stage.doors if isinstance(self.stage, Guest) else []
        return dict.fromkeys(doors, ()) | {
            link: book.get(key, ()) for link, key in self.stage.roster.links.items()
        }

    @property
    def may_leave(self) -> bool:
        """False while the game has ended here and somebody may not know it yet."""
        return not (self.table and self.table.ledger.has_ended) or self.table.others_have_the_end

    @property
    def offers(self) -> Offers:
        next_tables = NEXT_TABLES if self.table else (choices.BeHost(),)
        reasons = {choice: self.why_not(choice) for choice in (*self.stage.candidates(), *next_tables)}
        offered = [choice for choice, reason in reasons.items() if reason is None]
        withheld = [(choice, reason) for choice, reason in reasons.items() if reason]
        return Offers(tuple(offered), tuple(withheld))  # of lists, or CPython's store of free tuples grows

    def record(self) -> bytes | None:
        if not self.table:
            return None
        return write_record(self.table.ledger.chain.entries, self.table.ledger.evidence)

    def receive(self, link: bytes, data: bytes) -> None:
        try:
            table, message = read_message(data)
        except OtherEdition as other:
            self._hear_other_edition(link, other.envelope)
            return
        except Malformed:
            return
        if table == self.stage.roster.table:
            self.stage.hear(link, message)
            if isinstance(message, Entries) and self.table and self.table.ends_with(message):
                self.old_news = data
        elif isinstance(message, Room | Underway):
            self._hear_of_table(link, table, message)
        elif isinstance(message, Status | Hello):
            self._company.invite_if_left_behind(self.stage, link, table)

    def linked(self, link: bytes) -> None:
        self.stage.greet(link)

    def why_not(self, choice: Choice) -> str | None:
        response = self._consider(choice)
        return response if isinstance(response, str) else None

    def choose(self, choice: Choice) -> None:
        if isinstance(response := self._consider(choice), str):
            self.me.outbox.show(Refused(response))
        else:
            response()
        self._is_stirred = True

    def set_attended(self, is_attended: bool) -> None:
        """Whether a page is there to be this seat's screen. One that is back has ended its pause."""
        roster, self.me.is_unattended = self.stage.roster, not is_attended
        roster.update(unattended=not is_attended, paused=roster.mine.paused and not is_attended)
        if self.table:
            self.table.tick()  # so that a bot makes no further move for somebody who is back

    def dress(self, look: Look) -> None:
        self.me.look = look
        self.stage.roster.update(look=look)
        self.me.outbox.show(Dressed(fingerprint(self.me.key), look))

    def answer(self, request: BotRequest, move: Move, why: str = "") -> None:
        if self.table:
            self.table.answer(request, move, why)

    def wake(self, now: float) -> None:
        """Set the clock. After a long gap this peer was asleep, and the silence was its own."""
        self.me.now = now
        if (gap_s := now - self._ticked_at) > ASLEEP_AFTER_S:
            self._ticked_at = now
            self.stage.roster.excuse(gap_s)

    def tick(self) -> None:
        """Call every `TICK_S`."""
        self._ticked_at = self.me.now
        if self._ticks % TICKS_A_BEAT == 0:
            self.stage.beat()
        self._ticks += 1
        self._is_stirred = True
        self._company.meet(self.stage)
        if isinstance(self.stage, Lobby):
            self._succession.watch(self.stage)
        elif self.table:
            self._moving_on.tick(self.table)
            self.table.tick()

    def leave(self, *, for_good: bool = True) -> None:
        """Otherwise a lobby keeps a person's place, for `resume`."""
        stage = self.stage
        if for_good and isinstance(stage, Table):
            self._moving_on.decline(stage)
        stage.leave()
        keeps_a_place = not (for_good or self.table or self.me.automation.asks_nobody)
        stage.roster.update(leaving=True, paused=stage.roster.mine.paused or keeps_a_place)
        self.me.note_evening(has_left=for_good)
        self.me.computer.signposts.pop(self.me.key, None)

    def step(self, world: World) -> bool:
        """Carry out what is waiting, or else take one step. False once there is nothing left to do.

        What is waiting goes first, so that a shuffle never holds up the entry before it.
        """
        stage = self.stage
        if self._flush(world):
            return True
        if isinstance(stage, Lobby) and stage.charter:
            self.stage = self._begin_game(stage, stage.charter)
            self._flush(world)  # the evening must not be saved as begun before there is a journal
            return True
        if next_stage := self._go_unasked(stage):
            self.stage = next_stage
            return True
        acted = stage.act()
        return self._flush(world) or acted

    def _consider(self, choice: Choice) -> Response:
        roster, table = self.stage.roster, self.table
        if isinstance(choice, choices.Say):
            return roster.why_not_say(choice.text) or partial(roster.say, choice.text)
        if isinstance(choice, choices.Rematch | choices.CarryOn) and table:
            return self._moving_on.why_not(table, choice) or partial(self._move_on, table, choice)
        if isinstance(choice, choices.BeHost) and isinstance(self.stage, Guest):
            return self.stage.why_not_host() or partial(self._take_over, self.stage)
        return self.stage.consider(choice)

    def _hear_of_table(self, host: bytes, table: bytes, word: Room | Underway) -> None:
        if table in self._company.tables_played:
            return
        self._company.meet(self.stage)
        if isinstance(self.stage, Lobby):
            self.stage = self._succession.hear_of_table(self.stage, host, table, word)
        elif self.table:
            self._moving_on.hear_of_table(self.table, host, table, word)

    def _go_unasked(self, stage: Stage) -> Stage | None:
        if isinstance(stage, Table):
            return self._moving_on.go_unasked(stage)
        return self._succession.go_unasked(stage) if isinstance(stage, Guest) else None

    def _take_over(self, guest: Guest) -> None:
        self.stage = self._succession.take_over(guest)

    def _note_contacts(self) -> None:
        book = self.me.directory
        keys = self.stage.roster.links.values()
        contacts = tuple(Contact(key, book.addresses.get(key, ()), book.labels.get(key)) for key in keys)
        if contacts != self.me.evening.contacts:
            self.me.note_evening(contacts=contacts[:MAX_ITEMS])

    def _move_on(self, table: Table, choice: choices.Rematch | choices.CarryOn) -> None:
        self.stage = self._moving_on.choose(table, choice)

    def _hear_other_edition(self, link: bytes, envelope: Envelope) -> None:
        """A status comes at each beat of a game, which may since have been carried on at this table."""
        me, table = self.me, envelope.table
        self.stage.roster.hear_other_edition(link, envelope.edition)
        if envelope.kind == "status" and envelope.edition < NEWEST.number:
            me.outbox.send([link], table, advice_to_upgrade(me.identity, table))

    def _begin_game(self, lobby: Lobby, charter: Entry) -> Table:
        """Those without a seat become watchers, whom every player lets in."""
        me, room, guest = self.me, lobby.room, lobby if isinstance(lobby, Guest) else None
        me.note_evening(table=lobby.roster.table, host=lobby.host)
        unseated = (*room.line, *room.watchers)[:MAX_WATCHERS] if room else ()
        place = line_event(room.line, me.key).place if room else None
        admitted = () if any(each.key == me.key for each in unseated) else unseated
        lobby.roster.update(watchers=admitted, place=place)
        table = Table.begin(me, charter, lobby.roster, guest.wish.seat if guest else None)
        for watcher in admitted:
            me.outbox.note(Admitted(watcher))
        if guest and guest.wish.joins_line:
            table.audience.wait(on=True)
        return table

    def _flush(self, world: World) -> bool:
        outbox = self.me.outbox
        # Most news is a card that was not chosen here. That changes no offer, unless it was overdue.
        is_routine = outbox.has_only_a_card and choices.Nudge() not in self._offers.choices
        if self._is_stirred or (outbox.has_news and not is_routine):
            self._is_stirred = False
            self._note_contacts()
            self._company.put_up_signpost(self.stage)
            if (offers := self.offers) != self._offers:
                self._offers = offers
                outbox.show_first(offers)
        return outbox.flush(world)
