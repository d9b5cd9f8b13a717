"""Changes a plan's day, time, length, repeats or title."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time, timedelta

from core.cards import Answer
from core.errors import BLANK, Unclear
from core.language import edits, timephrases
from core.language.edits import Amendment
from core.language.numbers import with_digits
from core.language.quantities import find_quantities
from core.language.repeats import find_repeat
from core.language.spans import blanked, left_over
from core.language.timephrases import Phrase
from features.schedule.commands.finding import Turn, plain_words, plans_of
from features.schedule.logic import lines, series
from features.schedule.logic.plans import DAY, Plan
from features.schedule.logic.timing import clock_of, read_timing
from features.schedule.logic.words import WORDS
from features.schedule.services import calendar, questions
from features.shared import choosing
from features.shared.choosing import KnownRecord
from features.shared.commands import Instruction, done
from features.shared.context import Context

Revise = Callable[[Plan], Plan]
"""Takes a plan with the start of the occurrence that is meant, in the user's zone."""
FAR = timedelta(hours=3)
_ONE_UNIT = re.compile(r"\ban? (?=day|week|fortnight|month)", re.IGNORECASE)
_ENDS = re.compile(r"\b(?:ends?|finish(?:es)?)\b", re.IGNORECASE)
_FOLLOWING = re.compile(r"\bfollowing\b|\b(?:day|week) after\W*$", re.IGNORECASE)
_NO_REPEATS = re.compile(r"\bstop\b(.*?)(?:from )?(?:repeating|recurring)", re.IGNORECASE)


def change(context: Context, instruction: Instruction) -> Answer | None:
    text, now = instruction.text, context.now
    records = replace(plans_of(context, text), plain=_plain)

    def revised(target: str, revise: Revise | None, is_of_series: bool = False) -> Answer | None:
        one = revise and records.pick(instruction, target)
        if not (revise and one):
            return None
        pointer = records.pointer(target)
        is_of_series |= WORDS.has(text, "records.series")
        return _save(
            context, one, revise, is_of_series, is_dated=any(p.has_day for p in pointer.times) or pointer.wants_first
        )

    def attempt(edit: Amendment) -> Answer | None:
        if re.search(r"\brename\b", edit.target, re.IGNORECASE) and edit.pivot in ("to", "as"):
            title = edit.new.strip("\"“”' ")
            return revised(edit.target, lambda plan: replace(plan, title=title[:1].upper() + title[1:]), True)
        if edit.pivot in ("with", "under", "into"):
            return None
        return revised(
            f"{edit.target} {_with_at(edit.old)}", _length(edit, now) or _shift(edit, text) or _moment(edit, text, now)
        )

    if stopped := _NO_REPEATS.search(text):
        return revised(stopped[1], lambda plan: replace(plan, repeat=""), True)
    if (repeat := find_repeat(text)) and not WORDS.has(blanked(text, repeat.places), "moves.moving"):
        timing = read_timing(text, now)
        later = [phrase.where for phrase in timing.phrases if phrase.where.start > repeat.places[0].start]
        said = " ".join(text[where] for where in sorted([*timing.used, *later], key=lambda where: where.start))
        return revised(blanked(text, [*timing.used, *later]), lambda plan: _repeated(plan, said, now), True)
    timephrases.check(text, now, "future")
    if answer := choosing.first_edit(text, attempt):
        return answer
    if edits.verb_of(text) == "change" and (one := records.pick(instruction, edits.order_clause(text))):
        day = f" on {one.at:%B %d}" if one.at else ""
        raise Unclear(
            f"To when should I move “{one.record.plan.title}”?", f"move {one.record.plan.title}{day} to {BLANK}"
        )
    return None


def _with_at(words: str) -> str:
    """A bare "8" is a clock time here."""
    words = re.sub(r"(?i)^now ", "", with_digits(words).strip())
    return re.sub(r"^(?=\d\d?(?:[:.]?\d\d)?(?: instead| now| from now on)*$|half \d)", "at ", words)


