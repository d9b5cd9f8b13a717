"""What the model adds to an entry in the background. Each answer is checked, and the rules' stands if it fails."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from common.errors import Conflict
from features.journal import moods, tidying
from features.journal.entry import Entry, clean_text, with_fields, without_fields
from features.journal.tags import SMART
from features.journal.topics import TOPICS
from panels import hooks
from panels.journal.entries import ENRICH_JOB, PATTERNS_DELAY_SECONDS, PATTERNS_JOB, get, source_of
from panels.life import Life
from panels.reading import CHARS_PER_TOKEN, ask_about
from store import jobs
from store.jobs import Job
from store.journal import entries

MIN_CHARS = 40  # a shorter entry is its own title and summary
OWN_TAGS_OFFERED = 20


def _text(max_chars: int) -> dict[str, Any]:
    return {"type": "string", "maxLength": max_chars}


def _some_of(options: Sequence[str], least: int, most: int) -> dict[str, Any]:
    return {"type": "array", "items": {"enum": list(options)}, "minItems": least, "maxItems": most}


def _ask(life: Life, entry: Entry, task: str, max_tokens: int, **fields: dict[str, Any]) -> dict[str, Any]:
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    reply = ask_about(life, entry.text, task, schema, max_tokens)
    return reply if isinstance(reply, dict) else {}


def _line(value: object) -> str:
    return " ".join(clean_text(value).split()) if isinstance(value, str) else ""


def _chosen(value: object, options: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(item for item in value if item in options)) if isinstance(value, list) else []


def _title(life: Life, entry: Entry) -> str:
    task = "Give this journal entry a title of two to six words."
    title = _line(_ask(life, entry, task, 32, title=_text(tidying.TITLE_CHARS)).get("title")).strip('"*. ')
    return title if len(title) < tidying.TITLE_CHARS - 2 and tidying.is_grounded(entry.text, title) else ""


def _moods(life: Life, entry: Entry) -> list[str]:
    """Where the rules found moods, the model may only choose among those that lean the same way."""
    plain = moods.find_moods(entry.text)
    options = moods.agree(list(moods.SCORES), plain) if plain else list(moods.SCORES)
    task = "Which moods does the writer show? Say neutral if there are none."
    chosen = _chosen(_ask(life, entry, task, 40, moods=_some_of(options, 1, 3)).get("moods"), options)
    if not plain and (moods.NEUTRAL in chosen or moods.agree(chosen, chosen[:1]) != chosen):
        return []
    return list(dict.fromkeys([*plain, *chosen]))[: moods.MAX_MOODS] if chosen else []


def _summary(life: Life, entry: Entry) -> str:
    task = "Sum this up in one sentence, then list up to three key points. Keep the writer's own words."
    points = {"type": "array", "items": _text(160), "maxItems": 3}
    reply = _ask(life, entry, task, 200, summary=_text(240), points=points)
    lines = [reply.get("summary"), *(reply["points"] if isinstance(reply.get("points"), list) else [])]
    first, *rest = dict.fromkeys(map(_line, lines))
    if not first.endswith((".", "!", "?")) or not tidying.is_grounded(entry.text, first):
        return ""
    kept = [f"- {point}" for point in rest if len(point) < 158 and tidying.is_grounded(entry.text, point)]
    return "\n".join([first, *kept])


def _enhanced(life: Life, entry: Entry) -> str:
    tokens = len(entry.text) // CHARS_PER_TOKEN + 20
    if tokens > life.limits.answer_tokens or not tidying.is_rough(entry.text):
        return ""
    task = "Copy the text word for word, with punctuation and capitals, and without filler such as um."
    written = _ask(life, entry, task, tokens, text={"type": "string"}).get("text")
    enhanced = tidying.tidy(clean_text(written)) if isinstance(written, str) else ""
    return enhanced if tidying.is_faithful(entry.text, enhanced) else ""


def _tags(life: Life, entry: Entry) -> list[str]:
    with life.workspace.read() as db:
        own = [tag for tag in entries.tag_counts(db) if tag not in SMART][:OWN_TAGS_OFFERED]
    options = list(dict.fromkeys([*own, *TOPICS]))
    return _chosen(_ask(life, entry, "Name its main topic.", 24, topics=_some_of(options, 0, 2)).get("topics"), options)


STEPS: dict[str, Callable[[Life, Entry], object]] = {
    "title": _title,
    "moods": _moods,
    "summary": _summary,
    "enhanced": _enhanced,
}


def _apply(life: Life, read: Entry, change: Callable[[Entry], Entry]) -> Entry | None:
    """Change the entry as it now is. None if its text is no longer the one that was `read`."""
    with life.workspace.write("journal") as db:
        current = entries.get(db, read.id)
        if current is None or current.text != read.text:
            return None
        entries.update(db, current, changed := change(current))
        if changed.mood_score != current.mood_score:
            jobs.add(db, PATTERNS_JOB, delay=PATTERNS_DELAY_SECONDS)
        return changed


def _take_step(life: Life, entry: Entry, name: str) -> Entry | None:
    # What is there already is the user's, or the model's from before a crash.
    if name in entry.made_by or (name != "moods" and len(entry.text) < MIN_CHARS):
        return entry
    value = STEPS[name](life, entry)
    return _apply(life, entry, lambda current: with_fields(current, {name: value} if value else {}, "model"))


@hooks.job(ENRICH_JOB, needs="chat")
def enrich(life: Life, job: Job) -> None:
    with life.workspace.read() as db:
        entry = entries.get(db, int(job.source.partition(":")[2]))
    for done, name in enumerate(STEPS):
        if entry is None:
            return
        life.progress(job.source)(done / (len(STEPS) + 1), f"Working on the {name.replace('enhanced', 'wording')}")
        entry = _take_step(life, entry, name)
    if entry:
        tags = _tags(life, entry)
        _apply(life, entry, lambda current: replace(current, model_tags=tags, read_by_model=True))


def queue(life: Life, entry_id: int | None = None) -> int:
    """Have the model read one entry, or all that it has not read. Returns how many."""
    with life.workspace.write("journal", "jobs") as db:
        ids = entries.unread(db) if entry_id is None else [get(life, entry_id).id]
        for each in ids:
            jobs.add(db, ENRICH_JOB, source_of(each))
    return len(ids)


def analyse_mood(life: Life, entry_id: int) -> Entry:
    """Work the moods out again, in place of any earlier ones, the user's included."""
    entry = get(life, entry_id)
    found = _moods(life, entry) if life.machine.engine.ready else []

    def anew(current: Entry) -> Entry:
        if current.made_by.get("moods") == "user" and current.moods != entry.moods:
            return current
        return with_fields(without_fields(current, ["moods"]), {"moods": found} if found else {}, "model")

    if changed := _apply(life, entry, anew):
        return changed
    raise Conflict("The entry was changed meanwhile. Ask again.")
