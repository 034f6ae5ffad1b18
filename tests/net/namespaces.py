"""Four hosts on one switch, in network namespaces of their own, and the faults of a home network.

    with lan() as hosts:
        subprocess.Popen([*hosts.prefix(0), sys.executable, "-m", "p2p_spades", "host"])
        hosts.lose(20)

Hosts count from 0. They start with no default route, and nothing joins them to a real network. Faults add up
until `heal`. It takes Linux, root, iproute2 and nftables, and skips the test otherwise.
"""

import os
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

from tests.net.tunnel import carrying, tunnel_end

HOSTS = range(4)
SUBNET = "10.77.0"
SUBNET_6 = "2001:db8:77"
GATEWAY = f"{SUBNET}.254"

_FAULTS = "table bridge faults { chain wire { type filter hook forward priority 0; %s; }; }"
_COUNTER = "table ip tally { chain out { type filter hook output priority 0; oif != lo counter; }; }"
_FIREWALL = """table ip firewall { chain door {
    type filter hook input priority 0; policy drop; iif lo accept; ct state { established, related } accept;
}; }"""


@contextmanager
def lan():
    if not (shutil.which("ip") and shutil.which("nft")):
        pytest.skip("test hosts need Linux with iproute2 and nftables")
    hosts = Hosts()
    try:
        try:
            hosts.make_namespaces()
        except RuntimeError as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")
        hosts.plug_in()
        yield hosts
    finally:
        hosts.remove()


