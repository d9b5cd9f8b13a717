"""What happened on a day, or in any other period, in chat."""

from features.shared.tools import Intent, Tool

TOOLS: tuple[Tool, ...] = ()
INTENTS: tuple[Intent, ...] = ()
