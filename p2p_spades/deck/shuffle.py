"""A shuffle or a cut, with Terelius and Wikström's proof that it kept the same cards.

The shuffler commits to a matrix. Hashing then fixes a random weight for each old card, and the matrix takes
those to a weight for each new card. Only a permutation matrix has rows that sum to one and keeps the
product of the weights; and if the two weighted decks then differ by an encryption of nothing, each new card
is an old one. The equations are those of CHVote's GenShuffleProof and CheckShuffleProof, and
protocol/deal.md sets the two notations side by side.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from p2p_spades.deck.cards import Locked, face_up, pair_up, write_deck
from p2p_spades.deck.claims import Claim
from p2p_spades.deck.cores import side_by_side
from p2p_spades.deck.group import (
    BASE,
    ORDER,
    SIZE,
    Entropy,
    Point,
    add,
    combine_each,
    multiply,
    named_point,
    random_scalars,
    read_points,
    split,
    subtract,
    total,
)
from p2p_spades.deck.hashing import Context
from p2p_spades.deck.schnorr import Equation, Statement, proof_size, weights

# The unknowns: four blinds, then each new card's weight, then each link's blind.
SUM_BLIND, PRODUCT_BLIND, MATRIX_BLIND, DECK_BLIND, FIRST_WEIGHT = range(5)


def blob_size(cards: int) -> int:
    return 4 * cards * SIZE + proof_size(FIRST_WEIGHT + 2 * cards)


def row_point(row: int) -> Point:
    return named_point("row", row)


def chain_start() -> Point:
    return named_point("chain", 0)


@cache
def _all_rows(count: int) -> Point:
    return total(map(row_point, range(count)))


@dataclass(frozen=True)
class ShuffleFacts:
    """All that is fixed before the weights are known. `columns` commits to the matrix."""

    context: Context
    key: Point
    old: Sequence[Locked]
    new: Sequence[Locked]
    columns: Sequence[Point]

    def binding(self) -> bytes:
        old, new, columns = write_deck(self.old), write_deck(self.new), b"".join(self.columns)
        return self.context.binding("shuffle", self.key, old, new, columns)

    def weights(self) -> list[int]:
        return weights(self.binding(), len(self.old))

    def statement(self, chain: Sequence[Point]) -> Statement:
        """`chain` commits to the running product of the new cards' weights."""
        count, old_weights = len(self.old), self.weights()
        links = [chain_start(), *chain]

        def weighted(old: Sequence[Point], new: Sequence[Point], blind: tuple[int, Point]) -> Equation:
            return Equation(list(zip(old_weights, old, strict=True)), [blind, *enumerate(new, FIRST_WEIGHT)])

        old_handles, old_bodies = zip(*self.old, strict=True)
        new_handles, new_bodies = zip(*self.new, strict=True)
        equations = [
            Equation([(1, subtract(total(self.columns), _all_rows(count)))], [(SUM_BLIND, BASE)]),
            Equation([(1, links[-1]), (-prod(old_weights), links[0])], [(PRODUCT_BLIND, BASE)]),
            weighted(self.columns, [row_point(row) for row in range(count)], (MATRIX_BLIND, BASE)),
            weighted(old_handles, new_handles, (DECK_BLIND, BASE)),
            weighted(old_bodies, new_bodies, (DECK_BLIND, self.key)),
        ]
        for row in range(count):
            weight, blind = FIRST_WEIGHT + row, FIRST_WEIGHT + count + row
            equations.append(Equation([(1, links[row + 1])], [(blind, BASE), (weight, links[row])]))
        return Statement(self.binding(), FIRST_WEIGHT + 2 * count, equations)


def relock(card: Locked, key: Point, blind: int) -> Locked:
    return Locked(add(card.handle, multiply(blind)), add(card.body, multiply(blind, key)))


def reordered(old: Sequence[Locked], order: Sequence[int], key: Point, blinds: Sequence[int]) -> list[Locked]:
    return side_by_side(lambda at: relock(old[order[at]], key, blinds[at]), range(len(order)))


def shuffle(context: Context, key: Point, old: Sequence[Locked], entropy: Entropy) -> bytes:
    order = sorted(range(len(old)), key=lambda _: entropy(32))
    blinds = random_scalars(len(old), entropy)
    new = reordered(old, order, key, blinds)
    return prove(context, key, old, new, order, blinds, entropy)


def prove(
    context: Context,
    key: Point,
    old: Sequence[Locked],
    new: Sequence[Locked],
    order: Sequence[int],
    blinds: Sequence[int],
    entropy: Entropy,
) -> bytes:
    """The blob which says that new[i] is old[order[i]], locked again with blinds[i]."""
    column_blinds = random_scalars(len(old), entropy)
    columns = [multiply(blind) for blind in column_blinds]
    for row, source in enumerate(order):
        columns[source] = add(columns[source], row_point(row))
    public = ShuffleFacts(context, key, old, new, columns)
    old_weights = public.weights()
    new_weights = [old_weights[source] for source in order]

    link_blinds = random_scalars(len(old), entropy)
    # Each link is written as a sum of two fixed points, so that none waits for the one before it.
    links, product, product_blind = [], 1, 0
    for weight, blind in zip(new_weights, link_blinds, strict=True):
        product, product_blind = weight * product % ORDER, (blind + weight * product_blind) % ORDER
        links.append([(product_blind, BASE), (product, chain_start())])
    chain = combine_each(links)

    witness = [
        sum(column_blinds),
        product_blind,
        _dot(old_weights, column_blinds),
        -_dot(new_weights, blinds),
    ]
    proof = public.statement(chain).prove(witness + new_weights + link_blinds, entropy)
    return write_deck(new) + b"".join(columns + chain) + proof


def verify(context: Context, key: Point, old: Sequence[Locked], blob: bytes) -> None:
    count = len(old)
    points, proof = read_points(blob[: 4 * count * SIZE]), blob[4 * count * SIZE :]
    new, columns, chain = pair_up(points[: 2 * count]), points[2 * count : 3 * count], points[3 * count :]
    public = ShuffleFacts(context, key, old, new, columns)
    public.statement(chain).verify(proof, "The shuffled deck is not proved to hold the same cards.")


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))


@dataclass(frozen=True)
class ShuffleClaim(Claim):
    context: Context
    keys: tuple[Point, ...]
    cards: tuple[int, ...]
    old: tuple[Locked, ...]  # empty for the first shuffle
    blob: bytes

    @property
    def new(self) -> tuple[Locked, ...]:
        return tuple(pair_up(split(self.blob[: 2 * len(self.cards) * SIZE])))

    def check(self) -> None:
        verify(self.context, total(self.keys), self.old or face_up(self.cards), self.blob)
