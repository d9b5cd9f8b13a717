"""The one guard in front of every route, Gradio's included."""

import json
import re
import time
from http import HTTPMethod

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.errors import CannotStart, Conflict, NotFound, Problem
from core.runtime.telemetry import count_request
from core.runtime.turns import asker
from features.shared.web import capped
from server.access import Access, Caller
from server.calls import check_call, names_in
from server.errors import reply

OPEN_PATHS = re.compile(
    r"/|/worker\.js|/metrics|/config/?|/(static|api|upload)/.+"
    r"|/gradio_api/(startup-events|info/?|cancel|queue/(join|data)|heartbeat/[\w-]+|call/(v2/)?\w+(/\w+)?)"
)
# The page's own code, which holds nothing personal and draws the login form.
PAGE_PATHS = re.compile(r"/|/worker\.js|/static/.+")
LOGIN_PATHS = ("/api/login", "/api/visitor", "/gradio_api/startup-events")
# An open tab asks for these by itself, so they do not show that a visitor is still there.
IDLE_PATHS = ("/api/status", "/api/events", "/api/reminders")
# Routes that read their body through `features.shared.uploads`, which applies the route's own limit.
UPLOAD_PATHS = re.compile(r"/upload/(?!flyer_text).+|/api/audio/transcribe")
LOGIN_BYTES = 10_000
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "media-src blob:; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors "
)
HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
}


def _caching(path: str) -> str:
    if path == "/static/icon.svg":  # a browser asks for the tab's icon again at each change of view
        return "max-age=86400"
    return "no-cache" if PAGE_PATHS.fullmatch(path) else "no-store"


async def _read_whole(request: HTTPConnection, receive: Receive, limit: int) -> tuple[bytes, Receive]:
    """Read here, since FastAPI would report a refusal in mid-body as a parsing error, and then hand it on."""
    body = await Request(request.scope, capped(receive, request, limit)).body()
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return body, replay


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        framers = " ".join(access.settings.frame_ancestors) if access.settings.demo else ""
        self._headers = HEADERS | {"content-security-policy": POLICY + (framers or "'none'")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        request, arrived = HTTPConnection(scope), time.perf_counter()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(self._headers)
                headers["cache-control"] = _caching(scope["path"])
                method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
                route = getattr(scope.get("route"), "path", "other")
                count_request(method, route, message["status"], time.perf_counter() - arrived)
            await send(message)

        try:
            receive, send_on = await self._let_in(request, receive, send_with_headers)
        except (Problem, CannotStart) as error:
            problem = error if isinstance(error, Problem) else Conflict(str(error))
            return await reply(problem)(scope, receive, send_with_headers)
        except ClientDisconnect:
            return None
        request.state.access = self._access
        return await self._app(scope, receive, send_on)

    async def _let_in(self, request: HTTPConnection, receive: Receive, send: Send) -> tuple[Receive, Send]:
        access, path = self._access, request.scope["path"]
        access.admit(request)
        if not OPEN_PATHS.fullmatch(path) or (path == "/metrics" and not access.settings.metrics):
            raise NotFound("There is nothing at this address.")
        if path == "/metrics":
            access.admit_to_metrics(request)
            return receive, send
        if PAGE_PATHS.fullmatch(path) or path in LOGIN_PATHS or (access.settings.demo and path == "/api/status"):
            _, receive = await _read_whole(request, receive, LOGIN_BYTES)
            return receive, send
        caller = access.identify(request)
        asker.set(access.asker(caller))
        if access.visitors is not None and path not in IDLE_PATHS:
            access.visitors.touch(caller.visitor)
            if path.startswith("/upload/") or UPLOAD_PATHS.fullmatch(path):
                receive = capped(receive, request, access.visitors.room_for_upload(caller.visitor))
        if UPLOAD_PATHS.fullmatch(path):
            return receive, send
        body, receive = await _read_whole(request, receive, access.settings.limits.json_bytes)
        if path.startswith("/gradio_api/"):
            send = self._bind_stream(request, body, caller, send)
        return receive, send

    def _bind_stream(self, request: HTTPConnection, body: bytes, caller: Caller, send: Send) -> Send:
        """Refuse a stream that is someone else's, and note a new one as the caller's before its name goes out."""
        calls, posted = self._access.calls, request.scope["method"] == "POST"
        if posted:
            check_call(request.scope["path"], body, self._access.workspaces.machine.areas.answers)
        for name in names_in(request, body):
            calls.claim(name, caller)

        async def send_claimed(message: Message) -> None:
            if message.get("body", b"").startswith(b'{"event_id"'):
                calls.claim(json.loads(message["body"])["event_id"], caller)
            await send(message)

        return send_claimed if posted else send
