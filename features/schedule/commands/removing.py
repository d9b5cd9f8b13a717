"""Cancels a plan, some turns of a series, the rest of a series, or all that a day or a list holds."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from core import wording
from core.cards import Answer
from core.errors import Unclear
from core.language import edits, stance, timephrases
from core.language.spans import blanked
from core.language.timephrases.marks import PIECES
from core.query import Span
from features.schedule.commands.finding import DAYS_AHEAD, Turn, all_meant, plans_of
from features.schedule.logic import plans
from features.schedule.logic.plans import DAY, Plan
from features.schedule.logic.rules import parts_of
from features.schedule.logic.words import WORDS
from features.schedule.services import calendar, questions
from features.shared import choosing
from features.shared.choosing import KnownRecord, Records
from features.shared.commands import Instruction, NeedsChoice, Offered, ask, confirm, done
from features.shared.context import Context

SERIES = " series"
"""Follows the key of a turn, on the button that means all of them."""
_NO_MORE = re.compile(r"^\W*no\b(?!,)", re.IGNORECASE)
_BOUND = re.compile(
    rf"(?:(?P<after>{WORDS.source('bounds.after')})|(?P<since>{WORDS.source('bounds.since')})"
    rf"|(?P<until>{WORDS.source('bounds.until')})|\b(?P<bare_from>from))\s+(?:the\s+)?$",
    re.IGNORECASE,
)
_ONWARDS = re.compile(rf"\s+{WORDS.source('bounds.onwards')}", re.IGNORECASE)
_EVERY_WEEKDAY = re.compile(rf"\b(?:every|each) {PIECES['WEEKDAY']}", re.IGNORECASE)
_ONLY_A_WEEKDAY = re.compile(rf"{PIECES['WEEKDAY']}(?:['’]s)?", re.IGNORECASE)


@dataclass(frozen=True)
class _Bound:
    """As in "after May 3" and "until March"."""

    moment: datetime
    is_a_start: bool
    """What follows the moment is to go. Otherwise, what comes before it."""
    where: slice


def remove(context: Context, instruction: Instruction) -> Answer | None:
    records = plans_of(context, instruction.text)
    if (everything := all_meant(records, instruction.text)) is not None:
        return _clear(context, instruction, everything)
    chose_all = instruction.chosen.endswith(SERIES)
    instruction = replace(instruction, chosen=instruction.chosen.removesuffix(SERIES))
    if _NO_MORE.match(instruction.text):  # "no yoga this week"
        instruction = replace(instruction, text=_NO_MORE.sub("cancel", instruction.text))
    if answer := _within_a_bound(context, records, instruction):
        return answer
    pointer = records.pointer(edits.order_clause(instruction.text))
    found = records.fitting(pointer) if pointer.words and pointer.times and edits.verb_of(instruction.text) else []
    if len({one.source for one in found}) != 1 or instruction.chosen:  # or else they are the turns of one series
        found = choosing.to_remove(records, instruction)
    if not found:
        return None
    whole = {one.source: one.record.plan for one in found if chose_all or _is_whole_series(records, instruction, one)}
    turns = [one for one in found if one.source not in whole]
    for plan in whole.values():
        calendar.remove(context, plan.id)
    for one in turns:
        calendar.remove(context, one.record.plan.id, one.record.key)
    said = [*map(questions.describe, whole.values()), *(one.label for one in turns)]
    return done("schedule", f"Removed {'; '.join(said)}.", [one.source for one in found])


def _is_whole_series(records: Records[Turn], instruction: Instruction, one: KnownRecord[Turn]) -> bool:
    """A named day or period limits even "all" and "stop" to the turns in it."""
    plan, order = one.record.plan, edits.order_clause(instruction.text)
    if not plan.repeat:
        return True
    pointer, says_all = records.pointer(order), WORDS.has(instruction.text, "records.series")
    days = [order[phrase.where] for phrase in pointer.times if phrase.has_day]
    if days and _EVERY_WEEKDAY.search(order):
        if not _is_on_one_weekday(plan):
            raise Unclear(f"“{plan.title}” is on other days too. Say how it should repeat, as in “every Tuesday”.")
        return True
    if says_all and not days:
        return True
    if says_all and len(days) == 1 and _ONLY_A_WEEKDAY.fullmatch(days[0]) and _is_on_one_weekday(plan):
        _ask_one_or_all(instruction, one)  # "stop Monday's judo"
    if pointer.times or pointer.wants_first:
        return False
    if plan.kind == "event":
        _ask_one_or_all(instruction, one)
    return plan.kind != "event"


def _is_on_one_weekday(plan: Plan) -> bool:
    rule = parts_of(plan.repeat)
    return "," not in rule["BYDAY"] if "BYDAY" in rule else rule["FREQ"] == "WEEKLY"


def _ask_one_or_all(instruction: Instruction, one: KnownRecord[Turn]) -> None:
    """Returns only once the user has chosen."""
    if not instruction.chosen:
        offers = [Offered(one.key, f"Only {one.label}", one.source), Offered(one.key + SERIES, "All of them")]
        raise NeedsChoice(f"“{one.record.plan.title}” repeats. Should I cancel the next one, or all of them?", offers)


def _bound_in(order: str, now: datetime) -> _Bound | None:
    phrases = timephrases.find_all(order, now, "future")
    if len(phrases) != 1 or not phrases[0].has_day:
        return None
    [phrase] = phrases
    lead, onwards = _BOUND.search(order, 0, phrase.where.start), _ONWARDS.match(order, phrase.where.stop)
    # "Remove yoga from Monday" is about that Monday alone.
    if not lead or (lead["bare_from"] and not (onwards or WORDS.has(order, "bounds.ending"))):
        return None
    where = slice(lead.start(), onwards.end() if onwards else phrase.where.stop)
    return _Bound(phrase.span.end if lead["after"] else phrase.span.start, not lead["until"], where)


def _within_a_bound(context: Context, records: Records[Turn], instruction: Instruction) -> Answer | None:
    """None unless the order names a series and a bound."""
    order = edits.order_clause(instruction.text)
    has_a_verb = bool(edits.verb_of(instruction.text))
    if not (has_a_verb or stance.request(order)) or not (bound := _bound_in(order, context.now)):
        return None
    words = blanked(order, [bound.where])
    series = replace(records, candidates=[one for one in records.candidates if one.record.plan.repeat])
    pointer = series.pointer(words)
    if (pointer and not series.fitting(pointer)) or not (one := series.pick(instruction, words)):
        return None
    plan = one.record.plan
    if bound.is_a_start:
        span = Span(bound.moment, bound.moment + DAY * DAYS_AHEAD)
    else:
        span = Span(context.now, min(bound.moment, context.now + DAY * DAYS_AHEAD))
    turns = [turn for turn in plans.occurrences([plan], span, context.profile.zone) if turn.start >= span.start]
    if not turns:
        return ask(f"There is no “{plan.title}” then, so nothing was changed.", actions=[questions.OPEN])
    first, last = wording.day(turns[0].start), wording.day(turns[-1].start)
    when = f"from {first} on" if bound.is_a_start else f"on {first}" if first == last else f"from {first} to {last}"
    if not (has_a_verb or instruction.chosen):
        raise NeedsChoice(f"Should I remove {plan.title} {when}?", [Offered(one.key, "Yes, remove it", one.source)])
    if bound.is_a_start:
        calendar.remove(context, plan.id, since=turns[0].key)
    else:
        for turn in turns:
            calendar.remove(context, plan.id, only=turn.key)
    return done("schedule", f"Removed {plan.title} {when}.", [one.source])


def _clear(context: Context, instruction: Instruction, found: list[KnownRecord[Turn]]) -> Answer:
    if not found:
        return ask("There is nothing there to remove.", actions=[questions.OPEN])
    titles = wording.shorten(wording.listing([one.record.plan.title for one in found]), 200)
    confirm(instruction, f"That would remove {titles}. Should I?", f"Yes, remove {len(found)}")
    is_dated = timephrases.find(instruction.text, context.now, "future")
    for one in found:
        calendar.remove(context, one.record.plan.id, one.record.key if is_dated else None)
    return done("schedule", f"Removed {titles}.", [one.source for one in found])
