"""Telling a journal that is as it was left from one that has been put back."""

import os
import shutil
import sys
import time

import pytest

from p2p_spades.node import provenance
from p2p_spades.node.provenance import provenance_of, stamps_for
from p2p_spades.store import Journal, StoreTrouble
from p2p_spades.table.me import Provenance

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows does not say when a file last changed"
)


def reopened(path):
    """As `resume` finds it. It then writes, as it does before it has caught up."""
    with Journal.open(path) as journal:
        found = provenance_of(journal, journal.notes)
        journal.append(stamps_for(journal.as_found, found))
        return found


@pytest.fixture
def path(tmp_path, monkeypatch):
    for patience in ("_USUALLY_WRITTEN_WITHIN_MS", "_SURELY_WRITTEN_WITHIN_MS"):
        monkeypatch.setattr(provenance, patience, 60_000)  # however slow this machine is
    with Journal.create(tmp_path / "game" / "key.journal") as journal:
        journal.append(stamps_for(journal.as_found, Provenance.AS_LEFT))
    return journal.path


def test_one_that_was_only_closed_or_moved_with_its_folder_is_as_left(path):
    assert reopened(path) is Provenance.AS_LEFT
    assert reopened(path.parent.rename(path.parent.with_name("moved")) / path.name) is Provenance.AS_LEFT


def test_one_that_was_put_back_is_a_copy_until_it_has_caught_up(path, tmp_path):
    shutil.copyfile(path, tmp_path / "backup").replace(path)
    assert [reopened(path), reopened(path)] == [Provenance.COPIED] * 2


def test_so_is_one_that_was_written_over_with_its_old_time(path):
    os.utime(path, (1_700_000_000, 1_700_000_000))
    assert [reopened(path), reopened(path)] == [Provenance.COPIED] * 2


def test_so_is_one_that_was_written_over_long_after_its_stamp(path, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    with Journal.open(path) as journal:
        journal.append(stamps_for(journal.as_found, Provenance.AS_LEFT))
    assert reopened(path) is Provenance.COPIED


@pytest.mark.parametrize("is_torn", [True, False])
def test_one_whose_last_write_was_torn_or_failed_is_only_in_doubt(path, monkeypatch, is_torn):
    if is_torn:
        path.write_bytes(path.read_bytes() + b"no")
    else:
        with Journal.open(path) as journal, monkeypatch.context() as patch:
            patch.setattr(os, "fsync", lambda _: os.close(-1))
            journal.append(stamps_for(journal.as_found, Provenance.AS_LEFT))
            with pytest.raises(StoreTrouble):
                journal.sync()
    assert reopened(path) is Provenance.UNKNOWN
