"""Each player's face and colour. The drawings are in the page."""

from zlib import crc32

from p2p_spades.protocol.presence import Look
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


def look_written(setting: str | None) -> Look | None:
    """As in "fox blue"."""
    face, _, colour = (setting or "").partition(" ")
    return Look(face, colour) if face in FACES and colour in COLOURS else None
