"""Who meets whom, worked out afresh from the teams and the games so far.

In every format the first games are teams 0 and 1, 2 and 3, and so on. So a late team disturbs none of them.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import zip_longest

from p2p_spades.tournament.event import DOUBLE_KNOCKOUT, ROUND_ROBIN, Game, Tournament


class Nobody(Enum):
    YET = auto()
    BYE = auto()


Slot = int | Nobody
_SECOND_CHANCE = "Second chance"


@dataclass(frozen=True)
class Match:
    """`round` counts from 1. A `Nobody.YET` is filled by an earlier match."""

    stage: str
    round: int
    slots: tuple[Slot, Slot]
    game: Game | None
    must_be_won: bool
    waits: bool = False  # for an earlier round of one of its teams

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(each for each in self.slots if isinstance(each, int))

    @property
    def is_over(self) -> bool:
        return bool(self.game and self.game.is_over)

    @property
    def is_ready(self) -> bool:
        return len(self.teams) == 2 and not (self.waits or self.is_over)


@dataclass(frozen=True)
class Schedule:
    """`finalists` are the winner and the loser of the last match, once there is one that settles it all."""

    matches: tuple[Match, ...] = ()
    finalists: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return bool(self.matches) and all(each.is_over for each in self.matches)

    def next_for(self, team: int) -> Match | None:
        return next((each for each in self.matches if team in each.teams and not each.is_over), None)


@lru_cache(maxsize=4)
def schedule(event: Tournament) -> Schedule:
    if not event.has_begun:
        return Schedule()
    draw, count = _Draw(event.games), len(event.teams)
    if event.format != ROUND_ROBIN:
        final = draw.knock_out(_with_byes(count), has_two_lives=event.format == DOUBLE_KNOCKOUT)
    else:
        rounds = draw.round_robin(count, event.rounds)
        if not (size := play_off_size(event)):
            return Schedule((*draw.matches,))
        seeds: Sequence[Slot] = event.seeds or [Nobody.YET] * size
        final = draw.knock_out([_Place(seeds[at], rounds) for at in {2: (0, 1), 4: (0, 3, 1, 2)}[size]])
    return Schedule((*draw.matches,), tuple(each.slot for each in final if isinstance(each.slot, int)))


def play_off_size(event: Tournament) -> int:
    return next(size for size in (4, 2, 0) if size <= min(event.play_off, len(event.teams)))


@dataclass(frozen=True)
class _Place:
    """Who stands there, and after which round."""

    slot: Slot
    round: int = 0


def _with_byes(count: int) -> list[_Place]:
    """The first round of a full bracket. Teams with byes meet winners of the first round where they can."""
    games = count - (1 << (count - 1).bit_length()) // 2
    played: list[tuple[Slot, Slot]] = [(2 * each, 2 * each + 1) for each in range(games)]
    byes: list[tuple[Slot, Slot]] = [(team, Nobody.BYE) for team in range(2 * games, count)]
    surplus = max(0, len(byes) - games)
    mixed = [pair for pairs in zip_longest(played, byes[surplus:]) for pair in pairs if pair]
    return [_Place(slot) for pair in (*mixed, *byes[:surplus]) for slot in pair]


class _Draw:
    def __init__(self, games: Sequence[Game]) -> None:
        self.matches: list[Match] = []
        self._meetings: dict[frozenset[Slot], list[Game]] = defaultdict(list)
        for game in games:
            self._meetings[frozenset(game.teams)].append(game)

    def round_robin(self, count: int, most_rounds: int) -> int:
        """One team stays put while the rest go round it. Gives the number of rounds."""
        even = count + count % 2
        ring, busy = [*range(0, even, 2), *range(even - 1, 0, -2)], set[int]()
        rounds = min(even - 1, most_rounds or even)
        for number in range(1, rounds + 1):
            for first, second in zip(ring[: even // 2], reversed(ring), strict=False):
                if max(first, second) < count:
                    game, waits = self._game_of(first, second), bool(busy & {first, second})
                    self.matches.append(Match(f"Round {number}", number, (first, second), game, False, waits))
                    if not self.matches[-1].is_over:
                        busy |= {first, second}
            ring.insert(1, ring.pop())
        return rounds

    def knock_out(self, places: Sequence[_Place], *, has_two_lives: bool = False) -> tuple[_Place, _Place]:
        """Gives the winner and the loser of the final."""
        beaten: list[list[_Place]] = []
        while len(places) > 1:
            names = (
                {2: "Winners' final"}
                if has_two_lives
                else {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}
            )
            places, losers = self._round(names.get(len(places), f"Round {len(beaten) + 1}"), places)
            beaten.append(losers)
        if not has_two_lives:
            return places[0], beaten[-1][0]
        challenger = self._second_chance(beaten)
        winner, loser = self._meet("Final", places[0], challenger)
        is_level = isinstance(winner.slot, int) and winner.slot == challenger.slot
        return self._meet("Final, played again", loser, winner) if is_level else (winner, loser)

    def _second_chance(self, beaten: Sequence[Sequence[_Place]]) -> _Place:
        """Those beaten in each round come in at the other end, so that few meet again at once."""

        def stage() -> str:
            earlier = {each.stage for each in self.matches if _SECOND_CHANCE in each.stage}
            return f"{_SECOND_CHANCE} {len(earlier) + 1}"

        alive = beaten[0]
        for newly_beaten in beaten[1:]:
            alive, _ = self._round(stage(), alive)
            joined = [each for pair in zip(alive, reversed(newly_beaten), strict=True) for each in pair]
            alive, _ = self._round(stage(), joined)
        return alive[0]

    def _round(self, stage: str, places: Sequence[_Place]) -> tuple[list[_Place], list[_Place]]:
        results = [self._meet(stage, *pair) for pair in zip(places[::2], places[1::2], strict=True)]
        return [winner for winner, _ in results], [loser for _, loser in results]

    def _meet(self, stage: str, first: _Place, second: _Place) -> tuple[_Place, _Place]:
        number, slots = max(first.round, second.round) + 1, (first.slot, second.slot)
        if Nobody.BYE in slots:
            return _Place(slots[slots[0] is Nobody.BYE], number), _Place(Nobody.BYE, number)
        game = self._game_of(*slots)
        self.matches.append(Match(stage, number, slots, game, must_be_won=True))
        if not (game and game.winner is not None):
            return _Place(Nobody.YET, number), _Place(Nobody.YET, number)
        return _Place(game.winner, number), _Place(slots[slots[0] == game.winner], number)

    def _game_of(self, *slots: Slot) -> Game | None:
        """Two teams may meet again, and their games are listed in order."""
        games = self._meetings[frozenset(slots)]
        return games.pop(0) if games else None
