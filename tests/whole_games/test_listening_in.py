"""Somebody on the Wi-Fi records all that real pages and the computer say in a whole game."""

import re
import socket
from contextlib import ExitStack, suppress
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest

from p2p_spades.ui.web.links import SMALL_STEP_BYTES, STATE_STEP_BYTES
from tests.ui.web.bare_page import request
from tests.whole_games.sofa import sofa

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]

NAMES = ("Annabel", "Barnaby")
TAG_BYTES, HEAD_BYTES = 16, 71


class Wire(ThreadingTCPServer):
    """A browser's proxy, which passes every byte on to the computer, and keeps both ways of each stream."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.streams = port, []
        Thread(target=self.serve_forever, daemon=True).start()


class _Relay(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.port)) as computer:
            sent, answered = bytearray(), bytearray()
            self.server.streams.append((sent, answered))
            ways = {self.request: (computer, sent), computer: (self.request, answered)}
            while data := (ready := select([*ways], [], [])[0][0]).recv(65536):
                ways[ready][1].extend(data)
                ways[ready][0].sendall(data)


def messages_in(*streams):
    """The head and the body of each."""
    for rest in map(bytes, streams):
        while b"\r\n\r\n" in rest:
            head, rest = rest.split(b"\r\n\r\n", 1)
            size = int(found[1]) if (found := re.search(rb"(?i)content-length: (\d+)", head)) else 0
            if len(rest) >= size:
                yield head.decode(), rest[:size]
            rest = rest[size:]


def replay(wire, address):
    """The statuses of the answered sealed requests. The copy of any other might overtake its original."""
    posts = [
        (urlsplit(head.split()[1]).path, body)
        for sent, answered in wire.streams
        for (head, body), _ in zip(messages_in(sent), messages_in(answered), strict=False)
        if body
    ]
    assert {path for path, _ in posts} == {"/link", "/ask"}
    answers = [(path, request(address, path, body).status) for path, body in posts]
    return {status for path, status in answers if path == "/ask"}


def test_a_whole_games_traffic_gives_nothing_away_and_is_no_use_again(party):
    computer = party.arrive("phones", "--hands", 1, "--bots", 2, "--level", "easy")
    code = computer.sees("phone_code")
    address = code["address"]
    with ExitStack() as closing, sofa(party) as family:
        wire = closing.enter_context(Wire(urlsplit(code["url"]).port))
        closing.callback(wire.shutdown)
        proxy = {"server": f"http://127.0.0.1:{wire.server_address[1]}", "bypass": "<-loopback>"}
        scans, types = (family.open_page(url, proxy=proxy) for url in (code["url"], f"http://{address}/"))
        types.page.get_by_label("The six digits").fill(code["digits"])
        types.press("Go on")
        for name, phone in zip(NAMES, (scans, types), strict=True):
            phone.sit_down(name)
            phone.sees("'s table")
            family.phones[name] = phone
        family.agree()

        for cards, crashes in ((12, False), (24, True)):
            family.play_until(computer, cards)
            while not family.to_move(computer):
                family.play_one(computer)
            played = len(computer.saw("play"))
            if crashes:
                computer.kill()
                computer = party.restart(computer, named=False)
                computer.waits_for(lambda it=computer, n=played: len(it.saw("play")) == n, "the cards so far")
            assert replay(wire, address) == {410}
            assert len(computer.saw("play")) == played
        family.play_until(computer, cards=51)
        scans.sees("the last hand was played")

    sent, answered = zip(*wire.streams, strict=True)
    heard = b"".join([*sent, *answered])
    secrets = (*NAMES, urlsplit(code["url"]).fragment, code["digits"], '"card"', " of spades", '"hand"')
    assert [each for each in secrets if each.encode() in heard] == []
    asked = {len(body) for head, body in messages_in(*sent) if "/ask" in head.split()[1]}
    told = {len(body) for head, body in messages_in(*answered) if "octet-stream" in head}
    assert asked == {HEAD_BYTES + SMALL_STEP_BYTES + TAG_BYTES}
    assert told == {48, SMALL_STEP_BYTES + TAG_BYTES, STATE_STEP_BYTES + TAG_BYTES}
