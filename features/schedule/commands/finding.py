"""The events, reminders and to-dos that a message may point at."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from core.language import edits, stance, timephrases
from core.language.lexicon import ENGLISH
from core.language.quantities import find_quantities
from core.language.spans import blanked
from core.query import Span
from features.schedule.logic.plans import DAY, Plan, PlanKind
from features.schedule.logic.words import WORDS
from features.schedule.services import calendar, questions
from features.shared.choosing import KnownRecord, Records
from features.shared.context import Context

DAYS_AHEAD, MOST_TURNS = 400, 60
_PLACES = ("places.calendar", "places.todo", "places.reminders")
_KINDS: dict[PlanKind, re.Pattern[str]] = {
    "reminder": re.compile(r"\b(?:remind\w*|alarms?)\b", re.IGNORECASE),
    "todo": re.compile(rf"{WORDS.source('places.todo')}|\b(?:task|chore)\b", re.IGNORECASE),
}


@dataclass(frozen=True)
class Turn:
    """One occurrence of a plan, or a to-do."""

    plan: Plan
    start: datetime | None
    """In the user's zone."""
    key: datetime | None = None
    """As in `Occurrence.key`."""


def plans_of(context: Context, text: str) -> Records[Turn]:
    """What is still to come, and what lies on any earlier day that the text names."""
    ahead = calendar.days_from_today(context, DAYS_AHEAD)
    named = [phrase.span for phrase in timephrases.find_all(text, context.now, "future")]
    spans = [
        ahead,
        *(
            Span(span.start, min(span.end, span.start + 31 * DAY))
            for span in named[:3]
            if not ahead.start <= span.start < ahead.end
        ),
    ]
    due = calendar.due_reminders(context)
    occurrences = [*(one for span in spans for one in calendar.between(context, span)), *due]
    turns = [Turn(one.plan, one.start, one.key) for one in occurrences if not one.plan.done]
    dated = {turn.plan.id for turn in turns}
    turns += [Turn(plan, plan.start, plan.start) for plan in calendar.open_todos(context) if plan.id not in dated]
    counts: dict[int, int] = {}
    candidates = []
    for turn in turns:
        counts[turn.plan.id] = counts.get(turn.plan.id, 0) + 1
        is_named_day = any(turn.start and span.start - DAY <= turn.start <= span.end for span in named)
        if counts[turn.plan.id] <= MOST_TURNS or is_named_day:
            candidates.append(candidate(turn))
    unique = list({one.key: one for one in candidates}.values())
    records = Records("plan", unique, context.now, plain_words, "future", hints=("meeting", "appointment", "session"))
    return _of_the_named_kind(records, text)


def candidate(turn: Turn) -> KnownRecord[Turn]:
    label = questions.describe(replace(turn.plan, start=turn.start, repeat=""))
    key = turn.key.isoformat() if turn.key else ""
    return KnownRecord(turn, f"plan:{turn.plan.id}", label, turn.plan.title, turn.start, turn=key)


def is_named(text: str) -> bool:
    """Whether the text says that it is about the schedule."""
    is_placed = any(text[where].lower() != "list" for where in WORDS.find(text, *_PLACES))
    return is_placed or bool(re.search(r"\b(?:event|appointment|reminder|task|chore|meeting)s?\b", text, re.IGNORECASE))


def is_news(context: Context, text: str) -> bool:
    """It names a plan that is there, with a word of change and a time: "the vet is now at 4"."""
    if not WORDS.has(re.sub(r"(?i)from now(?! on)", "", text), "moves.news"):
        return False
    times = [phrase.where for phrase in timephrases.find_all(text, context.now, "future")]
    figures = [found.where for found in find_quantities(blanked(text, times))]
    if not (times or figures) or edits.verb_of(text) or stance.question(text):
        return False
    return bool(same_plan(context, blanked(text, [*times, *figures, *WORDS.find(text, "moves.news")])))


def same_plan(context: Context, words: str) -> KnownRecord[Turn] | None:
    """The next one that has all of these words in its title."""
    records = plans_of(context, "")
    pointer = records.pointer(words)
    return next(iter(records.fitting(pointer)), None) if pointer.words else None


def all_meant(records: Records[Turn], text: str) -> list[KnownRecord[Turn]] | None:
    """For "clear my to-do list" and "cancel everything on Friday". None if the text is about one plan."""
    order = edits.order_clause(text)
    pointer = records.pointer(order)
    is_of_a_whole = (
        ENGLISH.has(order, "edits.all") or WORDS.has(order, *_PLACES) or re.search(r"(?i)\b(?:clear|free up)\b", order)
    )
    is_of_one = re.search(r"(?i)\b(?:it|that|this|an?|one)\b(?! (?:week|month|morning|afternoon|evening))", order)
    if pointer.words or pointer.wants_first or is_of_one or not is_of_a_whole:
        return None
    return records.fitting(pointer) if pointer.times or is_named(order) else None


def plain_words(text: str) -> list[slice]:
    return [
        *WORDS.find(text, "records.any", "records.series", "moves.plain", *_PLACES),
        *ENGLISH.find(text, "edits.all"),
    ]


def _of_the_named_kind(records: Records[Turn], text: str) -> Records[Turn]:
    """A reminder with no time is kept as a to-do, so either word may mean either, unless all of them are meant."""
    kinds = {kind for kind, name in _KINDS.items() if name.search(text)}
    if kinds and records.pointer(edits.order_clause(text)).words:
        kinds = set(_KINDS)
    elif not kinds and re.search(r"(?i)\b(?:event|appointment|meeting)s?\b|\b(?:calendar|agenda)\b", text):
        return replace(records, candidates=[one for one in records.candidates if one.record.plan.kind != "todo"])
    return replace(
        records, candidates=[one for one in records.candidates if not kinds or one.record.plan.kind in kinds]
    )
