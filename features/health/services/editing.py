"""Adds, edits and deletes workouts and body readings. Each workout is also a note in long-term memory."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

import rag
from core import wording
from core.cards import Answer, Card
from core.db import jobs
from core.db.changes.reversing import Reversed
from core.db.jobs import Job
from core.db.notes import Note
from core.errors import NotFound, Problem
from core.language.clauses import find_sentences
from core.subjects import CoreSubject
from features.health.logic import lines
from features.health.logic.activities import SPOKEN
from features.health.logic.analysis import Trained, analyse, describe, in_known_units
from features.health.logic.body import Severity
from features.health.logic.entry import WorkoutForm, apply
from features.health.logic.exercises import Exercise
from features.health.logic.records import READING_RANGES, BodyReading, Workout, fault
from features.health.logic.units import Units
from features.health.services import history, injuries, limits
from features.health.sql import workouts
from features.health.subjects import HealthSubject
from features.shared.context import Context
from features.shared.undo import undoable

USUAL_OF = 50
"""How many of the latest workouts show what the user usually does."""

NOTES_JOB, NOTES_AT_ONCE = "workout notes", 25
GONE = "This workout is no longer in the log."


def store(context: Context, batch: Sequence[Workout]) -> list[Workout]:
    """Saves workouts that are known to be sound."""
    with context.workspace.write(HealthSubject.WORKOUTS) as db:
        saved = [workouts.save(db, workout) for workout in batch]
        renew_notes(context, [workout.id for workout in saved])
        if any(workout.note and context.now - workout.at <= injuries.RECENT for workout in saved):
            injuries.scan_soon(context)
    return saved


def renew_notes(context: Context, ids: Sequence[int]) -> None:
    """At once for a few workouts, and as jobs for an import, the latest first."""
    if len(ids) <= NOTES_AT_ONCE:
        return _write_notes(context, ids)
    latest_first = sorted(ids, reverse=True)
    with context.workspace.write(CoreSubject.JOBS) as db:
        for start in range(0, len(ids), NOTES_AT_ONCE):
            batch = latest_first[start : start + NOTES_AT_ONCE]
            jobs.add(db, NOTES_JOB, f"workouts:{'+'.join(map(str, batch))}", {"ids": batch})
    return None


def write_queued_notes(context: Context, job: Job) -> None:
    _write_notes(context, job.payload["ids"])


def _write_notes(context: Context, ids: Sequence[int]) -> None:
    units, known, notes = history.units(context), dict[str, Exercise](), []
    with context.workspace.unlogged(), context.workspace.write(CoreSubject.NOTES) as db:
        answers = workouts.units(db)
        for workout in workouts.with_ids(db, ids):
            parts = [f"Workout: {describe(analyse(workout, answers, known), units)}", workout.title, workout.note]
            text = ". ".join(part.rstrip(".") for part in parts if part) + "."
            notes.append(Note(text, workout.at, "event", f"workout:{workout.id}"))
        rag.drop_sources(context.workspace, [note.source for note in notes])
        rag.add_notes(context.workspace, notes)


def save(context: Context, workout: Workout) -> Workout:
    if reason := fault(workout):
        raise Problem(reason)
    if workout.at.date() > context.today:
        raise Problem("That date is in the future. Log a workout once it is done.")
    return store(context, [workout])[0]


def stored(context: Context, workout_id: int) -> Workout:
    with context.workspace.read() as db:
        found = workouts.with_ids(db, [workout_id])
    if not found:
        raise NotFound(GONE)
    return found[0]


def delete(context: Context, ids: Sequence[int]) -> None:
    with context.workspace.write(HealthSubject.WORKOUTS) as db:
        if not workouts.delete(db, ids):
            raise NotFound(GONE)
        _drop_notes(context, ids)


def _drop_notes(context: Context, ids: Sequence[int]) -> None:
    with context.workspace.unlogged():
        rag.drop_sources(context.workspace, [f"workout:{workout_id}" for workout_id in ids])


def after_undo(context: Context, undone: Reversed) -> None:
    """A workout's note is outside the change log, since jobs write it too."""
    ids = set(undone["workouts"])
    if undone["workout_units"]:
        ids |= {trained.workout.id for trained in history.log(context) if trained.workout.bare}
    if ids:
        _drop_notes(context, list(ids))
        renew_notes(context, list(ids))


def delete_sets(context: Context, workout_id: int, start: int, stop: int, note: str = "") -> None:
    """Some sets, and a line of the note that came with them."""
    with context.workspace.write(HealthSubject.WORKOUTS):
        workout = stored(context, workout_id)
        rest = "\n".join(line for line in workout.note.split("\n") if line != note)
        save(context, replace(workout, sets=workout.sets[:start] + workout.sets[stop:], note=rest))


