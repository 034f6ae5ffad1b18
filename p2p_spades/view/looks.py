"""Each player's face and colour. The drawings are in the page."""

from collections.abc import Collection
from zlib import crc32

from p2p_spades.protocol.look import Look
from p2p_spades.protocol.text import NICKNAMES, folded
from p2p_spades.tournament.entries import BOT_NAMES

FACES = ("cat", "dog", "fox", "bear", "panda", "rabbit", "owl", "frog", "lion", "penguin")
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")

_BOTS = {
    name: Look(f"bot-{number}", colour)
    for number, (name, colour) in enumerate(zip(NICKNAMES, ("teal", "orange", "pink", "yellow"), strict=True))
}


def look_of(name: str, picked: Look | None = None) -> Look:
    """Until somebody picks one, it follows from their name, and so is the same every evening."""
    if name in _BOTS:
        return _BOTS[name]
    if name in BOT_NAMES:
        colour, face = divmod(BOT_NAMES.index(name), len(_BOTS))
        return Look(f"bot-{face}", COLOURS[(colour + 2 * face) % len(COLOURS)])
    if picked and picked.face in FACES and picked.colour in COLOURS:
        return picked
    colour, face = divmod(crc32(folded(name).encode()), len(FACES))
    return Look(FACES[face], COLOURS[colour % len(COLOURS)])


def unlike(taken: Collection[Look | None], name: str) -> Look:
    """A first look for a newcomer, with a face that as few as can be have already."""
    usual, faces = look_of(name), [each.face for each in taken if each]
    return Look(min((usual.face, *FACES), key=faces.count), usual.colour)


def as_a_setting(look: Look) -> str:
    return f"{look.face} {look.colour}"


def look_written(setting: str | None) -> Look | None:
    """As in "fox blue"."""
    face, _, colour = (setting or "").partition(" ")
    return Look(face, colour) if face in FACES and colour in COLOURS else None
