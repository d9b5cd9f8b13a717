"""A panel's card with no words from the model, which also readies the model for the click that asks for them."""

from fastapi import APIRouter, Response

from assistant import ahead, points
from core.errors import NotFound
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api")


@router.get("/cards/{name}")
def card(context: CurrentContext, name: str) -> Response:
    """A stream's `card` alone, and `has_words`, which says whether the stream would run the model. The model starts to
    read its prompt.
    """
    answers = context.machine.areas.answers
    if name not in answers:
        raise NotFound("There is no such card.")
    answer = answers[name](context)
    ahead.opened(context, name, answer)
    return json_reply({"card": answer.card, "has_words": points.has_words(context, answer)})
