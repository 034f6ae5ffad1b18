import errno
import os
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest

from p2p_spades.store import BadJournal, DiskFull, InUse, Journal, StoreTrouble, is_locked
from p2p_spades.store.frames import HEADER_BYTES, MAGIC

NOTES = [b"seed", b"", b"a note about a note", bytes(40)]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games" / "today" / "seat.journal"


def write(path, notes):
    """Syncs the notes one by one, and gives the file's length before the first and after each."""
    with Journal.create(path) as journal:
        lengths = [path.stat().st_size]
        for note in notes:
            journal.append([note])
            journal.sync()
            lengths.append(path.stat().st_size)
    return lengths


def flipped(data, offset):
    return data[:offset] + bytes([data[offset] ^ 0x80]) + data[offset + 1 :]


@contextmanager
def another_process(path, script):
    prelude = (
        "import sys, pathlib; from p2p_spades.store import *; j = Journal.open(pathlib.Path(sys.argv[1]))\n"
    )
    command = [sys.executable, "-u", "-c", prelude + script, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_notes_come_back_in_order(path):
    with Journal.create(path, NOTES[:1]) as journal:
        journal.append(NOTES[1:3])
        assert Journal.peek(path) == NOTES[:3]
    with Journal.open(path) as journal:
        assert journal.notes == NOTES[:3]
        journal.append(NOTES[3:])
    assert Journal.peek(path) == NOTES


def test_a_version_1_journal_stays_readable(tmp_path):
    stored = b"p2p-spades journal\n\0\1" + bytes.fromhex(
        "6e6f74650000000000000015000000034d1d088e6f6e656e6f7465000000000000002c00000003905a077274776f"
    )
    (tmp_path / "old.journal").write_bytes(stored)
    assert Journal.peek(tmp_path / "old.journal") == [b"one", b"two"]


@posix_only
def test_only_its_owner_can_read_a_journal_its_cut_bytes_or_its_folder(path):
    write(path, NOTES)
    path.write_bytes(path.read_bytes()[:-1])
    Journal.open(path).close()
    (torn,) = path.parent.glob("*.torn")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, torn, path.parent)] == [0o600, 0o600, 0o700]


def test_creating_never_overwrites(path):
    write(path, NOTES)
    with pytest.raises(StoreTrouble, match="already holds a game"):
        Journal.create(path, [b"other"])
    assert (Journal.peek(path), is_locked(path)) == (NOTES, False)


def test_opening_a_missing_journal_makes_nothing(path):
    with pytest.raises(StoreTrouble, match="Cannot read"):
        Journal.open(path)
    assert not is_locked(path)
    assert not path.parent.exists()


def test_a_journal_cannot_be_opened_twice_even_in_one_process(path):
    with Journal.create(path), pytest.raises(InUse, match="another window"):
        Journal.open(path)
    assert not is_locked(path)


def test_the_lock_dies_with_its_process_and_the_notes_do_not(path):
    write(path, [])
    with another_process(path, "j.append([b'last words']); print('ready'); input()") as process:
        assert process.stdout.readline() == "ready\n"
        assert is_locked(path)
        with pytest.raises(InUse):
            Journal.open(path)
    with Journal.open(path) as journal:
        assert journal.notes == [b"last words"]


@pytest.mark.parametrize("zeros", [0, 100])
def test_a_write_torn_at_any_byte_is_cut_off_and_kept_aside(path, zeros):
    lengths = write(path, NOTES[:3])
    whole = path.read_bytes()
    for cut in range(HEADER_BYTES, len(whole)):
        path.write_bytes(torn := whole[:cut] + bytes(zeros))
        kept = sum(length <= cut for length in lengths[1:])
        assert Journal.peek(path) == NOTES[:kept]
        assert path.read_bytes() == torn
        with Journal.open(path) as journal:
            aside = list(path.parent.glob("*.torn"))
            assert path.read_bytes() + b"".join(each.read_bytes() for each in aside) == torn
            journal.append([b"next"])
        assert Journal.peek(path) == [*NOTES[:kept], b"next"]
        for each in aside:
            each.unlink()


def test_a_torn_note_that_quotes_a_journal_is_still_only_torn(path):
    write(path, NOTES)
    with Journal.open(path) as journal:
        journal.append([path.read_bytes() + b"end"])
    path.write_bytes(path.read_bytes()[:-1])
    assert Journal.peek(path) == NOTES


def test_damage_to_any_byte_before_the_last_note_is_refused_and_the_file_untouched(path):
    lengths = write(path, NOTES)
    whole = path.read_bytes()
    for offset in range(lengths[-2]):
        path.write_bytes(damaged := flipped(whole, offset))
        with pytest.raises(BadJournal):
            Journal.open(path)
        assert path.read_bytes() == damaged


def test_a_sector_of_zeros_is_a_power_cut_only_if_it_had_never_been_synced(path):
    def with_a_hole(data):
        return data[:512] + bytes(512) + data[1024:]

    with Journal.create(path, [b"safe"]) as journal:
        journal.append([b"x" * 1200, b"y"])
        journal.sync()
        unsynced = path.read_bytes()
        journal.append([b"z"])
    synced = path.read_bytes()

    path.write_bytes(with_a_hole(unsynced))
    assert Journal.peek(path) == [b"safe"]
    for damaged in (with_a_hole(synced), flipped(unsynced, 600)):
        path.write_bytes(damaged)
        with pytest.raises(BadJournal, match="damaged at byte"):
            Journal.peek(path)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(MAGIC + b"\0\x63 and so on", "Upgrade"), (b"", "not a p2p-spades journal"), (MAGIC, "not a")],
)
def test_a_newer_version_or_another_file_is_refused_untouched(tmp_path, data, reason):
    (path := tmp_path / "seat.journal").write_bytes(data)
    with pytest.raises(BadJournal, match=reason):
        Journal.open(path)
    assert path.read_bytes() == data


def test_sync_reaches_the_disk_once_for_each_batch(path, monkeypatch):
    sizes = []
    with Journal.create(path) as journal:
        monkeypatch.setattr(
            "p2p_spades.store.journal.sync_file", lambda file: sizes.append(os.fstat(file).st_size)
        )
        journal.append(NOTES)
        journal.sync()
        journal.sync()
    assert sizes == [path.stat().st_size]


def test_after_a_failed_sync_nothing_more_is_accepted(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with Journal.create(path, NOTES) as journal:
        journal.append([b"unsure"])
        with monkeypatch.context() as patch:
            patch.setattr("p2p_spades.store.journal.sync_file", full)
            with pytest.raises(DiskFull, match="Free some space"):
                journal.sync()
        with pytest.raises(DiskFull):
            journal.sync()
        with pytest.raises(DiskFull):
            journal.append([b"more"])


@posix_only
def test_a_batch_that_does_not_fit_leaves_no_part_behind(path):
    write(path, NOTES)
    before = path.read_bytes()
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        "try: j.append([b'fits', bytes(5000)])\n"
        "except DiskFull as trouble: print(trouble)"
    )
    with another_process(path, script) as process:
        assert "the disk is full" in process.stdout.readline()
    assert path.read_bytes() == before
