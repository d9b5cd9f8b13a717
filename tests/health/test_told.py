from contextlib import closing

import rag
from panels import hooks
from panels.health import told
from panels.life import Life
from store.notes import Note
from store.workspace import Workspace


def test_limits_from_notes_hold_after_a_restart_without_every_note_being_read_again(life, monkeypatch):
    texts = ["No overhead pressing", "Never run on Mondays", "My knee feels strong"]
    rag.add_notes(life.workspace, [Note(text, life.now, source=f"test:{n}") for n, text in enumerate(texts)])
    hooks.JOBS[told.SCAN_JOB].handler(life, None)
    rag.drop_sources(life.workspace, ["test:1"])
    rag.add_notes(life.workspace, [Note("No squats", life.now)])
    read, concerns_in = [], told.concerns_in
    monkeypatch.setattr(told, "concerns_in", lambda text, *rest: read.append(text) or concerns_in(text, *rest))
    with closing(Workspace(life.workspace.folder)) as reopened:
        found = told.concerns(Life(life.machine, reopened))
    assert sorted(concern.text for concern in found) == sorted(read) == ["No overhead pressing", "No squats"]
