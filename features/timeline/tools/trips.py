"""Trips and places, in chat."""

from features.shared.tools import Intent, Tool

TOOLS: tuple[Tool, ...] = ()
INTENTS: tuple[Intent, ...] = ()
