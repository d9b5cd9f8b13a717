"""The tools of Timeline."""

from features.timeline.tools import days, review, trips

TOOLS = (*days.TOOLS, *trips.TOOLS, *review.TOOLS)
INTENTS = (*days.INTENTS, *trips.INTENTS, *review.INTENTS)
