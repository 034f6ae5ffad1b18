"""Who made each bid and play, as a seat can change hands in the middle of a game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from p2p_spades.engine import Card, Game, Move
from p2p_spades.engine.faces import EVERY_CARD
from p2p_spades.protocol import events as ev

# Given a move and the game before it: the name of its maker, or None if it is not one of those wanted.
Credit = Callable[[Game, Move], str | None]
_Mover = tuple[int, ev.Occupant]  # and their seat

_BIDS = 4


def _place(seat: int, move: Move | None = None) -> int:
    """Among a hand's moves: a bid for each seat, and then each card."""
    return _BIDS + move.number if isinstance(move, Card) else seat


class WhoMoved:
    """A move that is taken back, or thrown in, is written over when it is made again."""

    def __init__(self, events: Iterable[ev.GameEvent] = ()) -> None:
        self._seated: list[_Mover] = []
        self._hands: dict[int, list[_Mover | None]] = defaultdict(lambda: [None] * (_BIDS + len(EVERY_CARD)))
        for event in events:
            self.note(event)

    def note(self, event: object) -> None:
        match event:
            case ev.Seated() | ev.Reseated():
                self._seated = list(enumerate(event.occupants))
            case ev.BidMade(seat, _, game):
                self._hands[game.number][_place(seat)] = self._seated[seat]
            case ev.Forfeited(_, game, leavers):  # so that a game which ends there is still theirs
                for seat, name in enumerate(leavers):
                    if name:
                        self._hands[game.number][_place(seat)] = seat, ev.Occupant(name, None, "")
            case ev.CardPlayed(seat, card, game):
                self._hands[game.number][_place(seat, card)] = self._seated[seat]

    def maker(self, hand: int, seat: int, move: Move | None = None) -> ev.Occupant | None:
        """Of that card, or else of the seat's bid."""
        mover = self._hands[hand][_place(seat, move)] if hand in self._hands else None
        return mover[1] if mover and mover[0] == seat else None

    def mostly(self) -> list[ev.Occupant]:
        """By seat, whoever made most of its moves. Nobody gets two seats."""
        by_seat: dict[int, ev.Occupant] = {}
        for (seat, maker), _ in Counter(self._movers()).most_common():
            if seat not in by_seat and maker not in by_seat.values():
                by_seat[seat] = maker
        return [by_seat.get(seat, occupant) for seat, occupant in self._seated]

    def credit(self, names: Collection[str] = ()) -> Credit:
        """For the moves of those named, or if none of them played, for those of every person."""
        names = {maker.name for _, maker in self._movers()}.intersection(names)

        def maker_of(game: Game, move: Move) -> str | None:
            maker = self.maker(game.number, game.hand.to_move, move)
            is_wanted = maker and (maker.name in names if names else not maker.runner)
            return maker.shown_name if maker and is_wanted else None

        return maker_of

    def _movers(self) -> Iterator[_Mover]:
        return (mover for moves in self._hands.values() for mover in moves if mover)
