"""What routes share: the caller's workspace, quick JSON, downloads and a cap on bodies."""

from collections.abc import Iterator
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import StreamingResponse
from starlette.types import Message, Receive

from core.errors import TooLarge
from core.limits import MB
from features.shared.context import Context


def _context(request: Request) -> Context:
    context: Context = getattr(request.state, "context", None) or request.state.access.context(request)
    return context


CurrentContext = Annotated[Context, Depends(_context)]
PageSize = Annotated[int, Query(ge=1, le=100_000)]


def json_reply(value: object) -> Response:
    """Dataclasses, dates and Decimals (as strings) go straight to JSON, ten times faster than FastAPI's way."""
    return Response(to_json(value), media_type="application/json")


def download(content: str | bytes | Iterator[bytes], name: str, media_type: str) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    if isinstance(content, str | bytes):
        return Response(content, media_type=media_type, headers=headers)
    return StreamingResponse(content, media_type=media_type, headers=headers)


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
