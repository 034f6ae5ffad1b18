"""All that is saved of a tournament. A team is known by its place in `teams`."""

from dataclasses import dataclass
from typing import Annotated

from p2p_spades.engine import Rules
from p2p_spades.protocol.codec import TableId
from p2p_spades.protocol.text import Name, folded

ROUND_ROBIN, KNOCKOUT, DOUBLE_KNOCKOUT = FORMATS = ("round_robin", "knockout", "double_knockout")
MAX_PEOPLE = 32
MAX_TEAMS = 16


def _check_format(word: str) -> None:
    if word not in FORMATS:
        raise ValueError("an unknown format")


@dataclass(frozen=True)
class Entrant:
    """`person` is the id of whoever has the phone, and is empty for a bot. `wants` names a partner."""

    name: Name
    person: bytes = b""
    wants: str = ""


@dataclass(frozen=True)
class Team:
    players: tuple[Entrant, ...]
    is_withdrawn: bool = False

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]


@dataclass(frozen=True)
class Game:
    """It is listed from the moment that it can be played. One that is over and has no `record` was awarded.

    `scores` are in the order of `teams`, and `record` is a path within the home.
    """

    teams: tuple[int, ...]
    table: TableId
    is_over: bool = False
    winner: int | None = None
    scores: tuple[int, ...] = ()
    record: str = ""

    @property
    def is_awarded(self) -> bool:
        return self.is_over and not self.record


@dataclass(frozen=True)
class Tournament:
    """`spare` are those in no team: at first everybody, and later whoever came late.

    A round robin has `rounds`, or with 0 all of them, and then a `play_off` among so many `seeds`.
    With `starts_unasked` it begins once its `size` in teams is reached.
    """

    id: TableId
    rules: Rules
    level: Name
    title: str = "The tournament"
    format: Annotated[str, _check_format] = ROUND_ROBIN
    rounds: int = 0
    play_off: int = 0
    size: int = MAX_TEAMS
    starts_unasked: bool = False
    hints: bool = False
    organiser: bytes = b""  # the person whose phone can do all that the computer can
    spare: tuple[Entrant, ...] = ()
    teams: tuple[Team, ...] = ()
    games: tuple[Game, ...] = ()
    seeds: tuple[int, ...] = ()
    is_paused: bool = False
    is_closed: bool = False  # nobody means to come back to it

    @property
    def has_begun(self) -> bool:
        return bool(self.teams)

    @property
    def team_size(self) -> int:
        return len(self.rules.sides[0])

    @property
    def entrants(self) -> list[Entrant]:
        return [*(each for team in self.teams for each in team.players), *self.spare]

    @property
    def people(self) -> list[Entrant]:
        return [each for each in self.entrants if each.person]

    def called(self, name: str) -> Entrant | None:
        return next((each for each in self.entrants if folded(each.name) == folded(name)), None)

    def team_of(self, entrant: Entrant | None) -> int | None:
        return next((at for at, team in enumerate(self.teams) if entrant in team.players), None)
