"""Why can't I see or reach the table?

Looking at the network and judging what was seen are kept apart, so that every verdict can be tested without
the network that causes it.
"""

import asyncio
import errno
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from ipaddress import ip_address

from p2p_spades.errors import PROGRAM
from p2p_spades.net.address import DISCOVERY_PORT, PORTS, Address, is_loopback
from p2p_spades.net.beacon import Sighting
from p2p_spades.net.finder import Finder, ask_by_tcp, ask_by_udp, connect
from p2p_spades.net.firewalls import GAME_PORTS, firewall_cure, firewall_in_force
from p2p_spades.net.ports import bind_both
from p2p_spades.net.scope import TAILSCALES_NETWORK, Interface, Kind, Scope
from p2p_spades.net.virtual_machines import virtual_machine

LISTEN_S = 2.0

PERMISSION_NOTICE = (
    "Your system may ask whether this program can use the local network: allow it, so that the other "
    "players can reach you."
)

_MACOS_CURE = (
    "macOS may be keeping this terminal off the local network: allow it in System Settings > "
    "Privacy & Security > Local Network, then open the terminal again. Or use Apple's own Terminal, which "
    "needs no permission."
)
_GUEST_CURE = "Guest Wi-Fi and phone hotspots often keep machines apart: put everyone on the main network."
_KINDS = {
    Kind.HOME: "Wi-Fi or Ethernet",
    Kind.DIRECT: "a cable or Wi-Fi with no router",
    Kind.VIRTUAL: "for containers or virtual machines",
    Kind.VPN: "a VPN",
    Kind.LOOPBACK: "this machine only",
    Kind.DEAD: "not connected",
}


class Tcp(Enum):
    """What came of a TCP connection."""

    TABLE = "answers"
    OPEN = "connects"
    REFUSED = "is refused"
    NO_ROUTE = "has no route to it"
    SILENT = "gets no answer"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    lines: list[str]
    healthy: bool


@dataclass(slots=True)
class Findings:
    scope: Scope
    system: str = sys.platform
    free_ports: list[int] = field(default_factory=list)
    hears_beacons: bool = True
    sending_refused: bool = False
    sightings: list[Sighting] = field(default_factory=list)
    address: Address | None = None
    answers_udp: bool = False
    tcp: Tcp = Tcp.SILENT
    firewall: str | None = None
    virtual_machine: str | None = None


async def diagnose(bind: str | None, address: Address | None) -> Diagnosis:
    scope = Scope(bind)
    findings = Findings(scope, free_ports=[port for port in PORTS if _is_free(bind, port)], address=address)
    if not scope.confined:
        findings.firewall = await asyncio.to_thread(firewall_in_force, findings.system)
        findings.virtual_machine = virtual_machine(scope.interfaces)
    async with Finder(bind) as finder, asyncio.TaskGroup() as probes:
        if address and scope.may_reach(address.host):
            probes.create_task(_probe_udp(findings, address))
            probes.create_task(_probe_tcp(findings, address))
        await asyncio.sleep(LISTEN_S)
        findings.sightings = finder.sightings
        findings.hears_beacons = finder.hears_beacons
        findings.sending_refused = bool(finder.refusals)
    return judge(findings)


def likeliest_cure(bind: str | None) -> str:
    """What to try when nobody is found. Sends nothing."""
    scope = Scope(bind)
    findings = Findings(scope, virtual_machine=virtual_machine(scope.interfaces))
    return next(iter(_local_causes(findings)), None) or (
        "Check that everyone is on the same Wi-Fi, not a guest network, and that firewalls allow "
        f"{GAME_PORTS}. `{PROGRAM} doctor` can tell you more."
    )


