"""The figures of a game in words: each seat's books, each side's score, and a hand's arithmetic.

Every sum comes from the engine, and every loop is over the sides, however many there are.
"""

from typing import Literal, NamedTuple

from p2p_spades.engine import Game, Phase
from p2p_spades.engine.wording import counted
from p2p_spades.table import events as ev
from p2p_spades.view import game_text, words
from p2p_spades.view.sitting import Sitting

Tag = Literal["away", "dealer", "bot plays", "hints", "partner", "bot"]


class SideScore(NamedTuple):
    name: str
    short_name: str
    score: int
    books: str
    has_made_bid: bool
    bags: str


class Row(NamedTuple):
    label: str
    figure: str
    kind: Literal["side", "seat", "before", "gain", "loss", "total"]


class FinalSheet(NamedTuple):
    title: str
    headline: str
    won: bool
    columns: list[list[Row]]


def sides(sitting: Sitting) -> list[tuple[int, str]]:
    """Each side and its name, this player's first."""
    rules, me = sitting.seated.rules, sitting.viewpoint
    named = [
        (side, words.listed(sitting.labels[seat] for seat in sorted(seats, key=lambda seat: seat != me)))
        for side, seats in enumerate(rules.sides)
    ]
    first = rules.side_of(me)
    return named[first:] + named[:first]


def side_scores(sitting: Sitting, game: Game) -> list[SideScore]:
    """A hand counts as soon as it is scored, since no deal follows the last one."""
    last = sitting.last_counted
    sheet = last.sheet if last and last.game.number == game.number else None

    def one(side: int, name: str) -> SideScore:
        (books, bid), seats = game.tally(side), game.rules.sides[side]
        if not game.hand.bids_itself and all(game.hand.bids[seat] is None for seat in seats):
            tally = "no bid yet"
        elif game.hand.phase in (Phase.BLIND, Phase.BIDDING):
            tally = f"bid {bid}"
        else:
            tally = (
                f"{books} of {counted(bid, 'book')}"
                if bid
                else f"took {sum(game.hand.books[seat] for seat in seats)}"
            )
        bags = game_text.carried(game, side, sheet)
        short = (
            ("Us" if sitting.viewpoint in seats else "Them") if seats[1:] and sitting.seat is not None else ""
        )
        return SideScore(name, short, (sheet or game).scores[side], tally, 0 < bid <= books, bags)

    return [one(side, name) for side, name in sides(sitting)]


def seat_books(game: Game, seat: int) -> str:
    """As in "bid 4", then "2 of 4" or "nil, took 1"."""
    bid, books = game.hand.bids[seat], game.hand.books[seat]
    if (called := game.bid_words(seat)) is None:
        return f"took {books}" if game.hand.plays else ""
    if not game.hand.plays:
        return f"bid {called}" if bid else called
    return f"{books} of {bid}" if bid and not game.is_blind_team(seat) else f"{called}, took {books}"


def seat_tags(sitting: Sitting, seat: int) -> list[Tag]:
    tags: dict[Tag, bool] = {
        "away": seat in sitting.people.away,
        "dealer": sitting.game is not None and sitting.game.hand.dealer == seat,
        "bot plays": seat in sitting.people.autoplay,
        "hints": sitting.occupants[seat].name in sitting.seated.hinted and not sitting.seated.hints,
        "partner": sitting.seat is not None and sitting.seated.rules.partner_of(sitting.seat) == seat,
        "bot": sitting.occupants[seat].runner is not None,
    }
    return [tag for tag, applies in tags.items() if applies]


def arithmetic(sitting: Sitting, scored: ev.HandScored) -> list[list[Row]]:
    """A column for each side."""
    sheet, game = scored.sheet, scored.game
    columns = []
    for side, name in sides(sitting):
        rows = [Row(name, "", "side")]
        if len(seats := game.rules.sides[side]) > 1:
            mine_first = sorted(seats, key=lambda seat: seat != sitting.seat)
            rows += [Row(sitting.labels[seat], _took(game, seat), "seat") for seat in mine_first]
        rows.append(Row("Before this hand", str(game.scores[side]), "before"))
        for line in sheet.lines[side]:
            label = words.line_label(line, sitting.names, sitting.seat)
            rows.append(Row(label, f"{line.points:+}", "loss" if line.points < 0 else "gain"))
        bags = f" ({carried})" if (carried := game_text.carried(game, side, sheet)) else ""
        columns.append([*rows, Row(f"Score{bags}", str(sheet.scores[side]), "total")])
    return columns


def result(sitting: Sitting, ending: ev.Over | ev.Cheat) -> FinalSheet:
    if isinstance(ending, ev.Cheat):
        return FinalSheet("A cheat was caught", sitting.say(ending), False, [])
    if sitting.scored and sitting.scored[-1].sheet.outcome:
        columns = arithmetic(sitting, sitting.scored[-1])
    else:
        columns = [[Row(name, str(ending.outcome.scores[side]), "side")] for side, name in sides(sitting)]
    won = sitting.seat in ending.outcome.winners
    forfeit = sitting.forfeited if sitting.forfeited and sitting.forfeited.sheet.outcome else None
    headline = " ".join(map(sitting.say, filter(None, [forfeit, ending])))
    if uncounted := _uncounted(sitting):
        headline += (
            f" It does not count for {words.listed(uncounted)}: another made most of that seat's moves."
        )
    return FinalSheet("You win" if won else "Game over", headline, won, columns)


def _uncounted(sitting: Sitting) -> list[str]:
    movers = {each.name for each in sitting.who_moved.mostly()}
    return [each.name for each in sitting.occupants if not (each.runner or each.name in movers)]


def _took(game: Game, seat: int) -> str:
    if (bid := game.bid_words(seat)) is None:
        return f"took {game.hand.books[seat]}"
    return f"{bid if bid == 'pass' else f'bid {bid}'}, took {game.hand.books[seat]}"
