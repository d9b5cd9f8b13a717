"""The schedule's tools."""

from assistant.tools.registry import Period, Text, tool, understood
from features.cards import Answer, Card
from features.recall.words import terms
from panels.life import Life
from panels.schedule import book, telling

DAYS_SEARCHED = 366
NOT_IN_TITLES = (
    "time day date next appointment meeting event reminder due need start begin leave supposed scheduled meant"
)


@tool(Period)
def agenda(life: Life, asked: Period) -> Answer:
    """Events and reminders on a day or in a period."""
    return telling.agenda(life, asked.period)


@tool(Text)
def find_event(life: Life, asked: Text) -> Answer:
    """When the event, reminder or to-do that the text names is next due."""
    named = set(terms(asked.text))
    if wanted := named - set(terms(NOT_IN_TITLES)) or named & set(terms("appointment meeting")):
        for one in book.between(life, book.days_from_today(life, DAYS_SEARCHED)):
            if not one.plan.done and wanted <= set(terms(one.plan.title)):
                item = telling.occurrence_item(one)
                return Answer(Card("agenda", f"{item.title}: {item.detail}.", actions=[telling.OPEN]), "schedule")
    return Answer(Card("unknown", "I don't know. Nothing in your schedule or your notes says."), "schedule")


@tool(Period)
def free_slots(life: Life, asked: Period) -> Answer:
    """Free time on a day or in a period."""
    return telling.free_slots(life, asked.period)


@tool(Text, writes=True)
def add_to_schedule(life: Life, told: Text) -> Answer:
    """Add an event, a reminder or a to-do, such as "remind me to stretch at 8pm"."""
    return understood(telling.add_text(life, told.text), "a plan", "remind me to stretch at 8pm")
