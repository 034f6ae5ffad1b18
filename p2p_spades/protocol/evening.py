"""What one table hands on to the next: how the seats change, and who has won so far. It binds nobody."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from itertools import takewhile
from typing import Annotated

from p2p_spades.engine import Game
from p2p_spades.protocol.codec import Bytes32, Count, Seat, sized
from p2p_spades.protocol.text import Name, folded

EVENING_ENDS_AT_HOUR = 5
MAX_RESULTS = 32
SHORT_ID_BYTES = 4


class Rotation(Enum):
    SAME = "same"
    WINNERS = "winners"
    NEXT = "next"
    RANDOM = "random"

    @classmethod
    def named(cls, word: str) -> "Rotation":
        """A later release may know more ways."""
        return next((each for each in cls if each.value == word), cls.NEXT)


@dataclass(frozen=True)
class LastGame:
    """Who sat and who waited when it ended, by key. The seats rotate from there."""

    people: Annotated[tuple[Bytes32 | None, ...], sized(2, 4)]
    bots: Annotated[tuple[Seat, ...], sized(0, 4)]
    line: tuple[Bytes32, ...]
    winners: Annotated[tuple[Seat, ...], sized(0, 4)]


@dataclass(frozen=True)
class Result:
    """The people whom one game counts for. `table` is the start of its id."""

    table: Annotated[bytes, sized(SHORT_ID_BYTES, SHORT_ID_BYTES)]
    ended: Count
    people: Annotated[tuple[Name, ...], sized(0, 4)]
    winners: Annotated[tuple[Name, ...], sized(0, 4)]


@dataclass(frozen=True)
class Wins:
    """`streak` counts the wins since the last game that was not one."""

    games: int = 0
    won: int = 0
    streak: int = 0
    longest_streak: int = 0

    def after(self, *, won: bool) -> "Wins":
        streak = self.streak + 1 if won else 0
        return Wins(self.games + 1, self.won + won, streak, max(self.longest_streak, streak))


def is_a_game(game: Game | None) -> bool:
    """One that is stopped in its first hand has no score, and is none."""
    return game is not None and (game.number > 1 or game.hand.is_played_out)


def is_tonight(ended: float, now: float) -> bool:
    """By this computer's local time. An evening runs on past midnight."""
    began = datetime.fromtimestamp(now) - timedelta(hours=EVENING_ENDS_AT_HOUR)
    began = began.replace(hour=EVENING_ENDS_AT_HOUR, minute=0, second=0, microsecond=0)
    return began.timestamp() <= ended < (began + timedelta(days=1)).timestamp()


def tonights(results: Iterable[Result], now: float) -> tuple[Result, ...]:
    """In order, and each game once. Of two accounts of a game, the later given stands."""
    latest = {result.table: result for result in results}.values()
    tonight = [result for result in latest if is_tonight(result.ended, now)]
    return tuple(sorted(tonight, key=lambda result: (result.ended, result.table))[-MAX_RESULTS:])


def score_of(results: Iterable[Result]) -> dict[str, Wins]:
    """By person, the best first. Somebody who typed ann one night is still Ann: the first spelling stands."""
    spellings: dict[str, str] = {}
    score: dict[str, Wins] = {}
    for result in results:
        for written in result.people:
            name = spellings.setdefault(folded(written), written)
            score[name] = score.get(name, Wins()).after(won=written in result.winners)
    return dict(sorted(score.items(), key=lambda item: (-item[1].won, item[1].games, item[0])))


def games_in_a_row(name: str, results: Sequence[Result]) -> int:
    """Since that person last sat out. Somebody's practice meanwhile does not break the run."""
    shared = [result for result in reversed(results) if len(result.people) > 1]
    return len(list(takewhile(lambda result: name in result.people, shared)))
