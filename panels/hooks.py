"""Where panels plug into the spine. Each is a decorator, and every module of `panels` is imported at start."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from features.cards import Answer
from panels.life import Life
from store.jobs import Job

Step = Callable[[Life], None]
Handler = Callable[[Life, Job], None]
Recommend = Callable[[Life], Answer]
R = TypeVar("R", bound=Recommend)


class Steps:
    def __init__(self) -> None:
        self._steps: list[Step] = []

    def __call__(self, step: Step) -> Step:
        self._steps.append(step)
        return step

    def run(self, life: Life) -> None:
        for step in self._steps:
            step(life)


sample = Steps()
"""Fills the sample workspace, with dates relative to `life.today`. Keep each under about 100 ms."""

opened = Steps()
"""Runs when a workspace has been opened, erased or restored. Keep it quick: queue a job for anything more."""


@dataclass(frozen=True)
class JobKind:
    handler: Handler
    needs: Literal["chat", "embedding"] | None
    urgent: bool = False


JOBS: dict[str, JobKind] = {}
ANSWERS: dict[str, Recommend] = {}


def job(
    kind: str, needs: Literal["chat", "embedding"] | None = None, *, urgent: bool = False
) -> Callable[[Handler], Handler]:
    """A job waits until the model it `needs` is ready. An `urgent` one passes any backlog.

    It may run twice after a crash, so make that harmless.
    """

    def register(handler: Handler) -> Handler:
        JOBS[kind] = JobKind(handler, needs, urgent)
        return handler

    return register


def answer(name: str) -> Callable[[R], R]:
    """Serve a panel's answer as the streaming endpoint `name`."""

    def register(recommend: R) -> R:
        ANSWERS[name] = recommend
        return recommend

    return register
