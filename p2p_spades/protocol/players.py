"""Who sits at a table, and which peer runs each bot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from p2p_spades import deck
from p2p_spades.protocol.codec import Bytes32, Malformed, Signature
from p2p_spades.protocol.events import Occupant
from p2p_spades.protocol.keys import Tag, fingerprint, is_signed_by, link_of
from p2p_spades.protocol.text import NICKNAMES, Name, unique_name

BOT_NAMES = tuple(NICKNAMES)
BOT_LEVELS = ("easy", "steady", "expert")  # the words for them in a charter


@lru_cache(maxsize=256)
def _check_keys(key: bytes, box: bytes, box_signature: bytes) -> None:
    """Anybody can name a player. Only that player can say which box its secrets are to be sealed to."""
    if not deck.is_box_key(box) or not is_signed_by(key, Tag.BOX, box, box_signature):
        raise Malformed("the box is not that key's own")


@dataclass(frozen=True)
class Player:
    """A person, or a bot, which has the keys of the person whose peer runs it."""

    name: Name
    key: Annotated[Bytes32, link_of]
    box: Bytes32
    box_signature: Signature
    bot: bool = False

    def __post_init__(self) -> None:
        _check_keys(self.key, self.box, self.box_signature)


def named_apart(person: Player, others: Iterable[Player | None]) -> Player:
    taken = [other.name for other in others if other and (other.bot or other.key != person.key)]
    return replace(person, name=unique_name(person.name, [*taken, *BOT_NAMES, *NICKNAMES.values()]))


def bot_for(
    seat: int, seats: Sequence[Player | None], computers: Mapping[bytes, bytes] | None = None
) -> Player:
    """A bot for `seat`, on its partner's peer unless that computer would run three seats.

    `computers` has a label for each key that may share one.
    """
    others = [player for at, player in enumerate(seats) if player and at != seat]
    keys = [player.key for player in others]
    labels = [(computers or {}).get(key, key) for key in keys]
    loads = {key: (labels.count(label), keys.count(key)) for key, label in zip(keys, labels, strict=True)}
    partner = seats[(seat + 2) % len(seats)]
    runner = min(others, key=lambda player: (loads[player.key], player is not partner))
    taken = {player.name for player in others}
    return replace(runner, name=next(name for name in BOT_NAMES if name not in taken), bot=True)


def occupant(player: Player, people: Iterable[Player | None]) -> Occupant:
    runners = (person.name for person in people if person and not person.bot and person.key == player.key)
    return Occupant(player.name, next(runners, "?") if player.bot else None, fingerprint(player.key))
