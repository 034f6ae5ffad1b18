"""Cards as they are printed. How a card plays depends on the deck in use, which is the business of `Rules`.

A card is not an int, so that it can never be taken for a bid.
"""

from dataclasses import dataclass
from enum import IntEnum

from p2p_spades.engine.refusals import Unreadable, quote

RANK_LETTERS = "23456789TJQKA"
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"),
    *("fourteen", "fifteen", "sixteen", "seventeen"),
)
RANK_WORDS = (*NUMBER_WORDS[2:11], "jack", "queen", "king", "ace")
CARD_PATTERN = "(?i:[BL]J|(?:10|[2-9TJQKA])[CDHS♣♦♥♠])"  # for finding a card's short name in other text
_JOKERS = {52: ("LJ", "little joker"), 53: ("BJ", "big joker")}


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def word(self) -> str:
        """The plural: "hearts"."""
        return self.name.lower()


_SUITS = (*Suit, Suit.SPADES)


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Card:
    """`number` is 13 * suit + rank. The jokers, 52 and 53, carry on from the ace of spades."""

    number: int

    @staticmethod
    def from_number(number: int) -> "Card":
        if type(number) is not int or not 0 <= number < len(EVERY_CARD):
            raise Unreadable(f"Cards are numbered 0 to 53, and {quote(number)} is not one.")
        return EVERY_CARD[number]

    @property
    def is_joker(self) -> bool:
        return self.number in _JOKERS

    @property
    def suit(self) -> Suit:
        """The printed suit, and spades for a joker. In play, ask `Rules.suit_of`."""
        return _SUITS[self.number // 13]

    @property
    def rank(self) -> int:
        """The printed rank: 0 for a two, 12 for an ace, then the jokers. In play, ask `Rules.strength`."""
        return self.number - 13 * self.suit

    @property
    def face(self) -> str:
        """What the corner of the card says: "7", "10", "Q", "BJ"."""
        return str(self) if self.is_joker else RANK_LETTERS[self.rank].replace("T", "10")

    @property
    def pretty(self) -> str:
        """For screens: "Q♠", "10♥", "BJ"."""
        return self.face if self.is_joker else self.face + self.suit.symbol

    @property
    def words(self) -> str:
        """For reading aloud: "queen of spades"."""
        return _JOKERS[self.number][1] if self.is_joker else f"{RANK_WORDS[self.rank]} of {self.suit.word}"

    def __str__(self) -> str:
        return _JOKERS[self.number][0] if self.is_joker else RANK_LETTERS[self.rank] + self.suit.letter

    def __repr__(self) -> str:
        return f"card('{self}')"

    def __hash__(self) -> int:
        return self.number


EVERY_CARD = tuple(Card(number) for number in range(54))
_BY_NAME = {str(each): each for each in EVERY_CARD}


def card(name: object) -> Card:
    """The card with exactly this name. `read_move` is the forgiving reader, for what people type."""
    if isinstance(name, str) and name in _BY_NAME:
        return _BY_NAME[name]
    raise Unreadable(
        f"Not a card: {quote(name)}. "
        f"A card is a rank ({RANK_LETTERS}) and a suit (CDHS), like QS, or a joker (BJ, LJ)."
    )


def cards(names: str) -> tuple[Card, ...]:
    return tuple(card(name) for name in names.split())