def _plain(words: str) -> list[slice]:
    return [*plain_words(words), *WORDS.find(words, "moves.earlier", "moves.later")]


def _is_all_read(words: str, used: list[slice]) -> bool:
    return not left_over(words, [*used, *edits.wording(words), *_plain(words)])


def _length(edit: Amendment, now: datetime) -> Revise | None:
    verb = re.search(r"\b(?:(extend)|shorten)\b", edit.target, re.IGNORECASE)
    lengths = [found for found in find_quantities(edit.new, ["duration"]) if found.unit in ("min", "h")]
    is_a_length = verb or (
        (edit.pivot in ("was", "for", "") or re.search(r"(?i)\blong\b|^\W*make\b", f"{edit.target} {edit.new}"))
        and not WORDS.has(f"{edit.target} {edit.new}", "moves.earlier", "moves.later", "moves.moving")
    )
    if is_a_length and len(lengths) == 1 and _is_all_read(edit.new, [lengths[0].where]):
        minutes, way = round(lengths[0].standard), (1 if verb[1] else -1) if verb and edit.pivot == "by" else 0
        return lambda plan: replace(plan, minutes=max(5, plan.minutes + way * minutes) if way else minutes)
    end = (verb or _ENDS.search(f"{edit.target} {edit.new}")) and timephrases.find(_with_at(edit.new), now, "future")
    if not (end and end.has_time):
        return None
    turn = timedelta(hours=12 if end.either_half else 24)
    return lambda plan: replace(plan, minutes=(end.span.start - (plan.start or now)) % turn // timedelta(minutes=1))


def _shift(edit: Amendment, text: str) -> Revise | None:
    """As in "back an hour" and "by a week"."""
    new = _ONE_UNIT.sub("1 ", edit.new)
    lengths = [found for found in find_quantities(new, ["duration"]) if found.unit in ("min", "h", "day", "week")]
    if len(lengths) != 1 or edit.pivot in ("to", "in") or not _is_all_read(new, [lengths[0].where]):
        return None
    said = text if not WORDS.has(text, "moves.earlier") else re.sub(r"(?i)\b(?:push|bump)\w*", "", text)
    is_earlier, is_later = (WORDS.has(said, way) for way in ("moves.earlier", "moves.later"))
    if is_earlier == is_later:
        raise Unclear("Earlier or later?", f"{text.rstrip('.!? ')} {BLANK}", ["earlier", "later"])
    by = timedelta(minutes=min(lengths[0].standard, 10**6)) * (-1 if is_earlier else 1)

    def shifted(plan: Plan) -> Plan:
        if not plan.start:
            raise Unclear(f"“{plan.title}” has no day yet. When is it?", f"move {plan.title} to {BLANK}")
        return replace(plan, start=plan.start + by)

    return shifted


def _moment(edit: Amendment, text: str, now: datetime) -> Revise | None:
    new = f"in {edit.new}" if edit.pivot == "in" else re.sub(r"^(?=the \d)", "on ", _with_at(edit.new))
    phrases = timephrases.find_all(new, now, "future")
    if not phrases or len(phrases) > 2 or not _is_all_read(new, [phrase.where for phrase in phrases]):
        return None
    day = next((phrase for phrase in phrases if phrase.has_day), None)
    day = day and lines.not_today(new, day, now)
    clock = next((phrase for phrase in phrases if phrase.has_time), None)
    if day and _FOLLOWING.search(new):
        return lambda plan: _moved(plan, _following(new[day.where], plan.start or now) or day, clock, text, now)
    return lambda plan: _moved(plan, day, clock, text, now)


def _following(words: str, start: datetime) -> Phrase | None:
    """The "following Friday" is the one after the plan, and not the one after today."""
    return timephrases.find(words, start, "future")


def _moved(plan: Plan, day: Phrase | None, clock: Phrase | None, text: str, now: datetime) -> Plan:
    """What is not named stays: a new day keeps the time, and "8" is the 8 that is nearest the old time."""
    old = plan.start or datetime.combine(now.date(), time())
    date = day.span.start.date() if day else old.date()
    lasts = day.span.end - day.span.start if day and not day.has_time else DAY
    if lasts == 7 * DAY and plan.start:
        date += DAY * old.weekday()
    elif lasts > DAY:
        raise Unclear("To which day?", text.replace(" to ", f" to {BLANK} ", 1))
    start = datetime.combine(date, old.time())
    if not clock:
        if day and lasts < DAY and not day.span.start <= start < day.span.end:
            raise Unclear("At what time?", f"{text.rstrip('.!? ')} at {BLANK}")
        return replace(plan, start=start, all_day=plan.all_day or not plan.start)
    hour = clock.span.start.time()
    readings = [hour.replace(hour=hour.hour % 12 + half) for half in (0, 12)] if clock.either_half else [hour]
    waking = [datetime.combine(date, one) for one in readings if len(readings) == 1 or 6 <= one.hour <= 22]
    if plan.all_day or not plan.start:
        start = datetime.combine(date, hour)
    moved = min(waking or [datetime.combine(date, hour)], key=lambda one: abs(one - start))
    if abs(moved - start) > FAR and (usual := clock_of(clock, plan)):
        moved = datetime.combine(date, usual)
    spanned = (clock.span.end - clock.span.start) // timedelta(minutes=1)
    minutes = spanned if spanned > 1 else lines.USUAL_MINUTES if plan.all_day else plan.minutes
    return replace(plan, start=moved, all_day=False, minutes=minutes if plan.kind == "event" else 0)


def _repeated(plan: Plan, said: str, now: datetime) -> Plan:
    """`said` is how it is to repeat. The plan's own day and time fill in the rest."""
    start = plan.start or now
    timing = read_timing(said, now)
    hour = "" if plan.all_day or not plan.start or any(p.has_time for p in timing.phrases) else f"at {start:%I:%M%p}"
    day = "" if any(phrase.has_day for phrase in timing.phrases) else f"starting {start:%Y-%m-%d}"
    [new, *_] = lines.read_plans(f"add plan x to my calendar {said} {day} {hour}", now, plan.zone)
    return replace(plan, start=new.start, repeat=new.repeat, all_day=new.all_day, skipped=())


def _save(
    context: Context, one: KnownRecord[Turn], revise: Revise, is_of_series: bool, is_dated: bool
) -> Answer | None:
    """Of a series, a new time with no day named is for all of it. Any other move is for the one occurrence."""
    plan, start = one.record.plan, one.record.start
    shown = replace(plan, start=start, zone=context.profile.timezone)
    new = revise(shown)
    if new == shown:
        return None
    if new.start == start and new.repeat == plan.repeat and (is_of_series or not is_dated or not plan.repeat):
        new = replace(new, start=plan.start, zone=plan.zone)
    elif plan.repeat and new.repeat == plan.repeat and new.start and start and plan.start:
        if new.start.date() == start.date() and (is_of_series or not is_dated):
            moved = series.moved(plan, plan.start, plan.start + (new.start - start))
            new = replace(new, start=moved.start, zone=plan.zone, repeat=moved.repeat, skipped=moved.skipped)
        elif is_of_series:
            raise Unclear("Say how it should repeat from now on, as in “repeat it every Thursday”.")
        else:
            calendar.remove(context, plan.id, one.record.key)
            new = replace(new, id=0, uid="", repeat="", skipped=())
    saved, clashing = calendar.save(context, replace(new, seen_until=None) if new.start != plan.start else new)
    headline = f"Changed {one.label}. It is now: {questions.describe(revise(shown) if saved.repeat else saved)}."
    if clashing:
        headline += f" It clashes with {clashing[0].plan.title}."
    return done("schedule", headline, [f"plan:{saved.id}"], [questions.OPEN])
