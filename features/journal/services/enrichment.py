"""What the model adds to an entry in the background. Each answer is checked, and the rules' stands if it fails."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from core.db import jobs, notes
from core.db.jobs import Job
from core.errors import Busy, Cancelled, Conflict
from core.language import names
from core.subjects import CoreSubject
from features.journal.logic import moods, prose, tidying
from features.journal.logic.entry import Entry, clean_text, read_entry, with_fields, with_moods_of
from features.journal.logic.quoting import own_words
from features.journal.logic.tags import SMART, clean_tag
from features.journal.logic.topics import TOPICS
from features.journal.services import classifying
from features.journal.services.classifying import PATTERNS_DELAY_SECONDS, PATTERNS_JOB
from features.journal.services.editing import ENRICH_JOB, get, source_of
from features.journal.sql import entries
from features.journal.subjects import JournalSubject
from features.money import public as money
from features.notes import public as notes_area
from features.shared.ask_model import CHARS_PER_TOKEN, ask_about
from features.shared.context import Context

TONES = {"not stated": [], "negative": ["sad"], "positive": ["happy"]}
MIN_CHARS = 40  # a shorter entry is its own title and summary


def _text(max_chars: int) -> dict[str, Any]:
    return {"type": "string", "maxLength": max_chars}


def _list_of(item: dict[str, Any], most: int) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": 1, "maxItems": most}


def _ask(context: Context, entry: Entry, task: str, max_tokens: int, **fields: dict[str, Any]) -> dict[str, Any]:
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    reply = ask_about(context, own_words(entry.text), task, schema, max_tokens)
    return reply if isinstance(reply, dict) else {}


def _line(value: object) -> str:
    return " ".join(clean_text(value).split()) if isinstance(value, str) else ""


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _chosen(value: object, options: Collection[str]) -> list[str]:
    return list(dict.fromkeys(line for item in _items(value) if (line := _line(item)) in options))


def _title(context: Context, entry: Entry) -> str:
    task = "Give this journal entry a title of two to six words."
    title = _line(_ask(context, entry, task, 32, title=_text(tidying.TITLE_CHARS)).get("title")).strip('"*. ')
    return title if len(title) < tidying.TITLE_CHARS - 2 and tidying.is_grounded(entry.text, title) else ""


def _moods(context: Context, entry: Entry) -> list[str]:
    """The model's moods must lean the way of the rules', or, if those found none, of the tone that it names itself."""
    plain = classifying.moods_of(context, entry.text)
    leaning = plain
    if not plain:
        task = "Is the writer's feeling negative, positive or not stated?"
        leaning = TONES.get(_line(_ask(context, entry, task, 16, feeling={"enum": list(TONES)}).get("feeling")), [])
    if not leaning:
        return []
    options = moods.agree(list(moods.SCORES), leaning)
    # With no moods to go by, the answer is left free, so that it is a second opinion on the tone.
    allowed = _list_of({"enum": options if plain else list(moods.SCORES)}, 2)
    task = "Which moods does the writer show? Say neutral if there are none."
    chosen = _chosen(_ask(context, entry, task, 32, moods=allowed).get("moods"), options)
    return list(dict.fromkeys([*plain, *chosen]))[: moods.MAX_MOODS] if chosen else []


def _summary(context: Context, entry: Entry) -> str:
    task = "Sum this up in one sentence, then list up to three key points. Keep the writer's own words."
    reply = _ask(context, entry, task, 200, summary=_text(240), points=_list_of(_text(160), 3))
    lines = [reply.get("summary"), *_items(reply.get("points"))]
    first, *rest = dict.fromkeys(map(_line, lines))
    if not first.endswith((".", "!", "?")) or not tidying.is_grounded(entry.text, first):
        return ""
    kept = [f"- {point}" for point in rest if len(point) < 158 and tidying.is_grounded(entry.text, point)]
    return "\n".join([first, *kept])


def _enhanced(context: Context, entry: Entry) -> str:
    tokens = len(entry.text) // CHARS_PER_TOKEN + 20
    is_all_own = own_words(entry.text) == entry.text
    if tokens > context.limits.answer_tokens or not is_all_own or not tidying.is_rough(entry.text):
        return ""
    task = "Copy the text word for word, with punctuation and capitals, and without filler such as um."
    written = _ask(context, entry, task, tokens, text={"type": "string"}).get("text")
    enhanced = tidying.tidy(clean_text(written)) if isinstance(written, str) else ""
    return enhanced if tidying.is_faithful(entry.text, enhanced) else ""


def _tags(context: Context, entry: Entry) -> list[str]:
    """Kept only if it is a word of the entry, one of the user's tags or one of the rules' topics."""
    named = _ask(context, entry, "Name its one or two main topics, a word each.", 28, topics=_list_of(_text(24), 2))
    with context.workspace.read() as db:
        known = {*entries.tag_counts(db), *TOPICS, *prose.keywords(entry.text)}.difference(SMART)
    return _chosen([clean_tag(_line(topic)) for topic in _items(named.get("topics"))], known)


STEPS: dict[str, Callable[[Context, Entry], object]] = {
    "title": _title,
    "moods": _moods,
    "summary": _summary,
    "enhanced": _enhanced,
}


def _apply(context: Context, read: Entry, change: Callable[[Entry], Entry]) -> Entry | None:
    """Change the entry as it now is. None if its text is no longer the one that was `read`."""
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        current = entries.get(db, read.id)
        if current is None or current.text != read.text:
            return None
        entries.update(db, current, changed := change(current))
        if changed.mood_score != current.mood_score:
            jobs.add(db, PATTERNS_JOB, delay=PATTERNS_DELAY_SECONDS)
        return changed


def _take_step(context: Context, entry: Entry, name: str) -> Entry | None:
    # What is there already is the user's, or the model's from before a crash.
    if name in entry.made_by or (name != "moods" and len(entry.text) < MIN_CHARS):
        return entry
    value = STEPS[name](context, entry)
    return _apply(context, entry, lambda current: with_fields(current, {name: value} if value else {}, "model"))


def enrich(context: Context, job: Job) -> None:
    try:
        _read(context, job)
    except (Cancelled, Busy):
        # Deleting anything stops the model's background work, and that is no failure of this entry's.
        with context.workspace.write() as db:
            jobs.add(db, ENRICH_JOB, job.source, job.payload, delay=1)


def _read(context: Context, job: Job) -> None:
    with context.workspace.read() as db:
        entry = entries.get(db, int(job.source.partition(":")[2]))
    if entry and not own_words(entry.text):
        _apply(context, entry, lambda current: replace(current, read_by_model=True))
        return
    for done, name in enumerate(STEPS):
        if entry is None:
            return
        context.progress(job.source)(done / (len(STEPS) + 1), f"Working on the {name.replace('enhanced', 'wording')}")
        entry = _take_step(context, entry, name)
    if entry:
        tags = _tags(context, entry)
        if job.payload.get("learn"):
            _learn(context, job.source)
        _apply(context, entry, lambda current: replace(current, model_tags=tags, read_by_model=True))


def _learn(context: Context, source: str) -> None:
    """Memory's own task, which an import left out, while the model still has the entry in mind."""
    with context.workspace.read() as db:
        found = [note for note in notes.of_sources(db, [source]) if note.kind == "entry"]
    for note in found:
        notes_area.by_model(context, note)


