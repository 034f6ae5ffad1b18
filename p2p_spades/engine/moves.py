"""A move, and its two written forms: strict JSON for programs, and whatever a person is likely to type."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from p2p_spades.engine.faces import EVERY_CARD, NUMBER_WORDS, RANK_WORDS, Card, card
from p2p_spades.engine.refusals import Unreadable, quote

_ANY_TABLES_BIDS = range(18)


class Blind(Enum):
    """The answers to "will you bid before you see your cards?".

    `BLIND` is a blind nil, or a yes to the team bid that the partner has just proposed.
    """

    BLIND = "blind"
    LOOK = "look"


class Pick(Enum):
    """A turn of the two-handed draw: what becomes of the card offered. The next card goes the other way."""

    KEEP = "keep"
    DISCARD = "discard"


class Call(Enum):
    """What a seat may say of its hand in place of a bid or a card."""

    MISDEAL = "misdeal"
    LACK = "lack"  # of the lowest club, so the lead is not this seat's. Nobody is ever asked for it.


@dataclass(frozen=True, init=False)
class Gift:
    """The cards passed to a partner. To those who do not see them, it is `Gift()`."""

    cards: tuple[Card, ...]

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        object.__setattr__(self, "cards", tuple(sorted(cards)))


Move: TypeAlias = int | Card | Blind | Pick | Call | Gift


def move_to_json(move: Move) -> int | str | list[str]:
    if isinstance(move, Blind | Pick | Call):
        return str(move.value)
    if isinstance(move, Gift):
        return [str(each) for each in move.cards]
    return str(move) if isinstance(move, Card) else move


def move_from_json(value: object) -> Move:
    if type(value) is int and value in _ANY_TABLES_BIDS:
        return value
    if value in ("blind", "look"):
        return Blind(value)
    if value in ("keep", "discard"):
        return Pick(value)
    if value in ("misdeal", "lack"):
        return Call(value)
    if isinstance(value, list) and value:
        return Gift(map(card, value))
    if isinstance(value, str) and not value.isdigit():
        return card(value)
    raise Unreadable(
        f'Not a move: {quote(value)}. A bid is 0 to 13 (17 for three), and a card is text like "QS".'
    )


def read_move(text: str) -> Move:
    """The move that a person means by `qs`, `Q♠`, `queen of spades`, `four`, `pass` and the like."""
    plain = "".join(filter(_is_visible, unicodedata.normalize("NFKC", text))).casefold()
    words = [word for word in plain.split() if word not in _FILLERS]
    key = "".join(words).strip("'\"").rstrip(".!")
    two_numbers = sum(word[0].isdigit() for word in words) > 1  # "1 2" is not 12
    if key in _SPELLINGS and not two_numbers:
        return _SPELLINGS[key]
    if key == "joker":
        raise Unreadable("Which joker? Type BJ for the big one, or LJ for the little one.")
    if key.removeprefix("-").isdigit():
        raise Unreadable(f"A bid is 0 to 13 (17 for three), not {quote(text.strip())}.")
    raise Unreadable(
        f"Cannot read {quote(text.strip())}. Type a card like QS, 10h or queen of spades, or a bid like 4."
    )


def read_cards(text: str) -> list[Card]:
    """Several cards, each as `read_move` takes it, with spaces, commas or "and" between them."""
    words = [word for word in text.replace(",", " ").split() if word.casefold() not in ("and", *_FILLERS)]
    found: list[Card] = []
    while words:
        if len(found) == len(EVERY_CARD):
            raise Unreadable("That is more cards than there are.")
        for length in (1, 2):  # "QS", or "queen spades"
            with suppress(Unreadable):
                if isinstance(move := read_move(" ".join(words[:length])), Card):
                    break
        else:
            raise Unreadable(f"Cannot read {quote(text.strip())}. Type the cards like this: QS 10h.")
        found.append(move)
        del words[:length]
    return found


def begins_a_move(text: str) -> bool:
    """Whether `read_move` takes this, or would after some more letters."""
    *before, last = text.casefold().split(" ")
    key = "".join(word for word in before if word not in _FILLERS)
    if not any(filler.startswith(last) for filler in _FILLERS):
        key += last
    return any(spelling.startswith(key) for spelling in _SPELLINGS)


def _is_visible(character: str) -> bool:
    """Pasted suit symbols often bring a variation selector or a zero-width mark with them."""
    return unicodedata.category(character) not in ("Mn", "Cf")


def _card_spellings(each: Card) -> set[str]:
    if each.is_joker:
        sizes = ("big", "high") if str(each) == "BJ" else ("little", "small", "low")
        return {str(each).lower(), *(size + "joker" for size in sizes)}
    ranks = {str(each)[0].lower(), each.face.lower(), RANK_WORDS[each.rank]}
    if each.rank == 0:
        ranks.add("deuce")
    suit = each.suit
    suits = {suit.letter.lower(), suit.symbol, "♧♢♡♤"[suit], suit.word, suit.word.removesuffix("s")}
    return {spelling for rank in ranks for mark in suits for spelling in (rank + mark, mark + rank)}


_FILLERS = {"of", "the", "play", "bid"}
_SPELLINGS: dict[str, Move] = {
    **{spelling: each for each in EVERY_CARD for spelling in _card_spellings(each)},
    **{spelling: bid for bid in _ANY_TABLES_BIDS for spelling in (str(bid), f"{bid:02}", NUMBER_WORDS[bid])},
    "pass": 0,
    "nil": 0,
    "blind": Blind.BLIND,
    "blindnil": Blind.BLIND,
    "look": Blind.LOOK,
    "keep": Pick.KEEP,
    "discard": Pick.DISCARD,
    "misdeal": Call.MISDEAL,
}
