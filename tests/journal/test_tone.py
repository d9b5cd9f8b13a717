"""Moods as the tone model reads them, and what happens until it has loaded."""

import threading

import pytest

from core.db import jobs
from core.errors import Unavailable
from core.runtime.slot import Slot
from core.runtime.sources import Source
from core.runtime.tone import tone_slot
from features.journal.logic import moods
from features.journal.logic.mood_reading import find_moods
from features.journal.services import classifying, editing
from server.cli.connection import _catch_up
from server.jobs import pending

REJECTED = "Another rejection. That's fourteen. Not even a name at the bottom of this one."


@pytest.fixture
def tone_reads(real_tone, monkeypatch):
    """The texts that the tone model's classifier is given."""
    classifier, texts = classifying.mood_classifier(real_tone), []
    scores = classifier.scores
    monkeypatch.setattr(classifier, "scores", lambda given: texts.extend(given) or scores(given))
    return texts


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("I wasn't stressed, tired or anxious", 0),
        ("My sister is sad. I'm fine", 0),
        ("She was furious", 0),
        ("Ben's excited about his school trip. Needs a packed lunch and a raincoat.", 0),
        ("Plumber came at two and replaced the washer. Forty pounds.", 0),
        ("I need to call the bank. I have to renew the permit.", 0),
        ("I am not happy", -1),
        (REJECTED, -1),
        ("Great, the boiler's gone again. Just what I needed.", -1),
        ("Priya is gutted about her exam but honestly my week has been brilliant.", 1),
        ("The scan was clear. I sat in the car park and just breathed for ten minutes.", 1),
    ],
)
def test_the_direction(tone, text, direction):
    found = find_moods(text, classifying.mood_classifier(tone))
    assert moods.score(found) * direction >= moods.EVEN if direction else not found


def test_a_long_entry_is_read_at_its_two_ends(tone, tone_reads):
    find_moods(f"Up at six. {'Took the bus to the office. ' * 500}{REJECTED}", classifying.mood_classifier(tone))
    opening, ending = tone_reads
    assert opening.startswith("Up at six.")
    assert ending.endswith(REJECTED)


def test_a_save_does_not_wait_for_the_tone_model(context, run_jobs, tone_reads):
    entry = editing.create(context, "Made soup.")
    editing.change(context, entry.id, {"text": "Nobody remembered my birthday."})
    assert tone_reads == []
    run_jobs()
    assert tone_reads == ["Nobody remembered my birthday."]
    assert editing.get(context, entry.id).mood_score < 0


def test_entries_are_read_again_once_it_has_loaded_and_own_moods_stand(context, models, run_jobs, tone_reads):
    loaded, models.tone = models.tone, Slot()
    plain, corrected, deleted = (editing.create(context, text) for text in (REJECTED, "So sad.", "Made soup."))
    run_jobs()
    editing.change(context, corrected.id, {"moods": ["calm"]})
    editing.delete(context, deleted.id)
    models.tone = loaded
    run_jobs()
    assert sorted(tone_reads) == [REJECTED, "So sad."]
    assert editing.get(context, plain.id).mood_score < 0
    assert editing.get(context, corrected.id).moods == ["calm"]
    with context.workspace.read() as db:
        assert (jobs.count_due(db, [classifying.TONE_JOB]), jobs.failed(db)) == (0, [])


def test_moods_are_still_read_when_it_cannot_be_had(context, models, run_jobs):
    def refuse(_):
        raise Unavailable("Refused")

    models.tone = Slot("mpnet", refuse)
    entry = editing.create(context, "Up at six. Bus at seven. They turned me down and I sobbed all the way home.")
    run_jobs()
    models.tone.wait_while_loading()
    assert (models.tone.state, pending(context)) == ("failed", 0)
    assert editing.get(context, entry.id).mood_score < 0


def test_entries_that_wait_for_it_start_it_at_the_next_start(context, models, run_jobs, tone, tone_reads):
    models.tone = Slot()
    editing.create(context, REJECTED)
    run_jobs()
    models.tone = Slot("mpnet", lambda _: tone)
    classifying.queue_backlog(context)
    run_jobs()
    models.tone.wait_while_loading()
    run_jobs()
    assert tone_reads == [REJECTED]


def test_a_command_leaves_its_jobs_for_the_server(context):
    editing.create(context, REJECTED)
    _catch_up(context)
    with context.workspace.read() as db:
        assert jobs.count_due(db, [classifying.TONE_JOB]) == 1


def test_its_download_waits_for_the_chat_model(tmp_path, monkeypatch):
    loaded, chat_states = threading.Event(), []

    def download(*_):
        chat_states.append(chat.state)
        raise Unavailable("Refused")

    monkeypatch.setattr(Source, "obtain", download)
    chat = Slot("chat", lambda _: loaded.wait())
    chat.start()
    slot = tone_slot(tmp_path, after=[chat])
    slot.start()
    threading.Timer(0.1, loaded.set).start()
    slot.wait_while_loading()
    assert chat_states == ["ready"]
