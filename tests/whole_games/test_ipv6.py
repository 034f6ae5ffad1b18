"""A network that gives out only IPv6 addresses, as some phones' hotspots do."""

import subprocess
import sys

import pytest

from tests.whole_games.party import AUTO
from tests.whole_games.sofa import sofa

pytestmark = pytest.mark.long

_CALL = """import socket, sys
with socket.create_connection((sys.argv[1], sys.argv[2]), timeout=30) as call:
    call.sendall(sys.argv[3].encode())
    print(call.recv(100))
"""


def test_a_computer_finds_the_table_and_a_phone_scans_its_code(lan_party):
    lan_party.hosts.keep_only_ipv6()
    host = lan_party.arrive("host", "--open", "--bots", 1, "--hands", 1, *AUTO)
    host.sees("lobby")
    lan_party.arrive("join", *AUTO).sees("lobby")
    host.send(phones=True)
    url = host.sees("phone_code")["url"]
    assert url.startswith(f"http://[{lan_party.hosts.address(0)}]:47809/#")
    with sofa(lan_party, machine=2) as family:
        family.sit_down(url, "Cy")
        family.agree()
        family.play_until(host, cards=51)
        lan_party.finish()


def test_a_guest_that_is_bound_to_one_address_joins_by_address(lan_party):
    hosts = lan_party.hosts
    hosts.keep_only_ipv6()
    lan_party.arrive("host", "--open", "--bots", 2, "--hands", 1, *AUTO).sees("lobby")
    lan_party.arrive("join", hosts.address(0), "--bind", hosts.address(1), *AUTO)
    lan_party.finish()


def test_neither_port_answers_beyond_the_home(lan_party):
    def is_answered(machine, port, request):
        command = [*hosts.prefix(machine), sys.executable, "-c", _CALL, hosts.address(0), str(port), request]
        called = subprocess.run(command, capture_output=True, text=True, check=False)
        assert called.stdout or "ConnectionResetError" in called.stderr
        return called.stdout.strip() not in ("", "b''")

    hosts = lan_party.hosts
    hosts.keep_only_ipv6()
    hosts.move_to_the_internet(3)
    host = lan_party.arrive("host")
    host.sees("lobby")
    host.send(phones=True)
    host.sees("phone_code")
    for port, request in ((47809, "GET / HTTP/1.0\r\n\r\n"), (47810, "SPDS?")):
        assert (is_answered(1, port, request), is_answered(3, port, request)) == (True, False)
