"""The one guard in front of every route, Gradio's included."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import Access
from api.errors import reply
from common.errors import NotFound, Problem, TooLarge
from common.limits import MB

OPEN_PATHS = re.compile(
    r"/|/config/?|/(static|api|upload)/.+"
    r"|/gradio_api/(startup-events|info/?|cancel|queue/(join|data)|heartbeat/[\w-]+|call/(v2/)?\w+(/\w+)?)"
)
# Routes that read their body through `api.uploads`, which applies the route's own limit.
UPLOAD_PATHS = re.compile(r"/upload/(?!flyer_text).+|/api/audio/transcribe")
HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; media-src blob:; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
}


def capped(receive: Receive, request: HTTPConnection, limit: int) -> Receive:
    """Refuse a body over `limit`: at once if its length is declared, and otherwise while reading."""
    refusal = TooLarge(f"This is larger than the limit of {limit / MB:g} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        return message

    return counting


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        request, path = HTTPConnection(scope), scope["path"]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers["cache-control"] = "no-cache" if path == "/" or path.startswith("/static/") else "no-store"
            await send(message)

        try:
            self._access.admit(request)
            if not OPEN_PATHS.fullmatch(path):
                raise NotFound("There is nothing at this address.")
            if not UPLOAD_PATHS.fullmatch(path):
                receive = capped(receive, request, self._access.workspaces.machine.settings.limits.json_bytes)
        except Problem as problem:
            return await reply(problem)(scope, receive, send_with_headers)
        request.state.access = self._access
        return await self._app(scope, receive, send_with_headers)
