"""Keeps bytes: journals, records and settings, in a home that several players may share at once."""

from p2p_spades.store.disk import DiskFull, StoreTrouble, write_atomically
from p2p_spades.store.frames import BadJournal, DamagedJournal
from p2p_spades.store.home import GameFolder, Home, record_path
from p2p_spades.store.journal import Journal
from p2p_spades.store.locks import InUse, is_locked
from p2p_spades.store.settings import Settings
from p2p_spades.store.toml_files import BadFile

__all__ = [
    "BadFile",
    "BadJournal",
    "DamagedJournal",
    "DiskFull",
    "GameFolder",
    "Home",
    "InUse",
    "Journal",
    "Settings",
    "StoreTrouble",
    "is_locked",
    "record_path",
    "write_atomically",
]
