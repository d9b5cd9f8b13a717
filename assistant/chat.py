"""One turn of a chat: route the message, run its tools, show the card, and then let the model put it into words."""

import functools
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from assistant import answering, cache, chat_prompt, chats, code
from assistant.agents import definitions, orchestrator
from assistant.agents.loop import Step, Work
from assistant.answering import Update, Updates, finished
from assistant.prompts import Prompt
from assistant.routing import filtering, history, labels
from assistant.routing.route import TALK, Route
from assistant.routing.router import Router
from core import wording
from core.cards import Answer, Card, Fact, Item
from core.errors import Conflict, NotFound, Problem, Unavailable
from core.language import asides, speech
from core.query.query import Query
from core.runtime.encoder import Encoder, WarmUp
from features.notes.logic.stated_limits import ProfileLimit
from features.notes.services import meant_limits, profile_limits
from features.notes.services.meant_limits import MeantLimits
from features.shared import idle
from features.shared.area import Areas
from features.shared.context import Context
from features.shared.undo import undo_actions
from features.today.services import guide

WORKING = Card("working", "Working out what you mean…")
NO_MODEL = (
    "Nothing was logged or changed, and I cannot chat without the language model. "
    "I can still answer questions about your money, training, meals, schedule and notes."
)
NO_ANSWER = "I don't know. Your records do not say, and I cannot chat without the language model."
STARTING = Card("working", "LifeOS is still starting. Your message is next…")
NO_WORDS = "The model had nothing to say to that."


@dataclass
class Kept:
    """What a turn leaves for the moment when its reply is stored."""

    context: dict[str, Any] = field(default_factory=dict)
    """The query that a follow-up may carry on, and whether the turn must stay out of prompts."""
    heeding: str | None = None
    """The change that put a limit from the message into the profile."""
    may_limit: bool = True
    """False for a message whose "no yoga" only filters a question."""
    on_stored: Callable[[int], None] | None = None


def converse(context: Context, message: str, chat_id: int | None, arrived: float) -> Updates:
    """The reply is kept as far as it has come, even when the user stops it."""
    context, chat_id = chats.open_chat(context, chat_id)
    kept = Kept()
    last = Update(Card("problem", "Something went wrong while answering."))
    turn = _code_turn if code.COMMAND.fullmatch(message) else _turn
    try:
        with closing(turn(context, chat_id, message, arrived, kept)) as updates:
            for last in updates:
                if not last.done:
                    yield replace(last, chat_id=chat_id)
    finally:
        card = last.card
        if not last.done and (card.kind in ("working", "code") or not (card.headline or last.text)):
            card = replace(card, kind="stopped", headline="Stopped.")
        # The chat may have been deleted or erased meanwhile.
        with suppress(NotFound, Conflict):
            reply_id = chats.add_message(context, chat_id, "assistant", last.text, card, kept.context)
            if kept.on_stored:
                kept.on_stored(reply_id)
            _read_ahead(context, chat_id)
    yield replace(last, chat_id=chat_id)


def requery(context: Context, query: Query, chat_id: int | None) -> Card:
    """Answers a reading that the user has changed. In a chat the answer is kept, so that a follow-up builds on it."""
    if chat_id is not None:
        context, _ = chats.open_chat(context, chat_id)
    card = context.machine.areas.tools["query"].call(context, query.model_dump()).card
    if chat_id is not None:
        label = next((one.label for one in context.machine.areas.intents.values() if query.dataset in one.datasets), "")
        chats.add_message(
            context, chat_id, "assistant", "", card, history.to_keep(Route(label, "query", "", query=query), card)
        )
    return card


def get_ready(context: Context, chat_id: int | None) -> None:
    """Do what can be done before the user has typed anything."""
    context = chats.open_chat(context, chat_id)[0] if chat_id else context
    _read_ahead(context, chat_id)
    if encoder := context.machine.models.encoder.value:
        _ready_router(context, encoder)


def rehearse(context: Context) -> None:
    """For idle time, so that a program's first message is as quick as the page's."""
    if (encoder := context.machine.models.encoder.value) and idle.is_due(context, "chat"):
        _ready_router(context, encoder)


