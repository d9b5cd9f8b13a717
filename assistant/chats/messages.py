"""What one turn of a chat needs: its project, its past, and somewhere to keep what was said."""

from dataclasses import replace

import rag
from core.cards import Card
from core.db import chats
from core.db.chats import ChatMessage, Role
from core.db.notes import Note
from core.language import speech
from core.subjects import CoreSubject
from features.notes.services import learning
from features.shared.context import Context

RECENT_MESSAGES = 8
SUMMARISED_MESSAGES = 400


def open_chat(context: Context, chat_id: int | None) -> tuple[Context, int]:
    """With no id, starts a chat in the project of `context`."""
    if chat_id is None:
        context = replace(context, confined=True, consulted=set())
        with context.workspace.write() as db:
            return context, chats.insert(db, context.project, context.now)
    with context.workspace.whole.read() as db:
        return replace(context, project=chats.get(db, chat_id).project, confined=True, consulted=set()), chat_id


def add_message(
    context: Context,
    chat_id: int,
    role: Role,
    text: str,
    card: Card | None = None,
    details: object = None,
    *,
    index: bool = True,
    heed: bool = True,
) -> int:
    """`details` is whatever the page should show about how a reply came about, fit for JSON.

    Only the user's lines are indexed, so the model's words never come back as something known. A line that says
    "remember" or "forget" is left out too: the memory that it names is the one home of that fact. So is
    any line with `index` off, though an allergy that it states is still heeded, unless `heed` is off too.
    """
    if role == "assistant" and context.consulted and isinstance(details, dict | None):
        details = (details or {}) | {"sources": sorted(context.consulted)}
    with context.workspace.write(CoreSubject.CHATS) as db:
        with context.workspace.unlogged():  # an Undo takes back what a message did, and leaves the message
            chat, now = chats.get(db, chat_id), context.now
            message_id = chats.insert_message(db, ChatMessage(0, chat_id, role, now, text, card, details))
            chats.update(db, replace(chat, title=chat.title or speech.title(text), updated=now))
            line = Note(text, now, "chat", f"message:{message_id}", chat.project)
            own_words = role == "user" and text.strip() and not speech.MEMORY_COMMAND.match(text)
            if own_words and index:
                rag.add_notes(context.workspace, [line])
        if own_words and heed:
            learning.heed_limits(context, line)
    return message_id


def history(context: Context, chat_id: int, limit: int = -1) -> list[ChatMessage]:
    """The last `limit` messages, or all, oldest first. One that was forgotten is left out."""
    with context.workspace.read() as db:
        chats.get(db, chat_id)
        return [message for message in chats.messages(db, chat_id, limit) if message.text or message.card]


def summary(context: Context, chat_id: int) -> str:
    """What the user said before the recent messages, in their own words. Empty for a short chat.

    It moves on only once in `RECENT_MESSAGES`.
    """
    with context.workspace.read() as db:
        total = len(chats.message_ids(db, chat_id))
        left_out = RECENT_MESSAGES + total % RECENT_MESSAGES
        older = chats.messages(db, chat_id, SUMMARISED_MESSAGES + left_out)[:-left_out]
    lines = [message.text for message in older if message.role == "user"]
    return speech.summarise([line for line in lines if not speech.MEMORY_COMMAND.match(line)])
