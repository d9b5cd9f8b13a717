"""The cards for a request that was not fully understood. None of them holds an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from pydantic_core import to_jsonable_python

from assistant.questions.building import QueryReading
from assistant.routing.corrections import AREA_NAMES
from core import wording
from core.cards import Action, Card
from core.errors import Problem
from core.query import engine
from core.query.chips import chips
from core.query.engine import Tables
from core.query.phrases import Phrases
from features.shared import commands
from features.shared.tools import Tool

QUERY_ROUTE = "/api/assistant/query"
NOT_KEPT = Card("unknown", "LifeOS keeps no record of that.")


def left_over(reading: QueryReading, tables: Tables) -> Card:
    """Names the words, and offers the question without them."""
    dataset = tables.datasets[reading.query.dataset]
    runs = groupby(reading.tags, lambda tag: any(tag is stray for stray in reading.left_over))
    phrases = [" ".join(dict.fromkeys(tag.text for tag in run)) for is_stray, run in runs if is_stray]
    words = wording.listing([f"“{wording.shorten(phrase, 40)}”" for phrase in dict.fromkeys(phrases[:4])])
    actions = _without_them(reading, tables) if reading.evidence else []
    offer = " Shall I answer without that?" if actions else " Can you put it another way?"
    if reading.unknown:
        return Card("unknown", f"I find nothing about {words} in your {dataset.source}.{offer}", actions=actions)
    return Card("clarify", f"I cannot fit {words} into a question about your {dataset.source}.{offer}", actions=actions)


def for_chat(card: Card, chat_id: int | None) -> Card:
    """A reading or a record that the user picks is kept in the chat, so that a follow-up builds on it."""
    actions = [
        replace(action, body=action.body | {"chat_id": chat_id})
        if action.body and action.href in (QUERY_ROUTE, commands.PATH)
        else action
        for action in card.actions
    ]
    return replace(card, actions=actions)


def instead(tool: Tool, arguments: Mapping[str, object], strays: Sequence[str] = ()) -> Card:
    """Offers a tool that may be what is wanted."""
    offered = tool.description.splitlines()[0].rstrip(".")
    action = Action(offered, "POST", f"/api/reading-tools/{tool.name}", to_jsonable_python(arguments))
    words = wording.listing([f"“{wording.shorten(word, 40)}”" for word in strays[:4]])
    doubt = f"I cannot take {words} into account." if strays else "I am not sure what you mean."
    return Card("clarify", f"{doubt} Is this what you want?", actions=[action])


def which_area(tools: Sequence[str]) -> Card | None:
    if len(set(tools)) < 2 or not set(tools) <= AREA_NAMES.keys():
        return None
    names = [AREA_NAMES[tool] for tool in tools]
    yours = [name.replace("my ", "your ") for name in names]
    actions = [Action(said.capitalize(), message=f"I meant {name}") for name, said in zip(names, yours, strict=True)]
    return Card("clarify", f"Do you mean {' or '.join(yours)}?", actions=actions)


def _without_them(reading: QueryReading, tables: Tables) -> list[Action]:
    try:
        result = engine.run(reading.query, tables)
    except Problem:
        return []
    if not len(result.rows):
        return []
    label = wording.shorten(", ".join(chip.label for chip in chips(Phrases(result, tables))), 80)
    return [
        Action(label.capitalize()[0] + label[1:], "POST", QUERY_ROUTE, {"query": reading.query.model_dump(mode="json")})
    ]
