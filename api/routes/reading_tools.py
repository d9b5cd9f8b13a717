"""The tools that only read, for other programs. The MCP server is built on these two routes."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from api.common import CurrentLife, json_reply
from assistant.tools import TOOLS
from common.errors import NotFound

router = APIRouter(prefix="/api/reading-tools")


@router.get("")
def list_tools() -> Response:
    reading = [tool for tool in TOOLS.values() if not tool.writes]
    return json_reply({"tools": [{"name": t.name, "description": t.description, "schema": t.schema} for t in reading]})


@router.post("/{name}")
def call_tool(life: CurrentLife, name: str, arguments: Annotated[dict[str, Any], Body()]) -> Response:
    if name not in TOOLS or TOOLS[name].writes:
        raise NotFound("There is no read-only tool of that name.")
    return json_reply({"card": TOOLS[name].call(life, arguments).card})
