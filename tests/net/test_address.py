import socket
import sys
from types import SimpleNamespace

import pytest

from p2p_spades.errors import Trouble
from p2p_spades.net import Address, resolve, scope
from p2p_spades.net.ports import bind_both
from p2p_spades.net.scope import Kind, Scope, interface_of
from tests.net.support import HERE, on_a_loop


def test_an_address_reads_back_as_it_is_written():
    assert str(Address.parse(" 192.168.1.20:5000 ")) == "192.168.1.20:5000"
    assert Address.parse("192.168.1.20") == Address("192.168.1.20", 47810)
    assert str(Address.parse("[FD00:0::20]:5000")) == "[fd00::20]:5000"
    assert Address.parse("fd00::20") == Address.parse("[fd00::20]") == Address("fd00::20", 47810)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "kitchen",
        "1.2.3",
        "1.2.3.256",
        "fe80::1%eth0",
        "[::1]:0",
        "1.2.3.4:",
        "1.2.3.4:0",
        "1.2.3.4:65536",
        "1.2.3.4:٨٠",
    ],
)
def test_what_is_not_an_address_is_refused(text):
    with pytest.raises(ValueError, match="is not a"):
        Address.parse(text)


@pytest.fixture
def laptop(monkeypatch):
    interfaces = [interface_of("wlan0", "192.168.1.20", 24), interface_of("lo", HERE, 8)]
    monkeypatch.setattr(scope, "list_interfaces", lambda: interfaces)


@pytest.mark.usefixtures("laptop")
@pytest.mark.parametrize(
    "host", ["0.0.0.0", "224.0.0.1", "255.255.255.255", "192.168.1.255", "169.254.7.7", "127.255.255.255"]
)
def test_only_a_single_machine_may_be_reached(host):
    assert Scope(None).may_reach("192.168.1.21")
    assert not Scope(None).may_reach(host)


@pytest.mark.parametrize(
    ("other", "first"),
    [
        (("wlan0", "192.168.1.20", 24), "192.168.1.20"),
        (("docker0", "172.17.0.1", 16), "2001:db8::20"),
        (("wlan0", "169.254.3.4", 16), "2001:db8::20"),
        (("wlan0", "192.0.0.1", 29), "2001:db8::20"),
    ],
)
def test_an_ipv6_address_is_given_out_only_while_a_home_has_no_ipv4(monkeypatch, other, first):
    interfaces = [interface_of("wlan0", "2001:db8::20", 128)]
    monkeypatch.setattr(scope, "list_interfaces", lambda: interfaces)
    running = Scope(None)
    interfaces.append(interface_of(*other))
    running.refresh()
    assert running.hosts[0] == first
    assert running.may_reach("192.168.1.21")
    callers = ["2001:db8::21", "2001:db8:9::2", "fe80::21", "ff02::1", "::", "::ffff:172.17.0.2"]
    assert [*filter(running.may_answer, callers)] == ["2001:db8::21"]


def test_bound_to_loopback_nothing_else_may_be_reached():
    assert Scope(HERE).may_reach("127.0.0.9")
    assert not any(map(Scope(HERE).may_reach, ["192.168.1.21", "2001:db8::21"]))


@pytest.mark.usefixtures("laptop")
@pytest.mark.parametrize("bind", ["192.168.1.99", "0.0.0.0", "127.255.255.255", "wlan0", "127.x", ""])
def test_binding_to_what_is_not_ours_names_what_is(bind):
    with pytest.raises(Trouble, match=r"not an address of this machine, which has 192\.168\.1\.20"):
        Scope(bind)


@pytest.mark.parametrize(
    ("name", "host", "kind"),
    [
        ("wlp3s0", "192.168.1.20", Kind.HOME),
        ("en0", "192.168.1.20", Kind.HOME),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20", Kind.HOME),
        ("docker0", "172.17.0.1", Kind.VIRTUAL),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", Kind.VIRTUAL),
        ("utun3", "10.8.0.2", Kind.VPN),
        ("TAP-Windows Adapter V9", "10.8.0.2", Kind.VPN),
        ("en1", "169.254.3.4", Kind.DIRECT),
        ("en0", "fe80::20", Kind.DEAD),
        ("Teredo Pseudo-Interface", "2001:0:2851:782c::1", Kind.DEAD),
        ("Hyper-V Virtual Ethernet Adapter", "169.254.3.4", Kind.DEAD),
    ],
)
def test_an_interface_is_known_by_its_name_and_address(name, host, kind):
    assert interface_of(name, host, 24).kind is kind


@pytest.fixture
def lookups(monkeypatch):
    asked = []

    def getaddrinfo(host, port, *_):
        asked.append(host)
        if host != "kitchen.local":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("192.168.1.21", port))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return asked


@pytest.mark.usefixtures("laptop", "lookups")
@on_a_loop
async def test_a_machines_name_is_looked_up():
    assert await resolve("kitchen.local:5000", None) == Address("192.168.1.21", 5000)
    with pytest.raises(Trouble, match="No machine is called 'attic'"):
        await resolve("attic", None)
    with pytest.raises(Trouble, match="not a port"):
        await resolve("kitchen.local:x", None)


@on_a_loop
async def test_bound_to_loopback_no_name_is_looked_up(lookups):
    assert await resolve("localhost", HERE) == Address(HERE, 47810)
    with pytest.raises(Trouble, match="keeps the game on this machine"):
        await resolve("kitchen.local", HERE)
    assert not lookups


def test_the_address_that_windows_keeps_for_a_disconnected_adapter_is_not_given_out(monkeypatch):
    adapters = {"Ethernet": ("Realtek PCIe GbE", "192.168.0.9"), "Wi-Fi": ("Intel Wi-Fi 6", "192.168.1.20")}
    described = [
        SimpleNamespace(nice_name=description, index=1, ips=[SimpleNamespace(ip=host, network_prefix=24)])
        for description, host in adapters.values()
    ]
    states = {name: SimpleNamespace(isup=name == "Wi-Fi") for name in adapters}
    hosts = {name: [SimpleNamespace(address=host)] for name, (_, host) in adapters.items()}
    monkeypatch.setattr(scope.ifaddr, "get_adapters", lambda: described)
    monkeypatch.setattr(scope.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(scope.psutil, "net_if_addrs", lambda: hosts)
    assert Scope(None).hosts == ["192.168.1.20"]


def test_an_adapter_whose_state_cannot_be_read_hides_no_interface(monkeypatch):
    def fail():
        raise OSError("Operation not supported")

    wifi = SimpleNamespace(
        nice_name="wlan0", index=1, ips=[SimpleNamespace(ip="192.168.1.20", network_prefix=24)]
    )
    monkeypatch.setattr(scope.ifaddr, "get_adapters", lambda: [wifi])
    monkeypatch.setattr(scope.psutil, "net_if_stats", fail)
    assert Scope(None).hosts == ["192.168.1.20"]


def test_this_systems_own_interfaces_can_be_listed():
    assert (HERE, Kind.LOOPBACK) in [(each.host, each.kind) for each in scope.list_interfaces()]


@pytest.mark.skipif(sys.platform != "win32", reason="other systems never give a port out twice")
def test_windows_is_asked_to_give_a_port_to_one_node_only(monkeypatch):
    options = []
    monkeypatch.setattr(socket.socket, "setsockopt", lambda _, *option: options.append(option))
    for each in bind_both(HERE, 0):
        each.close()
    assert (socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1) in options
