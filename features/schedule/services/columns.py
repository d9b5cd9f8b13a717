"""Turns the schedule into the columns of its datasets."""

from datetime import datetime, time

import numpy as np

from core.cards import Covers
from core.query import Span
from core.query.dataset import UNDATED, Labels, Rows, RowText, days_column, floats, ints, minutes_column
from features.journal import public as journal
from features.schedule.logic import plans
from features.schedule.services import calendar, questions
from features.schedule.sql import events
from features.schedule.subjects import ScheduleSubject
from features.shared.context import Context

REACH = plans.DAY * 400
"""How far either way a repeating plan is spelled out."""
VIEW = "#schedule"


def occurrences(context: Context) -> Rows:
    inputs = (context.today, context.profile.timezone)
    return context.workspace.cached("schedule rows", [ScheduleSubject.SCHEDULE], lambda: _occurrences(context), *inputs)


def todos(context: Context) -> Rows:
    """The journal's to-dos are here too, since the user has one list in mind."""
    rows = [
        RowText(plan.title, VIEW, f"plan:{plan.id}", questions.todo_item(plan).actions)
        for plan in calendar.open_todos(context)
    ]
    for item in journal.open_todos(context):
        entry = item.data["entry"]
        rows.append(RowText(item.title, f"#journal/entry/{entry}", f"entry:{entry}", item.actions[:1]))
    titles = Labels.of(row.title for row in rows)
    return Rows(ints(UNDATED for _ in rows), np.arange(len(rows)), rows.__getitem__, search=titles.holding)


def _rhythm(plan: plans.Plan) -> str:
    """A birthday repeats too, but is an occasion."""
    return "routine" if plan.repeat and not plan.is_yearly else "occasion"


def _occurrences(context: Context) -> Rows:
    today, zone = datetime.combine(context.today, time()), context.profile.zone
    with context.workspace.read() as db:
        open_plans = [plan for plan in events.everything(db) if not plan.done]
    near, ever = Span(today - REACH, today + REACH), Span(datetime(1900, 1, 1), datetime(2201, 1, 1))
    found = [
        *plans.occurrences([plan for plan in open_plans if plan.repeat], near, zone),
        *plans.occurrences([plan for plan in open_plans if not plan.repeat], ever, zone),
    ]
    # What lasts several days has a row for each, so that it is found on any of them.
    spread = [
        (one.start + plans.DAY * offset, number, one)
        for number, one in enumerate(found)
        for offset in range(min(REACH.days, max(1, (one.end - one.start).days)) if one.plan.all_day else 1)
    ]
    spread.sort(key=lambda row: row[0])
    titles = Labels.of(one.plan.title for *_, one in spread)
    lengths = ((one.end - one.start).total_seconds() / 60 if one.takes_time else None for *_, one in spread)

    def describe(row: int) -> RowText:
        start, _, one = spread[row]
        return RowText(titles.at(row), f"{VIEW}/{start.date()}", f"plan:{one.plan.id}", detail=one.plan.place)

    return Rows(
        days_column(start for start, *_ in spread),
        ints(number for _, number, _ in spread),
        describe,
        {"duration": floats(lengths)},
        {
            "kind": Labels.of(one.plan.kind for *_, one in spread),
            "rhythm": Labels.of(_rhythm(one.plan) for *_, one in spread),
        },
        [Covers(near.start.date(), near.end.date())],
        minutes_column(None if one.plan.all_day else start for start, _, one in spread),
        titles.holding,
        series=ints(one.plan.id for *_, one in spread),
    )
