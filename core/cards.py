"""The card, which is the whole answer, and the facts that the model may put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

Tone = Literal["good", "warn", "bad", "plain"]


@dataclass(frozen=True)
class Action:
    """A button. It sends a request (Undo, say), opens a view (`href` starts with #) or says `message` in chat."""

    label: str
    method: Literal["POST", "PUT", "PATCH", "DELETE"] = "POST"
    href: str = ""  # not `path`: gradio_client takes any object with that key for a file to download
    body: dict[str, Any] | None = None
    message: str = ""
    confirm: str = ""
    """A warning that the user must accept first, for what cannot be undone."""


@dataclass(frozen=True)
class Item:
    """One verdict, pick or finding. `data` is for the panel's own page and for programs."""

    title: str
    detail: str = ""
    value: str = ""
    badge: str = ""
    tone: Tone = "plain"
    reasons: Sequence[str] = ()
    actions: Sequence[Action] = ()
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    """The rows or notes behind an answer, shown a click away. Keep it to about a hundred rows."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Chart:
    title: str
    labels: Sequence[str]
    values: Sequence[float]
    texts: Sequence[str]
    """Each value as the user should read it."""
    ranks: str = ""
    """What the labels name, as `category` or `merchant`, when they are no run of dates."""


@dataclass(frozen=True)
class Covers:
    """The first and last day, both included, that the card's data reaches."""

    start: date
    end: date


@dataclass(frozen=True)
class Card:
    kind: str
    headline: str
    items: Sequence[Item] = ()
    table: Table | None = None
    chart: Chart | None = None
    covers: Covers | None = None
    actions: Sequence[Action] = ()
    parts: Sequence["Card"] = ()
    data: dict[str, Any] = field(default_factory=dict)
    sources: Sequence[str] = ()
    """Each record whose text the card shows, as the singular of its table and its id: `entry:12`, `transaction:7`.

    A card that is kept in a chat is cleared when one of them is deleted. Records behind a total need no naming.
    """


@dataclass(frozen=True)
class Fact:
    """A short line for the model. The check ties the figures in `text`, and any `verdict`, to `subject`."""

    text: str
    subject: str = ""
    verdict: Literal["cancel", "keep", "watch", "rest", "train", ""] = ""


@dataclass(frozen=True)
class Choice:
    """Lets the model pick `count` of `options` under a grammar. `apply` makes the answer for its picks."""

    question: str
    options: Sequence[str]
    count: int
    apply: Callable[[list[str]], "Answer"]


@dataclass(frozen=True)
class Answer:
    """What a tool returns. With no `facts` the card stands alone and the model is not asked.

    Each prompt token costs tens of milliseconds, so the facts are the top three findings in about 30 tokens in all.
    """

    card: Card
    area: str = "chat"
    """Whose slice of memory, and whose examples, the prompt gets."""
    facts: Sequence[Fact] = ()
    choice: Choice | None = None
