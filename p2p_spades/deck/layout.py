"""Whose each position of the shuffled deck is."""

from functools import cache


@cache
def owners(cards: int, dealer: int, players: int) -> tuple[int | None, ...]:
    """By position, from the dealer's left. Two players take pairs, and a card left over is nobody's."""
    run = 2 if players == 2 else 1
    dealt = cards - cards % (run * players)
    return tuple((dealer + 1 + at // run) % players if at < dealt else None for at in range(cards))


@cache
def owned_by(seat: int, cards: int, dealer: int, players: int) -> tuple[int, ...]:
    return tuple(at for at, owner in enumerate(owners(cards, dealer, players)) if owner == seat)


@cache
def unlocked_by(seat: int, cards: int, dealer: int, players: int) -> tuple[int, ...]:
    """The positions for which this seat gives a share: those of the other seats."""
    return tuple(at for at, owner in enumerate(owners(cards, dealer, players)) if owner not in (seat, None))