def save_reading(context: Context, reading: BodyReading) -> BodyReading:
    least, most = READING_RANGES[reading.kind]
    if not least <= reading.value <= most:
        raise Problem(f"That {'body weight' if reading.kind == 'weight' else 'sleep'} is out of range.")
    if reading.date > context.today:
        raise Problem("That date is in the future.")
    with context.workspace.write(HealthSubject.WORKOUTS) as db:
        if reading.id:
            delete_reading(context, reading.id)
        return workouts.save_reading(db, reading)


def delete_reading(context: Context, reading_id: int) -> None:
    with context.workspace.write(HealthSubject.WORKOUTS) as db:
        if not workouts.delete_reading(db, reading_id):
            raise NotFound("This reading is no longer in the log.")


def describe_reading(reading: BodyReading, units: Units) -> str:
    if reading.kind == "weight":
        return f"body weight {units.rough_weight(reading.value)}"
    return f"{wording.number(reading.value)} hours of sleep"


def read(context: Context, text: str, at: datetime | None = None, meant: lines.Meant = "") -> lines.TypedLog:
    try:
        return lines.read_line(text, at or context.now, history.units(context), history.exercise_names(context), meant)
    except lines.KindUnclear as unclear:
        done = Counter(one.workout.type for one in history.log(context)[-USUAL_OF:])
        unclear.replies = sorted(unclear.replies, key=lambda activity: -done[activity])
        raise


def mentions(context: Context, text: str) -> list[str]:
    """The clauses of a longer text that report a workout."""
    found = []
    for sentence in (text[where] for where in find_sentences(text)):
        if (SPOKEN.search(sentence) or re.search(r"\d", sentence)) and read(context, sentence).workouts:
            found.append(sentence.rstrip(".!"))
    return list(dict.fromkeys(found))


@undoable
def log_text(context: Context, text: str, at: datetime | None = None) -> Answer | None:
    """None when the text reports nothing to log. Its time phrases count from `at`."""
    return log(context, read(context, text, at, "workouts"))


def log(context: Context, line: lines.TypedLog) -> Answer | None:
    units, sources = history.units(context), []
    done: dict[date, list[str]] = {}
    if not line.workouts and not line.readings:
        return None
    with context.workspace.write(HealthSubject.WORKOUTS):
        for workout in line.workouts:
            sources.append(f"workout:{_add(context, workout).id}")
            done.setdefault(workout.at.date(), []).append(describe(analyse(workout, {}, {}), units))
        for reading in line.readings:
            sources.append(f"body_reading:{save_reading(context, reading).id}")
            done.setdefault(reading.date, []).append(describe_reading(reading, units))
    headline = " ".join(
        f"Logged for {'today' if day == context.today else wording.day(day)}: {'; '.join(logged)}."
        for day, logged in done.items()
    )
    noticed = [one for one in injuries.concerns(context) if one.source in sources]
    if any(one.finding.grade == Severity.ALARM for one in noticed):
        headline += " Your note has a warning sign: please see a doctor before you train again."
    items = [limits.as_item(context, one) for one in noticed]
    return Answer(Card("workout_logged", headline, items, sources=sources), "health")


def _add(context: Context, workout: Workout) -> Workout:
    """Lifts typed one by one join the day's strength session."""
    day = workout.at.date()
    with context.workspace.read() as db:
        same_day = workouts.between(
            db, *(datetime.combine(day, moment) for moment in (datetime.min.time(), datetime.max.time()))
        )
    typed = [w for w in same_day if w.at.date() == day and w.type == "strength" and not w.source and not w.bare_weight]
    if not workout.sets or not typed:
        return save(context, workout)
    old = typed[-1]
    note = "\n".join(filter(None, [old.note, workout.note]))
    minutes = (old.minutes or 0) + (workout.minutes or 0) or None
    joined = replace(old, sets=old.sets + workout.sets, minutes=minutes, note=note, effort=workout.effort or old.effort)
    return save(context, joined)


def enter(context: Context, entry: WorkoutForm, workout_id: int | None = None) -> Trained:
    """Adds a workout, or changes the one with that id."""
    with context.workspace.write(HealthSubject.WORKOUTS) as db:
        answers = workouts.units(db)
        if workout_id is not None:
            base = replace(stored(context, workout_id), edited=True)
            if entry.model_fields_set & {"sets", "distance_km"} and not analyse(base, answers, {}).waiting:
                base = replace(in_known_units(base, answers), bare_weight="", bare_distance="")
        elif entry.type or entry.sets:
            base = Workout(context.now, "strength", timed=False)
        else:
            raise Problem("Say what type of workout it was, such as run or strength.")
        workout = apply(entry, base, context.now)
        return analyse(save(context, replace(workout, at=context.local(workout.at))), answers, {})
