import json
import threading

import pytest

from core.db import jobs
from core.limits import Limits
from features.journal.services import classifying, editing, enrichment, importing
from server import jobs as runner
from tests.support.serving import eventually

RAW = "um so i told priya we cant ship before march and im not happy about the delay"
GOOD = [
    {"title": "The delay"},
    {"moods": ["frustrated"]},
    {"summary": "We can't ship before March.", "points": ["I told Priya.", "Tom wants 3 more weeks."]},
    {"text": "I told Priya we can't ship before March, and I'm not happy about the delay."},
    {"topics": ["Work", "dragons"]},
]


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"limits": Limits(job_backoff_seconds=0.01)})


def enrich(context):
    return runner.run_next(context, [editing.ENRICH_JOB])


def test_the_model_adds_what_passes_the_checks_and_reads_the_entry_once(context, fake_chat):
    fake_chat.replies = [json.dumps(reply) for reply in GOOD]
    entry_id = editing.create(context, RAW).id
    enrich(context)
    entry = editing.get(context, entry_id)
    assert (entry.text, entry.title, entry.moods) == (RAW, "The delay", ["sad", "frustrated"])
    assert entry.summary == "We can't ship before March.\n- I told Priya."
    assert (entry.enhanced, entry.model_tags) == (GOOD[3]["text"], ["work"])
    kept = {tuple((message.text, message.keep) for message in request.messages) for request in fake_chat.requests}
    assert len(kept) == 1
    assert all(request.background and request.messages[-1].keep for request in fake_chat.requests)


def test_the_rules_stand_when_the_model_invents(context, fake_chat):
    bad = [
        {"title": "Tom in Oslo"},
        {"moods": ["happy"]},
        {"summary": "We ship before March."},
        {"text": "We ship."},
        [3],
    ]
    fake_chat.replies = [json.dumps(reply) for reply in bad]
    before = editing.create(context, RAW)
    enrich(context)
    assert vars(editing.get(context, before.id)) == vars(before) | {"read_by_model": True}


@pytest.mark.parametrize(("edit", "title"), [({"title": "Mine"}, "Mine"), ({"text": "Quiet day."}, "Quiet day")])
def test_a_job_does_not_overwrite_an_edit_made_while_it_ran(context, fake_chat, edit, title):
    fake_chat.replies = [json.dumps(reply) for reply in GOOD]
    entry_id = editing.create(context, RAW).id
    fake_chat.gate.clear()
    (job := threading.Thread(target=enrich, args=[context])).start()
    eventually(lambda: fake_chat.requests)
    editing.change(context, entry_id, edit)
    fake_chat.gate.set()
    job.join()
    assert editing.get(context, entry_id).title == title


@pytest.mark.parametrize(("tone", "moods"), [("positive", ["proud"]), ("negative", ["neutral"])])
def test_a_mood_that_rules_miss_needs_the_model_to_agree_with_itself(context, fake_chat, tone, moods):
    fake_chat.replies = [json.dumps({"feeling": tone}), json.dumps({"moods": ["proud"]})]
    assert enrichment.analyse_mood(context, editing.create(context, "Sent off the form.").id).moods == moods


def test_a_job_that_keeps_failing_is_shown_and_can_be_retried(context, fake_chat, monkeypatch):
    entry = editing.create(context, RAW)
    runner.run_next(context, [classifying.ENTRY_JOB])
    with monkeypatch.context() as broken:
        broken.setattr(fake_chat, "steps", lambda *_: 1 / 0)
        eventually(lambda: enrich(context) and editing.described(context, entry)["jobs"][0].error)
    (failed,) = editing.described(context, entry)["jobs"]
    assert failed.attempts == 4
    with context.workspace.write() as db:
        jobs.retry(db, failed.id)
    enrich(context)
    assert editing.get(context, entry.id).read_by_model


def test_a_job_waits_in_the_database_until_there_is_a_model(context, run_jobs, request):
    entry = editing.create(context, RAW)
    run_jobs()
    assert [job.kind for job in editing.described(context, entry)["jobs"]] == [editing.ENRICH_JOB]
    request.getfixturevalue("fake_chat")
    run_jobs()
    assert editing.get(context, entry.id).read_by_model


def test_an_import_asks_the_model_nothing_until_the_user_does(context, fake_chat, run_jobs, tmp_path):
    (file := tmp_path / "journal.txt").write_text("[2025-05-01 10:00] I love sailing with Priya on the lake at Annecy.")
    importing.import_file(context, file, file.name)
    run_jobs()
    assert not fake_chat.requests
    assert context.recall("sailing", kinds=["preference"]).hits
    assert enrichment.queue(context) == 1
    run_jobs()
    assert any("still be true" in request.messages[-1].fresh for request in fake_chat.requests)
    assert enrichment.queue(context) == 0


def test_the_real_model_changes_no_fact(context, real_chat):
    entry_id = editing.create(context, RAW).id
    enrich(context)
    entry = editing.get(context, entry_id)
    assert entry.read_by_model
    assert entry.mood_score < 0
    assert all(word in entry.enhanced.lower() for word in ("priya", "march", "not happy"))