def judge(findings: Findings) -> Diagnosis:
    """Says only what was tested. No machine can test whether others get in to it."""
    address, lines = findings.address, [*_describe(findings), ""]
    reached = findings.tcp is Tcp.TABLE or (findings.answers_udp and findings.tcp is Tcp.OPEN)
    if address and not reached:
        return Diagnosis([*lines, *_what_to_try(_address_causes(findings, address))], False)
    tables = [address] if address else [each.address for each in findings.sightings]
    if not tables:
        return Diagnosis([*lines, *_what_to_try(_silence_causes(findings))], False)
    others = [each for each in tables if not _is_own(findings, each)]
    if others and address:
        lines.append(f"This machine can reach the table at {address}.")
        if not findings.answers_udp:
            lines.append("Only TCP gets through, so it may not be listed. Join it by its address.")
    elif others:
        lines.append(f"This machine hears a table. `{PROGRAM} doctor {others[0]}` tests whether it gets in.")
    if len(others) < len(tables):
        lines += _about_hosting(findings, next(each for each in tables if each not in others).port)
    return Diagnosis(lines, True)


def _about_hosting(findings: Findings, port: int) -> list[str]:
    lines = ["A table is open on this machine. Whether others can get in to it cannot be tested from here."]
    if not is_loopback(host := findings.scope.hosts[0]):
        lines.append(f"To test that, run `p2p-spades doctor {Address(host, port)}` on another machine.")
    firewall = firewall_cure(findings.system, findings.firewall) if findings.firewall else []
    causes = [*_local_causes(findings), *firewall]
    return [*lines, *_what_to_try(causes)] if causes else lines


def _what_to_try(causes: list[str]) -> list[str]:
    return ["What to try, likeliest first:", *(f"  {line}" for line in causes)]


def _is_own(findings: Findings, address: Address) -> bool:
    return is_loopback(address.host) or any(each.host == address.host for each in findings.scope.interfaces)


def _is_free(bind: str | None, port: int) -> bool:
    try:
        for each in bind_both(bind or "", port):
            each.close()
    except OSError:
        return False
    return True


async def _probe_udp(findings: Findings, address: Address) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(ask_by_udp(address, findings.scope), LISTEN_S)
        findings.answers_udp = True


async def _probe_tcp(findings: Findings, address: Address) -> None:
    try:
        # Longer than the others: Windows retries for two seconds before it reports a refusal.
        async with asyncio.timeout(2 * LISTEN_S):
            _, writer = await connect(address, findings.scope)
    except ConnectionRefusedError:
        findings.tcp = Tcp.REFUSED
    except OSError as error:
        unreachable = error.errno in (errno.EHOSTUNREACH, errno.ENETUNREACH)
        findings.tcp = Tcp.NO_ROUTE if unreachable else Tcp.SILENT
    else:
        writer.close()
        findings.tcp = Tcp.OPEN
        with suppress(TimeoutError):
            await asyncio.wait_for(ask_by_tcp(address, findings.scope), LISTEN_S)
            findings.tcp = Tcp.TABLE


def _describe(findings: Findings) -> list[str]:
    lines = ["Interfaces:"]
    lines += [f"  {each.name}: {each.ip} ({_KINDS[each.kind]})" for each in findings.scope.announced]
    lines.append(f"Ports: {len(findings.free_ports)} of {PORTS[0]}-{PORTS[-1]} are free.")
    if not findings.free_ports:
        lines.append("  A new game will take some other port, which a firewall may block.")
    if not findings.hears_beacons:
        lines.append(f"  Another program holds UDP port {DISCOVERY_PORT}, so beacons are not heard.")
    lines.append("Tables heard:" if findings.sightings else "Tables heard: none.")
    lines += [f"  {each.announcement.name} at {each.address}" for each in findings.sightings]
    if findings.address and findings.scope.may_reach(findings.address.host):
        udp = "answers" if findings.answers_udp else "gets no answer"
        lines.append(f"{findings.address}: UDP {udp}, and TCP {findings.tcp.value}.")
    return lines


def _of_kind(findings: Findings, kind: Kind) -> list[Interface]:
    return [each for each in findings.scope.interfaces if each.kind is kind]


