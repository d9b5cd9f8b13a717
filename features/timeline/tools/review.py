"""Reviews of a month or a year, and connections, in chat."""

from pydantic import Field

from core.cards import Answer
from features.shared.context import Context
from features.shared.tools import Intent, Nothing, Period, tool
from features.timeline.services import review_messages


class ReviewWanted(Period):
    text: str = Field("", description="In plain words. A time in it takes the place of `period`")


class ConnectionsWanted(Nothing):
    text: str = Field("", description="What they should involve, in plain words. Empty means all")


@tool(ReviewWanted)
def period_review(context: Context, asked: ReviewWanted) -> Answer:
    """A month or a year in review, across all areas and against the usual."""
    return review_messages.answer_review(context, asked.text, asked.period)


@tool(ReviewWanted)
def mood_review(context: Context, asked: ReviewWanted) -> Answer:
    """How the user has been feeling lately, against the usual, and what goes with it."""
    return review_messages.answer_mood(context, asked.text, asked.period)


@tool(ConnectionsWanted)
def cross_insights(context: Context, asked: ConnectionsWanted) -> Answer:
    """Connections between mood, sleep, training, spending and plans."""
    return review_messages.answer_connections(context, asked.text)


TOOLS = (period_review, mood_review, cross_insights)
INTENTS = (
    Intent("read timeline review", "period_review"),
    Intent("read journal lately", "mood_review"),
    Intent("read timeline links", "cross_insights"),
)
