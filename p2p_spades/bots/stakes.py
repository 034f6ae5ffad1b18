"""What an ending of this hand would be worth. The engine does the scoring, so every house rule is heeded."""

from math import erf, exp, factorial, sqrt

from p2p_spades.engine import Game, Phase, Rules, ScoreSheet
from p2p_spades.engine.hand import ThrowIn

_POINTS_A_HAND = 55
_SWING_A_HAND = 90  # the standard deviation of what one hand does to a lead
# With these two, a point of lead is worth about 1 at the start of a game to 500. Points still count for
# something when the game is as good as decided, so that a bot does not stop trying.
_WIN = 500
_POINT = 0.25
_SETS_A_HAND = 0.1


def ended(game: Game, bids: tuple[int, ...], books: tuple[int, ...]) -> Game:
    """The hand as it would end. Of `bids`, only those that are still to be made are used."""
    hand = game.hand._replace(phase=Phase.DONE, books=books)
    if not hand.bids_itself and None in hand.bids:
        bids = tuple(new if made is None else made for made, new in zip(hand.bids, bids, strict=True))
        too_low = sum(bids) < game.rules.min_table_bid
        hand = hand._replace(bids=bids, thrown_in=ThrowIn.LOW_BIDS if too_low else None)
    return game._replace(hand=hand)


def sheet_if(game: Game, bids: tuple[int, ...], books: tuple[int, ...]) -> ScoreSheet:
    return ended(game, bids, books).sheet()


def net_points(game: Game, sheet: ScoreSheet) -> list[float]:
    """Each side's points for the hand, with a bag charged its share of the penalty when it is taken."""
    return [
        points - bag_cost(game.rules) * (after - before)
        for points, before, after in zip(sheet.points, game.bags, sheet.bags, strict=True)
    ]


def points_gained(game: Game, sheet: ScoreSheet, seat: int) -> float:
    """What the hand gains for a seat's side, against the average of the other sides."""
    points = net_points(game, sheet)
    own = points.pop(game.rules.side_of(seat))
    return own - sum(points) / len(points)


def worth(game: Game, sheet: ScoreSheet, seat: int) -> float:
    """Mostly the chance of winning the game from there, on about the scale of points."""
    if sheet.outcome:
        chance = seat in sheet.outcome.winners if sheet.outcome.winners else 1 / len(sheet.scores)
    else:
        chance = _winning_chance(game, sheet, game.rules.side_of(seat))
    return _WIN * chance + _POINT * points_gained(game, sheet, seat)


def game_may_end(game: Game) -> bool:
    """Whether an ordinary hand, or one with a nil, could be the last."""
    rules, reach = game.rules, 2 * _POINTS_A_HAND + game.rules.nil
    return (
        rules.is_last_hand(game.number)
        or (game.number == 1 and rules.first_hand_minimum > 0)
        or max(game.sets) + 1 == rules.sets_lose
        or max(game.sets_in_a_row) + 1 == rules.sets_in_a_row_lose
        or (rules.target is not None and max(game.scores) + reach >= rules.target)
        or (rules.floor is not None and min(game.scores) - _POINTS_A_HAND <= rules.floor)
    )


def bag_cost(rules: Rules) -> float:
    """One bag's share of the penalty."""
    return rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0


def bags_hurt(rules: Rules) -> bool:
    return bag_cost(rules) > rules.extra_book


def _winning_chance(game: Game, sheet: ScoreSheet, side: int) -> float:
    rules = game.rules
    played = game.number - bool(game.hand.thrown_in)
    hands_left = max(1.0, rules.hands - played) if rules.hands else float("inf")
    if rules.target is not None:
        hands_left = min(hands_left, max(0, rules.target - max(sheet.scores)) / _POINTS_A_HAND + 0.5)
    # Bags that the game will not last long enough to punish cost nothing.
    standings = [
        score - bag_cost(game.rules) * bags * min(1, 2 * hands_left / max(1, rules.bag_limit - bags))
        for score, bags in zip(sheet.scores, sheet.bags, strict=True)
    ]
    own, swing = standings.pop(side), _SWING_A_HAND * sqrt(hands_left)
    odds_against = sum(2 / (1 + erf((own - other) / swing / sqrt(2)) + 1e-9) - 1 for other in standings)
    if not rules.counts_sets:
        return 1 / (1 + odds_against)
    lasting = [
        _chance_of_lasting(rules, *sets, hands_left)
        for sets in zip(sheet.sets, sheet.sets_in_a_row, strict=True)
    ]
    we_last, they_last = lasting.pop(side), min(lasting)
    both_go_out = (1 - we_last) * (1 - they_last)
    return we_last * (they_last / (1 + odds_against) + (1 - they_last) / len(lasting)) + both_go_out / len(
        sheet.sets
    )


def _chance_of_lasting(rules: Rules, sets: int, in_a_row: int, hands_left: float) -> float:
    """That a side is not set too often before the game ends in some other way."""
    expected, chance = _SETS_A_HAND * min(hands_left, 30), 1.0
    if rules.sets_lose:
        to_spare = min(rules.sets_lose - sets, 20)
        chance = exp(-expected) * sum(expected**count / factorial(count) for count in range(to_spare))
    if rules.sets_in_a_row_lose:
        chance *= 1 - _SETS_A_HAND ** (rules.sets_in_a_row_lose - in_a_row)
    return chance
