"""Giving an absent player's seat away: first willingness, which binds nobody, then the ballot, which does.

A peer says yes only while its player is willing. Otherwise it keeps silent until the absent seat's entry
arrives, and then says no. So nobody can be unseated by a proposal alone, and silence never spoils a ballot.
The ballot is for a seat whose program is gone, or ignores the vote. Any other is left to `StandingIn`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from p2p_spades.protocol.players import Player, bot_for
from p2p_spades.protocol.presence import Willing
from p2p_spades.protocol.text import shown_name
from p2p_spades.table.choices import Choice, KeepWaiting, Response, VoteReseat
from p2p_spades.table.events import ReseatVotes
from p2p_spades.table.game.attendance import VOTE_IGNORED_AFTER_S, Attendance
from p2p_spades.table.game.audience import NOT_WATCHING, Audience
from p2p_spades.table.game.exposure import Exposure
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.polls import can_stand_in, could_carry, polls

A_NO_LASTS_S = 60  # as whoever said it may then leave the room


@dataclass
class Reseating(Part):
    _attendance: Attendance
    _audience: Audience
    _exposure: Exposure

    def __post_init__(self) -> None:
        self._shown: dict[Willing, ReseatVotes] = {}
        self._said_no_at = 0.0
        self._agreed: tuple[bytes, Willing, float] | None = None  # by all the voters: on what head, and when

    def candidates(self) -> Iterator[Choice]:
        for seat in self._attendance.open_to_a_vote:
            proposed = self._proposed(seat)
            people = [*self._audience.watchers, *([proposed] if proposed and not proposed.bot else [])]
            if seat in self._attendance.absent:
                yield VoteReseat(seat)
            if callable(self._waiting(seat)):
                yield KeepWaiting(seat)
            yield from (VoteReseat(seat, person.name) for person in people)

    def consider(self, choice: Choice) -> Response | None:
        match choice:
            case VoteReseat(seat, to):
                return self._voting(seat, to)
            case KeepWaiting(seat):
                return self._waiting(seat)
        return None

    def _waiting(self, seat: int) -> Response:
        is_open = any(poll.seat == seat and poll.awaited is not None for poll in self._shown.values())
        if not (is_open and self._has_a_seat and seat in self._attendance.absent):
            return "Nobody is asking you whether a bot should play there."
        if self._roster.mine.waits_for == seat:
            return "You have already said so."
        return partial(self._say_no, seat)

    def _say_no(self, seat: int) -> None:
        self._lapse(seat)
        self._said_no_at = self._me.now
        self._roster.update(waits_for=seat)

    def _voting(self, seat: int, to: str | None) -> Response:
        state = self._state
        if seat not in state.rules.seats or not self._my_seats:
            return "Only players can vote, and only on a seat of this table."
        player = state.players[seat]
        if player.key == self._me.key:
            return "That seat is played from this computer."
        if to is None and seat in self._attendance.covered:
            return f"A bot already plays for {shown_name(player.name)}."
        if seat not in self._attendance.open_to_a_vote:
            return f"{shown_name(player.name)} is here. You can vote after a minute on one turn."
        if self._attendance.held_up:
            return self._attendance.held_up
        needs_a_ballot = to is not None or not can_stand_in(state, self._roster, seat)
        if needs_a_ballot and not state.has_ballots:
            return "Of two players, neither can give the other's seat away. Wait, or carry on at a new table."
        if needs_a_ballot and len(state.seats_of(player.key)) > 1:
            return (
                "That computer runs two seats, so too few are left to vote. Wait, or carry on at a new table."
            )
        if needs_a_ballot and state.game is None:
            return "Nobody can be replaced before the draw. Wait, or carry on at a new table."
        heir, proposed = self._heir(seat, to), self._proposed(seat)
        if heir is None:
            return NOT_WATCHING
        if proposed and proposed != heir:
            return (
                f"The vote that is open gives the seat to {shown_name(proposed.name)}, "
                "and there can be no other. Vote for that, or wait."
            )
        return partial(self._roster.update, willing=Willing(seat, heir), waits_for=None)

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
        """Willingness lapses once the seat's player has moved, or it has been given away."""
        due = committed.before.due
        if due and (committed.reseated or not self._attendance.moves_by_itself(due.seat)):
            self._lapse(due.seat)
        for carried in [willing for willing in self._shown if willing.seat in committed.reseated]:
            del self._shown[carried]

    def _lapse(self, seat: int) -> None:
        if self._roster.mine.willing and self._roster.mine.willing.seat == seat:
            self._roster.update(willing=None)
        if self._roster.mine.waits_for == seat:
            self._roster.update(waits_for=None)

    def review(self) -> None:
        for seat in self._attendance.back:
            self._lapse(seat)
        me, mine = self._me, self._roster.mine
        if mine.willing and (
            self._has_passed(mine.willing) or self._exposure.answer_to(mine.willing) is False
        ):
            self._lapse(mine.willing.seat)
        if mine.waits_for is not None and me.now - self._said_no_at >= A_NO_LASTS_S:
            self._roster.update(waits_for=None)
        # A program that plays through JSON can vote for itself.
        if (me.automation.auto and not me.automation.accepts_unasked) or me.is_unattended or mine.stand_in:
            self._follow_the_others()
        before, self._shown = self._shown, self._polls()
        for willing, poll in (before | self._shown).items():
            if willing not in self._shown:
                me.outbox.show(ReseatVotes(poll.seat, poll.to, frozenset(), passed=self._has_passed(willing)))
            elif poll != before.get(willing):
                me.outbox.show(poll)

    def act(self) -> bool:
        ledger, state, willing = self._ledger, self._state, self._roster.mine.willing
        for ballot in ledger.unanswered():
            assert ballot.heir, "only a proposal is answered"
            # A power cut can keep one seat's yes and lose that of its bot, which must then be given again.
            is_willing = (
                willing and willing == Willing(ballot.seat, ballot.heir) and self._exposure.answer_to(willing)
            )
            agrees = is_willing or ledger.is_holding_back
            if ballot.state is not state or agrees:
                ledger.answer(ballot, yes=ballot.state is state)
                return True
        if (
            willing
            and state.players[state.rules.left_of(willing.seat)].key == self._me.key
            and self._is_ripe(willing)
        ):
            return ledger.propose(willing.player)
        return False

    def _is_ripe(self, willing: Willing) -> bool:
        """For a ballot. A program that is here has a minute to do as the others wish."""
        state, now = self._state, self._me.now
        poll = self._polls().get(willing)
        if not (state.due and state.due.seat == willing.seat and could_carry(state, poll)):
            self._agreed = None
            return False
        if not self._agreed or self._agreed[:2] != (state.head, willing):
            self._agreed = state.head, willing, now
        is_ignored = now - self._agreed[2] > VOTE_IGNORED_AFTER_S
        is_time = is_ignored or not can_stand_in(state, self._roster, willing.seat)
        return is_time and bool(self._exposure.answer_to(willing))

    def _follow_the_others(self) -> None:
        """With nobody here to ask, agree to a bot once all who can be asked have."""
        for willing in self._polls():
            others = [player.key for seat, player in enumerate(self._state.players) if seat != willing.seat]
            asked = [presence for key in others if (presence := self._roster.of(key)) and presence.is_asked]
            all_agree = asked and all(presence.willing == willing for presence in asked)
            if willing.player.bot and all_agree and callable(vote := self._voting(willing.seat, None)):
                vote()

    def _has_passed(self, willing: Willing) -> bool:
        return willing.player.bot and willing.seat in self._attendance.covered

    def _polls(self) -> dict[Willing, ReseatVotes]:
        counted = polls(self._state, self._roster)
        return {willing: poll for willing, poll in counted.items() if not self._has_passed(willing)}
