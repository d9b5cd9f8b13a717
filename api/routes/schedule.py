"""Events, reminders and to-dos."""

from dataclasses import replace
from datetime import date, datetime, time
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, Field, StringConstraints

from api.common import CurrentLife, download, json_reply
from api.uploads import Upload, upload
from common.errors import Problem
from features.query import Span
from features.schedule import plans
from features.schedule.ics import write_ics
from features.schedule.plans import DAY, Kind, Plan
from features.schedule.repeats import describe_repeat, keep_to_month_end
from panels.life import Life
from panels.schedule import book, telling
from store import schedule

router = APIRouter()


class PlanForm(BaseModel):
    kind: Kind = "event"
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
    start: datetime | None = None
    minutes: int = Field(default=60, ge=0, le=366 * 24 * 60)
    all_day: bool = False
    repeat: str = Field(default="", max_length=300)


def _save(life: Life, form: PlanForm, old: Plan) -> Response:
    start = form.start and life.local(form.start)
    repeat = keep_to_month_end(form.repeat, start.day) if start else form.repeat
    minutes = form.minutes if form.kind == "event" else 0
    plan = replace(
        old, kind=form.kind, title=form.title, start=start, minutes=minutes, all_day=form.all_day, repeat=repeat
    )
    if plan.start != old.start:
        plan = replace(plan, seen_until=None, done=False)
    saved, clashing = book.save(life, plan)
    return json_reply({"plan": saved, "clashes": clashing})


@router.get("/api/schedule")
def read_schedule(
    life: CurrentLife, start: date | None = None, days: Annotated[int, Query(ge=1, le=366)] = 7
) -> Response:
    first = datetime.combine(start or life.today, time())
    span = Span(first, first + DAY * days)
    found = book.between(life, span)
    rows = [
        {
            **vars(one),
            "repeats": describe_repeat(one.plan.repeat),
            "clashes": [other.plan.title for other in plans.clashes(one, found)],
        }
        for one in found
    ]
    return json_reply({"occurrences": rows, "todos": book.open_todos(life), "free": telling.free_time(life, span)})


@router.post("/api/schedule")
def add_plan(life: CurrentLife, form: PlanForm) -> Response:
    return _save(life, form, Plan(form.kind, form.title, None, life.profile.timezone))


@router.post("/api/schedule/line")
def add_line(life: CurrentLife, text: Annotated[str, Body(embed=True, max_length=500)]) -> Response:
    if answer := telling.add_text(life, text):
        return json_reply({"card": answer.card})
    raise Problem("Say what to do and when, as in: dentist on Friday at 3pm.")


@router.put("/api/schedule/{plan_id}")
def change_plan(life: CurrentLife, plan_id: int, form: PlanForm) -> Response:
    with life.workspace.write("schedule") as db:
        return _save(life, form, schedule.get(db, plan_id))


@router.post("/api/schedule/{plan_id}/done")
def tick_plan(life: CurrentLife, plan_id: int, done: bool = True) -> Response:
    return json_reply({"plan": book.tick(life, plan_id, done)})


@router.delete("/api/schedule/{plan_id}", status_code=204)
def delete_plan(life: CurrentLife, plan_id: int, only: datetime | None = None) -> None:
    book.remove(life, plan_id, only and only.replace(tzinfo=None))


@router.get("/api/reminders")
def due_reminders(life: CurrentLife) -> Response:
    missed_before = life.now - book.MISSED_AFTER
    return json_reply(
        {"reminders": [{**vars(one), "missed": one.start < missed_before} for one in book.due_reminders(life)]}
    )


@router.post("/upload/calendar")
def import_calendar(life: CurrentLife, file: Annotated[Upload, upload("calendar_bytes")]) -> Response:
    return json_reply(book.import_file(life, file.path))


@router.get("/api/schedule.ics")
def export_calendar(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return download(write_ics(schedule.everything(db)), "lifeos.ics", "text/calendar")
