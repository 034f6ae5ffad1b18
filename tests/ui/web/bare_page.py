"""A page with no browser: it makes the same requests, and finds what to tap by its label."""

import json
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlsplit

PATIENCE_S = 90


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def request(address, path, body=None, token="", headers=None):
    """With a body it is a POST. A header that is None is left out."""
    headers = {"Origin": f"http://{address}", "Authorization": f"Bearer {token}"} | (headers or {})
    with closing(HTTPConnection(address, timeout=PATIENCE_S)) as connection:
        connection.request(
            "GET" if body is None else "POST",
            path,
            json.dumps(body) if isinstance(body, dict) else body,
            {name: value for name, value in headers.items() if value is not None},
        )
        response = connection.getresponse()
        return Answer(response.status, dict(response.headers), response.read().decode())


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects_in(each)


class BarePage:
    def __init__(self, url, digits=None):
        self.address, self.token = urlsplit(url).netloc, ""
        self.enter(url, digits)

    def enter(self, url, digits=None):
        code = {"digits": digits} if digits else {"ticket": urlsplit(url).fragment}
        self.token = request(self.address, "/enter", code, self.token).json["token"]

    def state(self, after=None):
        """With no news, the computer gives only the serial."""
        answer = request(self.address, f"/state?after={after}", token=self.token).json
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
        assert request(self.address, "/act", {"act": key, "value": value}, self.token).status == 200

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
