"""What the one box needs besides the `chat` stream."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from api.common import CurrentLife, json_reply
from assistant import chat, code
from assistant.agents import definitions
from assistant.tools import TOOLS

router = APIRouter(prefix="/api/assistant")


@router.get("")
def abilities(life: CurrentLife) -> Response:
    roster = definitions.roster(life)
    tools = [
        {"name": tool.name, "description": tool.description, "writes": tool.writes, "schema": tool.schema}
        for tool in TOOLS.values()
    ]
    agents, faults = list(roster.agents.values()), list(roster.faults.values())
    return json_reply(
        {"agents": agents, "faults": faults, "tools": tools, "code": code.available(life.machine.settings)}
    )


@router.post("/prepare", status_code=204)
def prepare(life: CurrentLife, chat_id: Annotated[int | None, Body(embed=True)] = None) -> None:
    chat.get_ready(life, chat_id)
