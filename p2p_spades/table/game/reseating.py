"""Giving an absent player's seat away: first willingness, which binds nobody, then the ballot, which does.

A peer says yes only while its player is willing. Otherwise it keeps silent until the absent seat's entry
arrives, and then says no. So nobody can be unseated by a proposal alone, and silence never spoils a ballot.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from p2p_spades.engine import SEATS
from p2p_spades.protocol.players import Player, bot_for
from p2p_spades.protocol.presence import Willing
from p2p_spades.protocol.text import shown_name
from p2p_spades.table.choices import Choice, Response, VoteReseat
from p2p_spades.table.events import ReseatVotes
from p2p_spades.table.game.attendance import Attendance
from p2p_spades.table.game.audience import NOT_WATCHING, Audience
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part


@dataclass
class Reseating(Part):
    _attendance: Attendance
    _audience: Audience

    def __post_init__(self) -> None:
        self._shown: dict[Willing, list[int]] = {}
        self._plays_for_the_page = False

    def candidates(self) -> Iterator[Choice]:
        for seat in self._attendance.absent:
            proposed = self._proposed(seat)
            people = [*self._audience.watchers, *([proposed] if proposed and not proposed.bot else [])]
            yield from (VoteReseat(seat, to) for to in (None, *(person.name for person in people)))

    def consider(self, choice: Choice) -> Response | None:
        return self._voting(choice.seat, choice.to) if isinstance(choice, VoteReseat) else None

    def _voting(self, seat: int, to: str | None) -> Response:
        state = self._state
        if seat not in SEATS or not state.seats_of(self._me.key):
            return "Only players can vote, and only on one of the four seats."
        player = state.players[seat]
        if player.key == self._me.key:
            return "That seat is played from this computer."
        if seat not in self._attendance.absent:
            return f"{shown_name(player.name)} is here. A seat can be given away after a minute on one turn."
        if self._attendance.held_up:
            return self._attendance.held_up
        if len(state.seats_of(player.key)) > 1 and not (
            to is None and self._roster.is_unattended(player.key)
        ):
            return (
                "That computer runs two seats, so too few are left to vote. Wait, or carry on at a new table."
            )
        if state.game is None:
            return "Nobody can be replaced before the draw. Wait, or carry on at a new table."
        heir, proposed = self._heir(seat, to), self._proposed(seat)
        if heir is None:
            return NOT_WATCHING
        if proposed and proposed != heir:
            return (
                f"The vote that is open gives the seat to {shown_name(proposed.name)}, "
                "and there can be no other. Vote for that, wait, or carry on at a new table."
            )
        return partial(self._roster.update, willing=Willing(seat, heir))

    def _proposed(self, seat: int) -> Player | None:
        ballot = self._ledger.ballots.get(self._state.head)
        return ballot.heir if ballot and ballot.seat == seat and not ballot.is_lost else None

    def _heir(self, seat: int, to: str | None) -> Player | None:
        """A yes passes on the absent player's cards, so it is only ever for the heir that the voter named."""
        if to is None:
            return bot_for(seat, self._state.players, self._me.computers)
        proposed, watching = self._proposed(seat), {watcher.name for watcher in self._audience.watchers}
        if proposed and not proposed.bot and to == proposed.name and to not in watching:
            return proposed  # gone since, and to be replaced in turn
        return self._audience.watcher(to)

    def notice(self, committed: Committed) -> None:
        """Willingness lapses once the seat has moved, or has been given away."""
        if committed.before.due:
            self._lapse(committed.before.due.seat)
        for carried in [willing for willing in self._shown if willing.seat in committed.reseated]:
            del self._shown[carried]

    def _lapse(self, seat: int) -> None:
        if self._roster.mine.willing and self._roster.mine.willing.seat == seat:
            self._roster.update(willing=None)

    def review(self) -> None:
        for seat in self._attendance.back:
            self._lapse(seat)
        automation = self._me.automation
        # A program that plays through JSON can vote for itself.
        if automation.auto and not automation.accepts_unasked:
            self._follow_the_others()
        self._play_for_a_quiet_page()
        before, self._shown = self._shown, self._voters()
        for willing in before | self._shown:
            if (seats := self._shown.get(willing, [])) != before.get(willing):
                to = None if willing.player.bot else willing.player.name
                self._me.outbox.show(ReseatVotes(willing.seat, to, frozenset(seats)))

    def act(self) -> bool:
        ledger, state, willing = self._ledger, self._state, self._roster.mine.willing
        for ballot in ledger.unanswered():
            assert ballot.heir, "only a proposal is answered"
            # A power cut can keep one seat's yes and lose that of its bot, which must then be given again.
            agrees = willing == Willing(ballot.seat, ballot.heir) or ledger.is_holding_back
            if ballot.state is not state or agrees:
                ledger.answer(ballot, yes=ballot.state is state)
                return True
        if (
            willing
            and state.due
            and state.due.seat == willing.seat
            and state.players[(willing.seat + 1) % 4].key == self._me.key
            and len(self._voters().get(willing, ())) == 3
        ):
            return ledger.propose(willing.player)
        return False

    def _follow_the_others(self) -> None:
        """With nobody here to ask, agree to a bot once all who can be asked have."""
        for willing in self._voters():
            others = [player.key for seat, player in enumerate(self._state.players) if seat != willing.seat]
            asked = [
                presence for key in others if (presence := self._roster.of(key)) and not presence.autoplay
            ]
            all_agree = asked and all(presence.willing == willing for presence in asked)
            if willing.player.bot and all_agree and callable(vote := self._voting(willing.seat, None)):
                vote()

    def _play_for_a_quiet_page(self) -> None:
        """Where too few can vote, this peer needs no ballot: it plays by itself once the rest wish it."""
        me, roster, state = self._me, self._roster, self._state
        if not me.is_unattended:
            if self._plays_for_the_page:
                self._plays_for_the_page = False
                roster.update(autoplay=False)
            return
        others = filter(None, (roster.of(each.key) for each in state.players if each.key != me.key))
        wishes = [each.willing for each in others if each.willing or not (each.unattended or each.autoplay)]
        seat = state.own_seat(me.key)
        is_wished = all(wish and wish.seat == seat and wish.player.bot for wish in wishes)
        if is_wished and 0 < len(wishes) < 3 and not roster.mine.autoplay:
            self._plays_for_the_page = True
            roster.update(autoplay=True)

    def _voters(self) -> dict[Willing, list[int]]:
        voters: dict[Willing, list[int]] = {}
        players = self._state.players
        for seat, player in enumerate(players):
            willing = presence.willing if (presence := self._roster.of(player.key)) else None
            if willing and willing.seat != seat and willing.player != players[willing.seat]:
                voters.setdefault(willing, []).append(seat)
        return voters