def study_by_rules(context: Context, job: Job) -> None:
    """Memories and names from imported entries, whose notes then wait for no model."""
    merchants = {names.key(name) for name in money.vocabulary(context)["merchant"]}
    with context.workspace.write(CoreSubject.NOTES) as db:
        batch = list(notes.by_id(db, job.payload["notes"]).values())
        notes_area.by_rules(context, batch, merchants)
        for note in batch:
            notes.set_studied(db, note.id, notes.READ)


def queue(context: Context, ids: Sequence[int] | None = None) -> int:
    """Have the model read these entries, or all that it has not read. Returns how many."""
    with context.workspace.write(JournalSubject.JOURNAL, CoreSubject.JOBS) as db:
        ids = entries.unread(db) if ids is None else [get(context, each).id for each in ids]
        add_jobs(db, ids)
    return len(ids)


def add_jobs(db: Connection, ids: Sequence[int]) -> None:
    for each in ids:
        jobs.add(db, ENRICH_JOB, source_of(each), {"learn": True})


def analyse_mood(context: Context, entry_id: int) -> Entry:
    """Work the moods out again, in place of any earlier ones, the user's included."""
    entry = get(context, entry_id)
    found = _moods(context, entry) if context.machine.engine.ready else []
    fresh, _ = read_entry(entry.at, entry.text, classifiers=classifying.if_loaded(context))

    def anew(current: Entry) -> Entry:
        if current.made_by.get("moods") == "user" and current.moods != entry.moods:
            return current
        return with_fields(with_moods_of(current, fresh), {"moods": found} if found else {}, "model")

    if changed := _apply(context, entry, anew):
        if not found and not context.machine.models.tone.value:
            with context.workspace.write() as db:
                classifying.queue(db, entry_id)
        return changed
    raise Conflict("The entry was changed meanwhile. Ask again.")
