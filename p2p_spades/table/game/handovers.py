"""Seats that change hands by their holder's own entry: to a watcher, or back to the player who had it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from p2p_spades.protocol.payloads import Payload
from p2p_spades.protocol.players import Player, bot_for
from p2p_spades.protocol.presence import MAX_WATCHERS, Reply, Willing
from p2p_spades.protocol.referee.seats import MAX_PEOPLE
from p2p_spades.protocol.state import State
from p2p_spades.table.choices import AskForSeat, Choice, HandOver, RefuseSeat, Response
from p2p_spades.table.evening import holders_after, holders_in
from p2p_spades.table.events import Notice, SeatAnswered, SeatAsked
from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.audience import NOT_WATCHING, Audience
from p2p_spades.table.game.exposure import Exposure
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.standing_in import StandingIn


@dataclass
class Handovers(Part):
    offers_to_watchers = True

    _attendance: Attendance
    _audience: Audience
    _standing_in: StandingIn
    _exposure: Exposure

    def __post_init__(self) -> None:
        self._asks: list[SeatAsked] = []
        self._answers: list[SeatAnswered] = []
        self.holders = holders_in(
            each for each in self._me.evening.kept_seats if each.seat in self._state.rules.seats
        )
        self._promised: dict[int, bytes] = {}
        self._has_caught_up = self._was_refused = False
        self._reseat(self._state)

    def reclaim(self) -> None:
        """Until it has caught up, a peer that resumes cannot tell whether a bot is keeping its seat."""
        self._has_caught_up = True

    def notice(self, committed: Committed) -> None:
        if committed.reseated:
            self._reseat(committed.ruling.state)

    def _reseat(self, state: State) -> None:
        before, self.holders = self.holders, holders_after(self.holders, state)
        lost = [seat for seat, key in before.items() if key == self._me.key != self.holders.get(seat)]
        if state.own_seat(self._me.key) is not None or self._roster.mine.wants in lost:
            self._roster.update(wants=None)
        self._promised = {at: key for at, key in self._promised.items() if state.own_seat(key) is None}

    def candidates(self) -> Iterator[Choice]:
        for seat in self._my_seats:
            yield from (HandOver(seat, each.name) for each in self._audience.watchers)
        yield from (RefuseSeat(ask.name) for ask in self._asks if callable(self._refusing(ask.name)))
        if not self._has_a_seat and (self._was_refused or self._kept_for(self._me.key) is None):
            yield from map(AskForSeat, self._attendance.available)

    def consider(self, choice: Choice) -> Response | None:
        match choice:
            case HandOver(seat) if seat not in self._my_seats:
                return "You can hand over only your own seat, or that of a bot on this computer."
            case HandOver(seat, name):
                watcher = self._audience.watcher(name)
                return partial(self._promise, seat, watcher) if watcher else NOT_WATCHING
            case RefuseSeat(name):
                return self._refusing(name)
            case AskForSeat() if self._has_a_seat:
                return "You already have a seat."
            case AskForSeat(seat):
                return (
                    partial(self._ask_for, seat)
                    if seat in self._state.rules.seats
                    else "There is no such seat."
                )
        return None

    def _refusing(self, name: str) -> Response:
        watcher, own = self._audience.watcher(name), self._my_seats
        if not watcher or (seat := self._wants(watcher)) is None:
            return "Nobody of that name is asking for a seat."
        if seat == self._kept_for(watcher.key):
            return f"That seat is {watcher.name}'s own. A bot has only been keeping it."
        if seat in own or (own and seat in self._attendance.open_to_a_vote):
            return partial(self._reply, Reply(watcher.key, seat, yes=False))
        return f"That is for whoever plays {self._state.players[seat].name}'s seat to answer."

    def _reply(self, reply: Reply) -> None:
        others = [each for each in self._roster.mine.replies if each.key != reply.key]
        self._roster.update(replies=(*others, reply)[-MAX_WATCHERS:])
        if not reply.yes:
            self._promised = {at: key for at, key in self._promised.items() if key != reply.key}

    def _ask_for(self, seat: int) -> None:
        self._roster.update(wants=seat)
        if seat == self._kept_for(self._me.key):
            self._me.outbox.show(Notice("Your seat comes back to you at its next turn."))
        else:
            self._me.outbox.show(Notice("You have asked for the seat. Now it is for the others to agree."))

    def _kept_for(self, key: bytes) -> int | None:
        """The seat in which a bot has followed that person."""
        players = self._state.players
        return next((seat for seat, each in self.holders.items() if each == key and players[seat].bot), None)

    def _promise(self, seat: int, watcher: Player) -> None:
        self._promised[seat] = watcher.key
        if self._wants(watcher) == seat:
            self._reply(Reply(watcher.key, seat, yes=True))
        else:
            self._me.outbox.show(Notice(f"{watcher.name} gets the seat on its next turn."))

    def review(self) -> None:
        state, kept = self._state, self._kept_for(self._me.key)
        is_back = (self._has_caught_up or not self._roster.mine.resuming) and not self._me.is_unattended
        if is_back and kept is not None and self._roster.mine.wants != kept and not self._was_refused:
            self._ask_for(kept)
        others = [watcher for watcher in self._audience.watchers if watcher.key != self._me.key]
        asks = [
            SeatAsked(each.name, seat, returning=seat == self._kept_for(each.key))
            for each in others
            if (seat := self._wants(each)) is not None
        ]
        self._me.outbox.show(*(ask for ask in asks if ask not in self._asks))
        self._asks = asks
        self._hear_replies(state)
        self._heed_the_exposed()

    def _heed_the_exposed(self) -> None:
        """A promise is shown, so that whoever would lose by it can say no. A no ends it, or a request."""
        for watcher in self._audience.watchers:
            for seat in self._state.rules.seats:
                is_mine = self._promised.get(seat) == watcher.key
                is_asked = watcher.key == self._me.key and self._roster.mine.wants == seat
                if (is_mine or is_asked) and self._exposure.answer_to(Willing(seat, watcher)) is False:
                    self._promised.pop(seat, None)
                    self._was_refused |= is_asked
                    self._roster.update(wants=None if is_asked else self._roster.mine.wants)
        self._roster.update(
            promises=tuple(Reply(key, seat, yes=True) for seat, key in self._promised.items())
        )

    def _hear_replies(self, state: State) -> None:
        """A reply stands for as long as its request does, and a no ends the request."""
        asking = {(each.key, self._wants(each)): each for each in self._audience.watchers}
        self._roster.update(
            replies=(*(it for it in self._roster.mine.replies if (it.key, it.seat) in asking),)
        )
        answers = [
            SeatAnswered(watcher.name, reply.seat, player.name, reply.yes, watcher.key == self._me.key)
            for player in state.people
            if state.seats_of(player.key) and (presence := self._roster.of(player.key))
            for reply in presence.replies
            if (watcher := asking.get((reply.key, reply.seat)))
        ]
        self._me.outbox.show(*(answer for answer in answers if answer not in self._answers))
        self._answers = answers
        if any(answer.to_you and not answer.yes for answer in answers):
            self._roster.update(wants=None)

    def entry(self, seat: int) -> Payload | None:
        heir = self._heir_to(self._state, seat)
        return self._secrets.handover(self._state, seat, heir) if heir else None

    def _heir_to(self, state: State, seat: int) -> Player | None:
        """Who is to have this peer's seat, now that it is its turn."""
        if not state.may_hand_over:
            return None
        is_bot = state.players[seat].bot
        # Unasked, a seat's cards go only to its owner: anybody else might be another player's second window.
        has_no_cards = not state.in_play()[1].deal.has_key(seat)
        for watcher in self._audience.watchers:
            entitled = self.holders.get(seat) == watcher.key or (
                has_no_cards and self._me.automation.admits_unasked
            )
            granted = (
                self._promised.get(seat) == watcher.key
                or (is_bot and entitled and self._wants(watcher) == seat)
                or self._standing_in.is_voted_to(seat, watcher)
            )
            has_room = watcher in state.people or len(state.people) < MAX_PEOPLE
            if granted and has_room and self._exposure.answer_to(Willing(seat, watcher)):
                return watcher
        return self._spread_bots(state, seat) if is_bot and has_no_cards else None

    def _spread_bots(self, state: State, seat: int) -> Player | None:
        """Three seats together know the fourth's cards, so a newcomer's peer takes over a bot."""
        mine = self._my_seats
        if (len(mine), state.rules.players) != (3, 4):
            return None
        (newcomer,) = set(state.rules.seats) - set(mine)
        partner = state.rules.left_of(newcomer, 2)
        if (seat != partner and state.players[partner].bot) or not self._roster.of(
            state.players[newcomer].key
        ):
            return None
        return replace(bot_for(seat, state.players), name=state.players[seat].name)

    def _wants(self, watcher: Player) -> int | None:
        presence = self._roster.of(watcher.key)
        return presence.wants if presence and presence.wants in self._state.rules.seats else None
