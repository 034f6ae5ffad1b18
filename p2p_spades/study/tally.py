"""The family's tally: each person's and each partnership's record, over any run of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations, product

from p2p_spades.protocol.evening import Wins, is_tonight, score_of
from p2p_spades.protocol.text import folded
from p2p_spades.study.statistics import BEST_HANDS, Figures, GoodHand, Summary, added_up, is_bot, written


@dataclass
class Tally:
    """Each is in order, the best first. `head_to_head` has the games that two met in, and each one's wins."""

    games: int = 0
    people: dict[str, Wins] = field(default_factory=dict)
    figures: dict[str, Figures] = field(default_factory=dict)
    partnerships: dict[tuple[str, ...], Wins] = field(default_factory=dict)
    head_to_head: dict[tuple[str, str], tuple[int, int, int]] = field(default_factory=dict)
    best_hands: list[tuple[Summary, GoodHand]] = field(default_factory=list)


def apart(games: Sequence[Summary]) -> tuple[list[Summary], list[Summary]]:
    """Those at a table, and the practice."""
    return [game for game in games if not game.is_practice], [game for game in games if game.is_practice]


def tonights(games: Iterable[Summary], now: float) -> list[Summary]:
    return [game for game in games if is_tonight(game.ended, now)]


def tally_of(games: Iterable[Summary]) -> Tally:
    in_order = list(_spelt_alike(sorted(games, key=lambda game: (game.ended, game.number))))
    partnerships: dict[tuple[str, ...], Wins] = defaultdict(Wins)
    met: Counter[tuple[str, ...]] = Counter()
    beat: Counter[tuple[str, str]] = Counter()
    for game in in_order:
        humans = [[name for name in side if not is_bot(name)] for side in game.sides]
        for place, side in enumerate(game.sides):
            if len(side) > 1 and humans[place]:
                pair = tuple(sorted(side, key=lambda name: (is_bot(name), name)))
                partnerships[pair] = partnerships[pair].after(won=place in game.winners)
        for one, other in combinations(range(len(humans)), 2):
            for first, second in product(humans[one], humans[other]):
                met[tuple(sorted((first, second)))] += 1
                beat[first, second] += one in game.winners and other not in game.winners
                beat[second, first] += other in game.winners and one not in game.winners
    hands = [
        (game, hand) for game in in_order for hand in game.best_hands if not all(map(is_bot, hand.names))
    ]
    return Tally(
        sum(bool(game.result.people) for game in in_order),
        score_of(game.result for game in in_order),
        {
            name: each
            for name, each in added_up(game.figures for game in in_order).items()
            if not is_bot(name)
        },
        dict(sorted(partnerships.items(), key=lambda item: (-item[1].won, item[1].games, item[0]))),
        {(a, b): (count, beat[a, b], beat[b, a]) for (a, b), count in sorted(met.items())},
        sorted(hands, key=lambda each: -each[1].points)[:BEST_HANDS],
    )


def _spelt_alike(games: Sequence[Summary]) -> Iterator[Summary]:
    """Somebody who typed ann one night is still Ann. The first spelling stands."""
    spellings: dict[str, str] = {}
    for game in games:
        yield game.renamed(lambda name: spellings.setdefault(folded(name), name))


def to_json(tally: Tally) -> dict[str, object]:
    def person(name: str, results: Wins) -> dict[str, object]:
        figures = tally.figures.get(name, Figures())
        counts = {key: getattr(figures, key) for key in ("bids", "bids_made", "nils", "nils_made")}
        return {"name": name, **asdict(results), **counts}

    return {
        "games": tally.games,
        "people": [person(name, results) for name, results in tally.people.items()],
        "partnerships": [
            {"names": [*map(written, names)], **asdict(results)}
            for names, results in tally.partnerships.items()
        ],
        "head_to_head": [
            {"names": names, "games": games, "won": won}
            for names, (games, *won) in tally.head_to_head.items()
        ],
        "best_hands": [
            {
                "names": [*map(written, hand.names)],
                "points": hand.points,
                "hand": hand.number,
                "game": game.number,
            }
            for game, hand in tally.best_hands
        ],
    }
