"""A hand gone over again from its start."""

from collections.abc import Iterator

from p2p_spades.engine import Call, Card, Game, Gift, Hand, Move, Phase, Pick


def moves_so_far(game: Game) -> Iterator[tuple[Game, Move]]:
    """Each move of the hand, with the game as it stood before it.

    A hand does not remember how its draw went. Every pick is given as a keep, which leads to the same game.
    """
    earlier = game.redealt()
    while earlier.hand != game.hand:
        move = _next_move(earlier.hand, game.hand)
        yield earlier, move
        earlier = earlier.after(move)


def _next_move(earlier: Hand, later: Hand) -> Move:
    if earlier.phase is Phase.BLIND:
        return later.blind_answers[len(earlier.blind_answers)]
    if earlier.phase is Phase.DRAWING:
        return Pick.KEEP
    if earlier.phase is Phase.BIDDING:
        bid = later.bids[earlier.to_move]
        return Call.MISDEAL if bid is None else bid
    if earlier.phase is Phase.PASSING:
        return Gift()
    if earlier.first_leader != later.first_leader:
        return Call.LACK
    return later.plays[len(earlier.plays)] if earlier.plays != later.plays else Call.MISDEAL


def played_by(game: Game, seat: int) -> list[Card]:
    books = (book.by_seat for book in (*game.hand.finished, game.hand.book))
    return [book[seat] for book in books if seat in book]
