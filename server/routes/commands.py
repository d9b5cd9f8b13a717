"""The buttons of a card that asks which record was meant."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from core.errors import Problem
from features.shared import commands
from features.shared.commands import Instruction, Verb
from features.shared.undo import undoable
from features.shared.web import CurrentContext, json_reply

router = APIRouter()


class ChosenReading(BaseModel):
    about: str
    verb: Verb
    text: str
    chosen: Annotated[str, Field(min_length=1, max_length=500)]
    recent: Annotated[list[str], Field(max_length=200)] = []


@router.post(commands.PATH)
def carry_out(context: CurrentContext, asked: ChosenReading) -> Response:
    """Answers a card that asks which record was meant. Send the `body` of one of its actions."""
    if len(asked.text) > context.limits.message_chars:
        raise Problem(f"A message holds at most {context.limits.message_chars:,} characters.")
    instruction = Instruction(asked.text, asked.verb, recent=asked.recent, chosen=asked.chosen)
    if answer := undoable(commands.carry_out)(context, asked.about, instruction):
        return json_reply({"card": answer.card})
    raise Problem("Nothing was changed. Say it again in other words.")
