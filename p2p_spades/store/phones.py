"""The browsers that this computer has let in. They outlive tables, restarts and evenings."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from p2p_spades.protocol.codec import read
from p2p_spades.protocol.text import Name
from p2p_spades.store.disk import explained, held_lock, write_atomically

FORMAT = 1


@dataclass(frozen=True)
class Phone:
    """`person` is an id in hex, which that person's journals have too. A TV needs neither it nor a `name`."""

    address: str  # where it was let in, as a browser keeps its key for one address
    person: str = ""
    name: Name | None = None
    also: tuple[str, ...] = ()  # the ids under which this person had other seats
    shows_the_table: bool = False
    settings: object = field(default_factory=dict)

    @property
    def persons(self) -> list[bytes]:
        return [bytes.fromhex(each) for each in (self.person, *self.also) if each]


def read_phones(path: Path) -> dict[str, Phone]:
    """By each one's public key, in hex. A damaged file costs only a new scan, so it reads as empty."""
    with explained("read", path):
        data = path.read_bytes() if path.exists() else b""
    try:
        phones = {str(key): read(Phone, each) for key, each in json.loads(data)["phones"].items()}
        for phone in phones.values():
            _ = phone.persons
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
    return phones


def change_phones(path: Path, changes: Mapping[str, Phone | None]) -> dict[str, Phone]:
    """All or nothing. None forgets a phone. Gives them all as they then are."""
    with held_lock(path):
        phones = {key: phone for key, phone in {**read_phones(path), **changes}.items() if phone}
        content = {"format": FORMAT, "phones": {key: asdict(phone) for key, phone in phones.items()}}
        write_atomically(path, json.dumps(content, indent=1).encode(), private=True)
    return phones
