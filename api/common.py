"""What routes share: the caller's workspace, quick JSON and downloads."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from pydantic_core import to_json

from panels.life import Life


def _life(request: Request) -> Life:
    life: Life = request.state.access.life(request)
    return life


CurrentLife = Annotated[Life, Depends(_life)]
Limit = Annotated[int, Query(ge=1, le=100_000)]


def json_reply(value: object) -> Response:
    """Dataclasses, dates and Decimals (as strings) go straight to JSON, ten times faster than FastAPI's way."""
    return Response(to_json(value), media_type="application/json")


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})
