"""One peer's keys, all derived from one seed, so that a journal need keep nothing else secret.

A peer signs with one key for its person and for every bot that it runs. Who runs a bot is therefore a
fact of the log, and not something to take on trust.
"""

import hashlib
from enum import Enum
from functools import lru_cache
from itertools import count

from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from p2p_spades import deck

SEED_BYTES = 32


class Tag(Enum):
    """Every signature and hash begins with its purpose, so that none can stand in for another."""

    ENTRY = "entry"
    YES = "yes"
    NO = "no"
    STOP = "stop"
    TIME = "time"
    TAKE_BACK = "take_back"
    BOX = "box"
    PRESENCE = "presence"
    COMMITMENT = "commitment"
    DRAW = "draw"
    PHRASE = "phrase"
    FINGERPRINT = "fingerprint"
    SECRET = "secret"

    def before(self, data: bytes) -> bytes:
        return f"p2p-spades/1/{self.value}\0".encode() + data


def digest(tag: Tag, data: bytes) -> bytes:
    return hashlib.sha256(tag.before(data)).digest()


def is_signed_by(key: bytes, tag: Tag, data: bytes, signature: bytes) -> bool:
    try:
        VerifyKey(key).verify(tag.before(data), signature)
    except CryptoError:
        return False
    return True


@lru_cache(maxsize=256)
def link_of(key: bytes) -> bytes:
    """The CURVE key that a signing key connects with. Raises ValueError if `key` is no key."""
    try:
        return bytes(VerifyKey(key).to_curve25519_public_key())
    except CryptoError as error:
        raise ValueError("not a signing key") from error


def fingerprint(key: bytes) -> str:
    return digest(Tag.FINGERPRINT, key)[:8].hex("-", 2)


class Identity:
    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self._signer = SigningKey(self._secret(b"sign"))
        self.key = bytes(self._signer.verify_key)
        self.link_secret = bytes(self._signer.to_curve25519_private_key())
        # A key of its own, because proving that a sealed secret was bad means publishing it.
        self.box_secret = self._secret(b"box")
        self.box = deck.box_key(self.box_secret)
        self.box_signature = self.sign(Tag.BOX, self.box)

    def sign(self, tag: Tag, data: bytes) -> bytes:
        return self._signer.sign(tag.before(data)).signature

    def nonce(self, charter_hash: bytes, seat: int) -> bytes:
        return self._secret(b"nonce" + charter_hash + bytes([seat]))

    def hand_secret(self, deal_opened_by: bytes, seat: int) -> bytes:
        return deck.hand_secret(self._secret(b"hand" + deal_opened_by + bytes([seat])))

    def entropy(self, parent: bytes, seat: int) -> deck.Entropy:
        """The same stream whenever that seat writes on that parent, so a repeated move is the same entry."""
        seed, draws = self._secret(b"entropy" + parent + bytes([seat])), count()
        return lambda size: hashlib.shake_256(seed + next(draws).to_bytes(8)).digest(size)

    def _secret(self, purpose: bytes) -> bytes:
        return hashlib.blake2b(Tag.SECRET.before(purpose), key=self.seed, digest_size=32).digest()
