from types import SimpleNamespace

from p2p_spades.protocol.chain import BUNDLE, RECENT_STATES, Chain
from p2p_spades.protocol.entries import NO_PARENT, Entry


def test_old_entries_come_back_as_they_were_and_a_rewind_reaches_every_recent_state():
    entries = [Entry(NO_PARENT, (bytes(64),))]
    for at in range(3 * BUNDLE + RECENT_STATES):
        entries.append(Entry(b"entry %d of %b." % (at, entries[-1].hash), (bytes(64),) * (1 + at % 3)))
    states = [SimpleNamespace(head=entry.hash, length=at) for at, entry in enumerate(entries, 1)]
    chain = Chain(SimpleNamespace(head=NO_PARENT, length=0))
    for entry, state in zip(entries, states, strict=True):
        chain.extend(entry, state)
    assert chain.entries == entries
    for start in range(0, len(entries) + 40, 32):
        for size in (1, 64, BUNDLE + 1):
            assert chain.between(start, start + size) == entries[start : start + size]
    chain.rewind_to(states[-RECENT_STATES])
    assert chain.entries == entries[: 1 - RECENT_STATES]