def _ready_router(context: Context, encoder: Encoder) -> None:
    """Only once while the records stay as they are."""
    context.workspace.cached("router ready", [], lambda: Router(context, encoder).get_ready(), idle.state_of(context))


def warm_up(areas: Areas) -> WarmUp:
    """For the encoder, which is then ready only once chat is."""
    return lambda encoder: (
        labels.classifier(encoder, areas),
        labels.usual_words(areas),
        encoder.classifier(asides.EXAMPLES),
        encoder.classifier(asides.STRAY_WORDS),
    )


def _read_ahead(context: Context, chat_id: int | None) -> None:
    if context.machine.engine.ready:
        context.machine.engine.prepare(context.request(chat_prompt.settled(context, chat_id).messages))


def _code_turn(context: Context, chat_id: int, message: str, _arrived: float, kept: Kept) -> Updates:
    kept.context["private"] = True
    chats.add_message(context, chat_id, "user", message)
    with closing(code.cards(context, chat_id, message.removeprefix("/code").strip())) as cards:
        for card in cards:
            yield Update(card)
    yield finished(Update(card))


def _turn(context: Context, chat_id: int, message: str, arrived: float, kept: Kept) -> Updates:
    past, held = history.past_of(chats.history(context, chat_id, history.MESSAGES)), profile_limits.held(context)
    try:
        router = Router(context, (yield from _encoder(context)))
    except Unavailable as problem:
        chats.add_message(context, chat_id, "user", message, index=False)
        yield from _refusal(f"Chat needs its language model, and nothing was done. {problem}")
        return
    asked = message
    kept.may_limit = not filtering.only_filters(router, message, past)
    meant = meant_limits.found_in(context, message)
    if kept.may_limit and labels.is_question(message):  # "I hurt my back, what should I do?"
        with context.workspace.change() as change:
            profile_limits.heed_injuries(context, message)
            profile_limits.add(context, [limit for limit in meant.sure if limit.field == "allergies"])
        kept.heeding, asked = change.id, profile_limits.without_injuries(context, message)
    # The message is stored after its tools have run, so that no search finds it as its own answer.
    work: Work = Work(context, router, functools.cache(lambda: _store(work, chat_id, message, meant, kept)), chat_id)
    work.tells_a_limit = bool(meant.sure or meant.doubtful)
    try:
        with closing(orchestrator.handle(work, definitions.roster(context), asked, past)) as waits:
            for _ in waits:
                done = [answer.card for answer in work.answers]
                yield Update(orchestrator.with_steps(replace(WORKING, parts=done), work))
    except Problem as problem:
        yield from _refusal(str(problem))
        return
    finally:
        with suppress(NotFound, Conflict):
            work.store_message()
    kept.context |= history.to_keep(work.routes[-1], work.answers[-1].card)
    kept.context["private"] = any(route.label == "change notes remove" for route in work.routes)
    told = any(route.action == "change" and route.about in ("notes", "limits") for route in work.routes)
    heeded = [limit for limit in profile_limits.held(context) if limit not in held and (kept.heeding or not told)]
    with closing(_words(work, chat_id, message, orchestrator.merged(work), arrived, kept)) as updates:
        for update in updates:
            card = _with_limits(context, update.card, heeded, kept.heeding)
            if meant.doubtful and not heeded and _is_talk(work):
                card = _with_question(card, meant_limits.question(meant.doubtful))
            yield replace(update, card=orchestrator.with_steps(card, work))


def _encoder(context: Context) -> Generator[Update, None, Encoder]:
    """While it loads, chat waits rather than guesses."""
    slot = context.machine.models.encoder
    if slot.value is None:
        slot.start()
    while slot.value is None and slot.state == "loading":
        yield Update(STARTING)
        time.sleep(answering.PULSE_SECONDS)
    if slot.value is None:
        raise Unavailable(slot.note)
    return slot.value


def _refusal(reason: str) -> Updates:
    refusal = Update(Card("problem", reason))
    yield refusal
    yield finished(refusal)


