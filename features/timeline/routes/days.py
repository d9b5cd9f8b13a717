"""The diary of a period, its calendar, and On this day."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from core.query.query import TimeUnit
from features.shared.web import CurrentContext, json_reply
from features.timeline.services.diary import Diary

router = APIRouter(prefix="/api/timeline")


@router.get("")
def timeline(
    context: CurrentContext, start: date | None = None, end: date | None = None, standouts: TimeUnit | None = None
) -> Response:
    """`days` (`date`, `lines`, `figures`, `more`), `totals`, `trips` and `sources`, from `start` to `end`, both
    included. One alone means that day, and neither the latest two weeks. `standouts` keeps one day of each week or
    month.
    """
    diary = Diary(context)
    first, last = start or end or diary.latest().start, end or start or diary.latest().end
    return json_reply(diary.period(first, last, standouts=standouts))


@router.get("/calendar")
def shaded_calendar(
    context: CurrentContext, start: date, end: date, measure: Annotated[str, Query(max_length=400)] = ""
) -> Response:
    """Up to two years of `days`, each with a `shade` from 0 to 5 by a `measure` from its `choices`."""
    return json_reply(Diary(context).calendar(start, end, measure))


@router.get("/on-this-day")
def on_this_day(context: CurrentContext, day: Annotated[date | None, Query(alias="date")] = None) -> Response:
    """The `days` of earlier years that fell on this `date`, or on today's. The latest is first."""
    day = day or context.today
    return json_reply({"date": day, "days": Diary(context).on_this_day(day)})
