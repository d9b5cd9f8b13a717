"""The schedule's tools."""

from core.cards import Answer, Card
from core.language.words import terms
from features.schedule.services import calendar, free_time, questions
from features.shared.context import Context
from features.shared.tools import Intent, Period, PeriodAndText, Text, tool

DAYS_SEARCHED = 366
NOT_IN_TITLES = (
    "time day date next appointment meeting event reminder due need start begin leave supposed scheduled meant"
)


@tool(Period)
def agenda(context: Context, asked: Period) -> Answer:
    """Events and reminders on a day or in a period."""
    return questions.agenda(context, asked.period)


@tool(Text)
def find_event(context: Context, asked: Text) -> Answer:
    """When the event, reminder or to-do that the text names is next due."""
    named = set(terms(asked.text))
    if wanted := named - set(terms(NOT_IN_TITLES)) or named & set(terms("appointment meeting")):
        for one in calendar.between(context, calendar.days_from_today(context, DAYS_SEARCHED)):
            if not one.plan.done and wanted <= set(terms(one.plan.title)):
                item = questions.occurrence_item(one)
                return Answer(Card("agenda", f"{item.title}: {item.detail}.", actions=[questions.OPEN]), "schedule")
    return Answer(Card("unknown", "I don't know. Nothing in your schedule or your notes says."), "schedule")


@tool(PeriodAndText)
def free_slots(context: Context, asked: PeriodAndText) -> Answer:
    """Free time on a day or in a period."""
    return free_time.free_slots(context, asked.period, asked.text)


@tool(PeriodAndText)
def clashes(context: Context, asked: PeriodAndText) -> Answer:
    """Events that overlap."""
    return free_time.clashes(context, asked.period, asked.text)


@tool(Text, writes=True)
def add_to_schedule(context: Context, told: Text) -> Answer:
    """Add an event, a reminder or a to-do, such as "remind me to stretch at 8pm"."""
    return questions.add_text(context, told.text)


TOOLS = (agenda, find_event, free_slots, clashes, add_to_schedule)
INTENTS = (
    Intent("read schedule", "agenda", ["schedule", "todos"]),
    Intent("read schedule todos", "action_items", ["todos", "schedule"]),
    Intent(
        "read schedule free", "free_slots", declines=free_time.is_of_another, honours=("exclusion", "bound", "days")
    ),
    Intent("read schedule clashes", "clashes", claims=free_time.asks_of_clashes, honours=()),
    Intent("change schedule add", "add_to_schedule"),
)
