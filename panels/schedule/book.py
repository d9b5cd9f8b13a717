"""Keeps the schedule: adding, changing, importing, and which reminders are due."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from pathlib import Path

from features.files import Imported
from features.query import Span
from features.schedule import plans
from features.schedule.ics import read_ics
from features.schedule.plans import DAY, Occurrence, Plan
from panels import hooks
from panels.life import Life
from store import schedule

CLASH_DAYS = 90
MISSED_AFTER = timedelta(minutes=15)


def between(life: Life, span: Span) -> list[Occurrence]:
    with life.workspace.read() as db:
        return plans.occurrences(schedule.near(db, span), span, life.profile.zone)


def days_from_today(life: Life, days: int) -> Span:
    start = datetime.combine(life.today, time())
    return Span(start, start + DAY * days)


def open_todos(life: Life) -> list[Plan]:
    with life.workspace.read() as db:
        return schedule.open_of_kind(db, "todo")


def save(life: Life, plan: Plan) -> tuple[Plan, list[Occurrence]]:
    """The stored plan, and the events that it clashes with."""
    plans.validate(plan)
    with life.workspace.write("schedule") as db:
        # A reminder falls due only for times after it was set.
        plan = schedule.save(db, replace(plan, seen_until=plan.seen_until or life.now - timedelta(minutes=1)))
    if plan.kind != "event" or plan.start is None:
        return plan, []
    first = max(plan.start, life.now) if plan.repeat else plan.start
    near = between(life, Span(first - DAY, first + DAY * (CLASH_DAYS if plan.repeat else 2)))
    return plan, [other for one in near if one.plan.id == plan.id for other in plans.clashes(one, near)]


def remove(life: Life, plan_id: int, only: datetime | None = None) -> None:
    """Delete a plan, or `only` the occurrence with that key."""
    with life.workspace.write("schedule") as db:
        plan = schedule.get(db, plan_id)
        if only and plan.repeat:
            schedule.save(db, replace(plan, skipped=[*plan.skipped, only]))
        else:
            schedule.delete(db, plan_id)


def tick(life: Life, plan_id: int, done: bool = True) -> Plan:
    """Finish a to-do or dismiss a reminder. One that repeats comes back at its next turn."""
    with life.workspace.write("schedule") as db:
        plan = schedule.get(db, plan_id)
        if plan.kind == "todo" and plan.repeat and plan.start and done:
            turns = plans.occurrences(
                [plan], Span(plan.start - DAY, max(plan.start, life.now) + DAY), life.profile.zone
            )
            return schedule.save(db, replace(plan, skipped=[*plan.skipped, *(turn.key for turn in turns[:1])]))
        if plan.kind == "todo" and plan.repeat:
            return schedule.save(db, replace(plan, skipped=plan.skipped[:-1]))
        return schedule.save(db, replace(plan, done=done and not plan.repeat, seen_until=life.now))


def due_reminders(life: Life) -> list[Occurrence]:
    """The latest turn of each reminder that has come and has not been dismissed."""
    now, due = life.now, []
    with life.workspace.read() as db:
        reminders = schedule.open_of_kind(db, "reminder")
    for plan in reminders:
        unseen = Span((plan.seen_until or now) + timedelta(seconds=1), now + timedelta(seconds=1))
        due += [one for one in plans.occurrences([plan], unseen, life.profile.zone) if one.start >= unseen.start][-1:]
    return sorted(due, key=lambda one: one.start)


def import_file(life: Life, path: Path) -> Imported:
    """A plan that was imported before is brought up to date, and keeps what the user has ticked."""
    with life.workspace.pinned():
        found, skipped = life.machine.workers.run(read_ics, path, life.profile.timezone, life.limits)
        with life.workspace.write("schedule") as db:
            known = {plan.uid: plan for plan in schedule.everything(db)}
            for plan in found:
                old = known.get(plan.uid, replace(plan, seen_until=life.now))
                left_out = sorted({*plan.skipped, *old.skipped})
                kept = replace(plan, id=old.id, done=plan.done or old.done, seen_until=old.seen_until, skipped=left_out)
                schedule.save(db, kept)
    duplicates = sum(plan.uid in known for plan in found)
    return Imported(len(found) - duplicates, duplicates, skipped)


@hooks.sample
def sample(life: Life) -> None:
    zone, today = life.profile.timezone, days_from_today(life, 1).start
    with life.workspace.write("schedule"):
        for plan in (
            Plan("event", "Team check-in", today + timedelta(days=-14, hours=10), zone, 30, repeat="FREQ=WEEKLY"),
            Plan("event", "Dentist", today + timedelta(days=2, hours=14, minutes=30), zone, 45),
            Plan("event", "Dinner with friends", today + timedelta(days=4, hours=19), zone, 120),
            Plan("reminder", "Take the bins out", today + timedelta(days=1, hours=20), zone, repeat="FREQ=WEEKLY"),
            Plan("todo", "Renew the passport", today + timedelta(days=9), zone, all_day=True),
        ):
            save(life, plan)
