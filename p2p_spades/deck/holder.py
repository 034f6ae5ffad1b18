"""One seat's private side of a deal.

All that it knows follows from the hand secret and the public deal, so a player who restarts, or a successor
who is given the secret, carries on with a new holder. It proves whatever it is asked to: a false statement
gives a blob whose claim fails.
"""

from collections.abc import Collection

from p2p_spades.deck import gifts, keys, parts, shares, shuffle
from p2p_spades.deck.boxes import box_key
from p2p_spades.deck.cards import DealtCard, card_point, face_up, held
from p2p_spades.deck.claims import BadProof
from p2p_spades.deck.deal import Deal
from p2p_spades.deck.group import Entropy, Point, multiply, read_scalar, subtract, total
from p2p_spades.deck.hashing import Context


class Holder:
    def __init__(self, seat: int, secret: bytes, entropy: Entropy) -> None:
        self.seat = seat
        self.secret = secret
        self.entropy = entropy
        self.scalar = read_scalar(secret)
        self._seen: dict[DealtCard, Point] = {}

    def key(self, deal: Deal, context: Context) -> bytes:
        return keys.publish(context, self.scalar, box_key(self.secret), self.entropy)

    def shuffle(self, deal: Deal, context: Context) -> bytes:
        return shuffle.shuffle(
            context, total(deal.hand_keys()), deal.deck or face_up(deal.cards), self.entropy
        )

    def parts(self, deal: Deal, context: Context) -> bytes:
        keepers = deal.others(self.seat)
        kept = zip(keepers, parts.split_secret(self.scalar, len(keepers), self.entropy), strict=True)
        return b"".join(parts.piece(self.seat, part, deal.keys_of(keeper).box_key) for keeper, part in kept)

    def shares(self, deal: Deal, context: Context) -> bytes:
        return shares.publish(context, self.scalar, deal.handles_for(self.seat), self.entropy)

    def gift(self, deal: Deal, context: Context, cards: Collection[int]) -> bytes:
        hand, partners_key = deal.hand(self.seat), deal.keys_of(deal.opposite(self.seat)).key
        chosen = [index for index, dealt in enumerate(hand) if self._open(deal, dealt) in cards]
        return gifts.give(context, self.scalar, partners_key, hand, chosen, self.entropy)

    def opening(self, deal: Deal, context: Context, position: int) -> bytes:
        return deal.opening(context, position, self._card(deal, position)).prove(self.scalar, self.entropy)

    def holding(self, deal: Deal, context: Context, among: frozenset[int], count: int) -> bytes:
        cards = {self._card(deal, position) for position in deal.unplayed_positions(self.seat)}
        return deal.holding(context, among, count).prove(self.scalar, cards, self.entropy)

    def cards(self, deal: Deal) -> dict[int, int]:
        """The card at each of this seat's positions, played or not."""
        return {position: self._card(deal, position) for position in deal.held_positions(self.seat)}

    def passed(self, deal: Deal) -> list[int]:
        """The cards that this seat gave to its partner."""
        return [self._open(deal, dealt) for dealt in deal.passed[self.seat] or ()]

    def offered(self, deal: Deal) -> int | None:
        """The card that this seat may now keep or discard."""
        position = deal.offered_to(self.seat)
        return None if position is None else self._open(deal, deal.in_deck(self.seat, position))

    def discards(self, deal: Deal) -> list[int]:
        positions = deal.positions_of(self.seat, kept=False)
        return [self._open(deal, deal.in_deck(self.seat, position)) for position in positions]

    def part_of(self, deal: Deal, owner: int) -> bytes:
        part = deal.parts_of(owner).open(self.seat, self.secret)
        if part is None:
            raise BadProof(
                f"The part that seat {owner} sent to seat {self.seat} is not the one it published."
            )
        return part

    def _card(self, deal: Deal, position: int) -> int:
        return self._open(deal, deal.dealt(self.seat, position))

    def _open(self, deal: Deal, dealt: DealtCard) -> int:
        if dealt not in self._seen:
            handle, body = held(dealt)
            self._seen[dealt] = subtract(body, multiply(self.scalar, handle))
        # Not a search that stops at the card, whose length would tell of it.
        card = {card_point(card): card for card in deal.cards}.get(self._seen[dealt])
        if card is None:
            raise BadProof("What was dealt to this seat is not a card.")
        return card
