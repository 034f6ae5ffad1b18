"""The tournaments in a home. Each is one private file, which is written whole at every change."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

import msgpack

from p2p_spades.errors import Trouble
from p2p_spades.protocol.codec import between, encode, read
from p2p_spades.store import Home
from p2p_spades.store.disk import explained
from p2p_spades.store.held_file import latest_first
from p2p_spades.tournament.event import Tournament

FORMAT = 1
MOST_LISTED = 10


@dataclass(frozen=True)
class _Kept:
    format: Annotated[int, between(FORMAT, FORMAT)]
    tournament: Tournament


def tournament_bytes(event: Tournament) -> bytes:
    return encode(_Kept(FORMAT, event))


def saved_tournament(home: Home, its_id: bytes) -> Tournament | None:
    """Its games' journals have its id as their computer's label."""
    with explained("read", path := home.tournament_path(its_id)):
        if not path.exists():
            return None
        data = path.read_bytes()
    try:
        return read(_Kept, msgpack.unpackb(data)).tournament  # it has longer lists than a message may
    except (ValueError, msgpack.UnpackException) as error:
        raise Trouble(
            f"{path} is damaged, or needs a newer p2p-spades. Its games are safe: "
            "move that file away, and each can be resumed by itself."
        ) from error


def tournament_ids(home: Home) -> list[bytes]:
    """The latest first."""
    ids = []
    for path in latest_first(home.tournaments_path, ".tournament"):
        with suppress(ValueError):
            ids.append(bytes.fromhex(path.stem))
    return ids


def unfinished_tournament(home: Home) -> Tournament | None:
    """The latest such, among the latest few."""
    events = filter(None, (saved_tournament(home, each) for each in tournament_ids(home)[:MOST_LISTED]))
    return next((each for each in events if not each.is_closed and (each.has_begun or each.people)), None)
