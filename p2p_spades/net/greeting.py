"""The opening of a CURVE connection, read far enough to learn which peer it is for.

A ROUTER has one key for a connection, and must have it before the first byte. So we greet in its place, and
try each peer's secret on the caller's HELLO (ZeroMQ RFCs 37 and 26). The ROUTER does the handshake.
"""

from collections.abc import Mapping
from contextlib import suppress

from nacl.bindings import crypto_box_open
from nacl.exceptions import CryptoError

GREETING = (b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"CURVE".ljust(20, b"\0") + b"\x01").ljust(64, b"\0")
_OPENING_BYTES = len(GREETING) + 202  # with the HELLO and its frame's head


def is_whole(opening: bytes) -> bool:
    """Or is already not CURVE."""
    return len(opening) >= _OPENING_BYTES or not b"CURVE".startswith(opening[12:17])


def key_called(opening: bytes, secrets: Mapping[bytes, bytes]) -> bytes | None:
    hello = opening[:_OPENING_BYTES]
    transient, nonce, box = hello[-120:-88], hello[-88:-80], hello[-80:]
    for key, secret in secrets.items():
        with suppress(CryptoError):
            crypto_box_open(box, b"CurveZMQHELLO---" + nonce, transient, secret)
            return key
    return None
