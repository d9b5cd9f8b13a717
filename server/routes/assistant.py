"""What the one box needs besides the `chat` stream."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from assistant import chat, code
from assistant.agents import definitions
from core.query.query import Query
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api/assistant")


@router.get("")
def abilities(context: CurrentContext) -> Response:
    """`agents`, the `faults` of their files, `tools` with their JSON schemas, and whether `code` mode is on."""
    roster = definitions.roster(context)
    tools = [
        {"name": tool.name, "description": tool.description, "writes": tool.writes, "schema": tool.schema}
        for tool in context.machine.areas.tools.values()
    ]
    agents, faults = list(roster.agents.values()), list(roster.faults.values())
    return json_reply(
        {"agents": agents, "faults": faults, "tools": tools, "code": code.available(context.machine.settings)}
    )


@router.post("/prepare", status_code=204)
def prepare(context: CurrentContext, chat_id: Annotated[int | None, Body(embed=True)] = None) -> None:
    """Has the model start to read a chat."""
    chat.get_ready(context, chat_id)


@router.post("/query")
def run_query(
    context: CurrentContext, query: Annotated[Query, Body()], chat_id: Annotated[int | None, Body()] = None
) -> Response:
    """Runs a query, and returns a `card`. With a chat, the answer is kept in it, and follow-ups build on it."""
    return json_reply({"card": chat.requery(context, query, chat_id)})
