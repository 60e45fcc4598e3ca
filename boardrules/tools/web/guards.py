"""Keeps other sites' pages from reading or moving the game."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    # Colours are style attributes, made only of what `appearance` has checked.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OwnPageOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope), scope["path"])
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_guarded)


def _refusal(headers: Headers, path: str) -> str:
    host = headers.get("host", "")
    name, colon, port = host.lower().partition(":")
    # Any port will do, so that a tunnel works. A name that has been made to resolve to this machine will not.
    if name not in _LOOPBACK or (colon and not port.isdecimal()):
        return "This table answers only at 127.0.0.1 and localhost."
    # A link from elsewhere may open the page, which holds nothing of the game.
    is_foreign = path != "/" and headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "This table answers only its own page."
    return ""
