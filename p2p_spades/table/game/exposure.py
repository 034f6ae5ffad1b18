"""A computer that runs every seat but one can work out the last hand. So that player is asked first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import MAX_WATCHERS, Reply, Willing
from p2p_spades.protocol.state import State
from p2p_spades.table.choices import AllowSeat, Choice, Response
from p2p_spades.table.events import Exposing, Notice
from p2p_spades.table.game.attendance import VOTE_IGNORED_AFTER_S, Attendance
from p2p_spades.table.game.audience import Audience
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.polls import can_stand_in


def exposed_by(
    change: Willing, state: State, computers: Mapping[bytes, bytes]
) -> tuple[Player, Player] | None:
    """Who would lose their protection, and one of the people on the computer that they would lose it to."""

    def computer_of(player: Player) -> bytes:
        return computers.get(player.key, player.key)

    def exposures(players: list[Player]) -> set[tuple[Player, bytes]]:
        seats = [*map(computer_of, players)]
        most = max(seats, key=seats.count)
        alone = [each for each in players if computer_of(each) != most and not each.bot]
        return {(each, most) for each in alone if seats.count(most) == len(seats) - 1 > 1}

    after = [change.player if seat == change.seat else each for seat, each in enumerate(state.players)]
    for person, computer in exposures(after) - exposures([*state.players]):
        return person, next(each for each in (*state.people, change.player) if computer_of(each) == computer)
    return None


@dataclass
class Exposure(Part):
    offers_to_watchers = True

    _attendance: Attendance
    _audience: Audience

    def __post_init__(self) -> None:
        self._asked: Willing | None = None  # of this player

    def answer_to(self, change: Willing) -> bool | None:
        """Whether the change may be made. None while whoever would lose by it has yet to say."""
        if not (exposure := exposed_by(change, self._state, self._me.computers)):
            return True
        presence, about = self._roster.of(exposure[0].key), (change.player.key, change.seat)
        return (
            next((each.yes for each in presence.allows if (each.key, each.seat) == about), None)
            if presence
            else None
        )

    def candidates(self) -> Iterator[Choice]:
        if self._asked:
            yield from map(AllowSeat, (True, False))

    def consider(self, choice: Choice) -> Response | None:
        if not isinstance(choice, AllowSeat):
            return None
        if not self._asked:
            return "No change of seats is waiting for your answer."
        return partial(self._answer, self._asked, yes=choice.yes)

    def review(self) -> None:
        me, mine, wished = self._me, self._roster.mine, self._wished()
        about = {(each.player.key, each.seat) for each in wished}
        self._roster.update(allows=tuple(each for each in mine.allows if (each.key, each.seat) in about))
        self._asked, question, notice = None, Exposing(), None
        for change in wished:
            if not (exposure := exposed_by(change, self._state, me.computers)):
                continue
            (person, owner), answer = exposure, self.answer_to(change)
            if person.key == me.key and answer is None and me.automation.asks_nobody:
                self._answer(change, yes=True)
            elif person.key == me.key and answer is None:
                heir = None if change.player.bot else change.player.name
                self._asked, question = change, Exposing(change.seat, heir, owner.name)
            elif person.key != me.key and not answer:
                says = "must agree" if answer is None else "says no"
                why = f"{owner.name}'s computer would run every other seat"
                notice = Notice(f"{person.name} {says} to that change of seats, as {why}.")
        self._changes.post("question", question, is_usual=not self._asked)
        self._changes.post("notice", notice)

    def _answer(self, change: Willing, *, yes: bool) -> None:
        reply = Reply(change.player.key, change.seat, yes)
        self._roster.update(allows=(*self._roster.mine.allows, reply)[-MAX_WATCHERS:])

    def _wished(self) -> list[Willing]:
        """Every change that somebody here has asked for, promised or voted for."""
        state, roster = self._state, self._roster
        players = roster.by_seat(state.players).values()
        voted = [each.willing for each in players if each.willing and self._needs_a_ballot(each.willing)]
        asked = [
            Willing(presence.wants, each)
            for each in self._audience.watchers
            if (presence := roster.of(each.key)) and presence.wants is not None
        ]
        watchers = {each.key: each for each in self._audience.watchers}
        promised = [
            Willing(promise.seat, watchers[promise.key])
            for each in players
            for promise in each.promises
            if promise.key in watchers
        ]
        return [each for each in dict.fromkeys([*asked, *promised, *voted]) if each.seat in state.rules.seats]

    def _needs_a_ballot(self, vote: Willing) -> bool:
        """A stand-in moves no seat. But a program that ignores the vote is replaced in the end."""
        if vote.seat not in self._state.rules.seats:
            return False
        is_ignored = (
            vote.seat == self._attendance.stalled and self._attendance.vote_has_stood_s > VOTE_IGNORED_AFTER_S
        )
        return is_ignored or not (vote.player.bot and can_stand_in(self._state, self._roster, vote.seat))
