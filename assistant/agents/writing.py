"""Hands a request for a change to the commands that may carry it out."""

from typing import NamedTuple

from assistant.agents.definitions import Agent, Roster
from assistant.agents.loop import Work
from assistant.routing import candidates, labels, writes
from assistant.routing.route import TALK, TALK_LABEL, Past, Route
from core.cards import Answer, Card
from core.language import stance
from core.language.lexicon import ENGLISH
from core.language.shorthand import spelled_out
from features.shared import commands

MEANT_AS_A_CHANGE, A_REMARK = 0.3, 0.45
A_FEW_KEYWORDS = 3
"""As in "mum's birthday", about which the notes are asked first."""
NOTHING_CHANGED = "Nothing was changed, since I am not sure what you want done. Can you say it as one plain request?"


class WriteAttempt(NamedTuple):
    agent: Agent
    route: Route
    answer: Answer

    @property
    def asks_back(self) -> bool:
        return self.answer.card.kind == "clarify"


def attempt(
    work: Work, roster: Roster, wanted: Agent | None, part: str, message: str, past: Past
) -> WriteAttempt | None:
    """Only here, from the user's own words, can anything be written. A command may still decline."""
    follow_up = commands.label_of_follow_up(work.context, part, past.card, past.sources)
    meant = spelled_out(part)
    likely = [follow_up, *writes.likely(work.router, meant), *writes.news(meant, past)]
    refusal = None
    for label in dict.fromkeys(filter(None, likely)):
        intent = work.router.intent(label)
        route = Route(label, intent.tool if intent else label.replace(" ", "_"), part)
        agent = wanted if wanted and route.tool in wanted.tools else _owner(work, roster, route)
        if (refusal and label.endswith(" add")) or not (answer := work.write(agent, route, message, past)):
            continue
        if answer.card.kind != "clarify" or answer.card.actions or answer.card.data:
            return WriteAttempt(agent, route, answer)
        refusal = refusal or WriteAttempt(agent, route, answer)  # it found no such record, and another area may have it
    return refusal


def offer(work: Work, part: str) -> Route | None:
    """A remark writes nothing, but a command may offer a button for it."""
    for command in work.context.machine.areas.commands.values():
        if command.offers and (answer := command.offers(work.context.confine(), part)):
            return Route(f"change {command.about}", TALK, part, card=answer.card)
    return None


def unwritten(work: Work, part: str) -> Route | None:
    """A plain order that no command could carry out must not be answered as if it were a question."""
    label, score = work.router.best(part)
    if (
        not label.startswith("change")
        or labels.asks_to_see(part)
        or score < MEANT_AS_A_CHANGE
        or (labels.is_question(part) and not labels.is_order(part))
    ):
        return None
    if labels.is_order(part) or stance.request(part):
        return Route(label, TALK, part, card=Card("clarify", NOTHING_CHANGED))
    is_remark = score > A_REMARK and not candidates.asks_tersely(work.router, part)
    may_name_a_memory = len(part.split()) <= A_FEW_KEYWORDS and not ENGLISH.has(
        part, "people.self", "clauses.past_verbs"
    )
    return Route(TALK_LABEL, TALK, part, "guess" if may_name_a_memory else "follow-up") if is_remark else None


def _owner(work: Work, roster: Roster, route: Route) -> Agent:
    """A command with no tool of its own belongs to the agent that reads the same records."""
    intents = work.context.machine.areas.intents
    kin = (intent.tool for label, intent in intents.items() if label.split()[1] == route.about)
    return roster.owner(route.tool if route.tool in (*work.tools, TALK) else next(kin, TALK))
