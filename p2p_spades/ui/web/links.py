"""The sealed links to pages. Whoever listens on the Wi-Fi can read nothing of one, and repeat nothing.

A browser is its X25519 key. Each end also makes one for the link alone, so that a recording cannot be opened
later, and does not show whose it is. `static/scripts/sealed.js` is the other end.
"""

import json
import os
from collections import Counter
from dataclasses import dataclass, field
from operator import xor
from typing import Any

from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base
from nacl.exceptions import CryptoError
from nacl.secret import Aead

from p2p_spades.deck.boxes import is_box_key

MAX_LINKS = 256
MAX_OVERTAKEN = 64  # requests travel on several connections, so they come out of order
SMALL_STEP_BYTES = 1024
STATE_STEP_BYTES = 16 * 1024  # more than a table needs, as its length would tell of the hand

_ID_BYTES, _NUMBER_BYTES, _SEALED_KEY_BYTES = 16, 7, 48
_REQUEST, _ANSWER, _KEY = b"\0", b"\1", b"\2"


class Unsealed(Exception):
    """It is damaged, made up or repeated, or its link is gone."""


@dataclass(eq=False)
class Link:
    """`device` is the address that asked for it. It has a `key`, in hex, once a browser has proved one."""

    device: str
    secret: bytes
    agreed: bytes
    key: str = ""
    cipher: Aead | None = None
    numbers: set[int] = field(default_factory=set)

    def open(self, head: bytes, sealed_key: bytes, sealed: bytes) -> tuple[Aead, bytes]:
        if self.cipher:
            return self.cipher, self.cipher.decrypt(sealed, nonce=head + _REQUEST)
        key = Aead(self.agreed).decrypt(sealed_key, nonce=head[:_ID_BYTES] + bytes(_NUMBER_BYTES) + _KEY)
        if not is_box_key(key):
            raise Unsealed
        cipher = Aead(bytes(map(xor, self.agreed, crypto_scalarmult(self.secret, key))))
        text = cipher.decrypt(sealed, nonce=head + _REQUEST)
        self.key, self.cipher, self.secret = key.hex(), cipher, b""
        return cipher, text

    def count(self, number: int) -> None:
        oldest = max(self.numbers, default=0) - MAX_OVERTAKEN
        if number in self.numbers or number < oldest:
            raise Unsealed
        self.numbers = {each for each in self.numbers if each >= oldest} | {number}


@dataclass(frozen=True)
class Request:
    link: Link
    cipher: Aead
    head: bytes  # the link's id and this request's number
    text: bytes

    def answer(self, body: dict[str, Any], step_bytes: int = SMALL_STEP_BYTES) -> bytes:
        text = json.dumps(body, separators=(",", ":")).encode()
        padded = text + b" " * (-len(text) % step_bytes)
        return self.cipher.encrypt(padded, nonce=self.head + _ANSWER).ciphertext


class Links:
    def __init__(self) -> None:
        self._links: dict[bytes, Link] = {}  # by id, the one least lately used first

    def open(self, pages_key: bytes, device: str) -> bytes:
        """Gives the link's id, and the computer's key for it."""
        if not is_box_key(pages_key):
            raise Unsealed
        if len(self._links) >= MAX_LINKS:
            self._drop_one_of_the_greediest()
        link_id, secret = os.urandom(_ID_BYTES), os.urandom(32)
        self._links[link_id] = Link(device, secret, crypto_scalarmult(secret, pages_key))
        return link_id + crypto_scalarmult_base(secret)

    def unseal(self, message: bytes) -> Request:
        link_id, head = message[:_ID_BYTES], message[: _ID_BYTES + _NUMBER_BYTES]
        try:
            link = self._links[link_id]
            rest = message[len(head) :]
            cipher, text = link.open(head, rest[:_SEALED_KEY_BYTES], rest[_SEALED_KEY_BYTES:])
        except (KeyError, ValueError, CryptoError):
            raise Unsealed from None
        link.count(int.from_bytes(head[_ID_BYTES:], "little"))
        self._links[link_id] = self._links.pop(link_id)
        return Request(link, cipher, head, text)

    def _drop_one_of_the_greediest(self) -> None:
        ((device, _),) = Counter(link.device for link in self._links.values()).most_common(1)
        del self._links[next(each for each, link in self._links.items() if link.device == device)]
