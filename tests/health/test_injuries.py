from contextlib import closing
from datetime import timedelta

import pytest

import memory
import rag
from app import AREAS
from core.db.notes import Note
from core.db.workspace import Workspace
from features.health.logic.advice import breaks_limit
from features.health.services import editing, injuries, limits, session
from features.shared.context import Context
from tests.health.helpers import done, lifted


def test_limits_from_notes_hold_after_a_restart_without_every_note_being_read_again(context, monkeypatch):
    texts = ["No overhead pressing", "Never run on Mondays", "My knee feels strong"]
    rag.add_notes(context.workspace, [Note(text, context.now, source=f"test:{n}") for n, text in enumerate(texts)])
    AREAS.jobs[injuries.SCAN_JOB].handler(context, None)
    rag.drop_sources(context.workspace, ["test:1"])
    rag.add_notes(context.workspace, [Note("No squats", context.now)])
    read, notice = [], injuries.notice
    monkeypatch.setattr(injuries, "notice", lambda context, text: read.append(text) or notice(context, text))
    with closing(Workspace(context.workspace.folder)) as reopened:
        found = injuries.concerns(Context(context.machine, reopened))
    assert sorted(concern.finding.text for concern in found) == sorted(read) == ["No overhead pressing", "No squats"]


@pytest.fixture
def runner(context):
    editing.store(context, [done(ago, km=5) for ago in range(3, 40, 3)])
    return context


def planned(context):
    return (session.recommend(context).card.data.get("session") or {}).get("type")


def days_later(context, monkeypatch, days):
    later = context.now + timedelta(days=days)
    monkeypatch.setattr(context.machine.clock, "now", lambda zone: later)


def write_entry(client, text):
    entry = client.post("/api/entries/create-and-process", json={"text": text}).json()
    client.settle()
    return entry["id"]


def test_a_limit_from_an_entry_is_shown_with_it_and_goes_with_it(client, runner):
    entry = write_entry(client, "Nice dinner. On the way home I sprained my ankle.")
    (limit,) = client.get("/api/training/limits", params={"source": f"entry:{entry}"}).json()["limits"]
    assert (limit["origin"], limit["text"]) == ("journal", "On the way home I sprained my ankle")
    assert planned(runner) != "run"
    assert breaks_limit("Go for a run.", limits.profile_with_limits(runner).injury_limits)
    assert session.recommend(runner).card.sources == [f"entry:{entry}"]
    client.delete(f"/api/entries/{entry}")
    client.settle()
    assert (planned(runner), runner.profile.injury_limits) == ("run", [])


def test_an_injury_never_lapses_but_is_asked_about(runner, monkeypatch, run_jobs):
    editing.store(runner, [done(1, note="pulled my calf at the end")])
    run_jobs()
    days_later(runner, monkeypatch, 200)
    (asking,) = [item for item in session.recommend(runner).card.items if item.badge == "How is it?"]
    assert planned(runner) != "run"
    key = asking.actions[0].href.rpartition("/")[2]
    limits.reply_to(runner, key, "still")
    assert [limit.asking for limit in limits.limits_in_force(runner)] == [False]
    limits.reply_to(runner, key, "lifted")
    assert planned(runner) == "run"


def test_an_injury_in_an_entry_holds_when_the_entry_is_old(client, runner, monkeypatch):
    write_entry(client, "Tore my calf at tennis.")
    days_later(runner, monkeypatch, 60)
    with closing(Workspace(runner.workspace.folder)) as reopened:
        held = injuries.concerns(Context(runner.machine, reopened))
    assert [one.finding.text for one in held] == ["Tore my calf at tennis"]


def test_an_injury_in_old_history_is_over(runner):
    editing.store(runner, [done(300, note="sprained my ankle", source="Strava")])
    assert planned(runner) == "run"


def test_a_later_note_lifts_a_limit(runner):
    editing.store(runner, [done(5, "walk", note="knee hurts"), done(4, "walk", note="knee is a bit better")])
    assert planned(runner) != "run"
    editing.store(runner, [done(2, "walk", note="knee is fine now")])
    assert not injuries.concerns(runner)


def test_lifting_in_words_can_be_undone(client, runner):
    editing.store(runner, [done(2, note="knee hurts")])
    assert limits.lift_in_words(runner, "my shoulder is fine now") is None
    undo = limits.lift_in_words(runner, "my knee is fine now").card.actions[0]
    assert planned(runner) == "run"
    client.post(undo.href)
    assert planned(runner) != "run"


def test_after_a_fracture_only_what_the_user_allows_is_planned(client, runner):
    editing.store(runner, [lifted(ago, ("Bench Press", 5, 60), ("Leg Extension", 10, 40)) for ago in (4, 8, 11)])
    memory.update_profile(runner.workspace, injury_limits=["fractured my thumb"])
    assert planned(runner) is None
    path = f"/api/training/limits/{limits.limits_in_force(runner)[0].key}"
    assert client.put(path, json={"reply": "allowed", "allowed": ["flying"]}).status_code == 422
    client.put(path, json={"reply": "allowed", "allowed": ["walk"]})
    assert planned(runner) == "walk"
    client.put(path, json={"reply": "allowed", "allowed": ["strength"]})
    assert {one["exercise"] for one in session.recommend(runner).card.data["session"]["sets"]} == {"Leg Extension"}


def test_an_injury_binds_the_answer_to_the_message_that_tells_of_it(client, runner):
    card = client.answer("chat", "I twisted my knee, what should I train tomorrow?", None)["card"]
    assert runner.profile.injury_limits == ["I twisted my knee"]
    assert "No run" in card["headline"]


def test_sore_muscles_in_chat_hold_for_three_days(runner, monkeypatch):
    limits.heed(runner, "My calves are really stiff. I'm allergic to soy.")
    assert planned(runner) != "run"
    days_later(runner, monkeypatch, 4)
    injuries.scan_ahead(runner, None)
    assert (planned(runner), runner.profile.injury_limits) == ("run", [])
