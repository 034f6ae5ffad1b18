"""One journal in the store's own framing, on a disk that promises only what was synced."""

from pathlib import Path

from p2p_spades.node.mending import sound_part
from p2p_spades.store.frames import DamagedJournal, framed, new_journal, unframed
from p2p_spades.table.evening import Evening

SECTOR = 512
PATH = Path("the simulated journal")


class Disk:
    def __init__(self):
        self._data = bytearray()
        self._synced = self._first_notes_end = 0
        self.name = None
        self.evening = Evening()  # written whole, before anything is sent

    @property
    def has_journal(self):
        return bool(self._data)

    def begin(self, name, notes):
        self.name, self._data = name, bytearray(new_journal(notes, 1))
        self._first_notes_end = len(new_journal(notes[:2], 1))
        self.sync()

    def append(self, notes):
        self._data += framed(notes, len(self._data), self._synced)

    def sync(self):
        self._synced = len(self._data)

    def cut_power(self, random):
        """Whether anything was lost. An unsynced write may stop anywhere, and have sectors of zeros."""
        before = bytes(self._data)
        somewhere = random.randint(self._synced, len(before))
        del self._data[random.choice([self._synced, somewhere, somewhere, len(before)]) :]
        for sector in range(self._synced - self._synced % SECTOR, len(self._data), SECTOR):
            if random.random() < 0.15:
                start, end = max(sector, self._synced), min(sector + SECTOR, len(self._data))
                self._data[start:end] = bytes(end - start)
        self.sync()
        return self._data != before

    def flip_a_bit(self, random):
        """After the seed and the charter. Without those, the seat is simply that of somebody who has left."""
        self._data[random.randrange(self._first_notes_end, len(self._data))] ^= 1 << random.randrange(8)

    def open(self):
        """The notes. As `GameFiles.open` does, this drops a torn tail, mends damage and syncs."""
        try:
            notes, end = unframed(bytes(self._data), PATH)
        except DamagedJournal as damage:
            self.begin(self.name, sound_part(PATH, damage.sound_frames))
            return self.open()
        del self._data[end:]
        self.sync()
        return notes
