"""The tools that look across the panels."""

from assistant.tools.registry import Nothing, tool
from features.cards import Answer
from panels.life import Life
from panels.today import brief, links, week


@tool(Nothing)
def daily_brief(life: Life, _: Nothing) -> Answer:
    """Today at a glance."""
    return brief.daily_brief(life)


@tool(Nothing)
def weekly_review(life: Life, _: Nothing) -> Answer:
    """The past week across training, meals, money and mood."""
    return week.weekly_review(life)


@tool(Nothing)
def cross_insights(life: Life, _: Nothing) -> Answer:
    """Links between mood, training, meals and spending."""
    return links.cross_insights(life)
