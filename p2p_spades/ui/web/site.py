"""The HTTP side: the page's files, and three private routes.

A page asks for a state newer than the one it has, and gets it whole, so that a reload, an unlocked phone and
a restarted computer are all one case. WebSockets and streams hang on iPhones over plain http.
"""

import asyncio
import gzip
import json
import logging
import secrets
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from aiohttp import web

from p2p_spades.errors import Trouble
from p2p_spades.net import DISCOVERY_PORT, PORTS
from p2p_spades.net.address import is_loopback
from p2p_spades.net.scope import Scope
from p2p_spades.ui.web.browsers import Browser, hash_of
from p2p_spades.ui.web.codes import Codes, TooManyGuesses
from p2p_spades.ui.web.connections import BrowserConnection, listen

POLL_HELD_S = 5
MAX_BODY_BYTES = 16 * 1024

# All are inside the firewall advice, and discovery uses its number only for UDP.
_USUAL_PORTS = (DISCOVERY_PORT, *reversed(PORTS))
_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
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
    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


class Site:
    """`browser_with` is given the hash of a token."""

    port: int
    _scope: Scope

    def __init__(self, bind: str | None, browser_with: Callable[[str], Browser | None]) -> None:
        self.codes = Codes()
        self._bind, self._browser_with = bind, browser_with
        self._connections: set[BrowserConnection] = set()

    def has_moved(self) -> bool:
        """Since it last looked. While the network is down it keeps the address that it had."""
        self._scope.refresh()
        host = self._scope.hosts[0]
        if (address := f"{host}:{self.port}") == self.codes.address or is_loopback(host):
            return False
        self.codes.move_to(address)
        return True

    async def open(self, port: int | None = None) -> None:
        self._scope = Scope(self._bind)  # refuses an address that is not this machine's
        listening = listen(self._bind, [*([] if port is None else [port]), *_USUAL_PORTS, 0])
        self.port = listening.getsockname()[1]
        self.codes.move_to(f"{self._scope.hosts[0]}:{self.port}")
        self._server = web.Server(self._answer, handler_cancellation=True)
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: BrowserConnection(self._server, self._connections), sock=listening
        )

    async def close(self) -> None:
        self._listener.close()
        for connection in self._connections:
            connection.drop()
        await self._server.shutdown(1)

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        assert isinstance(request.protocol, BrowserConnection)
        request.protocol.allow_more_time()
        try:
            _check_source(request)
            response = await self._route(request)
        except Unserved as refusal:
            response = web.json_response({"error": str(refusal)}, status=refusal.status)
        except Exception:
            _log.exception("a browser's request failed")
            response = web.json_response({"error": "p2p-spades hit a bug. Please report it."}, status=500)
        response.headers.update(_HEADERS)
        return response

    async def _route(self, request: web.BaseRequest) -> web.Response:
        match request.method, request.path:
            case "POST", "/enter":
                return web.json_response({"token": self.enter(await _body_of(request), _token_of(request))})
            case "GET", "/state":
                return web.json_response(await self.state(_token_of(request), request.query.get("after")))
            case "POST", "/act":
                self.browser_of(_token_of(request))  # before a stranger's body is read
                self.act(_token_of(request), await _body_of(request))
                return web.json_response({})
            case "GET", path if file := _page_files().get(path):
                return _file_response(file, zipped="gzip" in request.headers.get("Accept-Encoding", ""))
        raise Unserved(404, "There is no such page.")

    def enter(self, body: dict[str, Any], token: str) -> str:
        """Gives the token to use from now on. A browser that is in already reads a refusal on its page."""
        browser = self._browser_with(hash_of(token))
        token = token if browser else secrets.token_urlsafe(16)
        try:
            match body:
                case {"ticket": str(ticket)}:
                    code = self.codes.scanned(ticket)
                case {"digits": str(digits)}:
                    code = self.codes.typed(digits)
                case _:
                    raise Unserved(400, "Scan the code, or type its six digits.")
            self.codes.use(code, hash_of(token))
        except Trouble as trouble:
            if browser:
                browser.screen.stack.complain(str(trouble))
            raise Unserved(429 if isinstance(trouble, TooManyGuesses) else 403, str(trouble)) from None
        return token

    async def state(self, token: str, after: str | None) -> dict[str, Any]:
        await self.browser_of(token).wait_for_news(after, POLL_HELD_S)
        browser = self.browser_of(token, is_heard=False)  # it may have been forgotten meanwhile
        return {"serial": browser.serial} if after == str(browser.serial) else browser.state()

    def act(self, token: str, body: dict[str, Any]) -> None:
        self.browser_of(token).screen.act(body)

    def browser_of(self, token: str, *, is_heard: bool = True) -> Browser:
        if not (browser := self._browser_with(hash_of(token))):
            raise Unserved(401, "Scan the code on the computer's screen, or type its six digits.")
        if is_heard:
            browser.hear()
        return browser


def _check_source(request: web.BaseRequest) -> None:
    """Another site can point its own name at this computer, or post to it from a page of its own."""
    address, port = request.get_extra_info("sockname", ("", 0))
    host = request.headers.get("Host")
    if host not in (f"{address}:{port}", f"localhost:{port}"):
        raise Unserved(403, f"Open this page by its numbers: http://{address}:{port}/")
    ours = f"http://{host}"
    if request.headers.get("Origin", ours if request.method == "GET" else None) != ours:
        raise Unserved(403, "Only the table's own page may ask that.")


def _token_of(request: web.BaseRequest) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def _body_of(request: web.BaseRequest) -> dict[str, Any]:
    size = request.content_length
    if size is None or size > MAX_BODY_BYTES:
        raise Unserved(413, f"A request may be at most {MAX_BODY_BYTES // 1024} kB, and must say its length.")
    try:
        body = json.loads(await request.read())
    except (ValueError, RecursionError, ConnectionError):
        body = None
    if not isinstance(body, dict):
        raise Unserved(400, "A request must be one JSON object.")
    return body


@cache
def _page_files() -> dict[str, Path]:
    """Listed in advance, so that no request ever names a path."""
    files = [file for file in _STATIC.rglob("*") if file.suffix in _TYPES]
    return {f"/{file.relative_to(_STATIC).as_posix()}".removesuffix("index.html"): file for file in files}


def _file_response(file: Path, *, zipped: bool) -> web.Response:
    return web.Response(
        body=_zipped(file) if zipped else file.read_bytes(),
        content_type=_TYPES[file.suffix],
        charset="utf-8",
        headers={"Content-Encoding": "gzip"} if zipped else None,
    )


@cache
def _zipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes())
