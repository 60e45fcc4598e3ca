"""The HTTP side of the table: which requests are let in, their routes, and a server on loopback."""

import json
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Lock
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boardrules import Error, UsageError
from boardrules.tools.web import pages
from boardrules.tools.web.host import Host

_OWN_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    # Colours are style attributes, made only of what `appearance` has checked.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OwnPageOnly:
    """Refuses requests from other sites, and adds security headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = _refusal(Headers(scope=scope), scope["path"])
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_guarded)


def _refusal(headers: Headers, path: str) -> str:
    host = headers.get("host", "")
    name, colon, port = host.lower().partition(":")
    # Any port will do, so that a tunnel works. A name that has been made to resolve to this machine will not.
    if name not in _OWN_HOSTS or (colon and not port.isdecimal()):
        return "This table answers only at 127.0.0.1 and localhost."
    # A link from elsewhere may open the page, which holds nothing of the game.
    is_foreign = path != "/" and headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "This table answers only its own page."
    return ""


MOST_BYTES = 64 * 1024
MOST_BYTES_OF_A_SAVE = 32 * 1024 * 1024

_STALE = "The table had moved on, so nothing was done."


class _Fields:
    """The values in a request, each of the type that is wanted."""

    def __init__(self, body: bytes) -> None:
        try:
            self._values = json.loads(body)
            # A lone surrogate is good JSON, but could not be sent back or saved.
            json.dumps(self._values, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            raise UsageError("the request is not JSON text") from None

    def get(self, name: str, *types: type | None) -> Any:
        value = self._values.get(name) if isinstance(self._values, dict) else None
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if (None if value is None else type(value)) not in types or not all(isinstance(one, str) for one in inner):
            raise UsageError(f"the request has no good `{name}`")
        return value


def _seed(text: str) -> int | None:
    try:
        return int(text) if text.strip() else None
    except ValueError:
        raise UsageError(f"the seed is a whole number, not `{text}`") from None


_ACTIONS: Mapping[str, Callable[[Host, _Fields], str]] = {
    "play": lambda host, asked: host.play(asked.get("move", int)),
    "bot": lambda host, asked: host.play_bot(),
    "show": lambda host, asked: host.show(asked.get("seat", int, None)),
    "undo": lambda host, asked: host.undo(),
    "begin": lambda host, asked: host.begin(
        asked.get("seats", list),
        asked.get("names", list, None) or (),
        _seed(asked.get("seed", str)),
        asked.get("options", dict),
    ),
    "back": lambda host, asked: host.go_back(),
    "save": lambda host, asked: host.save(),
    "replay": lambda host, asked: host.replay(),
    "run": lambda host, asked: host.run(asked.get("text", str)),
    "fetch": lambda host, asked: host.fetch(asked.get("piece", str), asked.get("zone", str)),
    "export": lambda host, asked: host.export(asked.get("name", str)),
}


class _Routes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lock = Lock()

    def _table(self, request: Request, status: int = 200, told: str = "") -> Response:
        host = self._host
        html = pages.table(host, "whole" in request.query_params)
        bot = host.match.waits_for_bot and not host.stuck
        return JSONResponse({"stamp": host.stamp, "html": html, "bot": bot, "told": told}, status)

    def _if_current(self, request: Request, respond: Callable[[], Response]) -> Response:
        """Each change gives a new stamp, so a request that is sent twice, or by a page left behind, does nothing."""
        with self._lock:
            if request.query_params.get("stamp") != self._host.stamp:
                return self._table(request, 409, _STALE)
            try:
                return respond()
            except Error as error:
                return self._table(request, 422, str(error))

    def table(self, request: Request) -> Response:
        with self._lock:
            self._host.follow_files()
            is_known = request.query_params.get("stamp") == self._host.stamp
            return Response(status_code=204) if is_known else self._table(request)

    def new_game(self, request: Request) -> Response:
        with self._lock:
            return JSONResponse({"part": pages.new_game(self._host)})

    def names(self, request: Request) -> Response:
        with self._lock:
            return JSONResponse(pages.names(self._host))

    def picture(self, request: Request) -> Response:
        """As a download, so that an SVG file is never opened as a page. Its key changes when it does."""
        with self._lock:
            picture = self._host.screen.components.looks.artwork.pictures.get(request.path_params["key"])
        with suppress(UsageError):
            if picture:
                headers = {"Content-Disposition": "attachment", "Cache-Control": "private, max-age=86400"}
                return Response(picture.read(), media_type=picture.media_type, headers=headers)
        return PlainTextResponse("There is no such picture.", 404)

    def action(self, act: Callable[[Host, Request, bytes], str]) -> Callable[[Request], Any]:
        async def answer(request: Request) -> Response:
            body = await request.body()
            return await run_in_threadpool(
                self._if_current, request, lambda: self._table(request, told=act(self._host, request, body))
            )

        return answer


def _with_fields(act: Callable[[Host, _Fields], str]) -> Callable[[Host, Request, bytes], str]:
    return lambda host, request, body: act(host, _Fields(body))


def _open(host: Host, request: Request, body: bytes) -> str:
    return host.open(request.query_params.get("name", "the save"), body)


def application(host: Host) -> Starlette:
    routes = _Routes(host)
    actions = [
        Route(f"/do/{name}", routes.action(_with_fields(act)), methods=["POST"], max_body_size=MOST_BYTES)
        for name, act in _ACTIONS.items()
    ]
    return Starlette(
        routes=[
            Route("/", lambda request: HTMLResponse(pages.page())),
            Route("/table", routes.table),
            Route("/new-game", routes.new_game),
            Route("/names", routes.names),
            Route("/pictures/{key}", routes.picture),
            *actions,
            Route("/do/open", routes.action(_open), methods=["POST"], max_body_size=MOST_BYTES_OF_A_SAVE),
            Mount(
                "/static", StaticFiles(packages=[(f"boardrules.tools.{one}", "static") for one in ("web", "render")])
            ),
        ],
        middleware=[Middleware(OwnPageOnly)],
    )


_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8400


class Server:
    def __init__(self, host: Host, port: int | None) -> None:
        """It takes connections from now on, and answers them once it runs."""
        self._socket = _listening(port)
        self.address = f"http://{_LOOPBACK}:{self._socket.getsockname()[1]}/"
        # uvicorn's own `log_config` would close the log handlers of the whole process.
        config = uvicorn.Config(
            application(host),
            log_config=None,
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        reason = (error.strerror or "").partition(" (")[0].lower()
        raise UsageError(f"cannot listen on port {port}: {reason}. Choose another with `--port`") from None
