"""A second reader of records, written from protocol/log.md and protocol/files.md alone.

It imports nothing of the program's. It checks the frames, the chain and the signatures and makes the draw;
the deal's proofs have a reader of their own in tests/deck/reference.py.
"""

import hashlib

import msgpack
from nacl.signing import VerifyKey

MAGIC = b"p2p-spades record\n"
HEADER = MAGIC + b"\x00\x01"


def tagged(tag, data):
    return b"p2p-spades/1/" + tag.encode() + b"\0" + data


def hashed(tag, data):
    return hashlib.sha256(tagged(tag, data)).digest()


def verify(key, tag, data, signature):
    VerifyKey(key).verify(tagged(tag, data), signature)


def frames(record):
    """Each frame's kind, and where its content lies."""
    assert record.startswith(MAGIC)
    assert record[-32:] == hashlib.sha256(record[:-32]).digest()
    found, at = [], len(HEADER)
    while (kind := record[at : at + 1]) != b"Z":
        end = at + 5 + int.from_bytes(record[at + 1 : at + 5], "big")
        found.append((kind, slice(at + 5, end)))
        at = end
    assert int.from_bytes(record[at + 1 : -32], "big") == sum(kind == b"E" for kind, _ in found)
    return found


def draw(seed, n):
    stream = (byte % 52 for byte in hashlib.shake_256(seed).digest(1000) if byte < 208)
    seats = range(n)
    while len(seats) > 1:
        drawn = {}
        for seat in seats:
            drawn[seat] = next(card for card in stream if card not in drawn.values())
        seats = [seat for seat in seats if drawn[seat] % 13 == max(card % 13 for card in drawn.values())]
    return seats[0]


def read(record, words):
    head, hashes, commitments, nonces, found, plays = bytes(32), [], [], [], {}, []
    edition = int.from_bytes(record[len(MAGIC) : len(HEADER)], "big")
    for index, entry in enumerate(msgpack.unpackb(record[at]) for kind, at in frames(record) if kind == b"E"):
        body = msgpack.unpackb(entry["body"])
        table, seat, kind, payload = (body[field] for field in ("table", "seat", "kind", "payload"))
        assert (body["version"], body["index"], body["parent"]) == (edition, index, head)
        if kind == "charter":
            players, carried = payload["players"], payload["terms"]["carried"]
            n = payload["terms"]["rules"].get("players", 4)
        keys = [player["key"] for player in players]
        for player in players:
            verify(player["key"], "box", player["box"], player["box_signature"])
        if kind == "reseat":
            voters = [voter for voter in range(n) if voter != (seat - 1) % n]
            for voter, yes in zip(voters, entry["signatures"], strict=True):
                verify(keys[voter], "yes", bytes([voter]) + entry["body"], yes)
        else:
            verify(keys[seat], "entry", entry["body"], *entry["signatures"])
        head = hashed("entry", entry["body"])
        hashes.append(head)

        if kind in ("handover", "reseat"):
            players[(seat - (kind == "reseat")) % n] = payload["player"]
        elif kind == "play":
            plays.append(index)
        elif kind == "take_back":
            plays = [each for each in plays if each < payload["index"]]
            subject = body["parent"] + payload["index"].to_bytes(8, "big")
            for voter, consent in enumerate(payload["consents"]):
                verify(keys[voter], "take_back", subject + bytes([voter]), consent)
        elif kind == "stop":
            hand = (carried["hand"] if carried else 1) + len(plays) // {2: 26, 3: 51, 4: 52}[n]
            for voter, consent in enumerate(payload["consents"]):
                verify(keys[voter], "stop", hashes[0] + hand.to_bytes(4, "big") + bytes([voter]), consent)
        elif kind == "sign":
            commitments.append(payload["commitment"])
        elif kind == "reveal":
            assert commitments[seat] == hashed("commitment", table + bytes([seat]) + payload["nonce"])
            nonces.append(payload["nonce"])
            if len(nonces) == n:
                seed = hashed("draw", table + b"".join(nonces))
                found = {
                    "dealer": (carried["dealer"] + ("forfeit" in carried)) % n if carried else draw(seed, n),
                    "phrase": " ".join(
                        words[byte % 64] for byte in hashed("phrase", seed + b"".join(keys))[:4]
                    ),
                    "fingerprints": [hashed("fingerprint", key)[:8].hex("-", 2) for key in keys],
                }
    return found | {"entries": len(hashes), "head": head.hex()}
