"""Splits a message, hands each part to its agent, follows hand-offs, and merges the cards."""

import re
from collections.abc import Generator
from dataclasses import replace

from assistant.agents import loop, writing
from assistant.agents.definitions import Agent, Roster
from assistant.agents.loop import Step, Work
from assistant.routing import asides, corrections, followups, labels, splitting
from assistant.routing.route import TALK, TALK_LABEL, Past, Route
from core.cards import Answer, Card
from core.errors import Problem
from core.language import stance
from core.language.asides import ends_in_a_question
from core.language.numbers import find_numbers
from core.language.words import terms
from core.query.sentences import NO_RECORDS
from core.runtime.telemetry import span
from features.notes.services import browsing, questions
from features.shared import commands

ADDRESS = re.compile(r"@([\w-]+)[\s,:]+(\S.*)", re.DOTALL)
WHY = re.compile(r"(?:why|how come)\b.*\b(?:i|my)\b", re.IGNORECASE)
ASKS_LOOSELY = re.compile(
    r"(?!i\b|we\b)(?:(?:\w+ ){2,5}which \w+(?: again)?|(?:\w+ ){1,3}(?:of|for) (?:my|our|the) \w+(?: \w+)?"
    r"|\w+ or \w+ for \w+)",
    re.IGNORECASE,
)
"""No question by its grammar: "Bo is in which class", "serial number of my laptop", "tea or coffee for Bo"."""
MOST_FACTS = 3
QUOTED_LOGS = tuple(browsing.ORIGINS[source][0] for source in ("meal", "workout"))


def handle(work: Work, roster: Roster, message: str, past: Past) -> Generator[None, None, None]:
    router, wanted = work.router, None
    if addressed := ADDRESS.fullmatch(message):
        wanted, message = roster.named(addressed[1].lower()), addressed[2]
    if past.asked and (tool := corrections.meant_tool(message)):
        with work.context.workspace.unlogged(), work.context.workspace.write() as db:
            corrections.save(db, past.asked_id, tool)
        yield from _serve(work, roster, wanted, router.to_tool(tool, past.asked, "correction"))
        return
    is_reply = not (stance.question(message) or stance.request(message))
    whole = commands.completed(past.card.get("data", {}), message, work.context.now) if is_reply else None
    if whole and (outcome := writing.attempt(work, roster, wanted, whole, whole, past)):
        work.keep(*outcome)
        return
    with span("route"):
        parts = splitting.split(message, router, work.context.now)
        router.best(parts[0])
    if len(parts) > splitting.MOST_PARTS:
        raise Problem(f"A message can hold {splitting.MOST_PARTS} requests, so nothing was done. Send them in turn.")
    for part in parts:
        yield from _handle_part(work, roster, wanted, part, message, past)
        if (route := work.routes[-1]).query:
            past = replace(past, label=route.label, query=route.query)


def _handle_part(
    work: Work, roster: Roster, wanted: Agent | None, part: str, message: str, past: Past
) -> Generator[None, None, None]:
    """All of its words are tried first, and then its request without the talk around it."""
    is_an_edit = commands.label_of_follow_up(work.context, part, past.card, past.sources)
    route = None if is_an_edit else followups.follow_up(work.router, part, past)
    outcome = None if route else writing.attempt(work, roster, wanted, part, message, past)
    if outcome and not outcome.asks_back:
        work.keep(*outcome)
        return
    if not outcome:
        route = route or writing.offer(work, part) or writing.unwritten(work, part) or work.router.route(part, past)
    for trimmed in () if route and asides.is_understood(route) else asides.trimmings(work.router, part):
        if asides.may_write(work.router, trimmed):
            again = writing.attempt(work, roster, wanted, trimmed.request, message, past)
            if again and not again.asks_back:
                work.keep(again.agent, trimmed.noted(again.route), again.answer)
                return
        elif outcome and not asides.plainly_asks(work.router, trimmed):
            continue
        elif question := asides.as_question(work.router, trimmed, past):
            yield from _serve(work, roster, wanted, _with_message(work, trimmed.noted(question), message))
            return
    if route:
        yield from _serve(work, roster, wanted, _with_message(work, route, message))
    elif outcome:
        work.keep(*outcome)


def _with_message(work: Work, route: Route, message: str) -> Route:
    """A tool that takes `message` gets all of it, since a guest's allergy may stand in another part."""
    takes_it = route.tool in work.tools and "message" in work.tools[route.tool].arguments.model_fields
    return replace(route, arguments={**route.arguments, "message": message}) if takes_it else route


