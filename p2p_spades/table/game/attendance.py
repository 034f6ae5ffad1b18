"""Which players are away, and whom the table has waited too long for.

Both stand as they did at the last review, so that a choice is judged by what its player was told.
"""

from collections.abc import Iterable
from functools import partial

from p2p_spades.engine import Rules
from p2p_spades.protocol.evidence import voters
from p2p_spades.table.choices import Autoplay, Choice, PauseGame, Response
from p2p_spades.table.events import AutoplayChanged, Away, Back, NoQuorum, Notice, Paused, Stalled
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.polls import can_stand_in, polls

STALLED_AFTER_S = 60
VOTE_IGNORED_AFTER_S = 60  # which leaves a stand-in time to take over
LONGEST_LAG_S = 15
NO_START_AFTER_S = 10


def stalls_after_s(rules: Rules) -> float:
    """Nobody is slow while their turn's clock runs, with the longest that a screen may lag."""
    return max(STALLED_AFTER_S, rules.turn_seconds and rules.turn_seconds + LONGEST_LAG_S)


class Attendance(Part):
    reviews_after_the_end = True

    def __post_init__(self) -> None:
        self._turn_began_at = self._me.now
        self.away: list[int] = []
        self.back: list[int] = []  # since the review before
        self._quiet: list[int] = []  # people whose pages have gone quiet, though their peers are here
        self._left_to_bots: list[int] = []
        self._restarted_on = b""  # the head whose minute began again, when a bot took over
        self.stalled: int | None = None
        self.held_up: str | None = None  # why no vote can help, while an open one lacks a voter
        self.lost: list[int] = []  # whose programs are away, or will not move and cannot be replaced
        self.is_stuck = False  # the hand can go on only if they come back
        self._voted_at: float | None = None  # on the seat that is due

    @property
    def absent(self) -> list[int]:
        """The other peers' seats that are away or stalled, or quiet with no bot playing for them."""
        idle = [seat for seat in self._quiet if seat not in self._left_to_bots]
        return [
            seat
            for seat in self._state.rules.seats
            if seat in (*self.away, *idle, self.stalled) and seat not in self._my_seats
        ]

    @property
    def left_behind(self) -> list[int]:
        """The seats that bots keep at a table that carries on. Somebody who is only thinking comes along."""
        return [
            seat
            for seat in {*self.absent, *self.lost}
            if seat != self.stalled or seat in (*self.lost, *self._quiet)
        ]

    @property
    def covered(self) -> list[int]:
        """The seats of people who are not there, for whom their own programs' bots are playing."""
        return [seat for seat in self._left_to_bots if seat != self.stalled]

    @property
    def open_to_a_vote(self) -> list[int]:
        return sorted({*self.absent, *self.covered}.difference(self._my_seats))

    @property
    def vote_has_stood_s(self) -> float:
        """On the seat that is due, with nothing coming of it."""
        return 0 if self._voted_at is None else self._me.now - self._voted_at

    def moves_by_itself(self, seat: int) -> bool:
        """Then an entry from that seat is no sign of its person."""
        return seat in self._quiet or seat in self.covered

    @property
    def available(self) -> tuple[int, ...]:
        """What a newcomer could get: a bot's by its runner's word, and others by a ballot."""
        state, absent = self._state, self.open_to_a_vote
        return tuple(
            seat
            for seat, player in enumerate(state.players)
            if (seat in absent and state.has_ballots and len(state.seats_of(player.key)) == 1)
            or (player.bot and seat not in self.away)
        )

    @property
    def _has_lost_a_voter(self) -> bool:
        """Then the wait is for that voter: the seat that is due may be back, and have moved."""
        due = self._state.due
        return bool(self.held_up or (due and self._ledger.is_holding_back and set(self.away) - {due.seat}))

    @property
    def failed_to_start(self) -> tuple[int, ...]:
        """The seats of the one peer, if any, that has gone before the draw."""
        state, roster = self._state, self._roster
        if state.game or self._ledger.has_ended or roster.mine.resuming:
            return ()
        keys = {player.key for player in state.players}
        gone = [key for key in keys if roster.is_away(key)]
        is_behind = any(presence and presence.length > state.length for presence in map(roster.of, keys))
        if is_behind or len(gone) != 1 or roster.silent_for_s(gone[0]) <= NO_START_AFTER_S:
            return ()
        return state.seats_of(gone[0])

    def candidates(self) -> Iterable[Choice]:
        return PauseGame(), Autoplay(True), Autoplay(False)

    def consider(self, choice: Choice) -> Response | None:
        match choice:
            case PauseGame() if not self._has_a_seat:
                return "Only a player can pause the game."
            case PauseGame():
                return partial(self._roster.update, paused=True)
            case Autoplay(on):
                return partial(self._roster.update, autoplay=on, stand_in=False)
        return None

    def notice(self, committed: Committed) -> None:
        self._turn_began_at, self.stalled, self._voted_at = self._me.now, None, None
        for seat in committed.reseated:  # a newcomer is not somebody who has come back
            self._changes.forget(("here", seat))
            self._changes.forget(("autoplay", seat))

    def review(self) -> None:
        state, post = self._state, self._changes.post
        away = [seat for seat in state.rules.seats if self._roster.is_away(state.players[seat].key)]
        quiet = [seat for seat, each in self._people_here.items() if each.unattended]
        gone = {*away, *quiet}
        self.back = [seat for seat in (*self.away, *self._quiet) if seat not in gone]
        self.away, self._quiet = away, quiet
        self._review_bots()
        self.held_up = self._held_up_now()
        self.stalled = self._stalled_now()
        self._review_the_deadlock()
        if self._ledger.has_ended:
            return
        for seat, player in enumerate(state.players):
            presence = self._roster.of(player.key) or self._roster.latest(player.key)
            post(("paused", seat), Paused(seat) if presence and presence.paused and not player.bot else None)
            post(("here", seat), Away(seat) if seat in gone else Back(seat), is_usual=seat not in gone)
            autoplay = bool(presence and presence.autoplay and not player.bot)
            by_vote = bool(autoplay and presence and presence.stand_in)
            post(("autoplay", seat), AutoplayChanged(seat, autoplay, by_vote), is_usual=not autoplay)
        post("stalled", None if self.stalled is None else Stalled(self.stalled))
        post("ballot", Notice(self.held_up) if self.held_up else None)
        post("quorum", NoQuorum(self.is_stuck), is_usual=not self.is_stuck)

    def _review_the_deadlock(self) -> None:
        state, away, refusing = self._state, self.away, self._refusing()
        irreplaceable = state.due is not None and state.due.seat in away and not state.seats_may_change
        lacks_voters = len(away) > (1 if state.has_ballots else 0) or self._has_lost_a_voter
        self.lost, self.is_stuck = sorted({*away, *refusing}), bool(lacks_voters or irreplaceable or refusing)

    def _refusing(self) -> tuple[int, ...]:
        """The seats of a program that makes no move, where neither a stand-in nor a ballot has helped."""
        state = self._state
        seat = state.due.seat if state.due and state.due.seat in self.absent else None
        if seat is None:
            self._voted_at = None
            return ()
        key, is_there = state.players[seat].key, can_stand_in(state, self._roster, seat)
        votes = [poll for poll in polls(state, self._roster).values() if poll.seat == seat]
        if any(poll.against for poll in votes):
            self._voted_at = None
        elif any(poll.to is None or not is_there for poll in votes):
            self._voted_at = self._voted_at or self._me.now
        has_a_ballot = state.has_ballots and state.seats_may_change and len(state.seats_of(key)) == 1
        remedies = is_there + has_a_ballot  # each has its minute
        is_hopeless = self.vote_has_stood_s > remedies * VOTE_IGNORED_AFTER_S or not remedies
        return state.seats_of(key) if is_hopeless else ()

    def _review_bots(self) -> None:
        """A bot that takes over has a minute of its own, but only one, or a cheat would never be stalled."""
        state, before = self._state, self._left_to_bots
        self._left_to_bots = [seat for seat, each in self._people_here.items() if each.is_left_to_a_bot]
        takes_over = state.due and state.due.seat in self._left_to_bots and state.due.seat not in before
        if takes_over and self._restarted_on != state.head:
            self._restarted_on, self._turn_began_at = state.head, self._me.now

    def _held_up_now(self) -> str | None:
        if not (self.away and (ballot := self._ledger.open_ballot)):
            return None
        state = ballot.state
        silent = {state.players[seat].key for seat in voters(state) if seat not in ballot.votes}
        gone = [
            person.name
            for person in state.people
            if person.key in silent and self._roster.is_away(person.key)
        ]
        if not gone:
            return None
        return (
            f"The vote on {state.players[ballot.seat].name}'s seat cannot end without {' and '.join(gone)}, "
            "and nothing else can happen until it does. Wait, or carry on at a new table."
        )

    def _stalled_now(self) -> int | None:
        due = self._state.due
        waited_s = self._me.now - self._turn_began_at
        if self._me.automation.practice:
            return None  # nobody else is waiting
        if (
            not due
            or waited_s < stalls_after_s(self._state.rules)
            or self._ledger.has_ended
            or self._has_lost_a_voter
        ):
            return None
        return due.seat
