"""A game as lines of text, for the plain front end and for reports on a record.

Nothing here depends on columns lining up, so it reads as well aloud, and with names in any script.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from p2p_spades.engine import (
    OPTIONS,
    Book,
    Card,
    Draw,
    Game,
    HandOrder,
    Phase,
    Rules,
    ScoreSheet,
)
from p2p_spades.engine.options import Topic
from p2p_spades.engine.wording import counted
from p2p_spades.view.words import line_label, side_names


def in_a_row(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards)


def holding(rules: Rules, cards: Iterable[Card], order: HandOrder = "suit") -> str:
    """As in "2♣ 9♣ | 3♦ A♦"."""
    held = rules.sort(cards, order)
    if order == "rank":
        return in_a_row(held)
    return " | ".join(in_a_row(suit) for _, suit in groupby(held, rules.suit_of))


def book(played: Book, names: Sequence[str]) -> str:
    return ", ".join(f"{names[seat]} {card.pretty}" for seat, card in played.by_seat.items())


def taken_book(played: Book, names: Sequence[str]) -> str:
    return f"{book(played, names)}. {names[played.winner]} took it."


def draw(drawn: Draw, names: Sequence[str]) -> list[str]:
    return [
        ("Tied, they draw again: " if number else "The draw: ")
        + ", ".join(f"{names[seat]} {card.pretty}" for seat, card in enumerate(cards) if card)
        + "."
        for number, cards in enumerate(drawn.rounds)
    ]


def bids(game: Game, names: Sequence[str]) -> str:
    if game.hand.bids_itself:
        return "none, as the hand bids itself"
    teams = side_names(game.rules, names)
    made = [
        f"{called} by {teams[game.rules.side_of(seat)] if game.is_blind_team(seat) else names[seat]}"
        for seat in game.rules.bidding_order(game.hand.dealer)
        if (called := game.bid_words(seat))
    ]
    return ", ".join(dict.fromkeys(made)) or "none yet"


def books(game: Game, names: Sequence[str]) -> str:
    """Books against bids: "3 of 5 (Ann: 2 of 2, Cy: 1 of 3); ...", or in cutthroat "Ann: 2 of 2; ..."."""

    def of_seat(seat: int) -> str:
        if game.hand.bids_itself or game.is_blind_team(seat):
            return f"{names[seat]}: {game.hand.books[seat]}"
        against = f"of {game.bid_words(seat)}" if game.hand.bids[seat] else f"on a {game.bid_words(seat)}"
        return f"{names[seat]}: {game.hand.books[seat]} {against}"

    def of_side(side: int) -> str:
        seats, (taken, needed) = game.rules.sides[side], game.tally(side)
        each = ", ".join(map(of_seat, seats))
        if len(seats) == 1:
            return each
        return f"{taken} ({each})" if game.hand.bids_itself else f"{taken} of {needed} ({each})"

    return "; ".join(map(of_side, range(len(game.rules.sides))))


def bids_or_books(game: Game, names: Sequence[str]) -> str:
    if game.hand.phase not in (Phase.PLAYING, Phase.DONE) or game.hand.thrown_in:
        return f"Bids: {bids(game, names)}."
    return f"Books: {books(game, names)}."


def scores(rules: Rules, points: Sequence[int], bags: Sequence[int], names: Sequence[str]) -> str:
    standings = (f"{score}{_bags(rules, carried)}" for score, carried in zip(points, bags, strict=True))
    return by_side(side_names(rules, names), standings)


def carried(game: Game, side: int, sheet: ScoreSheet | None = None) -> str:
    """What stands against a side before this hand, or after its `sheet`: "3 bags, 1 set"."""
    rules, standing = game.rules, sheet or game
    parts = [counted(standing.bags[side], "bag")] if rules.counts_bags else []
    if rules.sets_lose and standing.sets[side]:
        parts.append(counted(standing.sets[side], "set"))
    if rules.sets_in_a_row_lose and standing.sets_in_a_row[side]:
        parts.append(f"{counted(standing.sets_in_a_row[side], 'set')} running")
    return ", ".join(parts)


def by_side(sides: Iterable[str], numbers: Iterable[object]) -> str:
    return "; ".join(f"{side}: {number}" for side, number in zip(sides, numbers, strict=True))


def score_sheet(sheet: ScoreSheet, game: Game, names: Sequence[str]) -> list[str]:
    text = []
    for side, team in enumerate(side_names(game.rules, names)):
        points = sheet.points[side]
        arithmetic = f"{game.scores[side]} {'-' if points < 0 else '+'} {abs(points)} = {sheet.scores[side]}"
        against = carried(game, side, sheet)
        text.append(f"{team}: {arithmetic} ({against})" if against else f"{team}: {arithmetic}")
        for line in sheet.lines[side]:
            text.append(f"  {line.points:+4}  {line_label(line, names)}")
    return text


def house_rules() -> list[str]:
    """What `--set`, and `set` in a lobby, can change."""
    in_order = (option for topic in Topic for option in OPTIONS if option.topic is topic)
    return [f"{option.key}: {option.help} ({option.takes})" for option in in_order]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _bags(rules: Rules, bags: int) -> str:
    return f" ({counted(bags, 'bag')})" if rules.counts_bags else ""
