"""What a time phrase means."""

from datetime import datetime

from fastapi import APIRouter, Response

from api.common import CurrentLife, json_reply
from common.errors import TooLarge
from features import timephrases

router = APIRouter(prefix="/api")


@router.get("/time")
def read_time(life: CurrentLife, text: str, now: datetime | None = None) -> Response:
    if len(text) > life.limits.message_chars:
        raise TooLarge("This text is too long.")
    phrase = timephrases.find(text, now or life.now)
    return json_reply(phrase.span if phrase else {"start": None, "end": None})
