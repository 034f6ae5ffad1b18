"""Reads protocol/vectors/."""

import base64
import hashlib
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from p2p_spades.engine.options import NEWEST_EDITION
from p2p_spades.protocol.codec import decode, encode
from p2p_spades.protocol.entries import Entry
from p2p_spades.protocol.events import Drawn, Seated
from p2p_spades.protocol.messages import Envelope
from tests.protocol.reference import frames

PROTOCOL = Path(__file__).parents[2] / "protocol"
VECTORS = PROTOCOL / "vectors"
UNRELEASED = VECTORS / f"edition_{NEWEST_EDITION}"  # where new ones go: a released folder never changes
FOLDERS = (VECTORS, *sorted(VECTORS.glob("edition_*")))


@cache
def listed(name):
    return {key: value for folder in FOLDERS for key, value in listed_in(folder, name).items()}


def listed_in(folder, name):
    path = folder / f"{name}.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def hashes(folder):
    """As `sha256sum` prints them."""
    names = sorted({path.name for path in folder.glob("[!.]*.*")} - {"README.md"})
    return "".join(f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n" for name in names)


def record_of(game):
    return next(path for folder in FOLDERS for path in folder.glob(f"{game}.spades")).read_bytes()


@cache
def entries_of(game):
    record = record_of(game)
    return tuple(decode(Entry, record[at]) for kind, at in frames(record) if kind == b"E")


def messages():
    """The frozen ones, as a program of this edition would send them."""
    frozen = {kind: decode(Envelope, base64.b64decode(data)) for kind, data in listed("messages").items()}
    return {kind: encode(replace(envelope, edition=NEWEST_EDITION)) for kind, envelope in frozen.items()}


def summary(audit):
    """As games.json has it."""
    told = {type(event): event for event in audit.events}
    cheat = audit.cheat and {"seat": audit.cheat.seat, "name": audit.cheat.name, "reason": audit.cheat.reason}
    return {
        "entries": audit.entries,
        "head": audit.head,
        "dealer": told[Drawn].draw.dealer,
        "phrase": told[Drawn].phrase,
        "fingerprints": [occupant.fingerprint for occupant in told[Seated].occupants],
        "finished": audit.finished,
        "scores": list(audit.scores),
        "cheat": cheat,
    }
