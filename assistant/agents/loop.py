"""The one loop behind every strategy: pick a tool, run it, and stop when the strategy or the step limit says so."""

import json
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from assistant import chats
from assistant.agents.definitions import Agent
from assistant.answering import PULSE_SECONDS
from assistant.routing import asking_back
from assistant.routing.route import TALK, Past, Route
from assistant.routing.router import Router
from core import wording
from core.cards import Answer, Card
from core.errors import Problem
from core.language.shorthand import spelled_out
from core.runtime.backends import Message
from core.runtime.telemetry import span
from features.shared import commands, queries
from features.shared.context import Context
from features.shared.tools import NOT_SEEN_HERE, Tool
from features.shared.undo import undoable

DONE = "done"
QUOTED = ("journal", "notes")
"""These keep the user's words as they were typed."""
SEVERAL_REQUESTS = re.compile(r"\b(?:and|then|also|plus)\b|[;?.]\s+\w", re.I)
OBSERVATION_CHARS, REQUEST_CHARS = 160, 80


@dataclass(frozen=True)
class Step:
    agent: str
    tool: str
    layer: str


@dataclass
class Work:
    """What one turn has done so far. The generators that add to it yield while they wait for the model."""

    context: Context
    router: Router
    store_message: Callable[[], int]
    """Stores the user's message, once, and returns its id."""
    chat_id: int | None = None
    tells_a_limit: bool = False
    """The message may only state a diet or an allergy, so the model is not asked to find a tool for it."""
    steps: list[Step] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    agents: list[Agent] = field(default_factory=list)

    @property
    def tools(self) -> Mapping[str, Tool]:
        return self.context.machine.areas.tools

    def reading_tools(self, agent: Agent) -> list[str]:
        return [name for name in agent.tools if not self.tools[name].writes and name != "query"]

    def call(self, agent: Agent, route: Route) -> Answer:
        """A refusal becomes a card, so that what the other parts of a message did is still shown."""
        self.steps.append(Step(agent.name, route.tool, route.layer))
        intent = self.router.intent(route.label)
        if self.context.workspace.isolated and intent and intent.datasets:
            return NOT_SEEN_HERE
        if route.card:
            return Answer(route.card)
        try:
            with span("tool"):
                if route.query:
                    return ((intent and intent.answer) or queries.answer)(self.context.confine(), route.query)
                return self.tools[route.tool].call(self.context, route.arguments | self._earlier(route.tool))
        except Problem as problem:
            return Answer(Card("problem", str(problem)))

    def _earlier(self, tool: str) -> dict[str, list[str]]:
        """A tool that takes `earlier` gets what the user has said in this chat, where a guest's allergy may stand."""
        if self.chat_id is None or "earlier" not in self.tools[tool].arguments.model_fields:
            return {}
        return {"earlier": [one.text for one in chats.history(self.context, self.chat_id) if one.role == "user"]}

    def write(self, agent: Agent, route: Route, message: str, past: Past) -> Answer | None:
        """None if the command finds that the words ask for no such change."""
        verb = cast(commands.Verb, route.label.split()[2])
        text = route.text if route.about in QUOTED else spelled_out(route.text)
        instruction = commands.Instruction(
            text, verb, message, past.sources, self.chat_id, lambda: f"message:{self.store_message()}"
        )
        with span("tool"):
            answer = _carry_out(self.context, route.about, instruction)
        if answer:
            self.steps.append(Step(agent.name, route.tool, route.layer))
        return answer

    def keep(self, agent: Agent, route: Route, answer: Answer) -> None:
        card = asking_back.for_chat(answer.card, self.chat_id)
        if route.set_aside and card.kind != "chat":
            card = replace(card, data=card.data | {"set_aside": list(route.set_aside)})
        answer = replace(answer, card=card)
        self.agents.append(agent)
        self.routes.append(route)
        self.answers.append(answer)


@undoable
def _carry_out(context: Context, about: str, instruction: commands.Instruction) -> Answer | None:
    """A command that fails half way still gets an Undo for what it wrote."""
    try:
        return commands.carry_out(context, about, instruction)
    except Problem as problem:
        return Answer(Card("problem", str(problem)))


def _ask(context: Context, messages: Sequence[Message], schema: dict[str, Any]) -> Generator[None, None, Any]:
    """The model's reply under the schema, or None if it gave none."""
    try:
        generation = context.machine.engine.submit(context.request(messages, schema=schema, temperature=0.0))
    except Problem:
        return None
    try:
        while not generation.done:
            yield
            generation.wait(PULSE_SECONDS)
        return json.loads(generation.text)
    except json.JSONDecodeError:
        return None
    finally:
        generation.cancel()


def instructions(work: Work, agent: Agent) -> Message:
    last = f"{DONE}: Enough is known." if agent.strategy == "react" else f"{TALK}: Not about the user's own records."
    listed = [f"{name}: {work.tools[name].description.splitlines()[0]}" for name in work.reading_tools(agent)]
    return Message("system", "\n".join(["Pick the tool for the user's message, as JSON.", *listed, last]), keep=True)


def _schema(work: Work, agent: Agent, most: int, reworded: bool) -> dict[str, Any]:
    """Tools that write are never on offer, so nothing that the model has read can cause a write."""
    fields: dict[str, Any] = {
        "tool": {"enum": [*work.reading_tools(agent), DONE if agent.strategy == "react" else TALK]}
    }
    fields |= {"request": {"type": "string", "maxLength": REQUEST_CHARS}} if reworded else {}
    step = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return {"type": "array", "items": step, "minItems": 1, "maxItems": most}


def _proposed(work: Work, agent: Agent, route: Route) -> Answer:
    """The planner's pick is a guess. Unless a query used every word, the user is asked before it is shown."""
    if agent.name != "planner" or route.query or route.card:
        return work.call(agent, route)
    work.steps.append(Step(agent.name, route.tool, route.layer))
    return Answer(asking_back.instead(work.tools[route.tool], route.arguments))


def run(work: Work, agent: Agent, message: str) -> Generator[None, None, None]:
    """Let the model choose among the agent's tools, and add their answers to `work`.

    `plan` picks every step at once. `react` picks one, reads its headline, and picks again.
    """
    reacts, messages = agent.strategy == "react", [instructions(work, agent), Message("user", "", message)]
    several = agent.strategy == "plan" and (agent.name != "planner" or bool(SEVERAL_REQUESTS.search(message)))
    schema = _schema(work, agent, agent.max_steps if several else 1, reworded=reacts or several)
    taken: list[Route] = []
    for _ in range(agent.max_steps if reacts else 1):
        reply = yield from _ask(work.context, messages, schema)
        picks = [pick for pick in reply if isinstance(pick, dict)] if isinstance(reply, list) else []
        before = len(taken)
        for pick in picks[: agent.max_steps - before]:
            tool = pick.get("tool")
            # A lone step is about the whole message, whose own words are surer than the model's.
            request = str(pick.get("request") or message) if reacts or len(picks) > 1 else message
            if (
                tool in work.reading_tools(agent)
                and (route := work.router.to_tool(tool, request, "model")) not in taken
            ):
                taken.append(route)
                work.keep(agent, route, _proposed(work, agent, route))
        if len(taken) == before:
            break
        seen = wording.shorten(work.answers[-1].card.headline, OBSERVATION_CHARS)
        messages = [*messages, Message("assistant", json.dumps(reply)), Message("user", f"Result: {seen}", keep=reacts)]
