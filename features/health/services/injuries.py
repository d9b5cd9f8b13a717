"""What the user has told LifeOS about their body: in the profile, the journal, workout notes and long-term memory."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

import memory
from core.classifier import Classifier
from core.db import jobs, notes, projects
from core.db.jobs import Job
from core.runtime.encoder import Encoder
from core.subjects import CoreSubject
from features.health.logic import noticing, pattern
from features.health.logic.concerns import PROFILE, Concern, Status, in_force
from features.health.logic.noticing import BodyReport
from features.health.logic.records import Workout
from features.health.services import history
from features.health.sql import body_notes, statuses
from features.health.subjects import HealthSubject
from features.shared.context import Context

SCAN_JOB = "scan notes for limits"
SCAN_AGAIN_SECONDS = 600
RECENT = timedelta(days=28)
"""An entry or a workout that is older than this when LifeOS first sees it is history."""
READ_WHOLE_CHARS = 6000
"""An entry up to this long is read by meaning throughout. Other notes must first pass `may_matter`."""


@dataclass(frozen=True)
class _Scan:
    """Each note is read once, however many there are. `found` holds a note's project and its concerns, by its id."""

    mark: tuple[int, int]
    found: dict[int, tuple[int | None, list[Concern]]]


def warm_up(encoder: Encoder) -> Classifier:
    return encoder.classifier(noticing.EXAMPLES, wording=0.5)


def _classifier(context: Context) -> Classifier | None:
    slot = context.machine.models.encoder
    encoder = slot.value or slot.early
    return warm_up(encoder) if encoder else None


def notice(context: Context, text: str) -> list[BodyReport]:
    return noticing.notice(text, _classifier(context))


def _scan(context: Context) -> _Scan:
    workspace, has_classifier = context.workspace, _classifier(context) is not None

    def catch_up() -> _Scan:
        earlier: list[_Scan] = workspace.cached("last scan for limits", [], list, has_classifier)
        with workspace.read() as db:
            last, again = (earlier[0].mark, []) if earlier else body_notes.saved_scan(db)
            mark, changed = body_notes.changed_since(db, last)
            texts = body_notes.texts(db, last[0], changed + again, context.today - RECENT)
            likely = notes.by_id(db, [note_id for note_id, kind, text in texts if _is_worth_reading(kind, text)])
        found = dict(earlier[0].found) if earlier else {}
        for note_id in changed:
            found.pop(note_id, None)
        for note in likely.values():
            if note.parent or not (note.standalone or note.kind in (*notes.KEPT, "entry")):
                continue  # it repeats another note or a record
            source = note.source if note.kind == "entry" else f"note:{note.id}"
            if said := [Concern(finding, source, note.at) for finding in notice(context, note.text)]:
                found[note.id] = (note.project, said)
        earlier[:] = [_Scan(mark, found)]
        return earlier[0]

    return workspace.cached("scan for limits", [CoreSubject.NOTES], catch_up, has_classifier)


def _is_worth_reading(kind: str, text: str) -> bool:
    return (kind == "entry" and len(text) <= READ_WHOLE_CHARS) or noticing.may_matter(text)


def _in_notes(context: Context) -> list[Concern]:
    with context.workspace.read() as db:
        realm = projects.realm(db, context.project)
    return [concern for project, found in _scan(context).found.values() if realm.holds(project) for concern in found]


def in_workout(context: Context, workout: Workout) -> list[Concern]:
    read: dict[str, list[BodyReport]] = context.workspace.cached("workout notes read", [], dict, _classifier(context))
    # An app's title, such as "Leg killer", counts only by its plain words.
    text = f"{workout.title}\n{workout.note}" if noticing.may_matter(workout.title) else workout.note
    if text not in read:
        read[text] = notice(context, text)
    return [Concern(finding, f"workout:{workout.id}", workout.at) for finding in read[text]]


def _in_workouts(context: Context, watched: Collection[str]) -> list[Concern]:
    log = history.log(context)
    recent = pattern.between(log, context.today - RECENT, context.today)
    ids = {int(source.partition(":")[2]) for source in watched if source.startswith("workout:")}
    ids |= {trained.workout.id for trained in recent}
    return [concern for one in log if one.workout.id in ids for concern in in_workout(context, one.workout)]


def _in_profile(context: Context) -> list[Concern]:
    texts, classifier = tuple(context.profile.injury_limits), _classifier(context)

    def read() -> list[BodyReport]:
        return [noticing.read_stated(text, classifier) for text in texts]

    stated = context.workspace.cached("limits in the profile", [], read, texts, classifier)
    return [Concern(finding, PROFILE, context.now) for finding in stated]


def _said(context: Context) -> list[Concern]:
    with context.workspace.read() as db:
        watched = statuses.sources(db)
    return [*_in_profile(context), *_in_workouts(context, watched), *_in_notes(context)]


def concerns(context: Context) -> list[Concern]:
    """Those that hold today, the worst first."""
    with context.workspace.read() as db:
        known = statuses.by_key(db)
    return in_force(_said(context), known, context.today)


def queue_scan(context: Context) -> None:
    with context.workspace.write(CoreSubject.JOBS) as db:
        has_notes = body_notes.changed_since(db, (0, 0))[0][0]
        jobs.add(db, SCAN_JOB, delay=0 if has_notes else SCAN_AGAIN_SECONDS)


def scan_soon(context: Context) -> None:
    """After an entry or a note on a workout, since LifeOS may next be opened when that is no longer recent."""
    with context.workspace.unlogged(), context.workspace.write(CoreSubject.JOBS) as db:
        jobs.add(db, SCAN_JOB)


def _drop_passed(context: Context) -> None:
    held = {one.finding.text for one in concerns(context)}
    passed = {one.finding.text for one in _in_profile(context) if one.finding.rules} - held
    if passed:
        left = [text for text in context.profile.injury_limits if text not in passed]
        memory.update_profile(context.workspace, injury_limits=left)


def scan_ahead(context: Context, _: Job) -> None:
    """Spares a card from reading every note, and marks what was found, so that it holds on when its source is old."""
    has_classifier = _classifier(context) is not None
    scan, said = _scan(context), _said(context)
    with context.workspace.write() as db:
        if has_classifier:  # or what only it can notice would count as read
            body_notes.save_scan(db, scan.mark, list(scan.found))
        known = statuses.by_key(db)
        new = {one.key: one for one in said if one.key not in known}
        for key, one in new.items():
            statuses.save(db, key, one.source, Status(one.at.date()))
        statuses.keep_of_profile(db, {one.key for one in said})
        jobs.add(db, SCAN_JOB, delay=SCAN_AGAIN_SECONDS)
        _drop_passed(context)
    if new:
        context.workspace.changed(HealthSubject.LIMITS)
