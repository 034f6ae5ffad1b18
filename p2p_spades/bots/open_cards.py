"""Everybody's cards for one hand, where one program may know them all: in a match, a trial or a lesson."""

from collections.abc import Iterable, Sequence

from p2p_spades.engine import Card, Game, Gift, Move, Phase, Pick, Position, Rules


class OpenCards:
    def __init__(
        self,
        held: Iterable[Iterable[Card]],
        stock: Sequence[Card] = (),
        discards: Sequence[Iterable[Card]] = (),
    ) -> None:
        self.held = [set(cards) for cards in held]
        self._stock = list(stock)
        self._passed: dict[int, tuple[Card, ...]] = {}
        self._discards = [list(cards) for cards in discards or [()] * len(self.held)]

    @staticmethod
    def of_deck(rules: Rules, deck: Sequence[Card]) -> "OpenCards":
        if rules.picks:
            return OpenCards([()] * rules.players, deck)
        return OpenCards(deck[seat :: rules.players][: rules.books] for seat in rules.seats)

    def position(self, game: Game) -> Position:
        seat = game.hand.to_move
        offered = self._stock[0] if game.hand.phase is Phase.DRAWING else None
        return Position(game, self.held[seat], self._passed.get(seat, ()), offered, self._discards[seat])

    def make(self, game: Game, move: Move) -> Game:
        """Moves the cards, and gives the game after it."""
        seat, after = game.hand.to_move, game.after(move)
        if isinstance(move, Card):
            self.held[seat].remove(move)
        elif isinstance(move, Gift):
            self._passed[seat] = move.cards
            self.held[seat].difference_update(move.cards)
            self.held[game.rules.left_of(seat, 2)].update(move.cards)
        elif isinstance(move, Pick):
            first, second, *self._stock = self._stock
            self.held[seat].add(first if move is Pick.KEEP else second)
            self._discards[seat].append(second if move is Pick.KEEP else first)
        return after
