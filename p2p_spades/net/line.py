"""One connection between two computers, shared by all the peers on both.

CURVE proves one key at each end. Each ping and pong lists the keys that its computer holds, and proves each
against a challenge of the other end's. A proof names both ends, so it is of no use on another connection.
It goes with each message too, as a DEALER may connect again without saying so.
"""

import hashlib
import hmac
import os
import struct
from collections.abc import Container, Mapping
from functools import lru_cache

from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base
from nacl.exceptions import CryptoError

from p2p_spades.net.wire import ADDRESS, ADDRESSED, DATA

MAX_KEYS = 16

_KEY_BYTES = 32
_PROOF_BYTES = 16
_CLAIM = struct.Struct(f"{_KEY_BYTES}s{_PROOF_BYTES}s")


class Keyring:
    """A computer's secrets, by key, and its challenge, which is a key that it uses for nothing else."""

    def __init__(self) -> None:
        self.secrets: Mapping[bytes, bytes] = {}
        self.challenge_secret = os.urandom(_KEY_BYTES)
        self.challenge: bytes = crypto_scalarmult_base(self.challenge_secret)


class Line:
    """`own` and `other` are the keys of the handshake. Their peers may leave while the line stays."""

    def __init__(self, keyring: Keyring, own: bytes, other: bytes, *, is_dialled: bool) -> None:
        self.own = own
        self.other = other
        self._keyring = keyring
        self._is_dialled = is_dialled
        self._challenge = b""
        self._claims = {other: b""}  # checked only when they matter, so a stranger's long list costs nothing

    def roll_call(self) -> bytes:
        """What a ping or a pong says of this end."""
        keys = [key for key in self._keyring.secrets if self._challenge or key == self.own]
        claims = (_CLAIM.pack(key, self._prove(key)) for key in keys[:MAX_KEYS])
        return self._keyring.challenge + b"".join(claims)

    def hear_roll_call(self, said: bytes) -> bool:
        """Returns whether it was news."""
        challenge, listed = said[:_KEY_BYTES], said[_KEY_BYTES:][: MAX_KEYS * _CLAIM.size]
        if len(challenge) < _KEY_BYTES or len(listed) % _CLAIM.size:
            return False
        before = self._challenge, self._claims
        if self._is_dialled or not self._challenge:  # a new one costs new proofs, and a caller needs none
            self._challenge = challenge
        self._claims = dict(_CLAIM.iter_unpack(listed))
        return (self._challenge, self._claims) != before

    def holds(self, key: bytes) -> bool:
        """Whether the other end does."""
        return key in self._claims and self._is_proved(key, self._claims[key])

    def held(self, among: Container[bytes]) -> set[bytes]:
        return {key for key in self._claims if key in among and self.holds(key)}

    def carries(self, sender: bytes, receiver: bytes) -> bool:
        return self.holds(receiver) and (bool(self._challenge) or sender == self.own)

    def wrap(self, sender: bytes, receiver: bytes, data: bytes) -> bytes:
        if (sender, receiver) == (self.own, self.other):
            return DATA + data
        return ADDRESSED + ADDRESS.pack(sender, self._prove(sender), receiver) + data

    def unwrap(self, frame: bytes) -> tuple[bytes, bytes, bytes] | None:
        """The sender, the receiver and the message, if the frame has one whose sender is proved."""
        if frame.startswith(DATA):
            return self.other, self.own, frame[1:]
        if frame.startswith(ADDRESSED) and len(frame) > ADDRESS.size:
            sender, proof, receiver = ADDRESS.unpack_from(frame, 1)
            if self._is_proved(sender, proof):
                return sender, receiver, frame[1 + ADDRESS.size :]
        return None

    def _prove(self, key: bytes) -> bytes:
        if key == self.own:
            return b""
        return proof_of(self._keyring.secrets[key], self._challenge, key + self.own + self.other)

    def _is_proved(self, key: bytes, proof: bytes) -> bool:
        return key == self.other or hmac.compare_digest(
            proof, proof_of(self._keyring.challenge_secret, key, key + self.other + self.own)
        )


@lru_cache(maxsize=512)
def proof_of(secret: bytes, public: bytes, keys: bytes) -> bytes:
    """Empty, which no proof equals, for a point of small order."""
    try:
        shared = crypto_scalarmult(secret, public)
    except CryptoError:
        return b""
    return hashlib.sha256(b"p2p-spades/1/link\0" + shared + keys).digest()[:_PROOF_BYTES]
