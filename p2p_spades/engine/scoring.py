"""Scoring a hand.

A side's points are the sum of its labelled lines, so a score screen cannot disagree with the score.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from p2p_spades.engine.endings import Outcome, outcome_after, sudden_outcome
from p2p_spades.engine.hand import Hand, is_blind_team, is_nil
from p2p_spades.engine.rules import Rules
from p2p_spades.engine.wording import counted

if TYPE_CHECKING:
    from p2p_spades.engine.game import Game

POINTS_A_BOOK = 10


class Line(NamedTuple):
    label: str
    points: int
    seat: int | None = None  # whose nil it is, on a line about one


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """`books` is by seat. The rest is by side, and from `scores` on as it stands after the hand."""

    books: tuple[int, ...]
    lines: tuple[tuple[Line, ...], ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    outcome: Outcome | None
    sets: tuple[int, ...]
    sets_in_a_row: tuple[int, ...]


def score_hand(game: "Game") -> ScoreSheet:
    rules, _, scores, bags, hand, sets, in_a_row = game
    if hand.thrown_in:
        return ScoreSheet(
            hand.books, ((),) * len(scores), (0,) * len(scores), scores, bags, None, sets, in_a_row
        )
    sides = [
        _score_side(rules, hand, seats, carried) for seats, carried in zip(rules.sides, bags, strict=True)
    ]
    lines, bags = zip(*sides, strict=True)
    return _sheet(game, lines, bags, hand)


def score_forfeit(game: "Game", against: Collection[int]) -> ScoreSheet:
    """The sides `against` are set, and their nils fail. No book was taken, so there is no bag or boston."""
    rules, hand = game.rules, game.hand

    def lines_of(side: int, seats: tuple[int, ...]) -> tuple[Line, ...]:
        nils, (taken, bid) = _nils(rules, hand, seats), tally(rules, hand, seats)
        contract = [_bid_line(rules, bid, taken, is_blind_team(rules, hand, seats[0]))]
        staked = (_nil_line(rules, hand, seat, has_failed=side in against) for seat in nils)
        return (*(contract if len(nils) < len(seats) else ()), *staked)

    return _sheet(game, [lines_of(*each) for each in enumerate(rules.sides)], game.bags, None)


def _sheet(
    game: "Game", lines: Sequence[tuple[Line, ...]], bags: tuple[int, ...], played: Hand | None
) -> ScoreSheet:
    rules, number, scores, _, hand, sets, in_a_row = game
    points = tuple(sum(line.points for line in side) for side in lines)
    scores = tuple(before + gain for before, gain in zip(scores, points, strict=True))
    set_too_often = []
    if rules.counts_sets:
        were_set = [taken < bid for taken, bid in (tally(rules, hand, seats) for seats in rules.sides)]
        sets = tuple(before + was_set for before, was_set in zip(sets, were_set, strict=True))
        in_a_row = tuple((before + 1) * was_set for before, was_set in zip(in_a_row, were_set, strict=True))
        set_too_often = [
            side
            for side in range(len(scores))
            if 0 < rules.sets_lose <= sets[side] or 0 < rules.sets_in_a_row_lose <= in_a_row[side]
        ]
    outcome = sudden_outcome(rules, played, number, scores, set_too_often) or outcome_after(
        rules, number, scores, bags
    )
    return ScoreSheet(hand.books, tuple(lines), points, scores, bags, outcome, sets, in_a_row)


def tally(rules: Rules, hand: Hand, seats: tuple[int, ...]) -> tuple[int, int]:
    not_counted = [] if rules.failed_nil == "help" else _nils(rules, hand, seats)
    taken = sum(hand.books[seat] for seat in seats if seat not in not_counted)
    return taken, sum(hand.bids[seat] or 0 for seat in seats)


def _nils(rules: Rules, hand: Hand, seats: tuple[int, ...]) -> list[int]:
    return [seat for seat in seats if is_nil(rules, hand, seat)]


def _score_side(rules: Rules, hand: Hand, seats: tuple[int, ...], bags: int) -> tuple[tuple[Line, ...], int]:
    taken, bid = tally(rules, hand, seats)
    if hand.bids_itself:
        return (Line(f"Took {counted(taken, 'book')}", POINTS_A_BOOK * taken),), bags
    nils = _nils(rules, hand, seats)
    extra = max(0, taken - bid)
    strays = sum(hand.books[seat] for seat in nils) if rules.failed_nil == "bags" else 0

    lines = (
        [_bid_line(rules, bid, taken, is_blind_team(rules, hand, seats[0]))] if len(nils) < len(seats) else []
    )
    if extra:
        lines.append(Line(counted(extra, "extra book"), extra * rules.extra_book))
    lines += [_nil_line(rules, hand, seat, has_failed=hand.books[seat] > 0) for seat in nils]
    if strays:
        lines.append(Line(f"{counted(strays, 'bag')} from a failed nil", strays * rules.extra_book))
    if not rules.bag_limit:
        return tuple(lines), bags + extra + strays if rules.counts_bags else 0
    penalties, bags = divmod(bags + extra + strays, rules.bag_limit)
    if penalties:
        label = f"Penalty for {counted(penalties * rules.bag_limit, 'bag')}"
        lines.append(Line(label, -rules.bag_penalty * penalties))
    return tuple(lines), bags


def _bid_line(rules: Rules, bid: int, taken: int, blind: bool) -> Line:
    label = f"Bid {bid}{' blind' if blind else ''}, took {taken}"
    if taken < bid:
        usual = POINTS_A_BOOK * bid if rules.set_penalty == "bid" else 0
        lost = rules.ten_set if rules.ten_set and bid >= 10 else usual
        if blind and rules.blind_set == "double":
            return Line(f"{label}: set, doubled", -2 * lost)
        return Line(f"{label}: set", -lost)
    ten_made = 200 if rules.ten_for_200 else rules.ten_made
    if rules.thirteen_made and bid >= 13:
        points, notes = rules.thirteen_made, [f"thirteen for {rules.thirteen_made}"]
    elif ten_made and bid >= 10:
        points, notes = ten_made, [f"ten for {ten_made}"]
    else:
        points, notes = POINTS_A_BOOK * bid, []
    if blind:
        points, notes = 2 * points, [*notes, "doubled"]
    return Line(f"{label}: {', '.join(notes)}" if notes else label, points)


def _nil_line(rules: Rules, hand: Hand, seat: int, *, has_failed: bool) -> Line:
    name, stake = ("Blind nil", rules.blind_nil) if seat in hand.blind else ("Nil", rules.nil)
    return Line(f"{name} failed", -stake, seat) if has_failed else Line(f"{name} made", stake, seat)
