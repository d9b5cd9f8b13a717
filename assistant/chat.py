"""One turn of a chat."""

from collections.abc import Generator

from assistant import answering
from assistant.answering import Update
from assistant.prompts import Prompt, memory_lines, note_lines
from features.cards import Answer, Card
from panels.life import Life
from runtime.backends import Message


def converse(life: Life, message: str, chat_id: int | None, arrived: float) -> Generator[Update, None, None]:
    def prompt() -> Prompt:
        known, notes = memory_lines(life, "chat"), note_lines([hit.note for hit in life.recall(message).hits])
        system = Message("system", "\n".join(["You are LifeOS, a private assistant.", *known]), keep=True)
        return Prompt([system, Message("user", "\n".join([*notes, message]))], [*known, *notes, message], True)

    yield from answering.stream(life, Answer(Card("chat", "")), arrived, prompt)
