"""A month or a year in review."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from core.errors import Problem
from features.shared.context import Context
from features.shared.web import CurrentContext, json_reply
from features.timeline.logic.review_periods import ReviewPeriod
from features.timeline.services import review

router = APIRouter()


@router.get("/api/timeline/review")
def read_review(context: CurrentContext, period: Annotated[str, Query(max_length=30)] = "month") -> Response:
    """`areas`, `records`, `best_days`, `trips` and `goals` of a `period`: `month`, `year`, `2026-03`, `2026` or
    `2026-06-01/2026-08-31`. Each figure has its `value`, `usual` and `query`. Spending is positive.
    """
    return json_reply(review.review(context, _period(context, period)))


def _period(context: Context, key: str) -> ReviewPeriod:
    if key in ("month", "year"):
        return review.latest(context, year=key == "year")
    try:
        if "/" in key:
            first, last = key.split("/")
            return ReviewPeriod(date.fromisoformat(first), date.fromisoformat(last))
        if "-" in key:
            return ReviewPeriod.month_of(date.fromisoformat(f"{key}-01"))
        return ReviewPeriod.year_of(date.fromisoformat(f"{key}-01-01"))
    except ValueError:
        raise Problem("Give the period as 2026, 2026-03 or 2026-06-01/2026-08-31.") from None
