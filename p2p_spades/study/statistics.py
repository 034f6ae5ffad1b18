"""Wins, bid accuracy and nils, for each player over many games.

Keys are made afresh for every table, so a player is known by name. A hand counts for whoever bid it, and a
game for whoever made most of the seat's moves. So a stand-in takes nothing away by playing a few cards.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, field, replace
from operator import add
from typing import Any, NamedTuple, Self

from p2p_spades.engine import Game
from p2p_spades.engine.wording import counted
from p2p_spades.protocol.evening import Result, is_a_game
from p2p_spades.protocol.events import Occupant
from p2p_spades.protocol.text import NICKNAMES
from p2p_spades.protocol.who_moved import WhoMoved
from p2p_spades.study.story import Story

BEST_HANDS = 5
_BOT = "\0"  # which no name can hold


@dataclass
class Figures:
    """`bids` counts those of 1 or more, and `books_off` adds up how far each was from the books taken."""

    games: int = 0
    wins: int = 0
    bids: int = 0
    bids_made: int = 0
    bids_exact: int = 0
    books_off: int = 0
    nils: int = 0
    nils_made: int = 0

    def count_hand(self, game: Game, seat: int) -> None:
        bid, books = game.hand.bids[seat], game.hand.books[seat]
        if bid and not game.is_blind_team(seat):
            self.bids += 1
            self.bids_made += books >= bid
            self.bids_exact += books == bid
            self.books_off += abs(books - bid)
        elif game.is_nil(seat):
            self.nils += 1
            self.nils_made += books == 0


class GoodHand(NamedTuple):
    names: list[str]
    points: int
    number: int


@dataclass(frozen=True)
class Summary:
    """One game. `winners` count along `sides`, which are empty unless the game has a result that counts."""

    opened: int = 0
    sides: list[list[str]] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    figures: dict[str, Figures] = field(default_factory=dict)
    best_hands: list[GoodHand] = field(default_factory=list)
    number: int = 0
    table: str = ""  # the start of its id, in hex
    ended: int = 0  # where that is not known, when it was opened
    is_practice: bool = False

    @property
    def result(self) -> Result:
        people = {name: at for at, side in enumerate(self.sides) for name in side if not is_bot(name)}
        winners = [name for name, side in people.items() if side in self.winners]
        return Result(bytes.fromhex(self.table), self.ended, (*people,), (*winners,))

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        figures = {name: Figures(**numbers) for name, numbers in fields["figures"].items()}
        hands = [GoodHand(*hand) for hand in fields["best_hands"]]
        return replace(cls(**fields), figures=figures, best_hands=hands)

    def renamed(self, spell: Callable[[str], str]) -> Self:
        return replace(
            self,
            sides=[[*map(spell, side)] for side in self.sides],
            figures={spell(name): figures for name, figures in self.figures.items()},
            best_hands=[hand._replace(names=[*map(spell, hand.names)]) for hand in self.best_hands],
        )

    @property
    def people(self) -> list[str]:
        return [name for name in self.figures if not is_bot(name)]


def summary_of(story: Story) -> Summary:
    figures: dict[str, Figures] = defaultdict(Figures)
    sides, who_moved, hands = story.seated.rules.sides, WhoMoved(story.audit.events), []
    for game, occupants in ((chapter.game, chapter.occupants) for chapter in story.finished_hands):
        bidders = [_who(who_moved.maker(game.number, seat) or each) for seat, each in enumerate(occupants)]
        for seat, name in enumerate(bidders):
            figures[name].count_hand(game, seat)
        for seats, points in zip(sides, game.sheet().points, strict=True):
            if points > 0 and not all(is_bot(bidders[seat]) for seat in seats):
                hands.append(GoodHand([bidders[seat] for seat in seats], points, game.number))
    summary = Summary(
        story.audit.opened or 0,
        best_hands=sorted(hands, key=lambda hand: -hand.points)[:BEST_HANDS],
    )
    was_played = story.forfeited or (story.chapters and is_a_game(story.chapters[-1].game))
    if story.over and not story.audit.cheat and was_played:
        players, winners = [*map(_who, who_moved.mostly())], story.over.outcome.winners
        for seat, name in enumerate(players):
            figures[name].games += 1
            figures[name].wins += seat in winners
        summary.sides.extend([players[seat] for seat in seats] for seats in sides)
        summary.winners.extend(side for side, seats in enumerate(sides) if seats[0] in winners)
    return replace(summary, figures=dict(figures))


def is_bot(name: str) -> bool:
    return name.endswith(_BOT)


def as_a_bot(name: str) -> str:
    return name + _BOT


def written(name: str) -> str:
    """For programs."""
    return name.replace(_BOT, " (a bot)")


def shown(name: str) -> str:
    bare = name.removesuffix(_BOT)
    return NICKNAMES.get(bare, f"{bare}'s bot") if is_bot(name) and not bare.endswith("-bot") else bare


def added_up(games: Iterable[Mapping[str, Figures]]) -> dict[str, Figures]:
    """People first, and of those, whoever has played most."""
    totals: dict[str, Figures] = defaultdict(Figures)
    for game in games:
        for name, figures in game.items():
            totals[name] = Figures(*map(add, astuple(totals[name]), astuple(figures)))
    order = sorted(totals, key=lambda name: (is_bot(name), -totals[name].games, name))
    return {name: totals[name] for name in order}


def _who(occupant: Occupant) -> str:
    return as_a_bot(occupant.name) if occupant.runner else occupant.name


def figures_lines(by_player: Mapping[str, Figures]) -> Iterator[str]:
    for name, each in by_player.items():
        parts = [f"won {each.wins} of {counted(each.games, 'game')}"]
        if each.bids:
            parts.append(
                f"made {each.bids_made} of {counted(each.bids, 'bid')} "
                f"({each.bids_exact} exactly, {each.books_off / each.bids:.1f} books off on average)"
            )
        if each.nils:
            parts.append(f"made {each.nils_made} of {counted(each.nils, 'nil')}")
        yield f"{shown(name)}: {'; '.join(parts)}."
