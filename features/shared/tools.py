"""The typed tools that chat, agents and programs share. `tool.call(context, arguments)` returns an `Answer`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, field_validator

from core.cards import Answer, Card
from core.errors import Problem, describe
from core.language.conditions import ALL_CONDITIONS, ConditionKind
from core.query import Span
from core.query.query import Query
from features.shared.context import Context

NOT_SEEN_HERE = Answer(
    Card("unknown", "This project is isolated, so I see only what was said in it. Ask that in a chat outside it.")
)


class Nothing(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Text(Nothing):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] = Field(description="In plain words")


class Period(Nothing):
    period: Span | None = Field(None, description="In local time, without a zone. The end is not included")

    @field_validator("period", "other_period", check_fields=False)
    @classmethod
    def _local_and_in_order(cls, span: Span | None) -> Span | None:
        if span and (span.start.tzinfo or span.end.tzinfo or span.end <= span.start):
            raise ValueError("give local times with no zone, and an end after the start")
        return span


class PeriodAndText(Period):
    text: str = Field("", description="The question in plain words, for what else it names")


@dataclass(frozen=True)
class LastTurn:
    """The request that a chat answered last, and its card as JSON."""

    request: str
    card: Mapping[str, Any]


@dataclass(frozen=True)
class Restated:
    """A follow-up, as the whole request that it stands for."""

    label: str
    text: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Intent:
    """What answers the messages of one label. A `change` label only names its tool, for the agents."""

    label: str
    tool: str
    """With no `datasets`, it is called with the message as its `text` and the message's first time as its `period`."""
    datasets: Sequence[str] = ()
    """The message is read as a query over whichever of these fits it best."""
    answer: Callable[[Context, Query], Answer] | None = None
    """Takes that query in place of the engine."""
    fallback: str = ""
    """The tool for a search that leaves words over."""
    claims: Callable[[Context, str], bool] | None = None
    """Whether a message's form alone makes it its business, as "can I eat" does, though a query could read it."""
    declines: Callable[[Context, str], bool] | None = None
    """Whether a message only sounds like its business, as "is Sam free?" does. Notes or conversation then get it."""
    restates: Callable[[Context, str, LastTurn], Restated | None] | None = None
    """Reads a message that follows its answer, such as "the second one"."""
    refined_by: Callable[[str], bool] | None = None
    """Whether a message that follows its answer asks for the same again, with a change: "something quicker"."""
    honours: Sequence[ConditionKind] = ALL_CONDITIONS
    """The kinds of condition that its tool reads from its `text`. Any other leads to a question that names it."""
    fixed_words: bool = False
    """Its tool reads only times and amounts from its `text`, so a word that no example has leads to a question."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    run: Callable[[Context, Any], Answer]
    writes: bool
    reads_records: bool = True

    @property
    def schema(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema()
        # A model that holds its own kind is given as a reference, and MCP wants an object at the top.
        own = schema["$defs"][schema.pop("$ref").rpartition("/")[2]] if "$ref" in schema else {}
        return schema | own

    def call(self, context: Context, arguments: Mapping[str, Any]) -> Answer:
        """Check `arguments` against the schema, then run. Raises `Problem` for bad ones."""
        try:
            checked = self.arguments.model_validate(arguments)
        except ValidationError as error:
            raise Problem(describe(error.errors())) from None
        if any(isinstance(value, str) and len(value) > context.limits.message_chars for _, value in checked):
            raise Problem(f"A tool takes at most {context.limits.message_chars:,} characters of text.")
        area = context.machine.areas.owner_of(self)
        if context.workspace.isolated and self.reads_records and not self.writes and area and not area.by_project:
            return NOT_SEEN_HERE  # it would find no records, and say that there are none
        return self.run(context.confine(), checked)


A = TypeVar("A", bound=BaseModel)


def tool(
    arguments: type[A], *, writes: bool = False, reads_records: bool = True
) -> Callable[[Callable[[Context, A], Answer]], Tool]:
    """Make a tool of a function, under its own name. Its docstring is the description that models and programs read."""
    return lambda run: Tool(run.__name__, run.__doc__ or "", arguments, run, writes, reads_records)


def understood(answer: Answer | None, wanted: str, example: str) -> Answer:
    """For a tool that reads a line of text, and gets None from its panel when the line holds nothing to store."""
    if answer is None:
        raise Problem(f"I could not read {wanted} in that, so nothing was saved. Try “{example}”.")
    return answer
