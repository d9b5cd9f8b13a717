"""The outcome of routing: which tool to call, with what, and which layer said so."""

from dataclasses import dataclass, field
from typing import Any, Literal

Layer = Literal["cache", "rules", "follow-up", "correction", "examples", "model", "handoff", "guess"]

TALK = "talk"
"""Conversation, which needs no tool."""
BEYOND = "beyond"
"""The question sets a condition, the one in `options`, that its tool cannot apply."""
ASK = "ask"
"""Two readings are close, and the user picks one of `options`."""


@dataclass(frozen=True)
class Route:
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    layer: Layer = "rules"
    options: tuple[str, ...] = ()
