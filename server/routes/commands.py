"""The buttons of a card that asks which record was meant."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from assistant import chats
from core.cards import Card
from core.errors import NotFound, Problem
from core.subjects import CoreSubject
from features.shared import commands
from features.shared.commands import Instruction, Verb
from features.shared.context import Context
from features.shared.undo import undoable
from features.shared.web import CurrentContext, json_reply

router = APIRouter()


class ChosenReading(BaseModel):
    about: str
    verb: Verb
    text: str
    chosen: Annotated[str, Field(min_length=1, max_length=500)]
    recent: Annotated[list[str], Field(max_length=200)] = []
    chat_id: int | None = None


@router.post(commands.PATH)
def carry_out(context: CurrentContext, asked: ChosenReading) -> Response:
    """Answers a card that asks which record was meant. Send the `body` of one of its actions."""
    if len(asked.text) > context.limits.message_chars:
        raise Problem(f"A message holds at most {context.limits.message_chars:,} characters.")
    instruction = Instruction(asked.text, asked.verb, recent=asked.recent, chosen=asked.chosen)
    if answer := undoable(commands.carry_out)(context, asked.about, instruction):
        if asked.chat_id is not None:
            _keep_in_chat(context, asked.chat_id, answer.card)
        return json_reply({"card": answer.card})
    raise Problem("Nothing was changed. Say it again in other words.")


def _keep_in_chat(context: Context, chat_id: int, card: Card) -> None:
    """Deleting a record clears the card that offered it, which would take this answer and its Undo off the page."""
    with suppress(NotFound):
        chats.add_message(chats.open_chat(context, chat_id)[0], chat_id, "assistant", "", card)
        context.workspace.changed(CoreSubject.ERASED)
