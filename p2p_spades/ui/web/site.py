"""The HTTP side: the page's files, and two private routes, which carry the sealed `links`.

A page asks for a state newer than the one it has, and gets it whole, so that a reload, an unlocked phone and
a restarted computer are all one case. WebSockets and streams hang on iPhones over plain http.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from aiohttp import web

from p2p_spades.errors import Trouble
from p2p_spades.net import DISCOVERY_PORT, PORTS, Address
from p2p_spades.net.address import bracketed, is_loopback
from p2p_spades.net.scope import Scope
from p2p_spades.ui.web.browsers import Browser
from p2p_spades.ui.web.codes import Codes
from p2p_spades.ui.web.connections import BrowserConnection, listen
from p2p_spades.ui.web.links import STATE_STEP_BYTES, Links, Request, Unsealed
from p2p_spades.ui.web.page_files import PageFile, page_files

POLL_HELD_S = 5
MAX_BODY_BYTES = 16 * 1024

# All are inside the firewall advice, and discovery uses its number only for UDP.
_USUAL_PORTS = (DISCOVERY_PORT, *reversed(PORTS))
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "p2p-spades",
}

_log = logging.getLogger(__name__)


class Unserved(Exception):
    def __init__(self, status: int, why: str, **headers: str) -> None:
        super().__init__(why)
        self.status, self.headers = status, headers


class NeedsACode(Trouble):
    pass


class Site:
    """`browser_with` is given a browser's key. `make_room` is given the device that brings a new one."""

    port: int
    _scope: Scope

    def __init__(
        self,
        bind: str | None,
        browser_with: Callable[[str], Browser | None],
        make_room: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.codes, self._links = Codes(), Links()
        self._bind, self._browser_with, self._make_room = bind, browser_with, make_room
        self._connections: set[BrowserConnection] = set()

    def address_at(self, host: str) -> str:
        return str(Address(host, self.port))

    def has_moved(self) -> bool:
        """Since it last looked. While the network is down it keeps the address that it had."""
        self._scope.refresh()
        host = self._scope.hosts[0]
        if (address := self.address_at(host)) == self.codes.address or is_loopback(host):
            return False
        self.codes.move_to(address)
        return True

    async def open(self, port: int | None = None) -> None:
        self._scope = Scope(self._bind)  # refuses an address that is not this machine's
        listening = listen(self._bind, [*([] if port is None else [port]), *_USUAL_PORTS, 0])
        self.port = listening[0].getsockname()[1]
        self.codes.move_to(self.address_at(self._scope.hosts[0]))
        self._server = web.Server(self._answer, handler_cancellation=True)
        connect = partial(BrowserConnection, self._server, self._connections, self._scope)
        loop = asyncio.get_running_loop()
        self._listeners = [await loop.create_server(connect, sock=each) for each in listening]

    async def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        for connection in self._connections:
            connection.drop()
        await self._server.shutdown(1)

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        assert isinstance(request.protocol, BrowserConnection)
        request.protocol.allow_another_request()
        try:
            _check_source(request)
            response = await self._route(request)
        except Unserved as refusal:
            response = web.Response(text=str(refusal), status=refusal.status, headers=refusal.headers)
        except Unsealed:
            response = web.Response(text="There is no such link.", status=410)
        except Exception:
            _log.exception("a browser's request failed")
            response = web.Response(text="p2p-spades hit a bug. Please report it.", status=500)
        response.headers.update(_HEADERS)
        request.protocol.idle_since = asyncio.get_running_loop().time()
        return response

    async def _route(self, request: web.BaseRequest) -> web.Response:
        match request.method, request.path:
            case "POST", "/link":
                return web.Response(body=self._links.open(await _body_of(request), request.remote or ""))
            case "POST", "/ask":
                return web.Response(
                    body=await self._sealed_answer(self._links.unseal(await _body_of(request)))
                )
            case "GET", path if file := page_files().get(path):
                return _file_response(file, zipped="gzip" in request.headers.get("Accept-Encoding", ""))
        raise Unserved(404, "There is no such page.")

    async def _sealed_answer(self, request: Request) -> bytes:
        try:
            answer = await self._answer_to(_json_in(request.text), request.link.key, request.link.device)
        except Trouble as trouble:
            answer = {"error": str(trouble), "needs_a_code": isinstance(trouble, NeedsACode)}
        return request.answer(answer, STATE_STEP_BYTES) if "screen" in answer else request.answer(answer)

    async def _answer_to(self, body: object, key: str, device: str) -> dict[str, Any]:
        match body:
            case {"after": after}:
                await self.browser_of(key, device).wait_for_news(after, POLL_HELD_S)
                browser = self.browser_of(key)  # it may have been forgotten meanwhile
                return {"serial": after} if after == browser.serial else browser.state()
            case {"act": _, "saw": int(serial)}:
                browser = self.browser_of(key, device)
                return (
                    {} if browser.showed_lately(serial) and browser.screen.act(body) else {"is_refused": True}
                )
            case _:
                self.enter(body, key, device)
        return {}

    def enter(self, body: object, key: str, device: str) -> None:
        """A browser that is in already reads a refusal on its page."""
        browser = self._browser_with(key)
        try:
            match body:
                case {"ticket": str(ticket)}:
                    code = self.codes.scanned(ticket)
                    offer = code.offer  # a link's preview runs the page too, so a scan alone spends nothing
                case {"digits": str(digits)}:
                    code, offer = self.codes.typed(digits, device), None
                case _:
                    raise Trouble("Scan the code, or type its six digits.")
            if not browser:
                self._make_room(device)
            if offer:
                offer(key)
            else:
                self.codes.use(code, key)
        except Trouble as trouble:
            if browser:
                browser.screen.stack.complain(str(trouble))
            raise
        self.browser_of(key, device)

    def browser_of(self, key: str, heard_from: str | None = None) -> Browser:
        if not (browser := self._browser_with(key)):
            raise NeedsACode("Scan the code on the computer's screen, or type its six digits.")
        if heard_from is not None:
            browser.hear(heard_from)
        return browser


def _check_source(request: web.BaseRequest) -> None:
    """Another site can point its own name at this computer, or post to it from a page of its own."""
    own, port, *_ = request.get_extra_info("sockname", ("", 0))
    address = bracketed(own)
    host = request.headers.get("Host")
    if host not in (f"{address}:{port}", f"localhost:{port}"):
        numbers, is_the_page = f"http://{address}:{port}/", (request.method, request.path) == ("GET", "/")
        raise Unserved(
            302 if is_the_page else 403, f"Open this page by its numbers: {numbers}", Location=numbers
        )
    ours = f"http://{host}"
    if request.headers.get("Origin", ours if request.method == "GET" else None) != ours:
        raise Unserved(403, "Only the table's own page may ask that.")


async def _body_of(request: web.BaseRequest) -> bytes:
    size = request.content_length
    if size is None or size > MAX_BODY_BYTES:
        raise Unserved(413, f"A request may be at most {MAX_BODY_BYTES // 1024} kB, and must say its length.")
    try:
        return await request.read()
    except ConnectionError:
        raise Unserved(400, "The request was cut short.") from None


def _json_in(text: bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Trouble("A request must be one JSON object.") from None


def _file_response(file: PageFile, *, zipped: bool) -> web.Response:
    return web.Response(
        body=file.zipped if zipped else file.text.encode(),
        content_type=file.kind,
        charset="utf-8",
        headers={"Content-Encoding": "gzip"} if zipped else None,
    )
