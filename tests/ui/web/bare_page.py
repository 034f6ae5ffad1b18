"""A page with no browser: it makes the same requests, and finds what to tap by its label."""

import json
import os
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from operator import xor
from typing import NamedTuple
from urllib.parse import urlsplit

from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base
from nacl.secret import Aead

PATIENCE_S = 90


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


def request(address, path, body=None, headers=None, device=None):
    """With a body it is a POST. A header that is None is left out."""
    headers = {"Origin": f"http://{address}"} | (headers or {})
    source = device and (device, 0)
    with closing(HTTPConnection(address, timeout=PATIENCE_S, source_address=source)) as connection:
        given = {name: value for name, value in headers.items() if value is not None}
        connection.request("GET" if body is None else "POST", path, body, given)
        response = connection.getresponse()
        return Answer(response.status, dict(response.headers), response.read())


class SealedLink:
    """As `sealed.js`, with libsodium. `device` is the address that it sends from."""

    def __init__(self, address, device=None):
        self.address, self._device = address, device
        self._secret, self._numbers, self._link = os.urandom(32), count(), None
        self.key = crypto_scalarmult_base(self._secret)

    def sealed(self, body, link=None):
        link_id, cipher, sealed_key = link or self._linked()
        head = link_id + next(self._numbers).to_bytes(7, "little")
        text = body if isinstance(body, bytes) else json.dumps(body).encode()
        return head + sealed_key + cipher.encrypt(text, nonce=head + b"\0").ciphertext

    def post(self, path, body):
        return request(self.address, path, body, device=self._device)

    def ask(self, body):
        link = self._linked()
        if (answer := self.post("/ask", sealed := self.sealed(body, link))).status == 410:
            self._link = None
            return self.ask(body)
        return json.loads(link[1].decrypt(answer.body, nonce=sealed[:23] + b"\1"))

    def _linked(self):
        if not (link := self._link):
            opened = self.post("/link", crypto_scalarmult_base(passing := os.urandom(32))).body
            agreed, proved = (crypto_scalarmult(each, opened[16:]) for each in (passing, self._secret))
            sealed_key = Aead(agreed).encrypt(self.key, nonce=opened[:16] + bytes(7) + b"\2").ciphertext
            link = self._link = opened[:16], Aead(bytes(map(xor, agreed, proved))), sealed_key
        return link


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects_in(each)


class BarePage(SealedLink):
    def __init__(self, url, digits=None):
        super().__init__(urlsplit(url).netloc)
        self.enter(url, digits)

    def enter(self, url, digits=None):
        assert self.ask({"digits": digits} if digits else {"ticket": urlsplit(url).fragment}) == {}

    def state(self, after=None):
        """With no news, the computer gives only the serial."""
        answer = self.ask({"after": after})
        self._saw = answer.get("serial")
        return self.state() if answer == {"serial": after} else answer

    def until(self, found):
        """Returns what `found` first makes of a state."""
        state, deadline = self.state(), time.monotonic() + PATIENCE_S
        while not (result := found(state)):
            assert time.monotonic() < deadline, state
            state = self.state(state["serial"])
        return result

    def last_state(self):
        """Follows the states as a page does, until the computer has gone."""
        state = self.state()
        with suppress(ConnectionError, HTTPException):
            while True:
                state = self.state(state["serial"])
        return state

    def sees(self, text):
        self.until(lambda state: text in json.dumps(state, ensure_ascii=False))

    def find(self, **fields):
        return self.until(
            lambda state: next((each for each in objects_in(state) if fields.items() <= each.items()), None)
        )

    def act(self, key, value=""):
        assert "error" not in self.ask({"act": key, "value": value, "saw": self._saw})

    def press(self, *labels):
        for label in labels:
            self.act(self.find(kind="button", label=label)["act"])

    def open_menu(self):
        self.act(self.until(lambda state: state.get("tools"))["menu"])

    def sit_down(self, name):
        self.act(self.find(kind="field", label="Your name")["act"], name)
        return self

    @property
    def cards(self):
        return [each["card"] for each in self.until(lambda state: state.get("hand"))]

    def play(self):
        """Makes a move if it is this page's turn, and returns the request that did."""
        state = self.state()
        if not state.get("play"):
            return None
        legal = [each["move"] for each in (*state["calls"], *state["hand"]) if not each["why_not"]]
        move = state["play"], str(3 if 3 in legal else legal[0])
        self.act(*move)
        return move
