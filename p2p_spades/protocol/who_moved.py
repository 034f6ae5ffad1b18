"""Who made each bid and play, as a seat can change hands in the middle of a game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from p2p_spades.engine import Card, Game, Move
from p2p_spades.protocol import events as ev

# Given a move and the game before it: the name of its maker, or None if it is not one of those wanted.
Credit = Callable[[Game, Move], str | None]


class WhoMoved:
    """A move that is taken back, or thrown in, is written over when it is made again."""

    def __init__(self, events: Iterable[ev.GameEvent] = ()) -> None:
        self._occupants: Sequence[ev.Occupant] = ()
        # By hand and seat, and then by card, or None for the bid.
        self._made: dict[tuple[int, int], dict[Card | None, ev.Occupant]] = defaultdict(dict)
        for event in events:
            self.note(event)

    def note(self, event: object) -> None:
        match event:
            case ev.Seated() | ev.Reseated():
                self._occupants = event.occupants
            case ev.BidMade(seat, _, game):
                self._made[game.number, seat][None] = self._occupants[seat]
            case ev.Forfeited(_, game, leavers):  # so that a game which ends there is still theirs
                for seat, name in enumerate(leavers):
                    if name:
                        self._made[game.number, seat][None] = ev.Occupant(name, None, "")
            case ev.CardPlayed(seat, card, game):
                self._made[game.number, seat][card] = self._occupants[seat]

    def bidder(self, hand: int, seat: int) -> ev.Occupant | None:
        return self._made.get((hand, seat), {}).get(None)

    def mostly(self) -> list[ev.Occupant]:
        """By seat, whoever made most of its moves. Nobody gets two seats."""
        moves = Counter((seat, maker) for (_, seat), made in self._made.items() for maker in made.values())
        by_seat: dict[int, ev.Occupant] = {}
        for (seat, maker), _ in moves.most_common():
            if seat not in by_seat and maker not in by_seat.values():
                by_seat[seat] = maker
        return [by_seat.get(seat, occupant) for seat, occupant in enumerate(self._occupants)]

    def credit(self, names: Collection[str] = ()) -> Credit:
        """For the moves of those named, or if none of them played, for those of every person."""
        names = {maker.name for made in self._made.values() for maker in made.values()}.intersection(names)

        def maker_of(game: Game, move: Move) -> str | None:
            made = self._made.get((game.number, game.hand.to_move), {})
            maker = made.get(move if isinstance(move, Card) else None)
            is_wanted = maker and (maker.name in names if names else not maker.runner)
            return maker.shown_name if maker and is_wanted else None

        return maker_of
