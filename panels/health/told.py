"""What the user has told LifeOS about their body: in the profile, in workout notes and in long-term memory."""

from dataclasses import dataclass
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
SCAN_AGAIN_SECONDS = 600


@dataclass(frozen=True)
class _Scan:
    """Each note is read once, however many there are. `found` holds a note's project and its concerns, by its id."""

    mark: tuple[int, int]
    found: dict[int, tuple[int | None, list[Concern]]]


@dataclass(frozen=True)
class Limit:
    text: str
    origin: str
    until: date | None
    meaning: list[str]
    understood: bool


def _scan(life: Life) -> _Scan:
    workspace = life.workspace

    def catch_up() -> _Scan:
        earlier: list[_Scan] = workspace.cached("last scan for limits", [], list)
        with workspace.read() as db:
            last, again = (earlier[0].mark, []) if earlier else body_notes.saved_scan(db)
            mark, changed = body_notes.changed_since(db, last)
            texts = body_notes.texts(db, last[0], changed + again, life.today - timedelta(days=WARNING_DAYS))
            likely = notes.by_id(db, [note_id for note_id, text in texts if may_concern(text)])
        found = dict(earlier[0].found) if earlier else {}
        for note_id in changed:
            found.pop(note_id, None)
        for note in likely.values():
            told = note.kind in notes.KEPT or note.standalone
            if said := concerns_in(note.text, note.at, "remembered" if told else "diary"):
                found[note.id] = (note.project, said)
        earlier[:] = [_Scan(mark, found)]
        return earlier[0]

    return workspace.cached("scan for limits", ["notes"], catch_up)


def _remembered(life: Life) -> list[Concern]:
    with life.workspace.read() as db:
        realm = projects.realm(db, life.project)
    return [concern for project, found in _scan(life).found.values() if realm.holds(project) for concern in found]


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
        has_notes = body_notes.changed_since(db, (0, 0))[0][0]
        jobs.add(db, SCAN_JOB, delay=0 if has_notes else SCAN_AGAIN_SECONDS)


@hooks.job(SCAN_JOB, urgent=True)
def scan_ahead(life: Life, _: Job) -> None:
    """So that a card need not read the whole log and every note, after a start or a large import."""
    scan = _scan(life)
    with life.workspace.write() as db:
        body_notes.save_scan(db, scan.mark, list(scan.found))
        jobs.add(db, SCAN_JOB, delay=SCAN_AGAIN_SECONDS)
    history.log(life)
