"""The road every answer takes: the card at once, then the model's words, a checked sentence at a time."""

import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.check import Check
from assistant.prompts import Prompt, panel_prompt
from common.errors import Problem
from features.cards import Answer, Card
from panels.life import Life

PULSE_SECONDS = 0.25  # a stream that stays silent cannot notice a Stop


@dataclass(frozen=True)
class Update:
    """The whole state of an answer. `notice` says why words are missing; `rejected` why sentences were dropped."""

    card: Card
    text: str = ""
    done: bool = False
    queue_place: int = 0
    notice: str = ""
    stats: dict[str, Any] | None = None
    chat_id: int | None = None
    rejected: list[str] = field(default_factory=list)


def finished(update: Update, **stats: object) -> Update:
    nothing = {"prompt_tokens": 0, "cached_tokens": 0, "output_tokens": 0, "first_token_ms": None}
    return replace(update, done=True, queue_place=0, stats=nothing | stats)


def prepare_soon(life: Life, answer: Answer) -> None:
    """Let the model read a panel's prompt while the user reads its card."""
    if answer.facts and life.machine.engine.ready:

        def prepare() -> None:
            life.machine.engine.prepare(life.request(panel_prompt(life, answer).messages))

        threading.Thread(target=prepare, name="prepare", daemon=True).start()


def stream(
    life: Life, answer: Answer, arrived: float, make_prompt: Callable[[], Prompt] | None = None
) -> Generator[Update, None, None]:
    """`arrived` is on the `time.perf_counter` clock. Closing the generator frees the model."""
    update, engine = Update(answer.card), life.machine.engine
    yield update
    if not engine.ready or not (answer.facts or make_prompt):
        yield finished(update)
        return
    prompt = make_prompt() if make_prompt else panel_prompt(life, answer)
    check = Check(answer, prompt, life.profile)
    try:
        generation = engine.submit(life.request(prompt.messages))
    except Problem as problem:
        yield finished(replace(update, notice=str(problem)))
        return
    try:
        while not generation.done:
            generation.wait(PULSE_SECONDS)
            update = replace(update, text=check.release(generation.text), queue_place=engine.place(generation))
            yield update
    finally:
        generation.cancel()
    usage = generation.usage
    text = check.release(generation.text, whole=not usage.cut_short and not generation.error)
    yield finished(
        replace(update, text=text, rejected=check.reasons, notice=str(generation.error or "")),
        prompt_tokens=usage.prompt_tokens,
        cached_tokens=usage.cached_tokens,
        output_tokens=usage.output_tokens,
        first_token_ms=usage.first_token_at and round((usage.first_token_at - arrived) * 1000),
        total_ms=round((time.perf_counter() - arrived) * 1000),
        prompt=[{"role": message.role, "text": message.text + message.fresh} for message in prompt.messages],
    )