def _local_causes(findings: Findings) -> list[str]:
    """What this machine's own setup suggests."""
    if findings.scope.confined:
        return [
            f"Binding to {findings.scope.bind} keeps the game on this machine. "
            "Leave out --bind and P2P_SPADES_BIND to play over the network."
        ]
    causes = []
    is_on_a_network = bool(_of_kind(findings, Kind.HOME))
    if not is_on_a_network and _of_kind(findings, Kind.DIRECT):
        causes.append(
            "This machine found no router, so it reaches only others on the same cable or switch that found "
            "none either. If there should be a router, connect again."
        )
    elif not is_on_a_network:
        causes.append(
            f"{findings.scope.bind} is not on Wi-Fi or Ethernet. Leave out --bind and P2P_SPADES_BIND."
            if findings.scope.bind
            else "This machine has no usable address: it seems to be on no Wi-Fi or Ethernet. Connect it to "
            "the others' network. On a bare cable, set the connection to Link-Local Only."
        )
    if findings.scope.has_only_ipv6 and not findings.scope.bind:
        causes.append("This machine has only IPv6 addresses, so it meets only others that have IPv6 on.")
    if vpns := _of_kind(findings, Kind.VPN):
        other_way = "Somebody far away can join through it" if vpns[0].is_a_tunnel else "Or turn it off"
        causes.append(f"A VPN is on ({vpns[0].name}). Let it allow the local network. {other_way}.")
    if findings.virtual_machine:
        causes.append(findings.virtual_machine)
    if findings.system == "darwin":
        refused = findings.sending_refused or findings.tcp is Tcp.NO_ROUTE
        causes.insert(0 if refused else len(causes), _MACOS_CURE)
    elif findings.sending_refused:
        causes.append("This machine refused to send to the network: a firewall or a VPN here is blocking it.")
    return causes


def _silence_causes(findings: Findings) -> list[str]:
    unhosted = "Is a table open? One player runs `p2p-spades host`."
    if findings.scope.confined:
        return [unhosted, *_local_causes(findings)]
    return [
        *_local_causes(findings),
        unhosted,
        f"Join by the address on the host's screen, which needs no beacon: `{PROGRAM} join ADDRESS`.",
        *firewall_cure(findings.system, findings.firewall),
        _GUEST_CURE,
    ]


def _address_causes(findings: Findings, address: Address) -> list[str]:
    if not findings.scope.may_reach(address.host):
        unusable = [f"No table can be at {address.host}. Use the address on the host's screen."]
        return _local_causes(findings) if findings.scope.confined else unusable
    others = [str(each.address) for each in findings.sightings if each.address != address]
    causes = [f"A table was heard at {others[0]}. Is that the one?"] if others else []
    firewall = [] if is_loopback(address.host) else firewall_cure(findings.system)
    if findings.answers_udp:
        return [f"The table is there, but TCP port {address.port} is blocked on the way.", *firewall]
    if findings.tcp is Tcp.OPEN:
        why = "it is not a table, or it is an older release and UDP is blocked on the way"
        return [*causes, f"Something listens at {address}, but {why}.", *firewall]
    if findings.tcp is Tcp.REFUSED:
        why = f"nothing listens on port {address.port}. Is the table hosted, and on that port?"
        return [*causes, f"That machine is there, but {why}", *firewall]
    if any(each.address == address for each in findings.sightings):
        blocked = (
            "The table's beacon is heard but nothing gets in to it, so its firewall is the likely cause."
        )
        return [blocked, *firewall]
    if ip_address(address.host) in TAILSCALES_NETWORK:
        causes.append(f"{address.host} is reached through a tunnel. Check that it is on, at both ends.")
    elif not any(ip_address(address.host) in each.ip.network for each in findings.scope.interfaces):
        causes.append(f"{address.host} is on another network than this machine. Join the same Wi-Fi.")
    asleep = "Check the address on the host's screen, and that its machine is awake."
    return [*causes, *_local_causes(findings), asleep, *firewall, _GUEST_CURE]
