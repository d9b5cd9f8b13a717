"""All that Today adds to LifeOS."""

from features.shared.area import Area, examples_beside
from features.today.commands import COMMANDS
from features.today.connections import ADVICE
from features.today.services import brief, week
from features.today.tools import INTENTS, TOOLS

AREA = Area(
    "today",
    tools=TOOLS,
    commands=COMMANDS,
    intents=INTENTS,
    examples=examples_beside(__file__),
    advice=ADVICE,
    answers={
        "daily_brief": brief.daily_brief,
        "weekly_review": week.weekly_review,
    },
)
