"""Events, reminders and to-dos."""

from dataclasses import replace
from datetime import date, datetime, time
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, Field, NaiveDatetime, StringConstraints

from core.query import Span
from features.schedule.logic import plans
from features.schedule.logic.lines import USUAL_MINUTES
from features.schedule.logic.plans import DAY, MOST_ALARMS, Plan, PlanKind
from features.schedule.logic.repeats import describe_repeat, keep_to_month_end
from features.schedule.logic.series import Reach
from features.schedule.services import calendar, exporting, importing, questions
from features.schedule.sql import events
from features.schedule.subjects import ScheduleSubject
from features.shared.context import Context
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, download, json_reply

router = APIRouter()
NAMED_CLASHES = 10


class PlanForm(BaseModel):
    kind: PlanKind = "event"
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
    start: datetime | None = None
    minutes: int = Field(default=USUAL_MINUTES, ge=0, le=366 * 24 * 60)
    all_day: bool = False
    repeat: str = Field(default="", max_length=300)
    place: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] | None = None
    alarms: list[Annotated[int, Field(ge=-24 * 60, le=366 * 24 * 60)]] | None = Field(None, max_length=MOST_ALARMS)


def _filled(context: Context, form: PlanForm, old: Plan) -> Plan:
    start = form.start and context.local(form.start)
    repeat = keep_to_month_end(form.repeat, start.day) if start and form.repeat != old.repeat else form.repeat
    minutes = form.minutes if form.kind == "event" else 0
    if (
        old.all_day
        and not form.all_day
        and minutes == old.minutes
        and minutes % (24 * 60) == 0
        and form.kind == "event"
    ):
        minutes = USUAL_MINUTES
    plan = replace(
        old, kind=form.kind, title=form.title, start=start, minutes=minutes, all_day=form.all_day, repeat=repeat
    )
    plan = plan if form.place is None else replace(plan, place=form.place)
    alarms = old.alarms if form.alarms is None else form.alarms
    return replace(plan, alarms=alarms if form.kind == "event" else ())


@router.get("/api/schedule")
def read_schedule(
    context: CurrentContext, start: date | None = None, days: Annotated[int, Query(ge=1, le=366)] = 7
) -> Response:
    """`occurrences`, `todos` and `free` time."""
    first = datetime.combine(start or context.today, time())
    span = Span(first, first + DAY * days)
    found = calendar.between(context, span)
    rows = [
        {
            **vars(one),
            "repeats": describe_repeat(one.plan.repeat),
            "clashes": [other.plan.title for other in clashing[:NAMED_CLASHES]],
        }
        for one, clashing in zip(found, plans.all_clashes(found), strict=True)
    ]
    return json_reply(
        {"occurrences": rows, "todos": calendar.open_todos(context), "free": questions.free_time(context, span)}
    )


@router.post("/api/schedule")
def add_plan(context: CurrentContext, form: PlanForm) -> Response:
    """Adds a plan, and returns `plan` and `clashes`. `repeat` is an RRULE, and `alarms` are minutes before."""
    new = _filled(context, form, Plan(form.kind, form.title, None, context.profile.timezone))
    saved, clashing = calendar.save(context, new)
    return json_reply({"plan": saved, "clashes": clashing})


@router.post("/api/schedule/line")
def add_line(context: CurrentContext, text: Annotated[str, Body(embed=True, max_length=500)]) -> Response:
    """Adds a plan from a typed line, and returns a `card`."""
    return json_reply({"card": questions.add_text(context, text).card})


@router.put("/api/schedule/{plan_id}")
def change_plan(
    context: CurrentContext, plan_id: int, form: PlanForm, key: NaiveDatetime | None = None, reach: Reach = "all"
) -> Response:
    """Replaces a plan. With `key`, the form is of that occurrence, in the user's zone. Without, of the first, in the
    plan's own.
    """
    with context.workspace.write(ScheduleSubject.SCHEDULE) as db:
        old = events.get(db, plan_id)
        new = _filled(context, form, old)
        if not plans.is_tied_to_a_zone(old):
            new = replace(new, zone=context.profile.timezone)
        elif key and new.start and plans.is_tied_to_a_zone(new):
            shown = plans.wall_clock(key.replace(tzinfo=ZoneInfo(old.zone)), context.profile.timezone)
            own = plans.wall_clock(new.start.replace(tzinfo=context.profile.zone), old.zone)
            new = replace(new, start=key if new.start == shown else own)
        saved, clashing = calendar.change(context, old, key or old.start, new, reach)
    return json_reply({"plan": saved, "clashes": clashing})


@router.post("/api/schedule/{plan_id}/done")
def tick_plan(context: CurrentContext, plan_id: int, done: bool = True) -> Response:
    """Marks it done, or not, and returns `plan`."""
    return json_reply({"plan": calendar.tick(context, plan_id, done)})


@router.delete("/api/schedule/{plan_id}", status_code=204)
def delete_plan(
    context: CurrentContext, plan_id: int, only: datetime | None = None, since: NaiveDatetime | None = None
) -> None:
    """Deletes a plan, or `only` one occurrence, or all `since` one. Both take an occurrence's `key`."""
    calendar.remove(context, plan_id, only and only.replace(tzinfo=None), since)


@router.get("/api/reminders")
def due_reminders(context: CurrentContext) -> Response:
    """The `reminders` that are due, each with `missed`."""
    missed_before = context.now - calendar.MISSED_AFTER
    return json_reply(
        {
            "reminders": [
                {
                    **vars(one),
                    "missed": one.plan.kind != "event" and one.start < missed_before and one.end < context.now,
                }
                for one in calendar.due_reminders(context)
            ]
        }
    )


@router.post("/upload/calendar")
def import_calendar(context: CurrentContext, file: Annotated[Upload, upload("calendar_bytes")]) -> Response:
    """Imports a calendar. Returns `imported`, `duplicates` and `skipped`."""
    return json_reply(importing.import_file(context, file.path))


@router.get("/api/schedule.ics")
def export_calendar(context: CurrentContext) -> Response:
    """The schedule as an iCalendar file."""
    return download(exporting.as_ics(context), "lifeos.ics", "text/calendar")
