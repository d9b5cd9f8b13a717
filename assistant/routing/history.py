"""What a reply keeps for the next message of its chat, and how that is read back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from assistant.routing.route import Past, Route
from core.cards import Card
from core.db.chats import ChatMessage
from core.query.query import Query

MESSAGES = 8


def to_keep(route: Route, card: Card) -> dict[str, Any]:
    """A question that failed leaves nothing, so none of its words are carried over."""
    worked = card.kind not in ("clarify", "problem") and not route.card
    if not worked:
        return {}
    is_for_a_tool = route.action == "read" and not route.query and route.about not in ("notes", "journal")
    return {"label": route.label, "query": route.query, "request": route.text if is_for_a_tool else ""}


def past_of(messages: Sequence[ChatMessage]) -> Past:
    asked = next((one for one in reversed(messages) if one.role == "user"), None)
    replies = [one for one in reversed(messages) if one.role == "assistant"]
    kept = next((one.context for one in replies if isinstance(one.context, dict) and "label" in one.context), {})
    query = None
    with suppress(ValidationError):
        query = Query.model_validate(kept.get("query"))
    card: Any = replies[0].card if replies else None
    text, asked_id = (asked.text, asked.id) if asked else ("", 0)
    return Past(kept.get("label", ""), query, card or {}, text, asked_id, kept.get("request", ""))
