"""Which of this machine's interfaces we use, and whom we may reach through them.

Every dial and every reply asks `Scope.may_reach` first, so the promise of `--bind 127.0.0.1` is kept in one
place. No portable call says what an interface is for, so its kind is guessed from its name. The guess only
orders addresses and words advice: beacons go out on all the IPv4 ones.

An IPv6 address is given out only where the home has no IPv4. It may be open to the whole internet, so by
IPv6 only the networks that this machine is on are reached or answered.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface, ip_network

import ifaddr
import psutil

from p2p_spades.errors import Trouble
from p2p_spades.net.address import LOCALHOST, is_ipv6, is_loopback, is_numeric

REFRESH_S = 4.0

# Link-local, but never a player: the addresses that RFC 3927 reserves, and clouds' metadata services.
_NO_PLAYERS = [ip_network(f"169.254.{each}") for each in ("0.0/24", "255.0/24", "169.254/32", "170.2/32")]
_TRANSLATED = ip_network("192.0.0.0/29")  # What a machine on an IPv6 network gives itself, for old programs.
_ROUTED_6 = (ip_network("2000::/3"), ip_network("fc00::/7"))  # No browser can open a link-local one.
_HOME_PREFIX_6 = 64  # A router that hands out single addresses does not say how wide its network is.

_VPN_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|ipsec|cscotun|gpd|ham)|vpn|tailscale|wireguard|wintun|nordlynx|mullvad|proton"
    r"|zerotier|anyconnect|warp",
    re.IGNORECASE,
)
# Those VPNs that join a family's own machines. On macOS, only its addresses tell Tailscale from the rest.
_TUNNEL_NAME = re.compile(r"^(wg|zt|ham)|tailscale|wireguard|zerotier", re.IGNORECASE)
TAILSCALES_NETWORK = ip_network("100.64.0.0/10")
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
    ip: IPv4Interface | IPv6Interface
    kind: Kind
    index: int = 0  # IPv6 names an interface by this, and not by its address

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
        return str(network.broadcast_address) if network.version == 4 and network.prefixlen < 31 else None


def list_interfaces() -> list[Interface]:
    """Every address of this machine, likeliest first."""
    found = []
    with suppress(OSError):
        unplugged = _unplugged_hosts()
        for adapter in ifaddr.get_adapters():
            for entry in adapter.ips:
                name, host = adapter.nice_name, entry.ip if isinstance(entry.ip, str) else entry.ip[0]
                found.append(
                    interface_of(name, host, entry.network_prefix, host in unplugged, adapter.index or 0)
                )
    return sorted(found, key=lambda interface: (interface.kind, interface.ip.version))


@lru_cache(maxsize=256)  # The list is read every few seconds, and seldom changes.
def interface_of(name: str, host: str, prefix: int, unplugged: bool = False, index: int = 0) -> Interface:
    ip = ip_interface((host, min(prefix, _HOME_PREFIX_6) if is_ipv6(host) else prefix))
    return Interface(name, ip, Kind.DEAD if unplugged else _kind_of(name, ip), index)


def _kind_of(name: str, ip: IPv4Interface | IPv6Interface) -> Kind:
    if ip.ip.is_loopback:
        return Kind.LOOPBACK
    is_unrouted = ip.version == 6 and (ip.teredo or not any(ip in each for each in _ROUTED_6))
    if ip.ip.is_unspecified or ip in _TRANSLATED or is_unrouted:
        return Kind.DEAD
    is_vpn, is_virtual = _VPN_NAME.search(name) or ip.network.num_addresses == 1, _VIRTUAL_NAME.search(name)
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
    def has_only_ipv6(self) -> bool:
        return {each.ip.version for each in self.interfaces if each.kind is Kind.HOME} == {6}

    @property
    def announced(self) -> list[Interface]:
        with_ipv6 = self.bind or self.has_only_ipv6
        return [each for each in self.interfaces if with_ipv6 or each.ip.version == 4]

    @property
    def hosts(self) -> list[str]:
        """Our addresses that are worth giving to others, likeliest first."""
        outward = [each.host for each in self.announced if each.kind < Kind.LOOPBACK]
        return outward or [self.bind or LOCALHOST]

    @property
    def tunnel(self) -> Interface | None:
        tunnels = [each for each in self.announced if each.is_a_tunnel]
        return max(tunnels, key=lambda each: each.ip in TAILSCALES_NETWORK, default=None)

    def may_reach(self, host: str) -> bool:
        if (self.confined and not is_loopback(host)) or (self.bind and is_ipv6(host) != is_ipv6(self.bind)):
            return False
        if is_ipv6(host):
            networks = (each.ip.network for each in self.interfaces if each.kind < Kind.LOOPBACK)
            return is_loopback(host) or any(ip_address(host) in each for each in networks)
        if host.startswith("169.254.") and all(each.kind is not Kind.DIRECT for each in self.interfaces):
            return False
        return _is_one_machine(host) and all(host != each.broadcast for each in self.interfaces)

    def may_answer(self, host: str) -> bool:
        return not is_ipv6(host) or self.may_reach(host)


@lru_cache(maxsize=256)
def _is_one_machine(host: str) -> bool:
    ip = ip_address(host)
    special = ip.is_multicast or ip.is_reserved or any(ip in each for each in _NO_PLAYERS)
    return not (special or host.startswith("0.") or host == "127.255.255.255")


def foreign_bind(bind: str) -> Trouble:
    own = ", ".join(each.host for each in list_interfaces() if each.kind is not Kind.DEAD)
    return Trouble(
        f"{bind!r} is not an address of this machine, which has {own or LOCALHOST}. "
        "Give one of those to --bind or P2P_SPADES_BIND, or leave both out."
    )
