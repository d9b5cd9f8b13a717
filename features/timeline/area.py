"""All that Timeline adds to LifeOS."""

from features.shared.area import Area, examples_beside
from features.timeline.routes import days, prompts
from features.timeline.subjects import TimelineSubject
from features.timeline.tools import INTENTS, TOOLS

AREA = Area(
    "timeline",
    subjects=list(TimelineSubject),
    routers=[days.router, prompts.router],
    tools=TOOLS,
    intents=INTENTS,
    examples=examples_beside(__file__),
)
