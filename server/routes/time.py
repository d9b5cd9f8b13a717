"""What a time phrase means."""

from datetime import datetime

from fastapi import APIRouter, Response

from core.errors import TooLarge
from core.language import timephrases
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api")


@router.get("/time")
def read_time(context: CurrentContext, text: str, now: datetime | None = None) -> Response:
    """A phrase's `start` and `end` (exclusive), or both null. A clock time lasts a minute."""
    if len(text) > context.limits.message_chars:
        raise TooLarge("This text is too long.")
    phrase = timephrases.find(text, now or context.now, southern=context.profile.is_southern)
    return json_reply(phrase.span if phrase else {"start": None, "end": None})
