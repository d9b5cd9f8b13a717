"""Keeps the model's checked words, so that a question asked again is answered without the model."""

import hashlib
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic_core import to_json

from assistant.prompts import Prompt
from assistant.routing.route import Route
from assistant.routing.words import plain
from features.cards import Answer, Card
from panels.life import Life

KEPT = 100
SAME_MEANING = 0.85


@dataclass(frozen=True)
class Entry:
    situation: bytes
    message: str
    card: Card
    text: str


def situation(life: Life, routes: Sequence[Route], answer: Answer, prompt: Prompt, persona: str) -> bytes:
    """All that must be the same for a hit: route, slots, date, project, conversation and data.

    The card is worked out anew each time, and stands for the data behind it. The prompt's evidence, short of the
    message itself, holds the memory and the notes.
    """
    calls = [(route.tool, route.arguments) for route in routes]
    conversation = (prompt.messages[:-1], prompt.evidence[:-1], persona, life.machine.models.chat.name)
    data = (answer.card, answer.facts, life.profile)
    return hashlib.sha256(to_json((calls, life.today, life.project, conversation, data))).digest()


class Answers:
    def __init__(self) -> None:
        self._entries = deque[Entry](maxlen=KEPT)
        self._lock = threading.Lock()

    def add(self, entry: Entry) -> None:
        with self._lock:
            self._entries.appendleft(entry)

    def find(self, life: Life, key: bytes, message: str, by_meaning: bool) -> Entry | None:
        """Conversation has no slots to tell two near questions apart, so it must not match `by_meaning`."""
        with self._lock:
            entries = [entry for entry in self._entries if entry.situation == key]
        if exact := next((entry for entry in entries if plain(entry.message) == plain(message)), None):
            return exact
        embedder = life.machine.models.embedding.value
        if not (entries and by_meaning and embedder):
            return None
        vectors = embedder.documents([message, *(entry.message for entry in entries[:8])])
        likeness = vectors[1:] @ vectors[0]
        return entries[int(likeness.argmax())] if likeness.max() >= SAME_MEANING else None


def answers(life: Life) -> Answers:
    return life.workspace.cached("answers", [], Answers)
