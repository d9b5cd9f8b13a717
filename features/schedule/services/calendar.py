"""Keeps the schedule: adding, changing, and which reminders are due."""

from collections import deque
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import chain, dropwhile, islice, takewhile

from core.query import Span
from features.schedule.logic import plans, rules, series
from features.schedule.logic.plans import DAY, MINUTE, Occurrence, Plan
from features.schedule.sql import events
from features.schedule.subjects import ScheduleSubject
from features.shared.context import Context

CLASH_DAYS = 90
ALL_DAY_RINGS = timedelta(hours=9)
DONE_EARLY = timedelta(hours=3)
MISSED_AFTER = timedelta(minutes=15)


def between(context: Context, span: Span) -> list[Occurrence]:
    with context.workspace.read() as db:
        return plans.occurrences(events.near(db, span), span, context.profile.zone)


def single_events(context: Context, span: Span) -> list[Occurrence]:
    """The events that do not repeat."""
    with context.workspace.read() as db:
        single = [plan for plan in events.near(db, span) if plan.kind == "event" and not plan.repeat]
    return plans.occurrences(single, span, context.profile.zone)


def days_from_today(context: Context, days: int) -> Span:
    start = datetime.combine(context.today, time())
    return Span(start, start + DAY * days)


def open_todos(context: Context) -> list[Plan]:
    with context.workspace.read() as db:
        return events.open_of_kind(db, "todo")


def save(context: Context, plan: Plan) -> tuple[Plan, list[Occurrence]]:
    """The stored plan, and the events that it clashes with."""
    plans.validate(plan)
    with context.workspace.write(ScheduleSubject.SCHEDULE) as db:
        # A reminder falls due only for times after it was set, but one for all of today does so today.
        since = days_from_today(context, 1).start if plan.all_day else context.now
        plan = events.save(db, replace(plan, seen_until=plan.seen_until or since - MINUTE))
    if plan.kind != "event" or plan.start is None:
        return plan, []
    first = max(plan.start, context.now) if plan.repeat else plan.start
    near = between(context, Span(first - DAY, first + DAY * (CLASH_DAYS if plan.repeat else 2)))
    return plan, [other for one in near if one.plan.id == plan.id for other in plans.clashes(one, near)]


def change(
    context: Context, old: Plan, key: datetime | None, new: Plan, reach: series.Reach
) -> tuple[Plan, list[Occurrence]]:
    """As `save`. `new` is what the occurrence `key` of `old` is to become, in the plan's own zone."""
    if new.start != (key or old.start):
        new = replace(new, seen_until=None, done=False)
    plans.validate(replace(new, repeat="") if new.repeat == old.repeat and new.start else new)
    with context.workspace.write(ScheduleSubject.SCHEDULE):
        *rest, edited = series.edited(old, key, new, reach) if key else [new]
        for plan in rest:
            save(context, plan)
        return save(context, edited)


def remove(context: Context, plan_id: int, only: datetime | None = None, since: datetime | None = None) -> None:
    """Delete a plan, `only` the occurrence with that key, or its occurrences `since` that one."""
    with context.workspace.write(ScheduleSubject.SCHEDULE) as db:
        plan = events.get(db, plan_id)
        if only and plan.repeat:
            events.save(db, replace(plan, skipped=[*plan.skipped, only]))
        elif since and plan.repeat and (earlier := series.split(plan, since)[0]):
            events.save(db, earlier)
        else:
            events.delete(db, plan_id)


def tick(context: Context, plan_id: int, done: bool = True) -> Plan:
    """Finish a to-do or dismiss a reminder. One that repeats comes back at its next turn."""
    with context.workspace.write(ScheduleSubject.SCHEDULE) as db:
        plan = events.get(db, plan_id)
        if plan.kind == "todo" and plan.repeat and plan.start and done:
            return events.save(db, replace(plan, skipped=[*plan.skipped, *_turn_to_tick(context, plan)]))
        if plan.kind == "todo" and plan.repeat:
            return events.save(db, replace(plan, skipped=plan.skipped[:-1]))
        return events.save(db, replace(plan, done=done and not plan.repeat and not plan.alarms, seen_until=context.now))


def _turn_to_tick(context: Context, plan: Plan) -> list[datetime]:
    """The latest turn that has come or, if that is done, the next. Empty once the series is over."""
    assert plan.start
    tomorrow = days_from_today(context, 1).end
    latest = deque(takewhile(tomorrow.__gt__, rules.every_start(plan.repeat, plan.start)), maxlen=1)
    ahead = dropwhile(tomorrow.__gt__, rules.every_start(plan.repeat, plan.start))
    return list(islice((turn for turn in chain(latest, ahead) if turn not in plan.skipped), 1))


def report_done(context: Context, plan: Plan) -> None:
    """As `tick`. Who has put the bins out at seven needs no reminder at eight, nor to hear that it was missed."""
    with context.workspace.write(ScheduleSubject.SCHEDULE) as db:
        ticked, now = tick(context, plan.id), context.now
        if plan.kind != "reminder" or not plan.repeat:
            return
        near = plans.occurrences([plan], Span(now - 2 * DONE_EARLY, now + DONE_EARLY), context.profile.zone)
        if near and near[0].start > now:
            events.save(db, replace(ticked, seen_until=near[0].start))


def due_reminders(context: Context) -> list[Occurrence]:
    """The latest turn of each reminder, and each event's alarm, that has come and has not been dismissed."""
    now, zone, due = context.now, context.profile.zone, []
    with context.workspace.read() as db:
        ringing = [*events.open_of_kind(db, "reminder"), *events.with_alarms(db, now)]
    for plan in ringing:
        seen = plan.seen_until or now
        alarms = [before * MINUTE for before in plan.alarms] or [-ALL_DAY_RINGS if plan.all_day else timedelta()]
        # An alarm is of no use once its event is over.
        since = now if plan.kind == "event" else seen - DAY
        turns = plans.occurrences([plan], Span(since, now + max(*alarms, timedelta()) + MINUTE), zone)
        due += [one for one in turns if any(seen < one.start - before <= now for before in alarms)][-1:]
    return sorted(due, key=lambda one: one.start)
