"""The one shape of a question about records. It is plain data, so a follow-up or a chip is a changed copy."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator

from core.query import Span

TimeUnit = Literal["day", "week", "month", "quarter", "year"]
Order = Literal["largest", "smallest", "latest", "first", "next"]
Aggregate = Literal["total", "count", "average", "median", "list", "change", "streak", "days without", "elapsed"]
Relation = Literal["over", "under", "at least", "at most", "about"]
TEXT = "text"
"""The field that stands for any words in a record."""
Words = Annotated[str, Field(max_length=300)]


class Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class FieldValue(Frozen):
    field: Words = Field(description="One of the dataset's fields, or `text` for words in the record")
    value: Words


class Match(Frozen):
    terms: tuple[FieldValue, ...] = Field(min_length=1, max_length=200, description="A record fits if any of them does")
    exclude: bool = False


class Bound(Frozen):
    measure: Words
    relation: Relation
    amount: float = Field(gt=-1e12, lt=1e12, description="In the measure's own unit")
    per: TimeUnit | None = Field(None, description="Bound the total of each day, week, month or year instead")


class Join(Frozen):
    """Keeps the records by how their day stands to the days that another query finds."""

    query: "Query"
    relation: Literal["on", "not on", "since", "before"] = "on"
    shift: int = Field(0, ge=-366, le=366, description="Days added to the other query's days")


class Query(Frozen):
    """The filters choose records, `order` and `limit` pick among them or their groups, and `aggregate` sums up."""

    dataset: Words
    matches: tuple[Match, ...] = Field((), max_length=20)
    period: Span | None = Field(None, description="In local time, without a zone. The end is not included")
    skipped: tuple[Span, ...] = Field((), max_length=20, description="Periods that are left out")
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = Field((), description="Monday is 0")
    hours: tuple[int, int] | None = Field(None, description="From this hour of the day up to that one")
    bounds: tuple[Bound, ...] = Field((), max_length=20)
    joins: tuple[Join, ...] = Field((), max_length=4)

    aggregate: Aggregate = "total"
    measure: Words = Field("", description="Empty means the dataset's first")
    distinct: Words = Field("", description="For a count: count the days, months or values of a field, not records")
    per: TimeUnit | None = Field(None, description="Divide a total or count by the days, weeks, months or years")
    by: Words = Field("", description="Group by a field, or by day, week, month, quarter, year or weekday")
    order: Order | None = None
    limit: int = Field(1, ge=1, le=100, description="How many records or groups `order` picks")

    others: tuple["Query", ...] = Field((), max_length=11)
    relation: Literal["compare", "sum", "share", "ratio"] = Field("compare", description="To `others`")
    unit: Literal["km", "mi", "m", "kg", "lb", ""] = Field("", description="Empty means the profile's")
    whether: bool = Field(False, description="Start the answer with yes or no")
    test: Bound | None = Field(None, description="Start the answer with whether the result is within this bound")

    @field_validator("period", "skipped")
    @classmethod
    def _local_and_in_order(cls, given: Span | tuple[Span, ...] | None) -> Span | tuple[Span, ...] | None:
        for span in (given,) if isinstance(given, Span) else given or ():
            if span.start.tzinfo or span.end.tzinfo or span.end <= span.start:
                raise ValueError("give local times with no zone, and an end after the start")
        return given

    @property
    def wanted(self) -> list[FieldValue]:
        return [term for match in self.matches if not match.exclude for term in match.terms]
