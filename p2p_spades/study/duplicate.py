"""One duplicate of a match: the same cards played twice, with the contenders in each other's seats.

The cards come from the seed and the duplicate's number alone, whichever process plays it.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from p2p_spades.bots import LEVELS, choose
from p2p_spades.bots.open_cards import OpenCards
from p2p_spades.bots.outlook import luck
from p2p_spades.bots.stakes import net_points
from p2p_spades.engine import Blind, Call, Game, Move, Phase, Position, Rules
from p2p_spades.errors import Trouble
from p2p_spades.study.outsider import Outsider

BASELINE = "random"
_MOST_THROWN_IN = 200
_LONGEST_GAME = 200  # hands; two sides that keep going set never reach a target


class MatchTerms(NamedTuple):
    contenders: tuple[str, str]
    rules: Rules
    whole_games: bool
    seed: int
    patience_s: float


@dataclass
class Habits:
    """How one contender played. Each list has an item for every occasion."""

    bids: list[int] = field(default_factory=list)
    nils_made: list[bool] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # for each move where there was a choice

    def extend(self, more: "Habits") -> None:
        self.bids += more.bids
        self.nils_made += more.nils_made
        self.seconds += more.seconds


class Duplicate(NamedTuple):
    """`result` is the first contender's: its margin in points a hand, or its share of the two games."""

    result: float
    habits: tuple[Habits, Habits]


class Abandoned(Exception):
    """The match has been called off."""


class Contenders:
    """Both contenders, ready to play. `close` ends the outside programs that it started."""

    def __init__(self, terms: MatchTerms, called_off: Callable[[], bool] = lambda: False) -> None:
        self._terms, self._called_off = terms, called_off
        self._players: dict[int, Callable[[Position], Move]] = {}

    def close(self) -> None:
        for player in self._players.values():
            if isinstance(player, Outsider):
                player.close()

    def play(self, number: int) -> Duplicate:
        habits = (Habits(), Habits())
        return Duplicate(fmean(self._half(number, swap, habits) for swap in (0, 1)), habits)

    def _half(self, number: int, swap: int, habits: Sequence[Habits]) -> float:
        rules, shuffler = self._terms.rules, Random(f"{self._terms.seed}/{number}")
        sitting = [(seat + swap) % 2 for seat in rules.seats]
        game = self._hand(Game.start(rules, dealer=number % rules.players), shuffler, sitting, habits)
        if not self._terms.whole_games:
            points = net_points(game, game.sheet())
            first, second = (
                fmean(points[rules.side_of(seat)] for seat in rules.seats if sitting[seat] == contender)
                for contender in (0, 1)
            )
            return first - second
        while not game.sheet().outcome and game.number < _LONGEST_GAME:
            game = self._hand(game.next_hand(), shuffler, sitting, habits)
        winners = game.stopped().winners
        return 1 - sitting[winners[0]] if winners else 0.5

    def _hand(self, game: Game, shuffler: Random, sitting: Sequence[int], habits: Sequence[Habits]) -> Game:
        thrown_in = 0
        while (game := self._deal(game, shuffler, sitting, habits)).hand.thrown_in:
            if (thrown_in := thrown_in + 1) == _MOST_THROWN_IN:
                raise Trouble(
                    f"These players threw in {thrown_in} hands in a row, so the match cannot go on."
                )
            game = game.next_hand()
        for seat, (contender, bid) in enumerate(zip(sitting, game.hand.bids, strict=True)):
            if game.is_nil(seat):
                habits[contender].nils_made.append(game.hand.books[seat] == 0)
            if bid is not None:
                habits[contender].bids.append(bid)
        return game

    def _deal(self, game: Game, shuffler: Random, sitting: Sequence[int], habits: Sequence[Habits]) -> Game:
        deck = sorted(game.rules.cards, key=lambda _: shuffler.random())
        cards = OpenCards.of_deck(game.rules, deck)
        while game.hand.phase is not Phase.DONE:
            position, contender = cards.position(game), sitting[game.hand.to_move]
            is_asked = Call.LACK not in position.legal
            game = cards.make(
                game, self._ask(contender, position, habits[contender]) if is_asked else Call.LACK
            )
        return game

    def _ask(self, contender: int, position: Position, habits: Habits) -> Move:
        if self._called_off():
            raise Abandoned
        if contender not in self._players:
            self._players[contender] = _player(self._terms.contenders[contender], self._terms.patience_s)
        player = self._players[contender]
        clock = time.perf_counter if isinstance(player, Outsider) else time.thread_time
        began = clock()
        move = player(position)
        if len(position.legal) > 1:
            habits.seconds.append(clock() - began)
        return move


def _player(name: str, patience_s: float) -> Callable[[Position], Move]:
    if name in LEVELS:
        return partial(choose, name)
    if name == BASELINE:
        return _baseline
    try:
        return Outsider(name, patience_s)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Trouble(
            f"{name!r} is not a bot ({', '.join((*LEVELS, BASELINE))}), and cannot be run as a command: "
            f"{reason}."
        ) from None


def _baseline(position: Position) -> Move:
    """Bids its share of the books, or as near as the rules allow, and otherwise makes any legal move."""
    if Blind.LOOK in position.legal:
        return Blind.LOOK
    if bids := [move for move in position.legal if isinstance(move, int)]:
        rules = position.game.rules
        wanted = max(rules.books // rules.players, -(-rules.min_table_bid // rules.players))
        return min(bids, key=lambda bid: abs(bid - wanted))
    return luck(position).choice(position.legal)
