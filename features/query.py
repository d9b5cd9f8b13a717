"""A question about the user's records, after routing: what to measure, over what, and when."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Measure = Literal["total", "count", "average", "largest", "smallest", "latest", "first", "list", "compare"]


@dataclass(frozen=True)
class Span:
    """Local time from `start` up to, but not including, `end`."""

    start: datetime
    end: datetime


@dataclass(frozen=True)
class Query:
    measure: Measure = "total"
    period: Span | None = None
    other_period: Span | None = None
    """What `period` is compared with."""
    subject: str = ""
    """A merchant, category, activity, exercise or food, as the panel's `vocabulary` spells it. Empty means all."""
    other_subject: str = ""
    metric: str = ""
    """Money: spending, income, budget, subscriptions, price. Training: distance, minutes, pace, weight, sessions."""
    per: Literal["day", "week", "month", ""] = ""
    """For an average: per what. Empty means per record."""
