"""What happened on a day, or in any other period, in chat."""

from pydantic import Field

from core.cards import Answer
from features.shared.context import Context
from features.shared.tools import Intent, Nothing, Period, Tool, tool
from features.timeline.services import diary_cards


class AskedDays(Period):
    text: str = Field("", description="The question. Without a period, it may name a trip or an event")


@tool(AskedDays)
def what_happened(context: Context, asked: AskedDays) -> Answer:
    """What the user did on a past day or in a period: places, training, meals, events and entries together."""
    return diary_cards.answer(context, asked.text, asked.period)


@tool(Nothing)
def on_this_day(context: Context, _: Nothing) -> Answer:
    """What happened on today's date in earlier years."""
    return diary_cards.on_this_day(context)


TOOLS: tuple[Tool, ...] = (what_happened, on_this_day)
INTENTS = (Intent("read timeline days", "what_happened"), Intent("read timeline anniversary", "on_this_day"))
