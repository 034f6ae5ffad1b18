"""Where a computer listens. An Address is always numeric, so using one can never start a name lookup."""

import socket
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from typing import Self

# Few and side by side, so that the firewall advice is one line.
DISCOVERY_PORT = 47809
PORTS = range(47810, 47820)

LOCALHOST = "127.0.0.1"
ALL_OF_IPV6 = "::"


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
        return f"{bracketed(self.host)}:{self.port}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read ADDRESS[:PORT], or raise ValueError."""
        return cls(*split_port(text))


def split_port(text: str) -> tuple[str, int]:
    """An IPv6 address has colons of its own, so it goes in brackets where a port follows."""
    host, colon, port = text.strip().rpartition(":")
    if not colon or (":" in host and not host.endswith("]")):
        host, colon = text.strip(), ""
    if is_numeric(bare := host.removeprefix("[").removesuffix("]")):
        host = str(ip_address(bare))
    if not colon:
        return host, PORTS[0]
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and 0 < int(port) < 65536):
        raise ValueError(f"{port!r} is not a port from 1 to 65535")
    return host, int(port)


@lru_cache(maxsize=256)  # Asked of every packet's source.
def is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return "%" not in host  # A zone means nothing on another machine.


def is_ipv6(host: str) -> bool:
    return ":" in host


def bracketed(host: str) -> str:
    return f"[{host}]" if is_ipv6(host) else host


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if is_ipv6(host) else socket.AF_INET


def is_loopback(host: str) -> bool:
    return host.startswith("127.") or host == "::1"
