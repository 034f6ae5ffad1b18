"""What a trial found one move to change, against another, in a player's words."""

from collections.abc import Iterator
from typing import NamedTuple

from p2p_spades.bots.expert.trial import Measure, Trial
from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.reasons import phrases
from p2p_spades.bots.stakes import bag_cost, game_may_end
from p2p_spades.engine import Card, Game, Move, Position, ScoreSheet

_STANDARD_ERRORS = 3
_LEAST_CHANGE = 0.05
_LEAST_BAGS = 0.25
_A_BID = 120  # about the points between making one and being set
_A_GAME = 500


class _Aim(NamedTuple):
    """`points` is about what it is worth each time, so that the weightiest change can be told."""

    words: str
    points: float
    measure: Measure


def finding(trial: Trial, position: Position, move: Move, other: Move) -> str:
    """The weightiest way in which `move` did clearly better, or nothing if there is none."""
    if not (isinstance(move, Card) and isinstance(other, Card)):
        return ""  # a bid is taught by counting
    outlook, against = Outlook(position), other.pretty
    found = []
    for words, points, measure in _aims(outlook):
        gain, averages = trial.gain(measure, move, other), trial.averages(measure, [move, other])
        if gain.mean > max(_LEAST_CHANGE, _STANDARD_ERRORS * gain.error):
            often = f"{averages[move]:.0%} of the time, against {averages[other]:.0%} with {against}"
            found.append((gain.mean * points, f"In trial deals {words} {often}."))
    bags = trial.gain(_bags, move, other)
    if -bags.mean > max(_LEAST_BAGS, _STANDARD_ERRORS * bags.error) and outlook.bags_hurt:
        fewer = f"{phrases.we(outlook)} took {-bags.mean:.1f} fewer bags on average than with {against}"
        found.append((-bags.mean * bag_cost(outlook.rules), f"In trial deals {fewer}."))
    return max(found, default=(0, ""))[1]


def _aims(outlook: Outlook) -> Iterator[_Aim]:
    rules, we = outlook.rules, phrases.we(outlook)
    if game_may_end(outlook.game):
        yield _Aim(f"{we} got through this hand without losing the game", _A_GAME, _not_lost)
        yield _Aim(f"{we} won the game with this hand", _A_GAME, _won)
    made = "you made your bid" if outlook.partner is None else "your team made its bid"
    yield _Aim(made, _A_BID, lambda end, _, seat: _has_made_bid(end, seat))
    for rival in outlook.rivals if outlook.partner is None else outlook.rivals[:1]:
        they = phrases.they(outlook, rival)
        yield _Aim(f"{they} was set", _A_BID, _is_set(rival))
    for seat in filter(outlook.nil_stands, rules.seats):
        ours = seat not in outlook.rivals
        yield _Aim(
            f"{phrases.who(outlook, seat)} {'made' if ours else 'lost'} the nil",
            2 * rules.nil,
            _nil_is(seat, made=ours),
        )


def _has_made_bid(end: Game, seat: int) -> bool:
    taken, bid = end.tally(end.rules.side_of(seat))
    return taken >= bid


def _is_set(rival: int) -> Measure:
    return lambda end, _, __: not _has_made_bid(end, rival)


def _nil_is(bidder: int, *, made: bool) -> Measure:
    return lambda end, _, __: (end.hand.books[bidder] == 0) == made


def _won(_: Game, sheet: ScoreSheet, seat: int) -> float:
    return sheet.outcome is not None and seat in sheet.outcome.winners


def _not_lost(end: Game, sheet: ScoreSheet, seat: int) -> float:
    return sheet.outcome is None or not sheet.outcome.winners or _won(end, sheet, seat)


def _bags(end: Game, _: ScoreSheet, seat: int) -> float:
    rules = end.rules
    side = rules.side_of(seat)
    taken, bid = end.tally(side)
    strays = sum(end.hand.books[each] for each in rules.sides[side]) - taken
    return max(0, taken - bid) + strays * (rules.failed_nil == "bags")
