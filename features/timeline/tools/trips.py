"""Trips and places, in chat."""

from typing import Literal

from pydantic import Field

from core.cards import Answer
from core.query.query import TEXT, FieldValue, Match, Query
from features.shared.context import Context
from features.shared.tools import Intent, Period, tool
from features.timeline.services.trips import questions


class TripQuestion(Period):
    place: str = Field("", max_length=300, description="A town, a country or a trip's name. Empty means all")
    which: Literal["latest", "first", "largest", "smallest", ""] = Field("", description="Pick one, by date or cost")


@tool(TripQuestion)
def trips_question(context: Context, asked: TripQuestion) -> Answer:
    """Trips and holidays: where the user went, when, and what each cost."""
    matches = (Match(terms=(FieldValue(field=TEXT, value=asked.place),)),) if asked.place else ()
    query = Query(dataset="trips", matches=matches, period=asked.period, aggregate="list", order=asked.which or None)
    return questions.answer(context, query)


TOOLS = (trips_question,)
INTENTS = (Intent("read timeline trips", "trips_question", ["trips"], questions.answer),)
