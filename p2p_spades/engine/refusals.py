"""The ways in which the engine says no. Malformed and illegal are different errors, and each one teaches."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from p2p_spades.errors import Trouble

_LONGEST_QUOTE = 40


class Unreadable(Trouble):
    """Text or JSON that is not a card, a move or a position at all."""


class IllegalMove(Trouble):
    """A well-formed move that the rules forbid here."""


class Impossible(IllegalMove):
    """A well-formed state that no legal moves lead to."""


class BadRules(Trouble):
    """Rules that are misspelt, out of range, or at odds with each other."""


class Clashing(BadRules):
    """Each of `between` has the keys of some rules that cannot all stand as they are."""

    def __init__(self, why: str, between: Sequence[Sequence[str]] = ()) -> None:
        super().__init__(why)
        self.between = between


def quote(value: object) -> str:
    """Name untrusted input in a message: short, printable, and never walking into what is nested."""
    match value:
        case None:
            return "none"
        case bool():
            return str(value).lower()
        case int():
            return str(value) if value.bit_length() <= 64 else "a huge number"
        case float():
            return str(value)
        case str():
            return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "...")
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "a group of keys"
    return f"a {type(value).__name__} value"


def not_the_number(value: object) -> str:
    """Ends a refusal of what should be a whole number in JSON, where "3" and 3.0 would look right."""
    cure = " Write it with no quotes and no decimal point." if isinstance(value, str | float) else ""
    return f"not {quote(value)}.{cure}"


def either(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} or {last}" if most else last


def did_you_mean(word: object, valid: Iterable[str]) -> str:
    """The sentences that end a refusal: the nearest valid word, if one is near, and then all of them."""
    valid = list(valid)
    near = nearest(word, valid)
    return (f"Did you mean {near}? " if near else "") + f"Choose from {either(valid)}."


def nearest(word: object, valid: Collection[str]) -> str | None:
    """Failing a likeness, one that begins as the word does."""
    typed = plain_word(word[:_LONGEST_QUOTE]) if isinstance(word, str) else ""
    begin_alike = [each for each in valid if len(typed) > 2 and each.startswith(typed[:3])]
    return next(iter(get_close_matches(typed, valid, 1, 0.5) or begin_alike), None)


def plain_word(text: str) -> str:
    """One spelling for what people write as `Bag-Limit`, `bag limit` or `BAG_LIMIT`."""
    return "_".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").split())