class Hosts:
    def __init__(self):
        stem = f"spades-{os.getpid()}-{secrets.token_hex(3)}"
        self._switch = f"{stem}-switch"
        self._names = [f"{stem}-{host}" for host in HOSTS]
        self._addresses = [f"{SUBNET}.{host + 1}" for host in HOSTS]
        self._made = []
        self._tunnels = ExitStack()

    def prefix(self, host):
        """Runs a command on that host, free to use all its interfaces. The process keeps its id."""
        return ["ip", "netns", "exec", self._names[host], "env", "-u", "P2P_SPADES_BIND"]

    def address(self, host):
        return self._addresses[host]

    def lose(self, percent):
        """Drop this share of the IP packets, in each direction."""
        self._drop(f"meta protocol ip numgen random mod 100 lt {percent}")

    def split(self, some, others):
        """Nothing passes between these two groups of hosts."""
        one, other = (", ".join(f"port{host}" for host in group) for group in (some, others))
        self._drop(f"iifname {{ {one} }} oifname {{ {other} }}")
        self._drop(f"iifname {{ {other} }} oifname {{ {one} }}")

    def block_multicast(self):
        self._drop("meta protocol ip meta pkttype multicast")

    def block_broadcast(self):
        self._drop("meta protocol ip meta pkttype broadcast")

    def firewall(self, host):
        """That host lets in only the replies to what it sent."""
        _nft(self._names[host], _FIREWALL)

    def block_udp(self):
        self._drop("meta l4proto udp")

    def heal(self):
        """End every loss, split, block and firewall."""
        for namespace in self._made:
            _nft(namespace, "flush ruleset")

    def count_packets(self, host):
        """Start counting the IPv4 packets that the host sends to anywhere but itself."""
        _nft(self._names[host], _COUNTER)

    def packets_sent(self, host):
        listing = _nft(self._names[host], "list table ip tally")
        return int(listing.split("packets")[1].split()[0])

    def change_address(self, host):
        """Give that host an address that nobody has had, and return it."""
        old = self._addresses[host]
        new = self._addresses[host] = f"{SUBNET}.{int(old.rpartition('.')[2]) + 10}"
        _ip(self._names[host], f"address del {old}/24 dev eth0", f"address add {new}/24 brd + dev eth0")
        return new

    def lose_the_router(self):
        """Every host makes up a link-local address, as on a bare cable."""
        for host, name in enumerate(self._names):
            new = self._addresses[host] = f"169.254.{host + 7}.{host + 1}"
            _ip(name, "address flush dev eth0", f"address add {new}/16 brd + dev eth0 scope link")

    def keep_only_ipv6(self):
        for host, name in enumerate(self._names):
            new = self._addresses[host] = f"{SUBNET_6}::{host + 1}"
            _ip(name, f"address del {SUBNET}.{host + 1}/24 dev eth0", f"address add {new}/64 dev eth0 nodad")

    def move_to_the_internet(self, host):
        """Under IPv6 there is no NAT, so that host's packets still come in, from another network."""
        _ip(self._names[host], f"address del {self._addresses[host]}/64 dev eth0")
        _ip(self._names[host], "address add 2001:db8:9::2/64 dev eth0 nodad")
        for name in self._names:
            _ip(name, "route add ::/0 dev eth0")

    def add_dead_interface(self, host, name="docker0", *, carrier=True, default_route=False):
        """A second interface that leads nowhere, as Docker or a VPN leaves. Returns its address."""
        subnet = f"172.17.{host}"
        _ip(
            self._names[host],
            f"link add {name} type veth peer name nowhere",
            f"address add {subnet}.1/24 brd + dev {name}",
            f"link set {name} up",
            f"link set nowhere {'up' if carrier else 'down'}",
            *([f"route replace default via {subnet}.254"] if default_route else []),
        )
        return f"{subnet}.1"

    def dig_a_tunnel(self, *hosts, delay_s):
        """Between two hosts, as Tailscale makes one. Returns their addresses in it."""
        addresses = [f"100.101.102.{host + 1}" for host in hosts]
        ends = [tunnel_end(self._names[host], "tailscale0") for host in hosts]
        for host, address in zip(hosts, addresses, strict=True):
            up = "link set tailscale0 up mtu 1280"
            _ip(
                self._names[host],
                f"address add {address}/32 dev tailscale0",
                up,
                "route add 100.64.0.0/10 dev tailscale0",
            )
        self._tunnels.enter_context(carrying(*ends, delay_s))
        return addresses

    def move_away(self, host):
        """That host is on no network with the others."""
        _ip(self._names[host], "address flush dev eth0", "address add 192.168.9.2/24 brd + dev eth0")
        self.split([host], [each for each in HOSTS if each != host])

    def default_route(self, present):
        """Give every host a default route, to a gateway that never answers, or take it away."""
        for name in self._names:
            _ip(name, f"route replace default via {GATEWAY}", *([] if present else ["route del default"]))

    def make_namespaces(self):
        for namespace in [self._switch, *self._names]:
            _run("ip", "netns", "add", namespace)
            self._made.append(namespace)
        _ip(self._switch, "link add switch up type bridge mcast_snooping 0")

    def plug_in(self):
        for host, name in enumerate(self._names):
            _ip(self._switch, f"link add port{host} up master switch type veth peer name eth0 netns {name}")
            address = f"address add {self.address(host)}/24 brd + dev eth0"
            # Without this a long write crosses as one packet, and loss hardly touches it.
            _ip(name, address, "link set lo up", "link set eth0 up gso_max_segs 1")
        deadline = time.monotonic() + 10
        while not self._has_carrier():
            if time.monotonic() > deadline:
                raise RuntimeError("the test hosts' links did not come up")
            time.sleep(0.02)

    def remove(self):
        """Also ends whatever a test left running on these hosts."""
        self._tunnels.close()
        while self._made:
            namespace = self._made.pop()
            with suppress(RuntimeError):
                for pid in _run("ip", "netns", "pids", namespace).split():
                    with suppress(ProcessLookupError):
                        os.kill(int(pid), signal.SIGKILL)
            with suppress(RuntimeError):
                _run("ip", "netns", "delete", namespace)

    def _has_carrier(self):
        # Asking about one link by name makes the kernel act on its carrier now, not within a second.
        ports = _ip(self._switch, *(f"link show port{host}" for host in HOSTS), "link show switch")
        cards = "".join(_ip(name, "link show eth0") for name in self._names)
        return (ports + cards).count("state UP") == 2 * len(HOSTS) + 1

    def _drop(self, match):
        _nft(self._switch, _FAULTS % f"{match} drop")


def _ip(namespace, *commands):
    return _run("ip", "-netns", namespace, "-batch", "-", script="\n".join(commands))


def _nft(namespace, script):
    return _run("ip", "netns", "exec", namespace, "nft", "--file", "-", script=script)


def _run(*command, script=""):
    done = subprocess.run(command, input=script + "\n", capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)}: {done.stderr.strip()}")
    return done.stdout
