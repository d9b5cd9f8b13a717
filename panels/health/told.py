"""What the user has told LifeOS about their body: in the profile, in workout notes and in long-term memory."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from features.health.concerns import WARNING_DAYS, Concern, concerns_in, may_concern
from features.health.limits import read_limit
from features.health.meaning import meaning
from panels import hooks
from panels.health import history
from panels.life import Life
from store import body_notes, jobs, notes, projects
from store.jobs import Job

SCAN_JOB = "scan notes for limits"


@dataclass
class _Scanned:
    """Each note is read once, however many there are."""

    mark: tuple[int, int] = (0, 0)
    found: dict[int, tuple[int | None, list[Concern]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Limit:
    text: str
    origin: str
    until: date | None
    meaning: list[str]
    understood: bool


def _remembered(life: Life) -> list[Concern]:
    workspace = life.workspace

    def scan() -> list[tuple[int | None, list[Concern]]]:
        scanned = workspace.cached("notes scanned for limits", [], _Scanned)
        with workspace.read() as db:
            mark, changed = body_notes.changed_since(db, scanned.mark)
            texts = body_notes.texts(db, scanned.mark[0], changed, life.today - timedelta(days=WARNING_DAYS))
            likely = notes.by_id(db, [note_id for note_id, text in texts if may_concern(text)])
        for note_id in changed:
            scanned.found.pop(note_id, None)
        for note in likely.values():
            told = note.kind in notes.KEPT or note.standalone
            if found := concerns_in(note.text, note.at, "remembered" if told else "diary"):
                scanned.found[note.id] = (note.project, found)
        scanned.mark = mark
        return list(scanned.found.values())

    with workspace.read() as db:
        realm = projects.realm(db, life.project)
    by_note = workspace.cached("remembered concerns", ["notes"], scan)
    return [concern for project, found in by_note if realm.holds(project) for concern in found]


def _in_workouts(life: Life) -> list[Concern]:
    return [concern for trained in history.log(life) for concern in trained.concerns]


def concerns(life: Life) -> list[Concern]:
    return [*_in_workouts(life), *_remembered(life)]


def limits_in_force(life: Life) -> list[Limit]:
    """Each with what LifeOS takes it to mean."""
    stated = [Concern(text, life.now, None, read_limit(text)) for text in life.profile.injury_limits]
    units = history.units(life)
    return [
        Limit(one.text, origin, one.until, meaning(one.rules, units), not any(rule.unclear for rule in one.rules))
        for origin, found in (("profile", stated), ("workout", _in_workouts(life)), ("memory", _remembered(life)))
        for one in found
        if one.rules and (one.until is None or one.until >= life.today)
    ]


@hooks.opened
def queue_scan(life: Life) -> None:
    with life.workspace.write("jobs") as db:
        if body_notes.changed_since(db, (0, 0))[0][0]:
            jobs.add(db, SCAN_JOB)


@hooks.job(SCAN_JOB, urgent=True)
def scan_ahead(life: Life, _: Job) -> None:
    """So that the first card after a start need not read the whole log and every note."""
    concerns(life)
