"""The schedule's tools for chat: add a plan from a line, list what is on, and find free time."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from core import wording
from core.cards import Action, Answer, Card, Item
from core.query import Span
from features.schedule.logic import plans
from features.schedule.logic.lines import USUAL_MINUTES, read_plans
from features.schedule.logic.plans import Occurrence, Plan
from features.schedule.logic.repeats import describe_repeat
from features.schedule.services import calendar
from features.shared.context import Context
from features.shared.undo import undoable

OPEN = Action("Open the schedule", href="#schedule")
NOUNS = {"event": "event", "reminder": "reminder", "todo": "to-do"}
NAMED = 3
LONGEST_DAYS = 366


def _when(one: Occurrence, with_day: bool = True) -> str:
    day = f"{one.start:%A}, {wording.day(one.start)}" if with_day else ""
    return " ".join(filter(None, [day, "" if one.plan.all_day else f"at {wording.clock(one.start)}"]))


def occurrence_item(one: Occurrence, with_day: bool = True) -> Item:
    detail = ", ".join(
        filter(None, [_when(one, with_day) or "all day", describe_repeat(one.plan.repeat), one.plan.place])
    )
    return Item(one.plan.title, detail[0].upper() + detail[1:], badge=NOUNS[one.plan.kind])


def todo_item(plan: Plan) -> Item:
    done = Action("Done", "POST", f"/api/schedule/{plan.id}/done")
    due = describe_repeat(plan.repeat).capitalize() or (f"By {wording.day(plan.start)}" if plan.start else "")
    return Item(plan.title, due, actions=[done])


@undoable
def add_text(context: Context, text: str) -> Answer:
    """Raises `Unclear` for a line that needs a question back."""
    return add_plans(context, read_plans(text, context.now, context.profile.timezone))


def add_plans(context: Context, typed: Sequence[Plan]) -> Answer:
    saved = [calendar.save(context, plan) for plan in typed]
    first = saved[0][0]
    what = f"{'an' if first.kind == 'event' else 'a'} {NOUNS[first.kind]}"
    if len(saved) > 1:
        kinds = Counter(plan.kind for plan, _ in saved)
        what = wording.listing([wording.count(count, NOUNS[kind]) for kind, count in kinds.items()])
    headline = f"Added {what}: {'; '.join(describe(plan) for plan, _ in saved)}."
    if clashing := [other for _, others in saved for other in others]:
        headline += f" It clashes with {clashing[0].plan.title} on {_when(clashing[0])}."
    elif first.start and not first.all_day and first.start < context.now.replace(second=0, microsecond=0):
        headline += " That time has already passed."
    sources = [f"plan:{plan.id}" for plan, _ in saved]
    return Answer(Card("scheduled", headline, actions=[OPEN], data={"id": first.id}, sources=sources), "schedule")


def describe(plan: Plan) -> str:
    when = _when(Occurrence(plan, plan.start, plan.start, plan.start)) if plan.start else ""
    if plan.start and plan.all_day and plan.minutes > 24 * 60:
        when += f" to {wording.day(plan.start + timedelta(minutes=plan.minutes - 1))}"
    elif plan.start and plan.kind == "event" and not plan.all_day and plan.minutes != USUAL_MINUTES:
        when += f" until {wording.clock(plan.start + timedelta(minutes=plan.minutes))}"
    return ", ".join(filter(None, [plan.title, when, describe_repeat(plan.repeat)]))


def within_a_year(span: Span) -> Span:
    return Span(span.start, min(span.end, span.start + plans.DAY * LONGEST_DAYS))


def agenda(context: Context, period: Span | None) -> Answer:
    span = within_a_year(period or Span(context.now, calendar.days_from_today(context, 8).end))
    found = [one for one in calendar.between(context, span) if not one.plan.done]
    during = wording.period(span) if period else "in the next seven days"
    with_day = span.end - span.start > plans.DAY
    on = "on " if with_day else ""
    named = [f"{one.plan.title} {on}{_when(one, with_day)}".strip() for one in found[:NAMED]]
    if len(found) > NAMED:
        named.append(f"{len(found) - NAMED} more")
    headline = f"{during[0].upper()}{during[1:]} you have {wording.listing(named) or 'nothing in the schedule'}."
    items = [occurrence_item(one, with_day) for one in found[:50]] if len(found) > 1 else []
    return Answer(Card("agenda", headline, items, actions=[OPEN]), "schedule")


def free_time(context: Context, span: Span) -> list[Span]:
    span = within_a_year(Span(max(span.start, context.now.replace(second=0)), span.end))
    return plans.free_slots(calendar.between(context, span), span)
