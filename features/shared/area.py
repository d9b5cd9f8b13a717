"""What an area declares, and the tables that are gathered from all of the declarations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from core.cards import Answer
from core.db.jobs import Job
from core.subjects import CoreSubject, Subject
from features.shared.advice import Advice, Connect

# `app.py` imports this module before it sets the libraries' switches, so it must load no library.
if TYPE_CHECKING:
    from fastapi import APIRouter

    from core.db.changes.reversing import Reversed
    from core.query import Span
    from core.query.dataset import Dataset
    from core.runtime.encoder import Encoder, WarmUp
    from features.shared.commands import Command
    from features.shared.context import Context
    from features.shared.goals import GoalKind
    from features.shared.tools import Intent, Tool
    from memory import MemorySlice

WorkspaceStep = Callable[["Context"], None]
Recommend = Callable[["Context"], Answer]


class BusyTime(NamedTuple):
    start: datetime
    end: datetime
    title: str


@dataclass(frozen=True)
class JobKind:
    """A job waits until the model it `needs` is ready. An `urgent` one passes any backlog.

    It may run twice after a crash, so make that harmless.
    """

    handler: Callable[["Context", Job], None]
    needs: Literal["chat", "embedding", "encoder", "tone"] | None = None
    urgent: bool = False


@dataclass(frozen=True)
class Area:
    name: str
    subjects: Sequence[Subject] = ()
    routers: Sequence["APIRouter"] = ()
    """Each is behind the guard by itself."""
    tools: Sequence["Tool"] = ()
    by_project: bool = False
    """Whether its records belong to projects. If not, they are shared, and an isolated project sees none of them."""
    examples: Sequence[Path] = ()
    """Files of example messages, from which chat learns what is meant."""
    intents: Sequence["Intent"] = ()
    """What answers each `read` label of those files."""
    datasets: Sequence["Dataset"] = ()
    warm_ups: Sequence["WarmUp"] = ()
    """Fit the area's own classifiers, before the encoder counts as ready."""
    tone_warm_ups: Sequence["WarmUp"] = ()
    """The same for the tone model."""
    commands: Sequence["Command"] = ()
    goals: Sequence["GoalKind[Any]"] = ()
    answers: Mapping[str, Recommend] = field(default_factory=dict)
    """Each is served as the streaming endpoint of its name."""
    advice: Advice | None = None
    busy: Sequence[Callable[["Context", "Span"], Sequence[BusyTime]]] = ()
    """When its records keep the user busy. Plans are made around these times."""
    jobs: Mapping[str, JobKind] = field(default_factory=dict)
    on_open: Sequence[WorkspaceStep] = ()
    """Run when a workspace has been opened, erased or restored. Keep them quick: queue a job for anything more."""
    when_idle: Sequence[WorkspaceStep] = ()
    """Run about once a second while no job is due, to renew a slow cache. They must return at once if it is fresh."""
    after_undo: Sequence[Callable[["Context", "Reversed"], None]] = ()
    """Run inside each undo, to renew what the area derives outside the change log. A `Problem` refuses the undo."""
    sample: Sequence[WorkspaceStep] = ()
    """Fill the sample workspace, with dates relative to `context.today`. Keep each under about 100 ms."""
    memory: "MemorySlice | None" = None
    exports: Mapping[str, Callable[["Context"], bytes | Iterator[bytes]]] = field(default_factory=dict)
    """Files for the full export, by name, in the formats that other apps import."""


def examples_beside(module_file: str) -> list[Path]:
    """The files in the folder `examples` of a module's package."""
    return sorted(Path(module_file).with_name("examples").glob("*.txt"))


class Areas:
    """Imported on first use, since a command that only talks to a running server needs none of them."""

    def __init__(self, *names: str) -> None:
        self._names = names

    @cached_property
    def listed(self) -> list[Area]:
        return [import_module(f"features.{name}.area").AREA for name in self._names]

    @cached_property
    def tools(self) -> dict[str, "Tool"]:
        return {tool.name: tool for area in self.listed for tool in area.tools}

    @cached_property
    def intents(self) -> dict[str, "Intent"]:
        return {intent.label: intent for area in self.listed for intent in area.intents}

    @cached_property
    def datasets(self) -> dict[str, "Dataset"]:
        return {dataset.name: dataset for area in self.listed for dataset in area.datasets}

    @cached_property
    def commands(self) -> dict[str, "Command"]:
        return {command.about: command for area in self.listed for command in area.commands}

    @cached_property
    def goal_kinds(self) -> dict[str, "GoalKind[Any]"]:
        return {kind.name: kind for area in self.listed for kind in area.goals}

    @cached_property
    def answers(self) -> dict[str, Recommend]:
        return {name: answer for area in self.listed for name, answer in area.answers.items()}

    @cached_property
    def subjects(self) -> list[Subject]:
        """Every part of the data, the core's included."""
        return [*CoreSubject, *(subject for area in self.listed for subject in area.subjects)]

    @cached_property
    def connections(self) -> dict[str, Connect]:
        """By the kind of card."""
        return {kind: how for area in self.listed if area.advice for kind, how in area.advice.connections.items()}

    @cached_property
    def topics(self) -> dict[str, str]:
        return {area.name: area.advice.topic for area in self.listed if area.advice}

    @cached_property
    def jobs(self) -> dict[str, JobKind]:
        return {name: kind for area in self.listed for name, kind in area.jobs.items()}

    def owner_of(self, tool: "Tool") -> Area | None:
        return next((area for area in self.listed if tool in area.tools), None)

    def busy_times(self, context: "Context", span: "Span") -> list[BusyTime]:
        return sorted(one for area in self.listed for find in area.busy for one in find(context, span))

    def warm_up(self, encoder: "Encoder") -> None:
        for area in self.listed:
            for warm_up in area.warm_ups:
                warm_up(encoder)

    def warm_up_tone(self, tone: "Encoder") -> None:
        for area in self.listed:
            for warm_up in area.tone_warm_ups:
                warm_up(tone)

    def memory_slices(self, name: str) -> list["MemorySlice"]:
        """The slice of the area with this name. One that has none of its own gets them all."""
        slices = {area.name: area.memory for area in self.listed if area.memory}
        return [slices[name]] if name in slices else list(slices.values())
