"""The tools of long-term memory."""

from pydantic.json_schema import SkipJsonSchema

from core.cards import Answer
from features.notes.logic import following
from features.notes.services import questions
from features.shared.context import Context
from features.shared.tools import Intent, LastTurn, Restated, Text, tool


class Told(Text):
    message_id: SkipJsonSchema[int | None] = None
    """The chat line that said it, so that forgetting can find that line too."""


@tool(Text)
def recall(context: Context, asked: Text) -> Answer:
    """A fact that the user has told LifeOS."""
    return questions.answer_from_notes(context, asked.text)


@tool(Text)
def search_chats(context: Context, asked: Text) -> Answer:
    """Past chats about a topic."""
    return questions.search_chats(context, asked.text)


@tool(Told, writes=True)
def remember(context: Context, told: Told) -> Answer:
    """Keep a fact, preference or event."""
    return questions.remember(context, told.text, f"message:{told.message_id}" if told.message_id else "")


@tool(Text, writes=True)
def forget(context: Context, told: Text) -> Answer:
    """Forget the note that matches the text. With several or weak matches, it asks."""
    return questions.forget(context, told.text)


def _about_another(context: Context, text: str, last: LastTurn) -> Restated | None:
    question = following.about_another(text, last.request, context.now)
    return Restated("read notes", question) if question and last.card.get("kind") in ("memory", "unknown") else None


TOOLS = (recall, search_chats, remember, forget)
INTENTS = (
    Intent("read notes", "recall", restates=_about_another),
    Intent("read notes chats", "search_chats"),
    Intent("read limits diet", "recall"),
    Intent("change notes add", "remember"),
    Intent("change limits add", "remember"),
    Intent("change notes remove", "forget"),
)
