"""When a game is over, and who has won it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from p2p_spades.engine.hand import Hand
from p2p_spades.engine.rules import Rules


class Reason(Enum):
    TARGET = "target"
    FLOOR = "floor"
    HANDS = "hands"
    BOSTON = "boston"
    STOPPED = "stopped"
    SETS = "sets"
    FIRST_HAND = "first_hand"
    TIME = "time"

    @property
    def words(self) -> str:
        """Completes "The game is over: ..."."""
        return {
            Reason.TARGET: "the target was reached",
            Reason.FLOOR: "a score fell to the floor",
            Reason.HANDS: "the last hand was played",
            Reason.BOSTON: "one side took every book",
            Reason.STOPPED: "it was ended early",
            Reason.SETS: "a side was set once too often",
            Reason.FIRST_HAND: "a team took too few books in the first hand",
            Reason.TIME: "the time was up",
        }[self]


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]  # seats; none in a draw
    scores: tuple[int, ...]
    reason: Reason
    on_bags: bool = False  # the scores were level, and the winners had fewer bags

    @property
    def why(self) -> str:
        return self.reason.words + (", and fewer bags broke the tie" if self.on_bags else "")


def sudden_outcome(
    rules: Rules, hand: Hand | None, number: int, scores: tuple[int, ...], set_too_often: Collection[int]
) -> Outcome | None:
    """An end that comes whatever the score. `set_too_often` are sides. A forfeit has no `hand`."""
    if not (rules.boston or rules.first_hand_minimum or set_too_often):
        return None
    taken = [sum(hand.books[seat] for seat in seats) for seats in rules.sides] if hand else []
    if rules.boston and rules.books in taken:
        return Outcome(rules.sides[taken.index(rules.books)], scores, Reason.BOSTON)
    short = {side for side, books in enumerate(taken) if number == 1 and books < rules.first_hand_minimum}
    if not (out := short.union(set_too_often)):
        return None
    winners = leaders(rules, scores, out if len(out) < len(scores) else ())
    return Outcome(winners, scores, Reason.SETS if set_too_often else Reason.FIRST_HAND)


def outcome_after(
    rules: Rules, hands_played: int, scores: tuple[int, ...], bags: tuple[int, ...]
) -> Outcome | None:
    winners = leaders(rules, scores)
    if winners and rules.target is not None and max(scores) >= rules.target:
        return Outcome(winners, scores, Reason.TARGET)
    if winners and rules.floor is not None and min(scores) <= rules.floor:
        return Outcome(winners, scores, Reason.FLOOR)
    if rules.is_last_hand(hands_played):
        outcome = as_it_stands(rules, scores, bags, Reason.HANDS)
        return None if plays_on(rules, outcome) else outcome
    return None


def as_it_stands(rules: Rules, scores: tuple[int, ...], bags: tuple[int, ...], reason: Reason) -> Outcome:
    """The result of a game that goes no further."""
    winners = leaders(rules, scores)
    if winners or rules.tie != "bags":
        return Outcome(winners, scores, reason)
    behind = [side for side, score in enumerate(scores) if score < max(scores)]
    winners = leaders(rules, tuple(-each for each in bags), behind)
    return Outcome(winners, scores, reason, on_bags=bool(winners))


def plays_on(rules: Rules, outcome: Outcome) -> bool:
    """Whether a game that has reached a limit, of hands or of time, has another hand rather than end so."""
    return not outcome.winners and rules.tie != "draw"


def leaders(rules: Rules, scores: tuple[int, ...], out: Collection[int] = ()) -> tuple[int, ...]:
    """The seats of the side with the highest score, the sides `out` apart; none if first place is level."""
    running = {side: score for side, score in enumerate(scores) if side not in out}
    best = max(running.values())
    first, *level = (side for side, score in running.items() if score == best)
    return () if level else rules.sides[first]
