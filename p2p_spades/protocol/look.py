"""A player's face and colour. It is apart from the presence that carries it, as the home screen needs it."""

from dataclasses import dataclass
from typing import Annotated

from p2p_spades.protocol.codec import sized


@dataclass(frozen=True)
class Look:
    face: Annotated[str, sized(1, 20)]
    colour: Annotated[str, sized(1, 20)]
