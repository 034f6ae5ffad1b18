"""Which of this machine's interfaces we use, and whom we may reach through them.

Every dial and every reply asks `Scope.may_reach` first, so the promise of `--bind 127.0.0.1` is kept in one
place. No portable call says what an interface is for, so its kind is guessed from its name. The guess only
orders addresses and words advice: beacons go out on all of them.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from ipaddress import IPv4Address, IPv4Interface, IPv4Network, IPv6Address

import ifaddr
import psutil

from p2p_spades.errors import Trouble
from p2p_spades.net.address import LOCALHOST, is_loopback, is_numeric

REFRESH_S = 4.0

# Link-local, but never a player: the addresses that RFC 3927 reserves, and clouds' metadata services.
_NO_PLAYERS = [IPv4Network(f"169.254.{each}") for each in ("0.0/24", "255.0/24", "169.254/32", "170.2/32")]

_VPN_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|ipsec|cscotun|gpd|ham)|vpn|tailscale|wireguard|wintun|nordlynx|mullvad|proton"
    r"|zerotier|anyconnect|warp",
    re.IGNORECASE,
)
# Those VPNs that join a family's own machines. On macOS, only its addresses tell Tailscale from the rest.
_TUNNEL_NAME = re.compile(r"^(wg|zt|ham)|tailscale|wireguard|zerotier", re.IGNORECASE)
TAILSCALES_NETWORK = IPv4Network("100.64.0.0/10")
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge\d|veth|virbr|vmnet|vmenet|vnic|lx[cd]|incus|cni|podman|flannel|dummy)"
    r"|docker|vbox|virtual|vmware|hyper-v|wsl",
    re.IGNORECASE,
)


class Kind(IntEnum):
    """In order of how likely it is that the other players are there."""

    HOME = 0
    DIRECT = 1  # a cable or a switch with no router, where each machine makes up its own address
    VIRTUAL = 2
    VPN = 3
    LOOPBACK = 4
    DEAD = 5


@dataclass(frozen=True)
class Interface:
    name: str
    ip: IPv4Interface
    kind: Kind

    @cached_property
    def host(self) -> str:
        return str(self.ip.ip)

    @property
    def is_a_tunnel(self) -> bool:
        """Somebody far away may be at its other end."""
        return self.kind is Kind.VPN and bool(_TUNNEL_NAME.search(self.name) or self.ip in TAILSCALES_NETWORK)

    @cached_property
    def broadcast(self) -> str | None:
        network = self.ip.network
        return str(network.broadcast_address) if network.prefixlen < 31 else None


def list_interfaces() -> list[Interface]:
    """Every IPv4 address of this machine, likeliest first."""
    found = []
    with suppress(OSError):
        unplugged = _unplugged_hosts()
        for adapter in ifaddr.get_adapters():
            for entry in adapter.ips:
                if isinstance(entry.ip, str):
                    name = adapter.nice_name
                    found.append(interface_of(name, entry.ip, entry.network_prefix, entry.ip in unplugged))
    return sorted(found, key=lambda interface: interface.kind)


def is_on_ipv6() -> bool:
    """Whether a router has given this machine an address of that kind."""
    with suppress(OSError):
        entries = [entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips]
        own = [IPv6Address(each[0]) for each in entries if isinstance(each, tuple)]
        return any(not (each.is_link_local or each.is_loopback) for each in own)
    return False


@lru_cache(maxsize=256)  # The list is read every few seconds, and seldom changes.
def interface_of(name: str, host: str, prefix: int, unplugged: bool = False) -> Interface:
    ip = IPv4Interface((host, prefix))
    return Interface(name, ip, Kind.DEAD if unplugged else _kind_of(name, ip))


def _kind_of(name: str, ip: IPv4Interface) -> Kind:
    if ip.is_loopback:
        return Kind.LOOPBACK
    if ip.ip.is_unspecified:
        return Kind.DEAD
    is_vpn, is_virtual = _VPN_NAME.search(name) or ip.network.prefixlen == 32, _VIRTUAL_NAME.search(name)
    if ip.is_link_local:
        return Kind.DEAD if is_vpn or is_virtual else Kind.DIRECT
    return Kind.VPN if is_vpn else Kind.VIRTUAL if is_virtual else Kind.HOME


def _unplugged_hosts() -> set[str]:
    """Linux and Windows keep the address of an adapter that has lost its cable or its Wi-Fi.

    psutil knows which are up, but only ifaddr has the descriptions that tell Windows' adapters apart.
    """
    try:
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        return {each.address for name, own in psutil.net_if_addrs().items() if name in down for each in own}
    except OSError:  # one odd adapter fails the whole call, and must not hide the others
        return set()


class Scope:
    """The interfaces that `bind` allows: that address alone, or all of them for None."""

    def __init__(self, bind: str | None) -> None:
        self.bind = bind
        self.confined = bind is not None and is_loopback(bind)
        self.interfaces: list[Interface] = []
        if bind is None or is_numeric(bind):
            self.refresh()
        if bind is not None and not (self.interfaces and self.may_reach(bind)):
            raise foreign_bind(bind)

    def refresh(self) -> None:
        if self.bind and self.confined:
            self.interfaces = [interface_of("loopback", self.bind, 8)]
        else:
            self.interfaces = [each for each in list_interfaces() if self.bind in (None, each.host)]

    @property
    def hosts(self) -> list[str]:
        """Our addresses that are worth giving to others, likeliest first."""
        outward = [each.host for each in self.interfaces if each.kind < Kind.LOOPBACK]
        return outward or [self.bind or LOCALHOST]

    @property
    def tunnel(self) -> Interface | None:
        tunnels = [each for each in self.interfaces if each.is_a_tunnel]
        return max(tunnels, key=lambda each: each.ip in TAILSCALES_NETWORK, default=None)

    def may_reach(self, host: str) -> bool:
        if self.confined and not is_loopback(host):
            return False
        if host.startswith("169.254.") and all(each.kind is not Kind.DIRECT for each in self.interfaces):
            return False
        return _is_one_machine(host) and all(host != each.broadcast for each in self.interfaces)


@lru_cache(maxsize=256)
def _is_one_machine(host: str) -> bool:
    ip = IPv4Address(host)
    special = ip.is_multicast or ip.is_reserved or any(ip in each for each in _NO_PLAYERS)
    return not (special or host.startswith("0.") or host == "127.255.255.255")


def foreign_bind(bind: str) -> Trouble:
    own = ", ".join(each.host for each in list_interfaces() if each.kind is not Kind.DEAD)
    return Trouble(
        f"{bind!r} is not an address of this machine, which has {own or LOCALHOST}. "
        "Give one of those to --bind or P2P_SPADES_BIND, or leave both out."
    )
