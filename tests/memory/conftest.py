from datetime import timedelta

import pytest

import rag
from panels import chats
from panels.memory import telling
from store.notes import Note


@pytest.fixture
def add(life):
    """Saves notes a day apart, the last one `days` ago, so that none is another's neighbour."""

    def save(*texts, days=0, **fields):
        moments = [life.now - timedelta(days=days + n) for n in reversed(range(len(texts)))]
        return rag.add_notes(life.workspace, [Note(t, at, **fields) for t, at in zip(texts, moments, strict=True)])

    return save


@pytest.fixture
def say(life, run_jobs):
    """One turn of a chat, with the card that memory gives for it."""

    def turn(text, chat_id=None, inside=life):
        here, chat_id = chats.open_chat(inside, chat_id)
        source, answer = f"message:{chats.add_message(here, chat_id, 'user', text)}", None
        if text.startswith("Remember"):
            answer = telling.remember(here, text, source)
        elif text.startswith("Forget"):
            answer = telling.forget(here, text)
        elif text.endswith("?"):
            answer = telling.answer_from_notes(here, text)
        if answer:
            chats.add_message(here, chat_id, "assistant", "", answer.card)
        run_jobs()
        return answer and answer.card

    return turn


@pytest.fixture
def texts(life):
    return lambda query, inside=life, k=10: [hit.note.text for hit in inside.recall(query, k).hits]
