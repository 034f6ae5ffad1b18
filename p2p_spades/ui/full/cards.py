"""Cards drawn as cards: blocks of colour where the terminal has them, and outlines where it has not."""

from typing import Literal, NamedTuple

from p2p_spades.engine import Card, Suit, cards
from p2p_spades.ui.full.toolkit.canvas import Box

Finish = Literal["face", "lit", "dimmed", "back"]

_TWO_INKS = {Suit.CLUBS: "black", Suit.DIAMONDS: "red", Suit.HEARTS: "red", Suit.SPADES: "black"}
_FOUR_INKS = _TWO_INKS | {Suit.CLUBS: "green", Suit.DIAMONDS: "blue"}


class Size(NamedTuple):
    width: int
    height: int


SMALL = Size(5, 4)
LARGE = Size(7, 6)
BANNER_WIDTH = 72


def draw_card(box: Box, card: Card, finish: Finish = "face", plays_as: Suit | None = None) -> None:
    """`box` is the size of the card. One that `plays_as` another suit keeps its own only in the corners."""
    suit = card.suit if plays_as is None else plays_as
    face, ink = _blank(box, finish), _ink(box, suit)
    pip = "★" if card.is_joker else suit.symbol
    corner = card.face if suit is card.suit else card.pretty
    face = face.inset(int(box.look.solid))
    face.write(0, 0, corner, ink)
    if face.height > 2:
        face.right(face.height - 1, corner, ink)
    if face.height > 4:
        face.write(0, 1, pip, ink)
        face.right(face.height - 2, pip, ink)
    else:
        face.centre(1, pip, ink)


def draw_back(box: Box) -> None:
    face = _blank(box, "back")
    for y in range(face.height):
        face.centre(y, ("· " * face.width)[y % 2 :][: face.width] if box.look.solid else "░" * face.width)


def draw_token(box: Box, text: str) -> None:
    """A word where a card would lie, such as a bid."""
    box.centre(box.height // 2, f" {text} ", "chip")


def write_card(box: Box, x: int, y: int, card: Card, finish: Finish, plays_as: Suit) -> int:
    """A card within a line of text. Returns the column after it."""
    name = card.pretty + ("" if plays_as is card.suit else plays_as.symbol)
    return box.write(x, y, f"{name:>3} ", f"{finish} {_ink(box, plays_as)}")


def draw_banner(page: Box) -> int:
    """Four aces and the game's name, on felt. Returns how many rows that took."""
    size = LARGE if page.height >= 30 else SMALL
    felt = page.part(0, 0, height=size.height + 1 + (size is LARGE)).fill("felt")
    middle = felt.middle(BANNER_WIDTH, felt.height)
    for place, ace in enumerate(cards("AC AD AH AS")):
        draw_card(middle.part(place * (size.width + 1), int(size is LARGE), *size), ace)
    title = middle.part(4 * (size.width + 1) + 3, felt.height // 2 - 1)
    title.write(0, 0, "S P A D E S", "gold")
    title.write(0, 2, "For two to four, on your own network.")
    return felt.height


def _ink(box: Box, suit: Suit) -> str:
    return (_FOUR_INKS if box.look.four_colours else _TWO_INKS)[suit]


def _blank(box: Box, finish: Finish) -> Box:
    """Draw a card with nothing on it, and return its face."""
    if finish == "dimmed" and not box.look.can_dim:  # it loses its outline instead
        if box.look.solid:
            return box.part(0, 1).fill(finish)
        box.write(0, box.height - 1, "·" * box.width)
        return box.inset(1, 1).fill(finish)
    if box.look.solid:
        box.write(0, 0, "▄" * box.width, f"{finish}-edge")
        return box.part(0, 1).fill(finish)
    return box.fill(finish).frame("" if finish == "back" else "black")
