"""What the seat to move knows: the public game and its own cards. This is all that a bot is ever given."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from p2p_spades.engine.faces import Card
from p2p_spades.engine.game import Game
from p2p_spades.engine.hand import Phase
from p2p_spades.engine.legality import how_many_to_pass, seeks_the_leader
from p2p_spades.engine.moves import Blind, Call, Gift, Move, Pick
from p2p_spades.engine.position_json import read_position, write_position
from p2p_spades.engine.refusals import IllegalMove


@dataclass(frozen=True, init=False)
class Position:
    """`cards` is what the seat to move still holds, sorted by suit. At the blind question it is empty.

    `passed` is what it has passed to its partner in this hand, if it remembers. In the two-handed game
    `offered` is the card that it may now keep, and `discards` are those that it has let go, if it remembers.
    """

    game: Game
    cards: tuple[Card, ...]
    passed: tuple[Card, ...]
    offered: Card | None
    discards: tuple[Card, ...]

    def __init__(
        self,
        game: Game,
        cards: Iterable[Card] = (),
        passed: Iterable[Card] = (),
        offered: Card | None = None,
        discards: Iterable[Card] = (),
    ) -> None:
        object.__setattr__(self, "game", game)
        object.__setattr__(self, "cards", () if game.hand.phase is Phase.BLIND else game.rules.sort(cards))
        object.__setattr__(self, "passed", game.rules.sort(passed) if passed else ())
        object.__setattr__(self, "offered", offered)
        object.__setattr__(self, "discards", game.rules.sort(discards) if discards else ())

    @property
    def seat(self) -> int:
        return self.game.hand.to_move

    @cached_property
    def legal(self) -> tuple[Move, ...]:
        rules, hand = self.game.rules, self.game.hand
        if hand.phase is Phase.DRAWING:
            return tuple(Pick)
        if hand.phase is Phase.PASSING:
            return tuple(map(Gift, combinations(self.cards, hand.passing)))
        if seeks_the_leader(rules, hand) and self._allows(Call.LACK):
            return (Call.LACK,)
        if hand.phase is Phase.BLIND:
            return tuple(filter(self._allows, (*Blind, *rules.bids)))
        moves: Iterable[Move] = rules.bids if hand.phase is Phase.BIDDING else self.cards
        return tuple(filter(self._allows, moves if rules.misdeal == "none" else (*moves, Call.MISDEAL)))

    def _allows(self, move: Move) -> bool:
        try:
            holding = self.game.requirement(move)
        except IllegalMove:
            return False
        return holding is None or holding.is_true_of(self.cards)

    def check(self, move: Move) -> None:
        """Raises `IllegalMove`, with the reason, unless the move is in `legal`."""
        holding = self.game.requirement(move)
        if isinstance(move, Gift):
            self._check_gift(move)
        if isinstance(move, Card) and move not in self.cards:
            raise IllegalMove(f"You do not hold {move.pretty}. You can play {_listed(self.legal)}.")
        if holding and not holding.is_true_of(self.cards):
            among = holding.cards | (holding.or_else or holding).cards
            held = [card for card in self.cards if card in among]
            raise IllegalMove(f"{holding.rule}: you hold {_listed(held) or 'none'}.")
        if move is Call.MISDEAL and move not in self.legal:
            raise IllegalMove("Call the misdeal when it is your turn to play.")

    def _check_gift(self, gift: Gift) -> None:
        if len(set(gift.cards)) != self.game.hand.passing:
            raise IllegalMove(how_many_to_pass(self.game.hand))
        if missing := [card for card in gift.cards if card not in self.cards]:
            raise IllegalMove(f"You do not hold {_listed(missing)}.")

    def to_json(self) -> dict[str, Any]:
        return write_position(self.game, self.cards, self.passed, self.offered, self.discards)

    @staticmethod
    def from_json(fields: object) -> "Position":
        """Raises `Unreadable`, `BadRules` or `Impossible` unless some deal and legal moves lead here."""
        return Position(*read_position(fields))


def _listed(moves: Iterable[Move]) -> str:
    return " ".join(move.pretty for move in moves if isinstance(move, Card))
