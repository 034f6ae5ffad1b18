"""The public state of one deal.

Taking in a contribution only measures and files its bytes, so a journal replays in no time. All arithmetic
waits in the claim that comes back. Whose turn it is, is the caller's business.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from p2p_spades.deck import gifts, keys, layout, parts, shares, shuffle
from p2p_spades.deck.boxes import box_key
from p2p_spades.deck.cards import DealtCard, Locked
from p2p_spades.deck.claims import BadProof, Claim
from p2p_spades.deck.group import Point, check_library, split
from p2p_spades.deck.hashing import Context
from p2p_spades.deck.plays import HoldingFact, OpeningFact, PlayClaim

T = TypeVar("T")
BySeat = tuple[T | None, ...]
_NOBODY = (None,) * 4  # room for the largest table


@dataclass(frozen=True)
class Deal:
    cards: tuple[int, ...]
    dealer: int
    players: int = 4
    seat_keys: BySeat[keys.KeyClaim] = _NOBODY
    deck: tuple[Locked, ...] = ()
    seat_parts: BySeat[parts.PartsClaim] = _NOBODY
    seat_shares: BySeat[tuple[Point, ...]] = _NOBODY
    played_positions: frozenset[int] = frozenset()
    played_cards: frozenset[int] = frozenset()
    changed_hands: BySeat[tuple[DealtCard, ...]] = _NOBODY  # of those who passed cards, or were passed any
    passed: BySeat[tuple[DealtCard, ...]] = _NOBODY  # what each gave away, still under its own key
    keeps: tuple[bool, ...] = ()  # of each pair that two players have drawn: whether its first card was kept

    def __post_init__(self) -> None:
        check_library()

    def with_key(self, context: Context, blob: bytes) -> tuple[Self, Claim]:
        _measure(blob, keys.BLOB_SIZE, "key")
        claim = keys.KeyClaim(context, blob)
        return replace(self, seat_keys=_file(self.seat_keys, context.seat, claim, "key")), claim

    def with_shuffle(self, context: Context, blob: bytes) -> tuple[Self, Claim]:
        _measure(blob, shuffle.blob_size(len(self.cards)), "shuffle")
        # Whoever has gathered the parts can read the deck, and so could stack it.
        if self.seat_parts != _NOBODY or self.seat_shares != _NOBODY:
            raise BadProof("The deck cannot be shuffled once dealing has begun.")
        claim = shuffle.ShuffleClaim(context, self.hand_keys(), self.cards, self.deck, blob)
        return replace(self, deck=claim.new), claim

    def with_parts(self, context: Context, blob: bytes) -> tuple[Self, Claim]:
        if self.is_drawn:
            raise BadProof("A lone keeper would hold the whole secret, so two players have no parts.")
        _measure(blob, parts.blob_size(self.players - 1), "parts")
        claim = parts.PartsClaim(context.seat, self.hand_keys()[context.seat], blob)
        return replace(self, seat_parts=_file(self.seat_parts, context.seat, claim, "parts")), claim

    def with_shares(self, context: Context, blob: bytes) -> tuple[Self, Claim]:
        handles = self.handles_for(context.seat)
        _measure(blob, shares.blob_size(len(handles)), "shares")
        seat, given = context.seat, tuple(split(blob)[: len(handles)])
        if self.is_drawn:
            filed = _with(self.seat_shares, seat, (self.seat_shares[seat] or ()) + given)
        else:
            filed = _file(self.seat_shares, seat, given, "shares")
        claim = shares.SharesClaim(context, self.keys_of(seat).key, handles, blob)
        return replace(self, seat_shares=filed), claim

    def with_pick(self, seat: int, *, keep: bool) -> Self:
        if self.offered_to(seat) is None:
            raise BadProof("No card is offered to this seat.")
        return replace(self, keeps=(*self.keeps, keep))

    def with_gift(self, context: Context, count: int, blob: bytes) -> tuple[Self, Claim]:
        """The seat shuffles its hand, and the first `count` cards go to the end of its partner's."""
        seat, partner = context.seat, self.opposite(context.seat)
        if self.played_positions:
            raise BadProof("No card can be passed once one has been played.")
        hand, hand_keys = self.hand(seat), self.hand_keys()
        _measure(blob, gifts.blob_size(len(hand), count), "cards passed")
        claim = gifts.GiftClaim(context, hand_keys[seat], hand_keys[partner], hand, count, blob)
        shuffled, sent = (
            tuple(DealtCard(card, ()) for card in each) for each in (claim.shuffled, claim.sent)
        )
        changed = _with(self.changed_hands, seat, shuffled[count:])
        return replace(
            self,
            changed_hands=_with(changed, partner, self.hand(partner) + sent) if count else changed,
            passed=_file(self.passed, seat, shuffled[:count], "gift") if count else self.passed,
        ), claim

    def with_opening(self, context: Context, position: int, card: int, blob: bytes) -> tuple[Self, Claim]:
        opening = self.opening(context, position, card)
        _measure(blob, opening.proof_size(), "proof of the card")
        if position in self.played_positions:
            raise BadProof("That position of the deck has already been played.")
        if card not in self.cards:
            raise BadProof("That card is not in the deck.")
        if card in self.played_cards:
            raise BadProof("That card has already been played.")
        after = replace(
            self, played_positions=self.played_positions | {position}, played_cards=self.played_cards | {card}
        )
        return after, PlayClaim(opening, blob, "The card played is not proved to be one that the seat holds.")

    def holding_claim(self, context: Context, among: frozenset[int], count: int, blob: bytes) -> Claim:
        """That this seat's unplayed cards include exactly `count` of `among`."""
        holding = self.holding(context, among, count)
        if not 0 <= count <= len(holding.dealt):
            raise BadProof("The seat cannot hold that many cards.")
        _measure(blob, holding.proof_size(), "proof of the hand")
        return PlayClaim(holding, blob, "The seat's other cards are not proved to allow that move.")

    def has_key(self, seat: int) -> bool:
        return self.seat_keys[seat] is not None

    def has_parts(self, seat: int) -> bool:
        return self.seat_parts[seat] is not None

    def is_secret_of(self, seat: int, secret: bytes) -> bool:
        return self.has_key(seat) and keys.is_secret_behind(self.keys_of(seat).key, secret)

    def is_part_of(self, owner: int, keeper: int, part: bytes) -> bool:
        return self.has_parts(owner) and self.parts_of(owner).is_part(keeper, part)

    def bad_part_from(self, seat: int, secret: bytes) -> int | None:
        """Given a seat's true hand secret: who is at fault, if it cannot use a part sent to it."""
        if box_key(secret) != self.keys_of(seat).box_key:
            return seat
        for turn in range(self.players):
            owner = (self.dealer + turn) % self.players
            if owner != seat and self.has_parts(owner) and self.parts_of(owner).open(seat, secret) is None:
                return owner
        return None

    # The rest is what a holder needs to know, to prove the very statements that are checked above.

    def opposite(self, seat: int) -> int:
        return (seat + 2) % self.players

    def others(self, seat: int) -> list[int]:
        return [other for other in range(self.players) if other != seat]

    def keys_of(self, seat: int) -> keys.KeyClaim:
        return _filed(self.seat_keys, seat, "key")

    def parts_of(self, seat: int) -> parts.PartsClaim:
        return _filed(self.seat_parts, seat, "parts")

    def hand_keys(self) -> tuple[Point, ...]:
        return tuple(self.keys_of(seat).key for seat in range(self.players))

    @property
    def is_drawn(self) -> bool:
        """Whether the cards are unlocked one at a time, for two players to choose among."""
        return self.players == 2

    @property
    def turned_up(self) -> int:
        """How many positions of a drawn deck have been unlocked, from the top."""
        return sum(len(given or ()) for given in self.seat_shares)

    def offered_to(self, seat: int) -> int | None:
        first = 2 * len(self.keeps)
        is_offered = self.is_drawn and self.turned_up == first + 1 and self._owners[first] == seat
        return first if is_offered else None

    def positions_of(self, seat: int, *, kept: bool = True) -> list[int]:
        """As dealt. Of a drawn deck, those that the seat has seen and kept, or else seen and discarded."""
        own = layout.owned_by(seat, len(self.cards), self.dealer, self.players)
        if not self.is_drawn:
            return [*own] if kept else []
        settled = min(self.turned_up, 2 * len(self.keeps))
        return [at for at in own if at < settled and (self.keeps[at // 2] == (at % 2 == 0)) == kept]

    def held_positions(self, seat: int) -> Sequence[int]:
        """A changed hand is numbered as if dealt in its order, and runs on past the deck if it is longer."""
        if (changed := self.changed_hands[seat]) is None:
            return self.positions_of(seat)
        return range((seat - self.dealer - 1) % self.players, self.players * len(changed), self.players)

    def hand(self, seat: int) -> tuple[DealtCard, ...]:
        return tuple(self.dealt(seat, position) for position in self.held_positions(seat))

    def unplayed_positions(self, seat: int) -> list[int]:
        return [position for position in self.held_positions(seat) if position not in self.played_positions]

    def handles_for(self, seat: int) -> tuple[Point, ...]:
        """The handles for which this seat is to give shares: the others' cards, or the next of a draw."""
        if not self.deck:
            raise BadProof("The deck has not been shuffled.")
        positions = self._unlocked_by(seat)
        if self.is_drawn:
            # A share given before the choice would show both cards of the pair.
            if self.turned_up not in positions or self.turned_up > 2 * len(self.keeps):
                raise BadProof("This seat has no card to turn up.")
            positions = (self.turned_up,)
        return tuple(self.deck[position].handle for position in positions)

    def dealt(self, seat: int, position: int) -> DealtCard:
        if position not in self.held_positions(seat):
            raise BadProof("That position of the deck was not dealt to this seat.")
        if changed := self.changed_hands[seat]:
            return changed[position // self.players]
        return self.in_deck(seat, position)

    def in_deck(self, seat: int, position: int) -> DealtCard:
        """One of the seat's own positions of the shuffled deck, whatever has become of its card."""
        found = (
            _filed(self.seat_shares, other, "shares")[self._unlocked_by(other).index(position)]
            for other in self.others(seat)
        )
        return DealtCard(self.deck[position], tuple(found))

    def opening(self, context: Context, position: int, card: int) -> OpeningFact:
        return OpeningFact(context, self.keys_of(context.seat).key, self.dealt(context.seat, position), card)

    def holding(self, context: Context, among: frozenset[int], count: int) -> HoldingFact:
        dealt = tuple(
            self.dealt(context.seat, position) for position in self.unplayed_positions(context.seat)
        )
        unplayed = frozenset(self.cards) - self.played_cards
        return HoldingFact(context, self.keys_of(context.seat).key, dealt, unplayed, among, count)

    @property
    def _owners(self) -> tuple[int | None, ...]:
        return layout.owners(len(self.cards), self.dealer, self.players)

    def _unlocked_by(self, seat: int) -> tuple[int, ...]:
        return layout.unlocked_by(seat, len(self.cards), self.dealer, self.players)


def _measure(blob: bytes, size: int, name: str) -> None:
    if len(blob) != size:
        raise BadProof(f"The {name} should take {size} bytes, not {len(blob)}.")


def _file(by_seat: BySeat[T], seat: int, value: T, name: str) -> BySeat[T]:
    if by_seat[seat] is not None:
        raise BadProof(f"Seat {seat} has already published its {name}.")
    return _with(by_seat, seat, value)


def _with(by_seat: BySeat[T], seat: int, value: T) -> BySeat[T]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def _filed(by_seat: BySeat[T], seat: int, name: str) -> T:
    value = by_seat[seat]
    if value is None:
        raise BadProof(f"Seat {seat} has not published its {name}.")
    return value
