"""However many phones a computer runs, it needs two ports and few files. macOS allows 256 by default."""

import sys
from urllib.parse import urlsplit

import psutil
import pytest

from tests.ui.web.bare_page import BarePage

pytestmark = [pytest.mark.long, pytest.mark.skipif(sys.platform != "linux", reason="counts Linux's files")]

MOST_FILES = 128
CONNECTIONS_OF_A_BROWSER = 6
NAMES = ("Flo", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lee", "Max")


def sit_down(url, names):
    phones = []
    for name in names:
        phones.append(BarePage(url).sit_down(name))
        phones[-1].find(screen="lobby")
    return phones


def check(computer, phones):
    """These pages hang up after each request, so the connections that browsers would keep are added."""
    process = psutil.Process(computer.process.pid)
    page_port = urlsplit(computer.sees("phone_code")["url"]).port
    own_port = int(computer.sees("listening")["address"].rpartition(":")[2])
    sockets = process.net_connections("tcp")
    assert {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN} == {page_port, own_port}
    files = process.num_fds() + CONNECTIONS_OF_A_BROWSER * len(phones)
    print(f"{len(phones)} phones need {files} files.")
    assert files <= MOST_FILES


def open_table(party):
    computer = party.arrive("phones", "--open")
    url = computer.sees("phone_code")["url"]
    psutil.Process(computer.process.pid).rlimit(psutil.RLIMIT_NOFILE, (MOST_FILES, MOST_FILES))
    return computer, url


def test_eight_phones_at_one_table(party):
    computer, url = open_table(party)
    phones = sit_down(url, NAMES)
    for phone in phones[1:4]:  # the host of an open table is not asked
        phone.press("Agree")
    for phone in phones:
        phone.find(screen="table")
    assert all(phone.cards for phone in phones[:4])
    check(computer, phones)


def test_and_with_another_computer_that_runs_four_people(party):
    computer, url = open_table(party)
    first = sit_down(url, NAMES[:2])
    guest = party.arrive("join", party.address)
    guest.sees("lobby")
    guest.send(phones=True)
    far_url = guest.sees("phone_code")["url"]
    far = sit_down(far_url, ["Ned"])
    phones = first + sit_down(url, NAMES[2:])
    far += sit_down(far_url, ["Oz", "Pat"])
    for phone in (first[1], far[0]):
        phone.press("Agree")
    for phone in phones + far:
        phone.find(screen="table")
    assert all(phone.cards for phone in (*first, far[0]))
    check(computer, phones)
    check(guest, far)
