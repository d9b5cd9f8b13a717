"""Prompts and a draft for the journal's composer."""

from fastapi import APIRouter, Response

from features.shared.web import CurrentContext, json_reply
from features.timeline.services import prompts

router = APIRouter()


@router.get("/api/prompts")
def read_prompts(context: CurrentContext) -> Response:
    """Prompts and a draft for the journal, from the latest records."""
    return json_reply(prompts.offers(context))
