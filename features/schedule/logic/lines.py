"""Reads plans from one line, such as "remind me to stretch every evening at 8"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import pairwise

from dateutil.rrule import rrulestr

from core import wording
from core.errors import BLANK, Unclear
from core.language import timephrases
from core.language.clauses import find_items
from core.language.repeats import Repeat
from core.language.shorthand import spelled_out
from core.language.spans import blanked, left_over
from core.language.timephrases import Phrase
from core.language.timephrases.days import HOLIDAYS
from core.language.timephrases.marks import PIECES, weekday_of
from core.query import Span
from features.schedule.logic.plans import DAY, Plan, PlanKind
from features.schedule.logic.repeats import keep_to_month_end, rule_of
from features.schedule.logic.timing import Timing, are_listed, clock_of, read_timing, with_lead, within_period
from features.schedule.logic.titles import Heading, read_heading, title_of
from features.schedule.logic.unread import check_title
from features.schedule.logic.words import WORDS

USUAL_MINUTES, MOST_PLANS = 60, 14
MORNING, LUNCHTIME = time(9), time(12, 30)
PARTS = {"morning": MORNING, "afternoon": time(14), "evening": time(18), "night": time(20)}
QUESTIONS: dict[PlanKind, tuple[str, str]] = {
    "reminder": ("What should I remind you about?", "remind me {} to ___"),
    "todo": ("What is the to-do?", "add ___ {} to my to-do list"),
    "event": ("What is the event?", "add ___ {} to my calendar"),
}
_OF_THE_SUBJECT = re.compile(r"\b(?:for|about|of|from|before)\s+$", re.IGNORECASE)
_BEFORE_A_PERSON = re.compile(r"\b(?:with|w/?|meet|meeting|see|call|ring|text|email|visit|aunt|auntie) $", re.I)
_A_RANGE = re.compile(r"\b(?:to|till?|until|through|thru|and|weekend)\b|\d\s*[-–]\s*\w", re.IGNORECASE)


def read_plans(text: str, now: datetime, zone: str) -> list[Plan]:
    """One for each day and time that the line lists. With neither, it is a to-do. Raises `Unclear`."""
    plans = [plan for line in _lines(spelled_out(text), now) for plan in _read_line(line, now, zone)]
    if len(plans) > MOST_PLANS:
        raise Unclear(f"That is more than {MOST_PLANS} plans. Say how it repeats, as in “every Monday at 9”.")
    return plans


def _lines(text: str, now: datetime) -> list[str]:
    """Two for "vet Monday 3pm and haircut Friday 11am", where each item has a day and a title of its own."""
    items = [text[where] for where in find_items(text)]
    if not 2 <= len(items) <= MOST_PLANS or re.search(r"(?i)\bremind|\bor\b", text):
        return [text]
    for item in items:
        phrases = timephrases.find_all(item, now, "future")
        rest = blanked(item, [phrase.where for phrase in phrases])
        words = left_over(rest, WORDS.find(rest, "titles.timing"))
        if not (words and any(phrase.has_day and phrase.has_time for phrase in phrases)):
            return [text]
    return items


def _read_line(text: str, now: datetime, zone: str) -> list[Plan]:
    timing = read_timing(text, now)
    timing.phrases = [one for one in timing.phrases if not _is_a_name(text, one, timing.phrases)]
    heading = read_heading(blanked(text, [*timing.used, *_places(text, timing.phrases)]), bool(timing.notice))
    phrases = _own_phrases(text, timing.phrases, heading)
    if not timing.repeat and sum(phrase.has_day for phrase in phrases) == 1:
        phrases = [not_today(text, phrase, now) for phrase in phrases]
    kind = heading.kind or "event"
    used = [*timing.used, *_places(text, phrases)]
    if kind == "event" and timing.length and (phrases or timing.repeat):
        used.append(timing.length.where)
    used += WORDS.find(text, "titles.all_day")
    title = title_of(text, [*used, *heading.places]) or _default_title(text, heading, phrases)
    if not title:
        question, completes = QUESTIONS[kind]
        raise Unclear(question, " ".join(completes.format(" ".join(text[where] for where in used)).split()))
    of_the_title = [phrase.where for phrase in timephrases.find_all(blanked(text, used), now, "future")]
    check_title(
        title_of(text, [*used, *heading.places, *of_the_title], as_is=True),
        kind,
        has_when=bool(phrases or timing.repeat),
        has_clock=any(phrase.has_time for phrase in phrases),
        repeats=bool(timing.repeat),
    )
    if not phrases and not timing.repeat:
        if heading.kind == "event" or timing.notice:
            raise Unclear(f"When is “{title}”?", f"{text.rstrip('.!? ')} {BLANK}")
        is_the_task = heading.verb in ("book", "schedule", "arrange", "plan", "get", "make") and not heading.kind
        return [Plan("todo", title_of(text, []) if is_the_task else title, None, zone)]
    if kind == "todo" and any(phrase.has_time for phrase in phrases) and len(heading.places) == 1:
        kind = "reminder"  # "I need to call Bo at 3"
    _check_weekdays(text, phrases)
    blank = Plan(kind, title, None, zone)
    plans = [_placed(blank, day, clock, timing, now, text) for day, clock in _pairs(text, phrases, timing)]
    if kind == "event" and timing.notice:
        plans += [_reminder_of(plan, timing.notice) for plan in plans]
    return plans


def _reminder_of(event: Plan, notice: timedelta) -> Plan:
    assert event.start
    start = (datetime.combine(event.start.date(), MORNING) if event.all_day else event.start) - notice
    if event.repeat and start.date() != event.start.date():
        raise Unclear("I cannot remind you on another day of a plan that repeats. Add the reminder by itself.")
    return replace(event, kind="reminder", start=start, minutes=0, all_day=False)


def is_order(text: str, now: datetime) -> bool:
    """Whether the line asks for a plan outright, as "remind me" and "add" do."""
    timing = read_timing(text, now)
    return read_heading(blanked(text, [*timing.used, *_places(text, timing.phrases)])).is_order


def _places(text: str, phrases: Sequence[Phrase]) -> list[slice]:
    links = [slice(a.where.stop, b.where.start) for a, b in pairwise(phrases) if are_listed(text, a, b)]
    return sorted([*(with_lead(text, phrase.where) for phrase in phrases), *links], key=lambda where: where.start)


def not_today(text: str, phrase: Phrase, now: datetime) -> Phrase:
    """Said on a Monday, "on Monday" is a week away."""
    said = text[phrase.where].lower()
    is_bare = re.match(rf"{PIECES['WEEKDAY']}(?!.*(?:{PIECES['MONTH']}|\d{PIECES['TH']}|week|today))", said)
    is_one_day = phrase.span.end - phrase.span.start <= DAY
    if not (is_bare and is_one_day and phrase.span.start.date() == now.date()):
        return phrase
    return replace(phrase, span=Span(phrase.span.start + 7 * DAY, phrase.span.end + 7 * DAY))


def _default_title(text: str, heading: Heading, phrases: Sequence[Phrase]) -> str:
    if phrases and re.search(r"\balarm\b", text, re.IGNORECASE):
        return "Alarm"
    if phrases and re.search(r"\bwake\b", text, re.IGNORECASE):
        return "Wake up"
    return "Busy" if phrases and heading.verb.startswith("block") else ""


def _own_phrases(text: str, phrases: Sequence[Phrase], heading: Heading) -> list[Phrase]:
    """Those that say when the plan is. In "remind me tomorrow to book for Saturday", Saturday is in the title."""
    early = [phrase for phrase in phrases if phrase.where.start < heading.title_start]
    later = [
        phrase
        for phrase in phrases
        if phrase not in early
        and not (text[phrase.where].endswith(("'s", "’s")) or text[phrase.where.stop :].startswith(("'s", "’s")))
    ]
    if heading.kind not in ("reminder", "todo"):
        plain = [phrase for phrase in later if not _OF_THE_SUBJECT.search(text, 0, phrase.where.start)]
        is_said_twice = any(phrase.has_day for phrase in [*early, *plain])
        return [*early, *(p for p in later if p in plain or not (is_said_twice and p.has_day))] or list(phrases)
    if any(phrase.has_day for phrase in early):
        is_timed = any(phrase.has_time for phrase in early)
        is_another_day = any(phrase.has_day for phrase in later)
        is_about_it = re.search(r"\b(?:about|that|of)\s*$", text[: heading.title_start], re.IGNORECASE)
        return early if is_timed or is_another_day or is_about_it else [*early, *later]
    plain = [phrase for phrase in later if not _OF_THE_SUBJECT.search(text, 0, phrase.where.start)]
    if early:  # a clock time, which takes a day but no other time from the rest
        return [*early, *(phrase for phrase in plain if not phrase.has_time)]
    if len(heading.places) > 1 and not plain:  # "add laundry to my list for Friday"
        return later
    days = [phrase for phrase in plain if phrase.has_day]
    if len(days) > 1 and not all(are_listed(text, a, b) for a, b in pairwise(days)):
        first = min(days, key=lambda phrase: phrase.span.start)  # a reminder comes before what it is about
        return [phrase for phrase in plain if phrase is first or not phrase.has_day]
    return plain


def _is_a_name(text: str, phrase: Phrase, phrases: Sequence[Phrase]) -> bool:
    """In "Christmas party on 18 December" the holiday names the plan, and in "lunch with June" the month a person."""
    said = text[phrase.where].lower().replace("’", "'")
    if said in ("april", "may", "june", "august", "jan"):
        return bool(_BEFORE_A_PERSON.search(text, 0, phrase.where.start))
    is_dated = any(re.search(r"\d", text[other.where]) and other.has_day for other in phrases)
    return is_dated and bool(re.fullmatch("|".join(HOLIDAYS), said))


def _check_weekdays(text: str, phrases: Sequence[Phrase]) -> None:
    for phrase in phrases:
        named = re.match(
            rf"({PIECES['WEEKDAY']})\W+(?:the\s+)?(?:\d+\w*\s+(?:of\s+)?)?{PIECES['MONTH']}", text[phrase.where].lower()
        )
        if named and weekday_of(named[1]) != phrase.span.start.weekday():
            day = phrase.span.start
            hour = f" at {wording.clock(day)}" if phrase.has_time else ""
            completes = f"{text[: phrase.where.start]}{BLANK}{hour}{text[phrase.where.stop :]}"
            raise Unclear(f"{wording.day(day)} is a {day:%A}. When do you mean?", completes)


def _pairs(text: str, phrases: Sequence[Phrase], timing: Timing) -> list[tuple[Phrase | None, Phrase | time | None]]:
    """Each day with each clock time. A day that has a time of its own keeps it."""
    days = [phrase for phrase in phrases if phrase.has_day]
    clocks = [phrase for phrase in phrases if phrase.has_time]
    for kind, listed in (("days", days), ("times", clocks)):
        for first, second in pairwise(listed):
            between = [phrase for phrase in phrases if first.where.start <= phrase.where.start <= second.where.start]
            if not all(are_listed(text, a, b) for a, b in pairwise(between)):
                said = f"“{text[first.where]}” and “{text[second.where]}”"
                raise Unclear(f"That has two {kind}, {said}. Say it again with the one that you mean.")
    loose = [clock for clock in clocks if not clock.has_day]
    pairs: list[tuple[Phrase | None, Phrase | time | None]] = []
    for day in days:
        shared = [] if day.has_time else [clock for clock in clocks if clock.has_day][-1:]
        own = [day] if day.has_time else []
        pairs += [(day, clock) for clock in [*own, *loose] or shared] or [(day, None)]
    parts = [PARTS[part] for part in timing.repeat.parts] if timing.repeat else []
    return pairs or [(None, clock) for clock in loose or parts] or [(None, None)]


def _placed(
    plan: Plan, day: Phrase | None, clock: Phrase | time | None, timing: Timing, now: datetime, text: str
) -> Plan:
    today = datetime.combine(now.date(), time())
    span = day.span if day else Span(today, today + DAY)
    if isinstance(clock, Phrase):
        plan = _at_a_time(plan, span, day, clock, timing, now, text)
    elif clock or span.end - span.start < DAY:
        plan = _in_a_part_of_the_day(plan, span, clock, now, text)
    else:
        plan = _on_a_day(plan, span, now, bool(timing.repeat))
    is_long = day and not day.has_time and span.end - span.start > 2 * DAY and not timing.repeat
    if day and is_long and plan.kind == "event" and not _A_RANGE.search(text[day.where]):
        if clock or not WORDS.has(plan.title, "titles.long"):
            completes = f"{text[: day.where.start]}{BLANK} {text[day.where.start :]}"
            raise Unclear(f"On which day is “{plan.title}”?", completes)
    elif day and is_long and clock and not timing.repeat:  # "June 3 to 5 at 9"
        plan = (
            replace(plan, repeat=f"FREQ=DAILY;COUNT={(span.end - span.start).days}") if plan.kind == "event" else plan
        )
    if plan.kind == "event" and timing.length:
        plan = replace(plan, minutes=round(timing.length.standard))
    if plan.kind == "reminder" and plan.start:
        plan = replace(plan, start=plan.start - timing.notice)
    timing = within_period(timing, day, text) if day else timing
    return _repeating(plan, plan.start, timing.repeat, timing, now) if timing.repeat and plan.start else plan


def _at_a_time(
    plan: Plan, span: Span, day: Phrase | None, clock: Phrase, timing: Timing, now: datetime, text: str
) -> Plan:
    parts = timing.repeat.parts if timing.repeat else ()
    if day and not day.has_time and span.end - span.start < DAY:
        parts = ["morning" if span.start.hour < 12 else "evening"]
    if len(parts) > 1:  # "every morning and evening at 8 and 9"
        parts = parts[-1:] if clock is timing.phrases[-1] else parts
    morning = clock.span.start.time().replace(hour=clock.span.start.hour % 12)
    hour = clock_of(clock, plan, parts)
    if hour is None and (timing.repeat or datetime.combine(span.start.date(), morning) > now):
        completes = f"{text[: clock.where.stop]} {BLANK}{text[clock.where.stop :]}"
        raise Unclear("Is that in the morning or the evening?", completes, ["in the morning", "in the evening"])
    start = datetime.combine(span.start.date(), morning if hour is None else hour)
    if not timing.repeat and start < now.replace(second=0, microsecond=0):
        half_a_day_on = start + DAY / 2
        is_morning = WORDS.has(plan.title, "titles.morning")
        if clock.either_half and not is_morning and now < half_a_day_on and half_a_day_on.date() == start.date():
            start = half_a_day_on
        elif not day:
            start += DAY
    lasts = (clock.span.end - clock.span.start) // timedelta(minutes=1)
    return replace(plan, start=start, minutes=0 if plan.kind != "event" else lasts if lasts > 1 else USUAL_MINUTES)


def _in_a_part_of_the_day(plan: Plan, span: Span, usual: time | None, now: datetime, text: str) -> Plan:
    if not usual and re.search(r"\bblock\b", text, re.IGNORECASE):
        start = max(span.start, datetime.combine(span.start.date(), MORNING))
        return replace(plan, start=start, minutes=(span.end - start) // timedelta(minutes=1))
    after_noon = LUNCHTIME if span.end.hour == PARTS["afternoon"].hour else PARTS["afternoon"]
    hours = {5: PARTS["morning"], 12: after_noon, 17: PARTS["evening"], 18: PARTS["night"]}
    start = datetime.combine(span.start.date(), usual or hours.get(span.start.hour, span.start.time()))
    if not usual and start <= now < span.end:
        start = _next_hour(now)
    return replace(plan, start=start, minutes=USUAL_MINUTES if plan.kind == "event" else 0)


def _on_a_day(plan: Plan, span: Span, now: datetime, repeats: bool) -> Plan:
    if plan.kind == "reminder":
        start = datetime.combine(span.start.date(), MORNING)
        return replace(plan, start=_next_hour(now) if start <= now < span.end and not repeats else start)
    minutes = (DAY if repeats else span.end - span.start) // timedelta(minutes=1) if plan.kind == "event" else 0
    is_yearly = plan.kind == "event" and re.search(rf"{WORDS.source('titles.yearly')}$", plan.title, re.IGNORECASE)
    return replace(plan, start=span.start, all_day=True, minutes=minutes, repeat="FREQ=YEARLY" if is_yearly else "")


def _next_hour(now: datetime) -> datetime:
    return now.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)


def _repeating(plan: Plan, first: datetime, repeat: Repeat, timing: Timing, now: datetime) -> Plan:
    earliest = datetime.combine(now.date(), time()) if plan.all_day else now.replace(second=0, microsecond=0)
    rule = keep_to_month_end(rule_of(repeat), first.day)
    # "Every other Monday" starts on the first Monday that comes, whichever week that is in.
    each_turn = re.sub(r";INTERVAL=\d+", "", rule) if repeat.step != "year" else rule
    start = rrulestr(each_turn, dtstart=first).after(earliest, inc=True) or first
    last_day = timing.until or (timing.goes_on and (start + timing.goes_on - DAY).date())
    if last_day and last_day < start.date():
        raise Unclear(f"That would end on {wording.day(last_day)}, before it starts. When should it end?")
    if timing.turns:
        rule += f";COUNT={timing.turns}"
    elif last_day:
        rule += f";UNTIL={last_day:%Y%m%d}T235959"
    return replace(plan, start=start, repeat=rule)
