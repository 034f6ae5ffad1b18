"""Where a computer listens. An Address is always numeric, so using one can never start a name lookup."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address
from typing import Self

# Few and side by side, so that the firewall advice is one line.
DISCOVERY_PORT = 47809
PORTS = range(47810, 47820)

LOCALHOST = "127.0.0.1"


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int

    def __post_init__(self) -> None:
        if not isinstance(self.host, str) or not is_numeric(self.host):
            raise ValueError(f"{self.host!r} is not an address such as 192.168.1.20")
        if type(self.port) is not int or not 0 < self.port < 65536:
            raise ValueError(f"{self.port!r} is not a port from 1 to 65535")

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read ADDRESS[:PORT], or raise ValueError."""
        return cls(*split_port(text))


def split_port(text: str) -> tuple[str, int]:
    host, colon, port = text.strip().partition(":")
    if not colon:
        return host, PORTS[0]
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and 0 < int(port) < 65536):
        raise ValueError(f"{port!r} is not a port from 1 to 65535")
    return host, int(port)


@lru_cache(maxsize=256)  # Asked of every packet's source.
def is_numeric(host: str) -> bool:
    try:
        IPv4Address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host.startswith("127.")
