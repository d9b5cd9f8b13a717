"""Imports workout files, and keeps the user's answers about units that a file did not name."""

import threading
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from common.errors import NotFound, Option, Problem
from features.files import Imported
from features.health.duplicates import sort_out
from features.health.records import Quantity
from panels.health import history, logbook
from panels.life import Life
from store import workouts

OPTIONS: dict[Quantity, list[Option]] = {
    "weight": [Option("kg", "Kilograms"), Option("lb", "Pounds")],
    "distance": [Option("km", "Kilometres"), Option("mi", "Miles")],
}
MARGIN = timedelta(days=2)


@dataclass(frozen=True)
class UnitQuestion:
    source: str
    quantity: Quantity
    question: str
    options: list[Option]
    answer: str | None


def import_file(life: Life, path: Path, date_order: str = "", cancel: threading.Event | None = None) -> Imported:
    from features.health.readers.files import read_file
    from features.health.readers.found import Setting

    setting = Setting(life.profile.zone, life.today, life.limits, date_order)
    with life.workspace.pinned():
        found = life.machine.workers.run(read_file, path, setting, progress=life.progress("workouts"), cancel=cancel)
        if not found.workouts:
            return Imported(0, 0, found.skipped)
        starts = [workout.at for workout in found.workouts]
        with life.workspace.write("workouts") as db:
            outcome = sort_out(workouts.between(db, min(starts) - MARGIN, max(starts) + MARGIN), found.workouts)
            logbook.store(life, outcome.to_save)
    return Imported(outcome.imported, outcome.duplicates, found.skipped)


def unit_questions(life: Life) -> list[UnitQuestion]:
    """One for each app and quantity that came with no unit, answered or not."""
    asked = {pair for trained in history.log(life) for pair in trained.workout.bare}
    with life.workspace.read() as db:
        answers = workouts.units(db)
    return [
        UnitQuestion(
            source,
            quantity,
            f"The file from {source} names no unit for its {quantity}s. Which is {source} set to?",
            OPTIONS[quantity],
            answers.get((source, quantity)),
        )
        for source, quantity in sorted(asked)
    ]


def answer_unit(life: Life, source: str, quantity: Quantity, unit: str) -> None:
    """The figures are stored as written, so a wrong answer can be changed with nothing lost."""
    if unit not in (allowed := [option.value for option in OPTIONS[quantity]]):
        raise Problem(f"The unit of a {quantity} is {' or '.join(allowed)}.")
    ids = [trained.workout.id for trained in history.log(life) if (source, quantity) in trained.workout.bare]
    if not ids:
        raise NotFound("No imported workout needs that unit.")
    with life.workspace.write("workouts") as db:
        workouts.set_unit(db, source, quantity, unit)
        logbook.renew_notes(life, ids)


def sources(life: Life) -> dict[str, int]:
    """How many workouts came from each app."""
    return dict(Counter(trained.workout.source for trained in history.log(life) if trained.workout.source))


def remove_source(life: Life, source: str) -> int:
    ids = [trained.workout.id for trained in history.log(life) if source and trained.workout.source == source]
    with life.workspace.write("workouts") as db:
        logbook.delete(life, ids)
        workouts.forget_units(db, source)
    return len(ids)
