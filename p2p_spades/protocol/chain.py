"""The entries that a peer holds, and the states before the latest of them."""

import zlib

import msgpack

from p2p_spades.protocol.entries import NO_PARENT, Body, Entry
from p2p_spades.protocol.state import State

# Every seat writes at least once in this many entries, so honest histories cannot part further back.
FORK_DEPTH = 32
RECENT_STATES = 64
BUNDLE = 128  # Old entries are seldom read, and packed together they take half the memory.


class Chain:
    def __init__(self, start: State) -> None:
        self._bundles: list[bytes] = []
        self._loose: list[Entry] = []  # the latest, with all that a reseat could undo
        self.state = start
        self._recent = {start.head: start}

    @property
    def entries(self) -> list[Entry]:
        return self.between(0, self.state.length)

    def between(self, start: int, stop: int) -> list[Entry]:
        first = min(start // BUNDLE, len(self._bundles))
        old = [entry for bundle in self._bundles[first : stop // BUNDLE + 1] for entry in _unpacked(bundle)]
        return [*old, *self._loose][start - first * BUNDLE : stop - first * BUNDLE]

    def state_before(self, body: Body) -> State | None:
        """None for an entry of another table or edition, of long ago, or on a parent that is not here."""
        is_ours = (body.table, body.version) == (self.state.table, self.state.edition.number)
        return self._recent.get(body.parent) if is_ours else None

    def state_at(self, head: bytes) -> State | None:
        return self._recent.get(head)

    def is_recent(self, head: bytes) -> bool:
        return head in self._recent

    def head_at(self, length: int) -> bytes | None:
        if length > self.state.length:
            return None
        return self.between(length - 1, length)[0].hash if length else NO_PARENT

    def extend(self, entry: Entry, after: State) -> None:
        self._loose.append(entry)
        if len(self._loose) > BUNDLE + RECENT_STATES:
            self._bundles.append(_packed(self._loose[:BUNDLE]))
            del self._loose[:BUNDLE]
        self.state = self._recent[after.head] = after
        if len(self._recent) > RECENT_STATES:
            del self._recent[next(iter(self._recent))]

    def rewind_to(self, state: State) -> None:
        for _ in range(self.state.length - state.length):
            del self._recent[self._loose.pop().hash]
        self.state = state


def _packed(entries: list[Entry]) -> bytes:
    """Each is cut where it names the one before, as a hash can be worked out again but not compressed."""
    parents = [NO_PARENT, *(each.hash for each in entries)]
    cut = [(each.body.split(parent), each.signatures) for each, parent in zip(entries, parents, strict=False)]
    return zlib.compress(msgpack.packb(cut))


def _unpacked(bundle: bytes) -> list[Entry]:
    entries: list[Entry] = []
    for pieces, signatures in msgpack.unpackb(zlib.decompress(bundle), use_list=False):
        entries.append(Entry((entries[-1].hash if entries else NO_PARENT).join(pieces), signatures))
    return entries
