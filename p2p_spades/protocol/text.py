"""Names and chat, checked once at the edge so that no screen or file has to fear them."""

import re
import unicodedata
from collections.abc import Collection
from typing import Annotated

MAX_NAME_CHARS = 20
MAX_CHAT_CHARS = 200
MAX_ADDRESS_CHARS = 80
MAX_TITLE_CHARS = 60
MAX_STACKED_MARKS = 4
SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
# What entries and JSON call each bot, and what people are shown.
NICKNAMES = {"Bot 1": "Pip-bot", "Bot 2": "Max-bot", "Bot 3": "Zoe-bot", "Bot 4": "Gus-bot"}

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Persian, Indic scripts and emoji are spelled with the two joiners, which reorder nothing.
_JOINERS = "\u200c\u200d"
_UNSEEN = re.compile(f"[{_JOINERS}\u034f\ufe00-\ufe0f]")


def check_name(name: str) -> str:
    """Return `name` if a table would take it as it is, else raise ValueError saying why not."""
    return _check(name, "A name", MAX_NAME_CHARS)


Name = Annotated[str, check_name]


def shown_name(name: str) -> str:
    return NICKNAMES.get(name, name)


def check_chat(line: str) -> str:
    return _check(line, "A chat line", MAX_CHAT_CHARS)


def check_title(title: str) -> str:
    return _check(title, "A tournament's name", MAX_TITLE_CHARS)


def check_address(typed: str) -> str:
    """Only that it is safe to show. Whether it is an address is for the network to say."""
    return _check(typed, "An address", MAX_ADDRESS_CHARS)


def is_printable(char: str) -> bool:
    """False for what could move the cursor, reorder the text round it, or hide in it."""
    return char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE


def tidy(typed: str) -> str:
    """What somebody typed, with its spacing made plain."""
    return " ".join(unicodedata.normalize("NFC", _known(typed)).split())


def tidy_chat(typed: str) -> str:
    """Without the unseen marks that keyboards and pasting bring, such as those of direction or of a flag."""
    return tidy("".join(char for char in typed if is_printable(char) or unicodedata.category(char) != "Cf"))


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing or what cannot be seen."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(_UNSEEN.sub("", plain).split())


def unique_name(name: str, taken: Collection[str]) -> str:
    """A second Ann becomes Ann 2."""
    alike = set(map(folded, taken))
    candidate = name = _known(name)
    number = 1
    while folded(candidate) in alike:
        number += 1
        suffix = f" {number}"
        candidate = name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix
    return candidate


def _known(text: str) -> str:
    """A character too new for this Python may be one that a newer Python refuses, and blames us for."""
    return "".join("?" if unicodedata.category(char) == "Cn" else char for char in text)


def _check(text: str, what: str, max_chars: int) -> str:
    if len(text) > max_chars:
        raise ValueError(f"{what} can have at most {max_chars} characters.")
    if not all(map(is_printable, text)):
        raise ValueError(f"{what} cannot contain control or invisible characters.")
    categories = [unicodedata.category(char) for char in text if char not in _JOINERS]
    if all(category[0] in "MZ" for category in categories):
        raise ValueError(f"{what} cannot be empty.")
    if text != text.strip():
        raise ValueError(f"{what} cannot begin or end with a space.")
    if "M" * (MAX_STACKED_MARKS + 1) in "".join(category[0] for category in categories):
        raise ValueError(f"{what} cannot stack more than {MAX_STACKED_MARKS} accents on one letter.")
    return text
