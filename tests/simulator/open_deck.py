"""A stand-in for the sealed deck that hides nothing and costs next to nothing.

It keeps all that the table could get wrong: a blob is good only in its own context, and is different each
time that it is made; cards open only to the hand secret; that secret comes back only from all of its parts.
"""

import hashlib
import random
from functools import lru_cache, reduce
from typing import NamedTuple

from p2p_spades.deck import BadProof

SALT = 8
SIZE = 32


def digest(*things):
    return hashlib.sha256(repr(things).encode()).digest()


def box_key(box_secret):
    return hashlib.sha256(b"box" + box_secret).digest()


def is_box_key(key):
    return len(key) == SIZE


def seal(key, data):
    return key + data


def unseal(box_secret, sealed):
    return sealed[SIZE:] if sealed[:SIZE] == box_key(box_secret) else None


def hand_secret(seed):
    return seed


def join_parts(parts):
    return reduce(int.__xor__, map(int.from_bytes, parts)).to_bytes(SIZE)


class Claim(NamedTuple):
    """That `blob` was made for exactly this statement, and that the statement is true."""

    blob: bytes
    statement: tuple
    is_true: bool = True

    def check(self):
        if not self.is_true or self.blob[-SIZE:] != digest(self.blob[:-SIZE], self.statement):
            raise BadProof("The stand-in proof does not hold.")


class Deal(NamedTuple):
    cards: tuple
    dealer: int
    players: int
    keys: tuple = (None,) * 4
    parts: tuple = (None,) * 4
    played: frozenset = frozenset()
    changed_hands: tuple = (None,) * 4
    passed: tuple = (None,) * 4
    keeps: tuple = ()
    turned_up: int = 0

    @property
    def is_drawn(self):
        return self.players == 2

    def with_key(self, context, blob):
        return self._replace(keys=_filed(self.keys, context.seat, blob[:SIZE])), Claim(blob, ("key", context))

    def with_shuffle(self, context, blob):
        return self._replace(cards=_shuffled(self.cards, blob)), Claim(blob, ("shuffle", context))

    def with_parts(self, context, blob):
        parts = tuple(blob[seat * SIZE : (seat + 1) * SIZE] for seat in range(self.players))
        claim = Claim(blob, ("parts", context), self.is_secret_of(context.seat, join_parts(parts)))
        return self._replace(parts=_filed(self.parts, context.seat, parts)), claim

    def with_shares(self, context, blob):
        return self._replace(turned_up=self.turned_up + 1), Claim(blob, ("shares", context))

    def with_pick(self, seat, *, keep):
        return self._replace(keeps=(*self.keeps, keep))

    def offered_to(self, seat):
        first = 2 * len(self.keeps)
        return first if self.turned_up == first + 1 and self._draws(seat, first) else None

    def drawn_by(self, seat, *, kept):
        seen = (at for at in range(min(self.turned_up, 2 * len(self.keeps))) if self._draws(seat, at))
        return [self.cards[at] for at in seen if (self.keeps[at // 2] != at % 2) == kept]

    def _draws(self, seat, position):
        return (self.dealer + 1 + position // 2) % 2 == seat

    def with_gift(self, context, count, blob):
        seat, partner, given = context.seat, (context.seat + 2) % 4, tuple(blob[:count])
        hand = tuple(self.dealt_to(seat).values())
        kept = _shuffled(tuple(card for card in hand if card not in given), blob)
        changed = {seat: kept} | ({partner: (*self.dealt_to(partner).values(), *given)} if count else {})
        after = self._replace(
            changed_hands=tuple(changed.get(each, self.changed_hands[each]) for each in range(4)),
            passed=_filed(self.passed, seat, given) if count else self.passed,
        )
        return after, Claim(blob, ("gift", count, context), len(kept) == len(hand) - count)

    def with_opening(self, context, position, card, blob):
        is_held = position not in self.played and self.dealt_to(context.seat).get(position) == card
        return self._replace(played=self.played | {position}), Claim(blob, (position, context), is_held)

    def holding_claim(self, context, among, count, blob):
        held = [card for position, card in self.dealt_to(context.seat).items() if position not in self.played]
        return Claim(blob, ("holding", count, context), len(among.intersection(held)) == count)

    def dealt_to(self, seat):
        players, first = self.players, (seat - self.dealer - 1) % self.players
        dealt = (
            self.drawn_by(seat, kept=True) if self.is_drawn else self.cards[first::players][: 52 // players]
        )
        return {first + players * at: card for at, card in enumerate(self.changed_hands[seat] or dealt)}

    def has_key(self, seat):
        return self.keys[seat] is not None

    def has_parts(self, seat):
        return self.parts[seat] is not None

    def is_secret_of(self, seat, secret):
        return self.keys[seat] == box_key(secret)

    def is_part_of(self, owner, keeper, part):
        return keeper != owner and self.has_parts(owner) and self.parts[owner][keeper] == part

    def bad_part_from(self, seat, secret):
        return None if self.is_secret_of(seat, secret) else seat


class Holder:
    def __init__(self, seat, secret, entropy):
        self._seat = seat
        self.secret = secret
        self.entropy = entropy

    def key(self, deal, context):
        return self._blob(("key", context), box_key(self.secret))

    def shuffle(self, deal, context):
        return self._blob(("shuffle", context))

    def parts(self, deal, context):
        parts = [self.entropy(SIZE) for _ in range(deal.players - 2)]
        parts.append(join_parts([self._own_secret(deal), *parts]))
        parts.insert(self._seat, bytes(SIZE))
        return self._blob(("parts", context), b"".join(parts))

    def shares(self, deal, context):
        self._own_secret(deal)
        return self._blob(("shares", context))

    def gift(self, deal, context, cards):
        return self._blob(("gift", len(cards), context), bytes(cards))

    def passed(self, deal):
        self._own_secret(deal)
        return deal.passed[self._seat] or ()

    def opening(self, deal, context, position):
        return self._blob((position, context))

    def holding(self, deal, context, among, count):
        return self._blob(("holding", count, context))

    def cards(self, deal):
        self._own_secret(deal)
        return deal.dealt_to(self._seat)

    def offered(self, deal):
        self._own_secret(deal)
        return None if (position := deal.offered_to(self._seat)) is None else deal.cards[position]

    def discards(self, deal):
        self._own_secret(deal)
        return deal.drawn_by(self._seat, kept=False)

    def part_of(self, deal, owner):
        self._own_secret(deal)
        return deal.parts[owner][self._seat]

    def _own_secret(self, deal):
        if not deal.is_secret_of(self._seat, self.secret):
            raise BadProof("That is not this seat's hand secret.")
        return self.secret

    def _blob(self, statement, content=b""):
        content += self.entropy(SALT)
        return content + digest(content, statement)


def _filed(by_seat, seat, value):
    if by_seat[seat] is not None:
        raise BadProof(f"Seat {seat} has already published that.")
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


@lru_cache(maxsize=16)
def _shuffled(cards, blob):
    return tuple(random.Random(blob).sample(cards, len(cards)))
