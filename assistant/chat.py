"""One turn of a chat: route the message, run its tools, show the card, and then let the model put it into words."""

import functools
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

import rag
from assistant import answering, cache, code, context
from assistant.agents import definitions, orchestrator
from assistant.agents.loop import Step, Work
from assistant.answering import Update, finished
from assistant.prompts import Prompt
from assistant.routing import Router, examples, followups, slots
from assistant.routing.route import TALK, Route
from assistant.tools import TOOLS
from assistant.vocabulary import vocabulary
from common.errors import Conflict, NotFound, Problem
from features import wording
from features.cards import Answer, Card
from features.recall import speech
from panels import chats
from panels.life import Life
from runtime.telemetry import span

Updates = Generator[Update, None, None]
WORKING = Card("working", "Working out what you mean…")
NO_MODEL = (
    "No meal, workout or plan was logged, and I cannot chat without the language model. "
    "I can still answer questions about your money, training, meals, schedule and notes."
)
TELLING_TOOLS = ("log_workout", "log_meal", "remember")
NO_WORDS = "The model had nothing to say to that."


def converse(life: Life, message: str, chat_id: int | None, arrived: float) -> Updates:
    """The reply is kept as far as it has come, even when the user stops it."""
    life, chat_id = chats.open_chat(life, chat_id)
    kept: dict[str, Any] = {}
    last = Update(Card("problem", "Something went wrong while answering."))
    turn = _code_turn if code.COMMAND.fullmatch(message) else _turn
    try:
        with closing(turn(life, chat_id, message, arrived, kept)) as updates:
            for last in updates:
                if not last.done:
                    yield replace(last, chat_id=chat_id)
    finally:
        card = last.card
        if not last.done and (card.kind in ("working", "code") or not (card.headline or last.text)):
            card = replace(card, kind="stopped", headline="Stopped.")
        # The chat may have been deleted or erased meanwhile.
        with suppress(NotFound, Conflict):
            chats.add_message(life, chat_id, "assistant", last.text, card, kept)
            _read_ahead(life, chat_id)
    yield replace(last, chat_id=chat_id)


def get_ready(life: Life, chat_id: int | None) -> None:
    """Do what can be done before the user has typed anything."""
    life = chats.open_chat(life, chat_id)[0] if chat_id else life
    vocabulary(life)
    _read_ahead(life, chat_id)
    if embedder := life.machine.models.embedding.value:
        threading.Thread(target=examples.shipped, args=[embedder], name="examples", daemon=True).start()


def _read_ahead(life: Life, chat_id: int | None) -> None:
    if life.machine.engine.ready:
        life.machine.engine.prepare(life.request(context.settled(life, chat_id).messages))


def _code_turn(life: Life, chat_id: int, message: str, _arrived: float, kept: dict[str, Any]) -> Updates:
    kept["private"] = True
    chats.add_message(life, chat_id, "user", message)
    with closing(code.cards(life, chat_id, message.removeprefix("/code").strip())) as cards:
        for card in cards:
            yield Update(card)
    yield finished(Update(card))


def _turn(life: Life, chat_id: int, message: str, arrived: float, kept: dict[str, Any]) -> Updates:
    """`kept` gets what is stored beside the reply: the slots that a follow-up may carry on."""
    earlier = chats.history(life, chat_id, 2)
    asked = next((said for said in earlier if said.role == "user"), None)
    previous = _last_route(earlier[-1].context if earlier else None)
    with span("route"):
        router = Router(life, vocabulary(life))
    # The message is stored after its tools have run, so that no search finds it as its own answer.
    work = Work(life, router, functools.cache(lambda: chats.add_message(life, chat_id, "user", message)))
    try:
        with closing(orchestrator.handle(work, definitions.roster(life), message, previous, asked)) as waits:
            for _ in waits:
                done = [answer.card for answer in work.answers]
                yield Update(orchestrator.with_steps(replace(WORKING, parts=done), work))
    except Problem as problem:
        refusal = Update(Card("problem", str(problem)))
        yield refusal
        yield finished(refusal)
        return
    finally:
        _store(work, message)
    route = work.routes[-1]
    kept["private"] = any(step.tool == "forget" for step in work.steps)
    if route.tool in (*slots.KINDS, *followups.BY_PERIOD):
        kept |= {"tool": route.tool, "arguments": route.arguments}
    with closing(_words(work, chat_id, message, orchestrator.merged(work), arrived)) as updates:
        for update in updates:
            yield replace(update, card=orchestrator.with_steps(update.card, work))


def _store(work: Work, message: str) -> None:
    """A request such as "spare key location" looks like a statement, but must never come back as something known."""
    only_requests = work.routes and not {route.tool for route in work.routes} & {TALK, *TELLING_TOOLS}
    with suppress(NotFound, Conflict), work.life.workspace.write():
        message_id = work.store_message()
        if only_requests and speech.statements(message, in_chat=True) and "?" not in message:
            rag.drop_sources(work.life.workspace, [f"message:{message_id}"])


def _last_route(kept: Any) -> Route | None:
    if not isinstance(kept, dict) or kept.get("tool") not in TOOLS:
        return None
    return Route(kept["tool"], dict(TOOLS[kept["tool"]].arguments.model_validate(kept["arguments"])))


def _words(work: Work, chat_id: int, message: str, answer: Answer, arrived: float) -> Updates:
    life, agent, talking = work.life, work.agents[-1], answer.card.kind == "chat"
    first = Update(
        replace(answer.card, headline=NO_MODEL) if talking and not life.machine.engine.ready else answer.card
    )
    yield first
    if not life.machine.engine.ready or not (talking or answer.facts):
        yield finished(first)
        return
    prompt = context.for_turn(life, context.settled(life, chat_id), message, answer, agent.persona)
    key, known = cache.situation(life, work.routes, answer, prompt, agent.persona), cache.answers(life)
    if hit := known.find(life, key, message, by_meaning=not talking):
        yield Update(hit.card, hit.text)
        yield finished(Update(hit.card, hit.text), from_cache=True)
        return
    last = yield from _attempt(life, answer, arrived, prompt)
    if agent.strategy == "reflexion" and last.rejected and not last.text:
        work.steps.append(Step(agent.name, "retry", "model"))
        last = yield from _attempt(life, answer, arrived, _told_why(prompt, last.rejected))
    if last.text and not last.notice:
        known.add(cache.Entry(key, message, last.card, last.text))
    if talking and not last.text:
        last = replace(last, card=replace(last.card, headline=last.notice or NO_WORDS), notice="")
    yield last


def _attempt(life: Life, answer: Answer, arrived: float, prompt: Prompt) -> Generator[Update, None, Update]:
    """Passes on all but the last update, which it returns."""
    with closing(answering.stream(life, answer, arrived, lambda: prompt)) as updates:
        for update in updates:
            if not update.done:
                yield update
    return update


def _told_why(prompt: Prompt, reasons: list[str]) -> Prompt:
    """The reasons join the prompt but not the evidence, since they may quote what was made up."""
    *before, asked = prompt.messages
    advice = f"\nYour first reply was rejected: {wording.shorten(' '.join(reasons), 200)} Reply again without that."
    return replace(prompt, messages=[*before, replace(asked, fresh=asked.fresh + advice)])
