"""All that Timeline adds to LifeOS."""

from features.shared.area import Area, examples_beside
from features.timeline.datasets import DATASETS
from features.timeline.routes import days, prompts, review, trips
from features.timeline.services import patterns
from features.timeline.services.diary_ahead import read_ahead
from features.timeline.services.trips.listing import catch_up
from features.timeline.subjects import TimelineSubject
from features.timeline.tools import INTENTS, TOOLS

AREA = Area(
    "timeline",
    subjects=list(TimelineSubject),
    routers=[days.router, prompts.router, review.router, trips.router],
    tools=TOOLS,
    intents=INTENTS,
    answers={"cross_insights": patterns.connections},
    datasets=DATASETS,
    when_idle=[catch_up, read_ahead],
    examples=examples_beside(__file__),
)
