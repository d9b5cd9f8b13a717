"""Reviews of a month or a year, and connections, in chat."""

from features.shared.tools import Intent, Tool

TOOLS: tuple[Tool, ...] = ()
INTENTS: tuple[Intent, ...] = ()
