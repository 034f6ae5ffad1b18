"""What a player who pays attention can work out from a position: the unseen cards, the voids, the needs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from p2p_spades.bots.stakes import bags_hurt
from p2p_spades.engine import Card, Position, Suit

_TOP_SPADES = 3
_LONG_SUIT = 6  # its ace may well be trumped


def luck(position: Position) -> Random:
    """Chance that depends on the position alone, so that a bot's choice can be repeated."""
    hand = position.game.hand
    drawing = (position.offered,) if position.offered else ()
    return Random(repr((position.cards, hand.dealer, hand.bids, hand.plays, *drawing)))


class Outlook:
    """Every list of cards runs from low to high. Below four players, some of `unseen` are nobody's."""

    def __init__(self, position: Position) -> None:
        self.position, self.game = position, position.game
        self.rules, self.hand, self.seat = position.game.rules, position.game.hand, position.seat
        self.partner = self.rules.partner_of(self.seat)
        self.rivals = [seat for seat in self.rules.seats if seat not in (self.seat, self.partner)]
        self.held = self._by_suit(position.cards)
        self.unseen = self._by_suit(
            set(self.rules.cards).difference(
                position.cards, self.hand.plays, position.discards, [position.offered]
            )
        )
        self.bags_hurt = bags_hurt(self.rules) and not self.hand.bids_itself
        self.books_left = self.rules.books - len(self.hand.finished)
        self.still_to_play = self.rules.clockwise_from(self.seat)[
            1 : self.rules.players - len(self.hand.book.cards)
        ]
        self._voids = {
            (seat, self.rules.suit_of(book.cards[0]))
            for book in (*self.hand.finished, self.hand.book)
            for seat, card in book.by_seat.items()
            if self.rules.suit_of(card) is not self.rules.suit_of(book.cards[0])
        }

    def _by_suit(self, cards: Iterable[Card]) -> list[list[Card]]:
        suits: list[list[Card]] = [[] for _ in Suit]
        for card in self.rules.sort(cards):
            suits[self.rules.suit_of(card)].append(card)
        return suits

    @cached_property
    def bids(self) -> list[int]:
        return [move for move in self.position.legal if isinstance(move, int)]

    @cached_property
    def playable(self) -> tuple[Card, ...]:
        return self.rules.sort((move for move in self.position.legal if isinstance(move, Card)), "rank")

    def least_bid_to_play(self) -> int:
        """As the last to bid, the least that keeps the hand from being thrown in. Otherwise 0."""
        short = self.rules.min_table_bid - sum(bid or 0 for bid in self.hand.bids)
        return short if short > 0 and short in self.bids and self.hand.bids.count(None) == 1 else 0

    @property
    def best(self) -> Card:
        """The card that is winning the current book."""
        return self.hand.book.by_seat[self.hand.book.winner]

    @property
    def led(self) -> Suit:
        return self.rules.suit_of(self.hand.book.cards[0])

    @cached_property
    def winners(self) -> list[Card]:
        """The playable cards that would be winning the book. Any lead would."""
        return [
            card for card in self.playable if not self.hand.book.cards or self.rules.beats(card, self.best)
        ]

    @cached_property
    def losers(self) -> list[Card]:
        return [card for card in self.playable if card not in self.winners]

    def are_equals(self, cards: Sequence[Card]) -> bool:
        """Whether they are of one suit, with no card between them that is unseen or winning the book."""
        best = [self.best] if self.hand.book.cards else []
        places = {
            (self.rules.suit_of(card), self.over(card), *(self.rules.beats(card, each) for each in best))
            for card in cards
        }
        return len(places) == 1

    def will_hold(self, card: Card) -> bool:
        """Whether a card that is winning should still be once the rivals have played."""
        for seat in self.still_to_play:
            if seat == self.partner or self.nil_stands(seat):
                continue
            if self.rules.suit_of(card) is self.led:
                if self.may_trump(seat, self.led) or (self.over(card) and not self.is_out(seat, self.led)):
                    return False
            elif self.may_trump(seat, self.led) and self.over(card):
                return False
        return True

    def partner_has_it(self) -> bool:
        """Whether the partner is winning this book for the team, and should go on to take it."""
        winner = self.hand.book.winner
        return winner == self.partner and self.counts_for_side(winner) and self.will_hold(self.best)

    def is_spade(self, card: Card) -> bool:
        return self.rules.suit_of(card) is Suit.SPADES

    def over(self, card: Card) -> int:
        """How many unseen cards of its suit are higher."""
        return sum(self.rules.beats(other, card) for other in self.unseen[self.rules.suit_of(card)])

    def under(self, card: Card) -> int:
        return len(self.unseen[self.rules.suit_of(card)]) - self.over(card)

    def sure_spades(self) -> int:
        """The books that this hand's spades must take, however the cards lie and are played."""
        from_the_top = reversed(self.held[Suit.SPADES])
        return max([0, *(count - self.over(card) for count, card in enumerate(from_the_top, 1))])

    def top_spades(self) -> list[Card]:
        """Of the three highest, those held that have enough low ones to guard them, or a suit to trump."""
        *sides, spades = self.held
        can_trump = any(len(suit) < 2 for suit in sides)
        return [
            card
            for higher_held, card in enumerate(reversed(spades))
            if higher_held + self.over(card) < min(_TOP_SPADES, len(spades) + can_trump)
        ]

    def sure_books(self) -> int:
        """What anybody would count before bidding: top spades, and among four, side aces."""
        sides = self.held[: Suit.SPADES]
        aces = sum(0 < len(suit) < _LONG_SUIT and not self.over(suit[-1]) for suit in sides)
        return max(len(self.top_spades()), self.sure_spades()) + aces * self.rules.deals_every_card

    def is_out(self, seat: int, suit: Suit) -> bool:
        return not self.unseen[suit] or (seat, suit) in self._voids

    def may_trump(self, seat: int, suit: Suit) -> bool:
        return suit is not Suit.SPADES and self.is_out(seat, suit) and not self.is_out(seat, Suit.SPADES)

    def bid_nil(self, seat: int | None) -> bool:
        return seat is not None and self.game.is_nil(seat)

    def nil_stands(self, seat: int | None) -> bool:
        return seat is not None and self.bid_nil(seat) and not self.hand.books[seat]

    def any_nil_stands(self) -> bool:
        return any(map(self.nil_stands, self.rules.seats))

    def counts_for_side(self, seat: int) -> bool:
        return not self.bid_nil(seat) or self.rules.failed_nil == "help"

    def need(self, seat: int) -> int:
        """The books that this seat's side must still take to make its bid."""
        taken, bid = self.game.tally(self.rules.side_of(seat))
        return max(0, bid - taken)
