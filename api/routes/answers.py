"""A panel's card with no words from the model, which also readies the model for the click that asks for them."""

from fastapi import APIRouter, Response

from api.common import CurrentLife, json_reply
from assistant import answering
from common.errors import NotFound
from panels.hooks import ANSWERS

router = APIRouter(prefix="/api")


@router.get("/cards/{name}")
def card(life: CurrentLife, name: str) -> Response:
    if name not in ANSWERS:
        raise NotFound("There is no such card.")
    answer = ANSWERS[name](life)
    answering.prepare_soon(life, answer)
    return json_reply({"card": answer.card, "has_words": bool(answer.facts)})
