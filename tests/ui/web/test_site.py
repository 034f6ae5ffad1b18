"""The guards on the HTTP side, tried with plain requests."""

import asyncio
import socket
import threading
from contextlib import ExitStack

import pytest

from p2p_spades.ui.web import codes, connections
from p2p_spades.ui.web.browsers import Browser, hash_of
from p2p_spades.ui.web.screens.pages import PartingScreen
from p2p_spades.ui.web.site import MAX_BODY_BYTES, Site
from tests.ui.web.bare_page import request


@pytest.fixture
def site():
    loop, browsers = asyncio.SelectorEventLoop(), {}
    site = Site("127.0.0.1", browsers.get)
    site.browsers = browsers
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
    return site.codes.issue(lambda token: site.browsers.update({token: browser}), **options)


def enter(site, **body):
    return request(site.codes.address, "/enter", body)


def test_nothing_but_the_page_is_given_without_a_token(site):
    token = enter(site, ticket=issue(site).ticket).json["token"]
    assert "A secret" in request(site.codes.address, "/state", token=token).text
    for wrong in ("", token[:-1], "é", hash_of(token)):
        assert request(site.codes.address, "/state", token=wrong).status == 401
        assert request(site.codes.address, "/act", {}, token=wrong).status == 401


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
def test_another_site_is_refused_even_with_the_ticket(site, headers):
    assert (
        request(site.codes.address, "/enter", {"ticket": issue(site).ticket}, headers=headers).status == 403
    )


def test_a_tables_code_serves_several_and_a_seats_code_one(site):
    tables, seats = issue(site), issue(site, for_one=True)
    assert len({enter(site, ticket=tables.ticket).json["token"] for _ in range(2)}) == 2
    assert [enter(site, digits=seats.digits).status for _ in range(2)] == [200, 403]
    site.codes.withdraw(tables)
    assert "no longer shown" in enter(site, ticket=tables.ticket).json["error"]


def test_five_wrong_guesses_change_the_digits_and_pause_typing_but_not_scanning(site):
    code = issue(site)
    code.digits = "123456"
    assert enter(site, digits="123 456").status == 200
    code.digits = "secret"
    assert {enter(site, digits="654321").status for _ in range(codes.MAX_WRONG_GUESSES)} == {403}
    assert code.digits.isdigit()
    assert enter(site, digits=code.digits).status == 429
    assert enter(site, ticket=code.ticket).status == 200


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(b"{", 400, id="broken"),
        pytest.param(b"[" * 10_000, 400, id="deep"),
        pytest.param(b"\xff", 400, id="not text"),
        pytest.param(b'{"ticket": 1}', 400, id="not a ticket"),
        pytest.param(b'{"digits": "\\ud800"}', 403, id="half a character"),
    ],
)
def test_a_bad_body_gets_a_sentence(site, body, status):
    issue(site)
    answer = request(site.codes.address, "/enter", body)
    assert (answer.status, answer.json["error"][-1]) == (status, ".")


def test_a_large_body_is_refused_before_it_is_sent(site):
    answer = request(site.codes.address, "/enter", b"", headers={"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert answer.status == 413


@pytest.mark.parametrize(("count", "status"), [(25, 200), (connections.MAX_HEADERS, 400)])
def test_far_more_headers_than_a_browser_sends_are_refused(site, count, status):
    headers = {f"Extra-{number}": "x" for number in range(count)}
    assert request(site.codes.address, "/", headers=headers).status == status


def test_a_code_that_may_not_be_typed_has_no_digits_to_guess(site):
    code = issue(site, may_be_typed=False)
    assert {enter(site, digits="").status for _ in range(codes.MAX_WRONG_GUESSES)} == {403}
    assert code.digits == ""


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