def _with_limits(context: Context, card: Card, heeded: list[ProfileLimit], change_id: str | None) -> Card:
    """An allergy or injury that was mentioned in passing goes to the profile too, and no write goes unseen."""
    if all(f"“{limit.value}”" in card.headline for limit in heeded):
        return card
    undo = undo_actions(change_id)
    if card.headline == NO_MODEL:
        return Card("remembered", profile_limits.promise(context, heeded), actions=undo)
    its_own = [action for action in undo if action not in card.actions]
    return replace(card, items=[*card.items, Item(profile_limits.promise(context, heeded), actions=its_own)])


def _with_question(card: Card, question: Item) -> Card:
    if card.headline == NO_MODEL:
        return Card("clarify", question.title, actions=question.actions)
    return replace(card, items=[*card.items, question])


def _is_talk(work: Work) -> bool:
    return all(route.tool == TALK and not route.card for route in work.routes)


def _store(work: Work, chat_id: int, message: str, meant: MeantLimits, kept: Kept) -> int:
    """Only conversation may come back as something known. A log lives in its record, and goes with it."""
    talk = _is_talk(work)
    misleading = not talk and speech.statements(message, in_chat=True)
    with work.context.workspace.change() as change:
        is_indexed = kept.may_limit and not misleading
        message_id = chats.add_message(work.context, chat_id, "user", message, index=is_indexed, heed=kept.may_limit)
        # "No olives" in a request that was carried out is about that dinner or that list.
        lasts = talk or speech.MEMORY_COMMAND.match(message)
        profile_limits.add(work.context, [limit for limit in meant.sure if lasts or limit.field == "allergies"])
    kept.heeding = change.id or kept.heeding
    return message_id


def _words(work: Work, chat_id: int, message: str, answer: Answer, arrived: float, kept: Kept) -> Updates:
    context, agent, talking = work.context, work.agents[-1], answer.card.kind == "chat"
    first = Update(answer.card)
    if talking and not context.machine.engine.ready:
        first = Update(_without_a_model(message))
    yield first
    if not context.machine.engine.ready or not (talking or answer.facts):
        yield finished(first)
        return
    if not (talking or agent.persona):
        yield from answering.stream(context, answer, arrived)
        return
    before = chat_prompt.settled(context, chat_id)

    @functools.cache
    def prompt_for(facts: tuple[Fact, ...]) -> Prompt:
        return chat_prompt.for_turn(context, before, message, facts, agent.persona)

    key = None
    if talking:  # a recommendation's words draw on more than its card
        key = cache.situation(context, work.routes, answer, prompt_for(tuple(answer.facts)), agent.persona)
        if words := cache.find(context, key, message):
            yield Update(answer.card, words)
            yield finished(Update(answer.card, words), from_cache=True)
            return
    last = yield from _attempt(context, answer, arrived, prompt_for)
    if agent.strategy == "reflexion" and (reasons := last.rejected) and not last.text:
        work.steps.append(Step(agent.name, "retry", "model"))
        last = yield from _attempt(context, answer, arrived, lambda facts: _told_why(prompt_for(facts), reasons))
    if key and last.text and not last.notice:
        kept.on_stored = functools.partial(cache.add, context, key, work.store_message())
    if talking and not last.text:
        last = replace(last, card=replace(last.card, headline=last.notice or NO_WORDS), notice="")
    yield last


def _without_a_model(message: str) -> Card:
    if guide.asks_who_it_is(message):
        return guide.IDENTITY
    return Card("unknown", NO_ANSWER) if labels.is_question(message) else Card("chat", NO_MODEL)


def _attempt(
    context: Context, answer: Answer, arrived: float, prompt_for: Callable[[tuple[Fact, ...]], Prompt]
) -> Generator[Update, None, Update]:
    """Passes on all but the last update, which it returns. Where the model picks first, its picks are the facts."""
    with closing(answering.stream(context, answer, arrived, lambda chosen: prompt_for(tuple(chosen.facts)))) as updates:
        for update in updates:
            if not update.done:
                yield update
    return update


def _told_why(prompt: Prompt, reasons: list[str]) -> Prompt:
    """The reasons join the prompt but not the evidence, since they may quote what was made up."""
    *before, asked = prompt.messages
    advice = f"\nYour first reply was rejected: {wording.shorten(' '.join(reasons), 200)} Reply again without that."
    return replace(prompt, messages=[*before, replace(asked, fresh=asked.fresh + advice)])
