import socket

import pytest

from p2p_spades.net import Address, Sighting, diagnose, doctor, firewalls, likeliest_cure, scope
from p2p_spades.net.doctor import Findings, Tcp, judge
from p2p_spades.net.scope import Scope, interface_of
from p2p_spades.net.virtual_machines import virtual_machine
from tests.net.support import HERE, TABLE, needs_all_of_loopback, node, on_a_loop

WIFI = interface_of("wlan0", "192.168.1.20", 24)
VPN = interface_of("wg0", "10.8.0.2", 24)
HOST = Address("192.168.1.21", 47810)


@pytest.fixture
def interfaces(monkeypatch):
    present = [WIFI]
    monkeypatch.setattr(scope, "list_interfaces", lambda: present)
    return present


def advice(system="linux", **found):
    diagnosis = judge(Findings(Scope(None), system, **found))
    assert not diagnosis.healthy
    return diagnosis.lines[diagnosis.lines.index("What to try, likeliest first:") + 1 :]


@needs_all_of_loopback
@on_a_loop
async def test_a_table_that_answers_is_healthy(monkeypatch):
    monkeypatch.setattr(doctor, "LISTEN_S", 1.0)
    async with node() as host:
        host.announce(TABLE)
        diagnosis = await diagnose(HERE, address := host.addresses[0])
    assert diagnosis.healthy
    assert f"  Kitchen at {address}" in diagnosis.lines
    assert f"{address}: UDP answers, and TCP answers." in diagnosis.lines


@on_a_loop
async def test_another_program_at_the_address_is_not_a_table(monkeypatch):
    monkeypatch.setattr(doctor, "LISTEN_S", 0.5)
    with socket.create_server((HERE, 0)) as other:
        diagnosis = await diagnose(HERE, Address(*other.getsockname()))
    assert not diagnosis.healthy
    assert "it is not a table" in "".join(diagnosis.lines)


@pytest.mark.usefixtures("interfaces")
@pytest.mark.parametrize(
    ("found", "words"),
    [
        ({}, "Is a table open?"),
        ({"sending_refused": True}, "refused to send"),
        ({"address": HOST, "answers_udp": True}, "TCP port 47810 is blocked"),
        ({"address": HOST, "tcp": Tcp.REFUSED}, "nothing listens on port 47810"),
        ({"address": HOST}, "machine is awake"),
        ({"address": Address("192.168.7.21", 47810)}, "on another network"),
        ({"address": Address("224.0.0.1", 47810)}, "No table can be at"),
        (
            {"address": Address(HOST.host, 5000), "sightings": [Sighting(TABLE, b"", HOST)]},
            f"heard at {HOST}",
        ),
        ({"system": "darwin", "address": HOST, "tcp": Tcp.NO_ROUTE}, "Local Network"),
    ],
)
def test_the_likeliest_cause_comes_first(found, words):
    assert words in advice(**found)[0]


@pytest.mark.usefixtures("interfaces")
@pytest.mark.parametrize(
    ("system", "tool", "command"),
    [
        ("linux", None, "sudo ufw allow 47809:47819/udp"),
        ("linux", "firewall-cmd", "sudo firewall-cmd --add-port=47809-47819/tcp"),
        ("win32", None, "protocol=UDP localport=47809-47819"),
        ("win32", None, "delete rule name=all dir=in program="),
        ("darwin", None, "socketfilterfw --unblockapp"),
    ],
)
def test_the_firewall_command_is_this_systems(system, tool, command, monkeypatch):
    monkeypatch.setattr(firewalls.shutil, "which", lambda _: tool)
    assert command in "\n".join(advice(system))


def test_the_cure_follows_the_interfaces(interfaces):
    assert "keeps the game on this machine" in likeliest_cure(HERE)
    interfaces.append(VPN)
    assert "A VPN is on (wg0)" in likeliest_cure(None)
    assert "10.8.0.2 is not on Wi-Fi or Ethernet" in likeliest_cure(VPN.host)
    interfaces.clear()
    assert "no Wi-Fi or Ethernet" in likeliest_cure(None)


def test_a_network_with_only_ipv6_is_named(interfaces):
    interfaces.append(interface_of("wlan0", "2001:db8::20", 64))
    assert "IPv6" not in likeliest_cure(None)
    interfaces.remove(WIFI)
    assert "only IPv6 addresses" in likeliest_cure(None)


@pytest.mark.parametrize(
    ("name", "host", "is_a_tunnel"),
    [("tailscale0", "100.101.1.2", True), ("utun4", "100.101.1.2", True), ("nordlynx", "10.5.0.2", False)],
)
def test_a_familys_tunnel_is_not_to_be_turned_off_or_shut_out(interfaces, name, host, is_a_tunnel):
    interfaces.append(interface_of(name, host, 32))
    assert bool(Scope(None).tunnel) is is_a_tunnel
    assert ("turn it off" in likeliest_cure(None)) is not is_a_tunnel
    assert ("localsubnet,100.64.0.0/10 " in firewalls.firewall_cure("win32")[-1]) is is_a_tunnel


def test_the_firewall_is_told_of_the_program_that_really_runs(monkeypatch):
    real = "/Library/Frameworks/Python.framework/Versions/3.12/Resources/Python.app/Contents/MacOS/Python"
    monkeypatch.setattr(firewalls.psutil.Process, "exe", lambda _: real)
    assert firewalls.firewall_cure("darwin")[-1].endswith(f'--unblockapp "{real}"')


@pytest.mark.usefixtures("interfaces")
@pytest.mark.parametrize(
    ("found", "words"),
    [
        ({"sightings": [Sighting(TABLE, b"", Address(WIFI.host, 47810))]}, "cannot be tested from here"),
        ({"address": Address(HERE, 47810), "tcp": Tcp.TABLE}, f"doctor {WIFI.host}:47810` on another"),
        ({"sightings": [Sighting(TABLE, b"", HOST)]}, f"doctor {HOST}` tests whether it gets in"),
        ({"address": HOST, "tcp": Tcp.OPEN, "answers_udp": True}, f"can reach the table at {HOST}"),
        ({"address": HOST, "tcp": Tcp.TABLE}, "Only TCP gets through"),
    ],
)
def test_good_news_claims_only_what_was_tested(found, words):
    assert words in "\n".join(judge(Findings(Scope(None), "linux", **found)).lines)


WSL = {"proc/sys/kernel/osrelease": "5.15.167.4-microsoft-standard-WSL2"}


@pytest.mark.parametrize(
    ("host", "files", "words"),
    [
        ("172.28.3.4", WSL, "WSL"),
        ("192.168.1.20", WSL | {"sys/class/net/loopback0": ""}, None),
        ("100.115.92.205", {}, "Chromebook"),
        ("172.17.0.2", {".dockerenv": ""}, "container"),
        ("10.0.2.15", {}, "virtual machine"),
        ("192.168.122.7", {"sys/class/dmi/id/sys_vendor": "QEMU"}, "virtual machine"),
        ("192.168.1.20", {"sys/class/dmi/id/sys_vendor": "LENOVO"}, None),
    ],
)
def test_a_linux_inside_another_computer_is_recognised(host, files, words, tmp_path):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = virtual_machine([interface_of("eth0", host, 24)], tmp_path)
    assert words in found if words else found is None