def _serve(work: Work, roster: Roster, wanted: Agent | None, route: Route) -> Generator[None, None, None]:
    if wanted and route.card and route.card.kind == "clarify" and work.reading_tools(wanted):
        route = work.router.to_tool(work.reading_tools(wanted)[0], route.text, "handoff")
    doubtful = route.tool != "recall" and (
        route.layer == "guess" or (route.label == TALK_LABEL and route.layer != "follow-up")
    )
    if doubtful and not wanted and _found_in_notes(work, roster, route):
        return
    if doubtful and not wanted and not route.query:
        shorter = next(filter(asides.stands_alone, asides.trimmings(work.router, route.text)), None)
        if shorter and _found_in_notes(work, roster, shorter.noted(replace(route, text=shorter.request))):
            return
    if thinker := _thinker(work, roster, wanted, route):
        answered = len(work.answers)
        yield from loop.run(work, thinker, route.text)
        if len(work.answers) > answered:
            return
    agent = wanted if wanted and route.tool in (*wanted.tools, TALK) else roster.owner(route.tool)
    if wanted and agent is not wanted:
        work.steps.append(Step(wanted.name, "handoff", route.layer))
    if route.tool == TALK and not route.card:
        work.steps.append(Step(agent.name, TALK, route.layer))
        work.keep(agent, route, Answer(Card("chat", "")))
    else:
        work.keep(agent, *_with_handoff(work, roster, agent, route))


def _found_in_notes(work: Work, roster: Roster, route: Route) -> bool:
    """The notes are quick to ask, so they get a doubtful question before the model does."""
    asks_loosely = len(route.text.split()) < 5 or ASKS_LOOSELY.fullmatch(route.text) or ends_in_a_question(route.text)
    asks = labels.is_question(route.text) or asks_loosely
    if not asks or not (
        route.layer == "guess"
        or followups.is_personal(route.text)
        or work.router.best(route.text)[1] < 0.6
        or questions.is_about_a_memory(work.context, route.text)
    ):
        return False
    agent, noted = roster.owner("recall"), work.router.to_tool("recall", route.text, "guess")
    steps = len(work.steps)
    _, answer = _with_handoff(work, roster, agent, noted)
    if not _answers_instead(answer.card):
        del work.steps[steps:]
        return False
    work.keep(agent, replace(noted, set_aside=route.set_aside), answer)
    return True


def _answers_instead(card: Card) -> bool:
    """One meal or workout that the notes quote is no answer to a question that a query could not read."""
    quotes_a_log = card.kind == "memory" and card.headline.startswith(QUOTED_LOGS)
    return card.kind not in ("unknown", "problem") and not quotes_a_log


def _thinker(work: Work, roster: Roster, wanted: Agent | None, route: Route) -> Agent | None:
    """The agent that should ask the model what to do, if any."""
    if not work.context.machine.engine.ready or route.action == "change":
        return None
    if wanted:
        thinks = wanted.strategy in ("plan", "react") or route.layer == "guess"
        return wanted if thinks and work.reading_tools(wanted) else None
    if WHY.match(route.text) and not route.query and route.tool != "explain_month" and route.layer != "follow-up":
        return roster.agents["analyst"]
    unplaced = route.layer == "guess" and route.tool == TALK and followups.is_personal(route.text)
    return roster.agents["planner"] if unplaced and not work.tells_a_limit else None


def _with_handoff(work: Work, roster: Roster, agent: Agent, route: Route) -> tuple[Route, Answer]:
    """One hand-off at most, and only for a question that no query accounted for, or found any record for."""
    answer, other = work.call(agent, route), roster.agents.get(agent.handoff)
    if route.layer == "follow-up" or not (other and work.reading_tools(other)):
        return route, answer
    if route.query and (route.query.period or route.query.joins):
        return route, answer
    is_unknown = answer.card.kind == "unknown" and not (route.query and answer.card.covers)
    found_no_record = bool(route.query) and answer.card.headline.startswith(NO_RECORDS)
    if not (is_unknown or (found_no_record and questions.is_about_a_memory(work.context, route.text))):
        return route, answer
    second = work.call(other, work.router.to_tool(work.reading_tools(other)[0], route.text, "handoff"))
    if not _answers_instead(second.card) or (route.subject and not _gives_a_figure(second.card, route.subject)):
        return route, answer
    return replace(route, query=None), second


def _gives_a_figure(card: Card, subject: str) -> bool:
    """To "how much", a note is an answer only if it speaks of the subject and holds a number."""
    quoted = card.headline.partition("“")[2] or card.headline
    return bool(set(terms(subject)) & set(terms(quoted)) and find_numbers(quoted))


def merged(work: Work) -> Answer:
    """One card for the whole message. Talk beside a request is named, so that no part seems done that was not."""
    pairs = list(zip(work.routes, work.answers, strict=True))
    if len(pairs) == 1 or all(answer.card.kind == "chat" for _, answer in pairs):
        return work.answers[0]
    cards = [
        Card("unknown", f"I did nothing with “{route.text}”.") if answer.card.kind == "chat" else answer.card
        for route, answer in pairs
    ]
    kind = "unknown" if all(card.kind == "unknown" for card in cards) else "several"
    dinners = next(({"shortlist": card.data["shortlist"]} for card in cards if "shortlist" in card.data), {})
    card = Card(kind, " ".join(card.headline for card in cards), parts=cards, data=dinners)
    return Answer(card, facts=[answer.facts[0] for answer in work.answers if answer.facts][:MOST_FACTS])


def with_steps(card: Card, work: Work) -> Card:
    """Also says what the message was taken to be about. With several parts, that is the first."""
    understood = [{"action": route.action, "about": route.about} for route in work.routes[:1]]
    return replace(card, data=card.data | {"steps": list(work.steps), "understood": next(iter(understood), None)})
