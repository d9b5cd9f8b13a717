"""Background questions about one text, which the model reads once for all of them."""

from typing import Any

from panels.life import Life
from runtime.backends import Message

INSTRUCTION = "Read the user's text, then do the task after it. Use only what the text says. Reply in JSON."
CHARS_PER_TOKEN = 3  # on the low side, so that a text that is cut to fit does fit
TASK_TOKENS = 250


def readable_chars(life: Life) -> int:
    """How much of a text the model is shown."""
    return max(200, (life.limits.context_tokens - life.limits.answer_tokens - TASK_TOKENS) * CHARS_PER_TOKEN)


def ask_about(life: Life, text: str, task: str, schema: dict[str, Any], max_tokens: int) -> Any:
    """The model's answer under `schema`, or None if it ran out of tokens. It gives way to people.

    The model's state after `text` is saved, so a later call with the very same text reads only its own task.
    """
    messages = [
        Message("system", INSTRUCTION, keep=True),
        Message("user", text.strip()[: readable_chars(life)], fresh=f"\n\nTask: {task}", keep=True),
    ]
    request = life.request(messages, schema=schema, max_tokens=max_tokens, temperature=0.1, background=True)
    return life.machine.engine.choose(request)
