"""The tools of long-term memory."""

from pydantic.json_schema import SkipJsonSchema

from assistant.tools.registry import Text, tool
from features.cards import Answer
from panels.life import Life
from panels.memory import telling


class Told(Text):
    message_id: SkipJsonSchema[int | None] = None
    """The chat line that said it, so that forgetting can find that line too."""


@tool(Text)
def recall(life: Life, asked: Text) -> Answer:
    """A fact that the user has told LifeOS."""
    return telling.answer_from_notes(life, asked.text)


@tool(Text)
def search_chats(life: Life, asked: Text) -> Answer:
    """Past chats about a topic."""
    return telling.search_chats(life, asked.text)


@tool(Told, writes=True)
def remember(life: Life, told: Told) -> Answer:
    """Keep a fact, preference or event."""
    return telling.remember(life, told.text, f"message:{told.message_id}" if told.message_id else "")


@tool(Text, writes=True)
def forget(life: Life, told: Text) -> Answer:
    """Forget the note that matches the text. With several or weak matches, it asks."""
    return telling.forget(life, told.text)
