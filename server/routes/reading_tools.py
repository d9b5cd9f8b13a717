"""The tools that only read, for other programs. The MCP server is built on these routes."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from core.errors import NotFound
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api")


@router.get("/reading-tools")
def list_tools(context: CurrentContext) -> Response:
    """The `tools` that only read, with their JSON schemas."""
    reading = [tool for tool in context.machine.areas.tools.values() if not tool.writes]
    return json_reply({"tools": [{"name": t.name, "description": t.description, "schema": t.schema} for t in reading]})


@router.post("/reading-tools/{name}")
def call_tool(context: CurrentContext, name: str, arguments: Annotated[dict[str, Any], Body()]) -> Response:
    """Calls one with the body as its arguments, and returns a `card`."""
    tool = context.machine.areas.tools.get(name)
    if tool is None or tool.writes:
        raise NotFound("There is no read-only tool of that name.")
    return json_reply({"card": tool.call(context, arguments).card})


@router.get("/datasets")
def list_datasets(context: CurrentContext) -> Response:
    """The `datasets` that the tool `query` can read, with their measures and fields."""
    datasets = [
        {
            "name": dataset.name,
            "description": dataset.description,
            "measures": {measure.name: measure.unit for measure in dataset.measures},
            "fields": [field.name for field in dataset.fields],
            "dated": dataset.time != "none",
        }
        for dataset in context.machine.areas.datasets.values()
    ]
    return json_reply({"datasets": datasets})
