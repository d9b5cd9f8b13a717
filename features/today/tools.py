"""The tools that look across the panels."""

from core.cards import Answer
from core.query.query import Query
from features.shared import queries
from features.shared.context import Context
from features.shared.tools import Intent, Nothing, Text, tool
from features.today.services import brief, clock, goals, gym, profile, week
from features.today.services import guide as manual


@tool(Nothing)
def daily_brief(context: Context, _: Nothing) -> Answer:
    """Today at a glance."""
    return brief.daily_brief(context)


@tool(Nothing)
def weekly_review(context: Context, _: Nothing) -> Answer:
    """The past week across training, meals, money and mood."""
    return week.weekly_review(context)


@tool(Nothing)
def gym_cost(context: Context, _: Nothing) -> Answer:
    """What a visit to the gym costs."""
    return gym.cost_a_visit(context)


@tool(Text, reads_records=False)
def guide(_: Context, asked: Text) -> Answer:
    """What LifeOS can do, and how to use it."""
    return manual.guide(asked.text)


@tool(Text, reads_records=False)
def date_and_time(context: Context, asked: Text) -> Answer:
    """Today's date and the time, or the date of a day that the text names."""
    return clock.date_and_time(context, asked.text)


@tool(Text)
def profile_question(context: Context, asked: Text) -> Answer:
    """The user's name and settings."""
    return profile.from_profile(context, asked.text)


@tool(Text)
def goal_progress(context: Context, asked: Text) -> Answer:
    """How the user's goals stand."""
    return goals.progress(context, asked.text)


@tool(Query)
def query(context: Context, asked: Query) -> Answer:
    """Any question about the records, as a query.
    The datasets, with their measures and fields, are listed at /api/datasets."""
    return queries.answer(context, asked)


TOOLS = (daily_brief, weekly_review, gym_cost, guide, date_and_time, profile_question, goal_progress, query)
INTENTS = (
    Intent("read timeline today", "daily_brief"),
    Intent("read timeline week", "weekly_review", honours=()),
    Intent("read timeline gym", "gym_cost"),
    Intent("read goals", "goal_progress"),
    Intent("read help", "guide", claims=manual.asks_for_help, declines=manual.has_no_topic),
    Intent("read clock", "date_and_time", declines=clock.needs_more_than_a_calendar, honours=("days",)),
    Intent("read profile", "profile_question", declines=profile.is_of_another, fixed_words=True),
)
