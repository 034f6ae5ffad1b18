"""Whether this machine has a firewall on, and the commands that let the game through one."""

import re
import shutil
import subprocess
from contextlib import suppress

import psutil

from p2p_spades.net.address import DISCOVERY_PORT, PORTS
from p2p_spades.net.scope import TAILSCALES_NETWORK, Scope

_FIRST, _LAST = DISCOVERY_PORT, PORTS[-1]
GAME_PORTS = f"TCP and UDP ports {_FIRST}-{_LAST}"

_MACOS_TOOL = "/usr/libexec/ApplicationFirewall/socketfilterfw"
_WINDOWS_POLICY = r"HKLM\SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy"

# For each system: a firewall, a command that only reads, and what it prints when that firewall is on.
_SIGNS = {
    "win32": [("Windows Firewall", f"reg query {_WINDOWS_POLICY} /s /v EnableFirewall", r"0x1\b")],
    "darwin": [("the macOS firewall", f"{_MACOS_TOOL} --getglobalstate", r"State = [12]")],
    "linux": [
        ("ufw", "cat /etc/ufw/ufw.conf", r"^ENABLED=yes"),
        ("firewalld", "firewall-cmd --state", r"^running"),
        # These two answer only to root.
        ("nftables", "nft list chains", r"hook input .*policy drop"),
        ("iptables", "iptables -S INPUT", r"^-P INPUT DROP"),
    ],
}


def firewall_in_force(system: str) -> str | None:
    """Its name. None does not prove that there is none."""
    for name, command, sign in _SIGNS.get(system, ()):
        with suppress(OSError, subprocess.TimeoutExpired):
            ran = subprocess.run(command.split(), stdin=subprocess.DEVNULL, capture_output=True, timeout=3)
            if re.search(sign.encode(), ran.stdout, re.MULTILINE):
                return name
    return None


def firewall_cure(system: str, here: str | None = None) -> list[str]:
    """`here` is a firewall seen on this machine. The host's is taken to be of the same system."""
    if here:
        advice = f"This machine has a firewall on ({here}). To host here, or to see tables listed, it"
    else:
        advice = "A firewall, here or on the host's machine,"
    who = ", as an administrator in Command Prompt" if system == "win32" else ""
    commands = (f"  {command}" for command in _commands(system, here))
    return [f"{advice} must let in {GAME_PORTS}. On this system{who}:", *commands]


def _commands(system: str, firewall: str | None) -> list[str]:
    # Not `sys.executable`, which may only start the real one: in a Windows venv, or a macOS framework.
    program = psutil.Process().exe()
    protocols = ("tcp", "udp")
    if system == "win32":
        netsh = "netsh advfirewall firewall"
        # Its addresses are each a network of one, so `localsubnet` leaves out whoever comes through it.
        tunnel = Scope(None).tunnel
        far = f",{TAILSCALES_NETWORK}" if tunnel and tunnel.ip in TAILSCALES_NETWORK else ""
        allow = f"{netsh} add rule name=p2p-spades dir=in action=allow remoteip=localsubnet{far}"
        return [
            "rem If Windows once asked and was told Cancel, it made rules that block, and those come first.",
            f'{netsh} delete rule name=all dir=in program="{program}"',
            *(f"{allow} protocol={each.upper()} localport={_FIRST}-{_LAST}" for each in protocols),
        ]
    if system == "darwin":
        return [f'sudo {_MACOS_TOOL} --{action} "{program}"' for action in ("add", "unblockapp")]
    if firewall == "nftables":
        return [f"in its input chain, add: {each} dport {_FIRST}-{_LAST} accept" for each in protocols]
    if firewall == "iptables":
        tool = "ip6tables" if Scope(None).has_only_ipv6 else "iptables"
        return [f"sudo {tool} -I INPUT -p {each} --dport {_FIRST}:{_LAST} -j ACCEPT" for each in protocols]
    if firewall != "ufw" and shutil.which("firewall-cmd"):
        return [f"sudo firewall-cmd --add-port={_FIRST}-{_LAST}/{each}" for each in protocols]
    return [f"sudo ufw allow {_FIRST}:{_LAST}/{each}" for each in protocols]
