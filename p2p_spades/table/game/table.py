"""One peer's part in one game: it routes what arrives, and writes when one of its seats is due."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self

from p2p_spades.engine import Move
from p2p_spades.protocol.entries import NO_PARENT, Entry, Evidence, Vote, read_body
from p2p_spades.protocol.messages import Entries, Gossip, Hello, Message, Status, Votes
from p2p_spades.protocol.notes import Owner
from p2p_spades.protocol.payloads import Payload
from p2p_spades.protocol.presence import MAX_WATCHERS
from p2p_spades.protocol.referee import before_charter
from p2p_spades.protocol.saved import SavedJournal
from p2p_spades.protocol.state import Due, State
from p2p_spades.table.bot_requests import BotRequest
from p2p_spades.table.choices import Choice, Choose, Response
from p2p_spades.table.events import CaughtUp, Replaying, Rewound, Step
from p2p_spades.table.game.abandoning import Abandoning
from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.audience import Audience
from p2p_spades.table.game.catching_up import CatchingUp
from p2p_spades.table.game.claiming import Claiming
from p2p_spades.table.game.clocks import Clocks
from p2p_spades.table.game.exposure import Exposure
from p2p_spades.table.game.finishing import Finishing
from p2p_spades.table.game.handovers import Handovers
from p2p_spades.table.game.ledger import Committed, Ledger
from p2p_spades.table.game.narrator import Narrator
from p2p_spades.table.game.nudging import Nudging
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.relay import Relay
from p2p_spades.table.game.reseating import Reseating
from p2p_spades.table.game.secrets import Secrets
from p2p_spades.table.game.standing_in import StandingIn
from p2p_spades.table.game.stopping import Stopping
from p2p_spades.table.game.taking_back import TakingBack
from p2p_spades.table.game.turns import Turns
from p2p_spades.table.me import Me, Provenance
from p2p_spades.table.outbox import JournalName
from p2p_spades.table.people.door import is_own_hello
from p2p_spades.table.people.roster import Roster
from p2p_spades.table.stage import Listing


class Table:
    """Made by `begin` or `resume`."""

    def __init__(self, me: Me, charter: Entry, roster: Roster | None = None) -> None:
        start = before_charter(read_body(charter.body))
        self._me = me
        self.roster = roster or Roster(me, start.table)
        self.ledger = Ledger(me.identity, start, me.computer)
        self._secrets = Secrets(me.identity)
        self._narrator = Narrator(me.key, self._secrets)
        self._relay = Relay(self.ledger, self.roster, me.outbox)
        shared = me, self.ledger, self.roster, self._secrets
        self.audience = Audience(*shared)
        self.attendance = Attendance(*shared)
        self._turns = Turns(*shared)
        self._catching_up = CatchingUp(*shared, self.audience)
        self._taking_back = TakingBack(*shared, self.attendance)
        self._claiming = Claiming(*shared, self._turns, self._taking_back)
        self.abandoning = Abandoning(*shared, self.attendance)
        exposure = Exposure(*shared, self.attendance, self.audience)
        self._reseating = Reseating(*shared, self.attendance, self.audience, exposure)
        standing_in = StandingIn(*shared, self._turns)
        self._handovers = Handovers(*shared, self.attendance, self.audience, standing_in, exposure)
        self._clocks = Clocks(*shared, self._taking_back)
        self._finishing = Finishing(*shared)
        # The order of the menu, and of precedence among entries. A part reviews after those that it reads.
        self._parts: tuple[Part, ...] = (
            self.audience,
            self._turns,
            standing_in,
            self.attendance,
            Stopping(*shared),
            self._claiming,
            self._catching_up,
            self._taking_back,
            self._clocks,
            self.abandoning,
            self._reseating,
            Nudging(*shared, self.attendance, self.audience),
            self._handovers,
            exposure,
            self._finishing,
        )
        self._is_caught_up = self._is_replaying = False
        self._noted = self._beside_the_log
        self.audience.update_roster()
        me.note_evening(table=start.table, has_begun=True, has_left=False)

    @classmethod
    def begin(cls, me: Me, charter: Entry, roster: Roster, wants: int | None = None) -> Self:
        table = cls(me, charter, roster)
        me.outbox.begin_journal(JournalName(table.state.charter.opened, roster.table, me.key))
        keys = {player.key for player in table.state.players}
        table._narrator.is_on_one_computer = len(keys) > 1 and keys <= me.computer.keys.copy()
        me.outbox.note(
            Owner(me.identity.seed, me.name, me.evening.kept_seats, table._narrator.is_on_one_computer)
        )
        me.provenance = Provenance.AS_LEFT
        if table.state.seats_of(me.key):
            table._is_caught_up = True
            table._relay.expect_fresh_start()
        else:
            table._is_replaying = True
            me.outbox.show(Replaying())
        table.ledger.restore(charter)
        table._spread_news()
        roster.update(answer=None, wants=wants, autoplay=me.automation.auto is not None)
        table.beat()
        return table

    @classmethod
    def resume(cls, me: Me, saved: SavedJournal) -> Self:
        me.note_evening(kept_seats=saved.owner.kept_seats)
        table = cls(me, saved.entries[0])
        ledger, outbox = table.ledger, me.outbox
        outbox.show(Replaying())
        table._narrator.is_on_one_computer = saved.owner.runs_them_all
        if saved.standing:
            table._finishing.restore(saved.standing, len(saved.entries))
        for entry in saved.entries:
            ledger.restore(entry)
            for news in ledger.take_news():
                if isinstance(news, Committed):
                    table._follow(news)
        outbox.show(CaughtUp())
        for vote in saved.votes:
            ledger.restore_vote(vote)
        if saved.evidence:
            ledger.offer_evidence(saved.evidence)
        me.directory.addresses.update(saved.address_book)
        # Whoever resumes their own seat is back. One with a phone is back only when its page is.
        me.is_unattended = stand_in = bool(me.lent_to and saved.standing and saved.standing.stand_in)
        table.roster.update(
            watchers=(*saved.watchers[-MAX_WATCHERS:],),
            autoplay=stand_in or me.automation.auto is not None,
            stand_in=stand_in,
            resuming=True,
            place=saved.standing.place if saved.standing else None,
        )
        if ledger.has_ended and not (saved.standing and saved.standing.finished):
            table._note_standing(table.state)
        table._clocks.played_s = saved.standing.played_s if saved.standing else 0
        table._spread_news()
        table._review()
        return table

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def listing(self) -> Listing | None:
        """A watcher announces nothing, as it could let nobody in."""
        if not self.state.seats_of(self._me.key):
            return None
        names = tuple(player.name for player in self.state.players)
        return Listing(self.state.charter.terms.name, names, playing=True, free=0)

    @property
    def holders(self) -> dict[int, bytes]:
        """The key of the person who last had each seat."""
        return self._handovers.holders

    @property
    def others_have_the_end(self) -> bool:
        """Whether leaving now would strand nobody. A convicted cheat is not waited for."""
        awaited = {player.key for player in (*self.state.players, *self.audience.watchers)}
        if cheat := self.ledger.cheat:
            awaited.discard(cheat.key)
        presences = [self.roster.latest(key) for key in awaited - self._me.computer.keys.copy()]
        return all(
            each and (each.leaving or each.ended_at == self.roster.mine.ended_at) for each in presences
        )

    def hear(self, link: bytes, message: Message) -> None:
        if link not in self.roster.links:
            if isinstance(message, Hello) and is_own_hello(link, message):
                self.audience.answer_knock(link, message, self.attendance.available)
                self.greet(link)
            return
        match message:
            case Entries():
                self._relay.hear_entries(link, message)
            case Status():
                self._relay.hear_status(link, message)
            case Gossip():
                if self.roster.hear(link, message):
                    self._review()
            case Votes(votes):
                for vote in votes:
                    self.ledger.offer_vote(vote)
            case Evidence():
                self.ledger.offer_evidence(message)
            case Hello():
                self.greet(link)
        self._spread_news()

    def ends_with(self, message: Entries) -> bool:
        return [entry.hash for entry in message.entries] == [self.state.head]

    def greet(self, link: bytes) -> None:
        if link in self.roster.links:
            self.roster.greet(link)
            self._relay.greet([link])

    def candidates(self) -> Iterator[Choice]:
        is_playing = self.state.seats_of(self._me.key)
        for part in self._choosing_parts:
            if is_playing or part.offers_to_watchers:
                yield from part.candidates()

    def consider(self, choice: Choice) -> Response:
        if isinstance(choice, Choose) and not self.ledger.has_ended:
            return self._turns.why_not_move(choice.move) or partial(self._move, choice.move)
        for part in self._choosing_parts:
            if response := part.consider(choice):
                return response if isinstance(response, str) else partial(self._carry_out, response)
        return "The game is over." if self.ledger.has_ended else "The game has already begun."

    def answer(self, request: BotRequest, move: Move, why: str) -> None:
        if self._turns.take_answer(request, move, why):
            self._move(move)

    def beat(self) -> None:
        self.audience.beat()
        self.roster.beat(self.state.length)
        self._relay.beat()

    def tick(self) -> None:
        self._review()

    def act(self) -> bool:
        may_sign = self._catching_up.may_sign()
        if self.ledger.convicted or not (self._has_caught_up() and may_sign):
            self._turns.close()
            return False
        if self._reseating.act():
            self._spread_news()
            return True
        for part in self._parts:
            part.prepare()
        due = self.state.due
        if not due or self.state.players[due.seat].key != self._me.key or self.ledger.is_holding_back:
            self._turns.close()
            return False
        if payload := self._unasked_entry(due):
            self._write(payload)
            return True
        return self._take_turn(due)

    def leave(self) -> None:
        self.audience.door.clear(closing=True)

    @property
    def _choosing_parts(self) -> tuple[Part, ...]:
        return (self.audience,) if self.ledger.has_ended else self._parts

    def _carry_out(self, act: Callable[[], object]) -> None:
        act()
        self._review()

    def _take_turn(self, due: Due) -> bool:
        """Whether the move was made at once, with nobody asked."""
        state, autoplay = self.state, self.roster.mine.autoplay
        is_claimed = self._claiming.stands and due.step is Step.PLAY
        if self._taking_back.holds_the_bots and (is_claimed or autoplay or state.players[due.seat].bot):
            self._turns.close()
        elif is_claimed:
            self._move(self._secrets.position(state, due.seat).legal[0])
            return True
        else:
            self._turns.open(state, due.seat, autoplay=autoplay, is_late=self._clocks.has_run_out)
        return False

    def _unasked_entry(self, due: Due) -> Payload | None:
        state, (seat, step) = self.state, due
        return (
            self._secrets.complaint(state, seat, step)
            or next(filter(None, (part.entry(seat) for part in self._parts)), None)
            or self._secrets.unasked(state, seat, step)
        )

    def _move(self, move: Move) -> None:
        self._write(self._secrets.move(self.state, self.state.in_play()[0].hand.to_move, move))

    def _write(self, payload: Payload) -> None:
        self._turns.close()
        self.ledger.write(payload)
        self._spread_news()

    def _has_caught_up(self) -> bool:
        if not self._is_caught_up and self._catching_up.has_the_log():
            self._is_caught_up = True
            self._handovers.reclaim()
            if self._is_replaying:
                self._me.outbox.show(CaughtUp())
        return self._is_caught_up

    def _spread_news(self) -> None:
        outbox, ledger = self._me.outbox, self.ledger
        happened = ledger.take_news()
        for news in happened:
            match news:
                case Committed(entry, before, ruling):
                    outbox.note(entry)
                    self._relay.pass_on(news)
                    self._follow(news)
                    if _stands_differently(before, ruling.state):
                        self._note_standing(ruling.state)
                        self._review()
                case Vote():
                    outbox.note(news)
                    self._relay.spread(Votes((news,)))
                case Evidence() if ledger.convicted:
                    outbox.note(news)
                    self._note_standing(self.state)
                    self._relay.spread(news)
                    outbox.show(ledger.convicted)
                case Rewound():
                    outbox.show(news)
        self._publish_the_end()

    def _follow(self, committed: Committed) -> None:
        self._me.outbox.show(*self._narrator.tell(committed.ruling))
        for part in self._parts:
            part.notice(committed)

    def _publish_the_end(self) -> None:
        ended_at = NO_PARENT if self.ledger.cheat else self.state.head if self.state.outcome else None
        if ended_at != self.roster.mine.ended_at:
            self.roster.update(ended_at=ended_at)

    def _review(self) -> None:
        for part in self._parts:
            if part.reviews_after_the_end or not self.ledger.has_ended:
                part.review()
        if self._beside_the_log != self._noted:
            self._note_standing(self.state)

    @property
    def _beside_the_log(self) -> dict[str, Any]:
        """What a standing has that no entry says."""
        mine, finishing = self.roster.mine, self._finishing
        who_played = {"in_person": (*finishing.in_person,), "by_bots": (*finishing.by_bots,)}
        return {"place": mine.place, "played_s": mine.played_s, "stand_in": mine.stand_in, **who_played}

    def _note_standing(self, state: State) -> None:
        me, finished = self._me, bool(state.outcome or state.cheat or self.ledger.convicted)
        standing = state.standing(me.key, me.name, finished=finished, practice=me.automation.practice)
        ended, label = self._finishing.end() if finished else 0, me.computer.label or b""
        self._noted = self._beside_the_log
        me.outbox.note(replace(standing, ended=ended, computer=label, person=me.lent_to, **self._noted))


def _stands_differently(before: State, after: State) -> bool:
    new_hand = before.game and after.game and before.game.number != after.game.number
    return bool(
        before.length == 0 or new_hand or after.outcome or after.cheat or before.players != after.players
    )
