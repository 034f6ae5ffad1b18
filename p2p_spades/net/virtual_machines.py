"""Signs that this Linux lives inside another computer, on a private network that nobody else can reach."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Network
from pathlib import Path

from p2p_spades.net.address import PORTS
from p2p_spades.net.scope import Interface, Kind

_CHROMEBOOK = IPv4Network("100.115.92.0/24")
_VIRTUAL_MACHINE_NAT = IPv4Network("10.0.2.0/24")  # VirtualBox's and QEMU's
_MAKERS = ("qemu", "vmware", "virtualbox", "parallels", "virtual machine", "apple virtualization")

_MEANWHILE = "Joining by address works as it is. To host,"


def virtual_machine(interfaces: Sequence[Interface], root: Path = Path("/")) -> str | None:
    """What it seems to be, and what to do about it."""

    def has_address_in(network: IPv4Network) -> bool:
        return any(each.ip.ip in network for each in interfaces if each.kind is Kind.HOME)

    def read(path: str) -> str:
        with suppress(OSError):
            return (root / path).read_text(errors="replace").lower()
        return ""

    if has_address_in(_CHROMEBOOK):
        return (
            f"This is a Chromebook's Linux, which has a private network. {_MEANWHILE} forward TCP port "
            f"{PORTS[0]} in the Linux settings, and give the others the Chromebook's Wi-Fi address."
        )
    if (root / ".dockerenv").exists() or (root / "run/.containerenv").exists():
        return (
            f"This is a container, which usually has a private network. {_MEANWHILE} start it with "
            f"`--network host`, or publish TCP port {PORTS[0]} and give the others the outer address."
        )
    if "wsl2" in read("proc/sys/kernel/osrelease"):
        is_mirrored = (root / "sys/class/net/loopback0").exists()
        return None if is_mirrored else (
            f"This is WSL, which has a private network inside Windows. {_MEANWHILE} run the game in Windows "
            f"itself, or forward TCP port {PORTS[0]} and give the others Windows' address."
        )  # fmt: skip
    maker = read("sys/class/dmi/id/sys_vendor") + read("sys/class/dmi/id/product_name")
    if has_address_in(_VIRTUAL_MACHINE_NAT) or any(each in maker for each in _MAKERS):
        return (
            f"This seems to be a virtual machine, which may be behind NAT. {_MEANWHILE} set its network "
            "adapter to bridged."
        )
    return None
