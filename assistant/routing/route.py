"""The outcome of routing one request, and what a chat remembers for the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from core.cards import Card
from core.query.query import Query

Layer = Literal["examples", "follow-up", "correction", "model", "handoff", "guess"]

TALK = "talk"
"""Conversation, which needs no tool."""
TALK_LABEL = "talk none"


@dataclass(frozen=True)
class Route:
    """It has a `query` to run, or a `card` that asks back, or else a tool or a command takes its `text`."""

    label: str
    tool: str
    text: str
    layer: Layer = "examples"
    arguments: dict[str, Any] = field(default_factory=dict)
    query: Query | None = None
    card: Card | None = None
    subject: str = ""
    """What a question about records asked for in vain. A note answers instead only if it speaks of that."""
    set_aside: tuple[str, ...] = ()
    """Talk around the request, which was not used. The card shows it."""

    @property
    def action(self) -> str:
        return self.label.split()[0]

    @property
    def about(self) -> str:
        return self.label.split()[1]


@dataclass(frozen=True)
class Past:
    """What the chat so far gives a follow-up to lean on."""

    label: str = ""
    """Of the last request that was answered, or of conversation."""
    query: Query | None = None
    """The last one that worked."""
    card: dict[str, Any] = field(default_factory=dict)
    """The last card, as JSON."""
    asked: str = ""
    asked_id: int = 0
    request: str = ""
    """What the last tool was asked, in whole, though the user may have sent only a follow-up."""

    @property
    def sources(self) -> Sequence[str]:
        return [source for card in [self.card, *self.card.get("parts", ())] for source in card.get("sources", ())]
