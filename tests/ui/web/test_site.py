"""The guards on the HTTP side, tried with plain requests."""

import asyncio
import socket
import sys
import threading
from contextlib import ExitStack

import pytest

from p2p_spades.ui.web import browsers, codes, connections, links
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.screens.pages import PartingScreen
from p2p_spades.ui.web.site import MAX_BODY_BYTES, Site
from tests.ui.web.bare_page import SealedLink, request

SEVERAL_LOOPBACKS = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")


@pytest.fixture
def site():
    loop, known = asyncio.SelectorEventLoop(), {}
    site = Site("127.0.0.1", known.get)
    site.browsers = known
    loop.run_until_complete(site.open(0))
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield site
    asyncio.run_coroutine_threadsafe(site.close(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def issue(site, **options):
    browser = Browser(lambda: PartingScreen("A secret"))
    return site.codes.issue(lambda key: site.browsers.update({key: browser}), **options)


def enter(site, device=None, **body):
    """Gives the refusal, if any."""
    return SealedLink(site.codes.address, device).ask(body).get("error", "")


def entered(site):
    link = SealedLink(site.codes.address)
    assert link.ask({"ticket": issue(site).ticket}) == {}
    return link


def test_nothing_but_the_page_is_given_to_a_browser_that_has_entered_no_code(site):
    assert "A secret" in str(entered(site).ask({"after": None}))
    for body in ({"after": None}, {"act": "close", "saw": 0}):
        assert SealedLink(site.codes.address).ask(body)["needs_a_code"]


def test_a_browsers_public_key_is_no_use_without_its_secret(site):
    link = SealedLink(site.codes.address)
    link.key = entered(site).key
    assert link.post("/ask", link.sealed({"after": None})).status == 410


def test_requests_count_in_any_order_but_only_once(site):
    link = entered(site)
    stale, *sealed = (link.sealed({"act": ""}) for _ in range(links.MAX_OVERTAKEN + 2))
    order = [sealed[-1], sealed[0], sealed[0], sealed[-1], stale, sealed[1]]
    assert [link.post("/ask", each).status for each in order] == [200, 200, 410, 410, 410, 200]


def test_a_tap_that_was_lost_cannot_be_delivered_long_after_the_screen_has_changed(site, monkeypatch):
    monkeypatch.setattr(PartingScreen, "act", lambda *_: True)
    link = entered(site)
    tap = {"act": "queue", "saw": link.ask({"after": None})["serial"]}
    (browser,) = site.browsers.values()
    browser.refresh()
    assert link.ask(tap) == {}
    monkeypatch.setattr(browsers, "TAP_GOOD_FOR_S", -1)
    assert link.ask(tap) == {"is_refused": True}
    assert link.ask(tap | {"saw": browser.serial}) == {}


def test_a_damaged_request_or_a_weak_key_is_refused_and_spoils_nothing(site):
    link = entered(site)
    sealed = link.sealed({"act": ""})
    flipped = [
        sealed[:at] + bytes([sealed[at] ^ 1]) + sealed[at + 1 :] for at in (0, 16, 71, len(sealed) - 1)
    ]
    cut = [sealed[:size] for size in (0, 16, 20, 23, 30, 71, 80, -1)]
    assert {link.post("/ask", each).status for each in (*flipped, *cut)} == {410}
    assert {link.post("/link", key).status for key in (b"", bytes(32), b"\xff" * 32, b"x" * 33)} == {410}
    assert link.post("/ask", sealed).status == 200


@SEVERAL_LOOPBACKS
def test_a_device_that_opens_many_links_loses_only_its_own(site, monkeypatch):
    monkeypatch.setattr(links, "MAX_LINKS", 4)
    link = entered(site)
    greedy = [SealedLink(site.codes.address, "127.0.0.2").sealed({"act": ""}) for _ in range(6)]
    assert [link.post("/ask", each).status for each in greedy] == [410, 410, 410, 200, 200, 200]
    assert link.post("/ask", link.sealed({"act": ""})).status == 200


def test_the_page_comes_with_a_strict_policy_and_no_other_file_does(site):
    page = request(site.codes.address, "/")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    for path in ("/../site.py", "/%2e%2e/site.py", "/scripts/", "/site.py"):
        assert request(site.codes.address, path).status == 404


@pytest.mark.parametrize(
    "headers",
    [{"Host": "spades.example"}, {"Origin": "http://spades.example"}, {"Origin": "null"}, {"Origin": None}],
)
def test_another_site_is_refused(site, headers):
    assert request(site.codes.address, "/ask", entered(site).sealed({"act": ""}), headers).status == 403


def test_a_tables_code_serves_several_and_a_seats_code_one(site):
    tables, seats = issue(site), issue(site)
    seats.offer = print
    assert [enter(site, ticket=tables.ticket) for _ in range(2)] == ["", ""]
    assert [bool(enter(site, digits=seats.digits)) for _ in range(2)] == [False, True]
    site.codes.withdraw(tables)
    assert "no longer shown" in enter(site, ticket=tables.ticket)


@pytest.mark.parametrize("typed", ["824 967", "824-967", "٨٢٤٩٦٧", "８２４９６７", "\u200f۸۲۴ ۹۶۷"])
def test_the_digits_are_taken_as_people_type_them(site, typed):
    issue(site).digits = "824967"
    assert enter(site, digits=typed) == ""


@SEVERAL_LOOPBACKS
def test_a_device_that_guesses_stops_only_itself_and_guesses_are_bounded_in_all(site):
    code = issue(site)

    def guess_from(device):
        refusals = [enter(site, device, digits="0") for _ in range(3 * codes.MAX_GUESSES_A_DEVICE)]
        return sum("not the six digits" in each for each in refusals)

    assert guess_from("127.0.0.2") == codes.MAX_GUESSES_A_DEVICE
    assert "Too many wrong tries" in enter(site, "127.0.0.2", digits=code.digits)
    assert enter(site, digits=code.digits) == ""
    assert (
        sum(guess_from(f"127.0.0.{n}") for n in range(3, 9)) == codes.MAX_GUESSES - codes.MAX_GUESSES_A_DEVICE
    )
    assert enter(site, ticket=code.ticket) == ""


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(b"{", id="broken"),
        pytest.param(b"[" * 10_000, id="deep"),
        pytest.param(b"\xff", id="not text"),
        pytest.param(b'{"ticket": 1}', id="not a ticket"),
        pytest.param(b'{"digits": "\\ud800"}', id="half a character"),
    ],
)
def test_a_bad_body_gets_a_sentence(site, body):
    issue(site)
    assert SealedLink(site.codes.address).ask(body)["error"].endswith(".")


def test_a_large_body_is_refused_before_it_is_sent(site):
    answer = request(site.codes.address, "/ask", b"", headers={"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert answer.status == 413


def test_far_larger_headers_than_a_browser_sends_are_refused(site):
    assert request(site.codes.address, "/", headers={"Cookie": "x" * 8000}).status == 200
    with pytest.raises(ConnectionError):
        request(site.codes.address, "/", headers={f"Extra-{number}": "x" * 8000 for number in range(5)})


def test_a_code_that_may_not_be_typed_has_no_digits_to_guess(site):
    issue(site, may_be_typed=False)
    assert "not the six digits" in enter(site, digits="")


def test_one_device_cannot_take_every_connection(site, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS_A_DEVICE", 2)
    with ExitStack() as stack:
        first, _, extra = (
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port))) for _ in range(3)
        )
        assert extra.recv(1) == b""
        first.sendall(f"GET / HTTP/1.1\r\nHost: {site.codes.address}\r\n\r\n".encode())
        assert first.recv(12) == b"HTTP/1.1 200"


def test_a_silent_connection_is_dropped(site, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_ALLOWED_S", 0.01)
    with socket.create_connection(("127.0.0.1", site.port)) as silent:
        assert silent.recv(1) == b""
