"""What can still be trusted of a damaged journal.

Every frame has its own checksum, and every entry names the one before it. So the sound frames are kept, a
lost entry is taken from the record beside the journal, and the game goes as far as the entries then link up.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import NO_PARENT, Entry, read_body
from p2p_spades.protocol.keys import SEED_BYTES, Identity
from p2p_spades.protocol.notes import Owner, read_note, write_note
from p2p_spades.protocol.record import BadRecord, read_record
from p2p_spades.protocol.saved import SavedJournal
from p2p_spades.protocol.standing import Standing
from p2p_spades.store import record_path

# For a seed that was in the damaged part. The game can then be read and carried on, but not resumed.
LOST_SEED = bytes(SEED_BYTES)


def sound_part(path: Path, sound_frames: Iterable[bytes]) -> list[bytes]:
    """The notes of a whole journal. Raises `Malformed` if not even the charter is left."""
    notes = [read_note(frame) for frame in sound_frames]
    entries = _linked([*_recorded(path), *(note for note in notes if isinstance(note, Entry))])
    if not entries:
        raise Malformed("its rules and seats are lost")
    standing = next((note for note in reversed(notes) if isinstance(note, Standing)), None)
    owner = next((note for note in notes if isinstance(note, Owner)), None)
    if not owner:
        if not standing:
            raise Malformed("its owner is lost")
        owner = Owner(LOST_SEED, standing.name)
    state, key = SavedJournal(owner, entries).final_state(), Identity(owner.seed).key
    now = state.standing(
        key,
        owner.name,
        finished=bool(standing and standing.finished and not state.due),
        practice=standing.practice if standing else len(state.seats_of(key)) == len(state.players),
    )
    if standing:
        now = replace(standing, hand=now.hand, scores=now.scores, names=now.names, finished=now.finished)
    rest = [note for note in notes if not isinstance(note, Owner | Entry | Standing)]
    return [write_note(note) for note in (owner, *entries, *rest, now)]


def _recorded(path: Path) -> list[Entry]:
    with suppress(OSError, BadRecord):
        return [item for item in read_record(record_path(path).read_bytes()) if isinstance(item, Entry)]
    return []


def _linked(entries: Iterable[Entry]) -> list[Entry]:
    """Of two on one parent the later counts: it is a reseat that beat the other."""
    after = {read_body(entry.body).parent: entry for entry in entries}
    chain, head = [], NO_PARENT
    while entry := after.get(head):
        chain.append(entry)
        head = entry.hash
    return chain
