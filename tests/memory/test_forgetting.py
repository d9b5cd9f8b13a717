import random
from datetime import timedelta

import pytest

import rag
from assistant import chats
from assistant.chats import editing
from core.cards import Card
from core.db.notes import Note
from core.errors import Conflict
from features.notes.services import browsing, forgetting, graph, questions
from tests.support.disk import files_with


def on_disk(context, word):
    return bool(files_with(context.workspace.folder, word.encode()))


@pytest.fixture
def let_undo_end(context, run_jobs):
    def end():
        with context.workspace.write() as db:
            db.execute("UPDATE jobs SET run_at = 0")
        run_jobs()

    return end


def test_forgetting_hides_at_once_and_then_erases_every_byte(context, fake_chat, say, texts, let_undo_end):
    _, chat = chats.open_chat(context, None)
    say("Remember that the spare key is under the Zanzibar pot", chat)
    say("By the way, the spare key is under the Zanzibar pot. I like figs.", chat)
    say("Where is the spare key?", chat)
    details = {"prompt": ["Note: the spare key is under the Zanzibar pot"]}
    chats.add_message(context, chat, "assistant", "Try by Zanzibar. Good luck!", Card("chat", ""), details)
    for _ in range(10):
        say("Nice weather.", chat)
    assert "Zanzibar" in chats.summary(context, chat)

    card = say("Forget that the spare key is under the Zanzibar pot", chat)
    assert "Zanzibar" in card.items[0].title
    assert not [text for text in texts("spare key Zanzibar") if "Zanzibar" in text]
    assert "Zanzibar" not in chats.summary(context, chat) + str(graph.drawn(context)) + str(editing.listed(context, 9))
    assert say("Where is the spare key?").kind == "unknown"
    let_undo_end()
    assert not on_disk(context, "zanzibar")
    assert {"I like figs.", "Good luck!"} <= {message.text for message in chats.history(context, chat)}
    with pytest.raises(Conflict):
        forgetting.undo(context, card.data["id"])


def test_undo_brings_everything_back(context, say, let_undo_end):
    _, chat = chats.open_chat(context, None)
    say("I work at Acme. I like figs.", chat)
    say("I now work at Globex and live in York.", chat)
    before = (chats.history(context, chat), browsing.listed(context, (), 9), editing.listed(context, 9)[0].title)
    card = questions.forget(context, "where I work").card
    assert [item.title for item in card.items] == ["I now work at Globex", "I work at Acme"]
    assert [(note.text, "Globex" in note.quote) for note in browsing.listed(context, (), 9)] == [
        ("I live in York", False),
        ("I like figs", False),
    ]
    forgetting.undo(context, card.data["id"])
    let_undo_end()
    assert (
        chats.history(context, chat),
        browsing.listed(context, (), 9),
        editing.listed(context, 9)[0].title,
    ) == before
    assert "Globex" in say("Where do I work?").headline


def test_undo_does_not_bring_back_what_was_deleted_since(context, say, texts):
    _, chat = chats.open_chat(context, None)
    say("I love quince jam.", chat)
    card = questions.forget(context, "quince").card
    editing.delete_chat(context, chat)
    forgetting.undo(context, card.data["id"])
    assert texts("quince") == []


@pytest.mark.parametrize("line", ["Forget it", "Forget about that, thanks", "Forget everything", "Forget the code"])
def test_an_unclear_request_forgets_nothing(context, say, line):
    say("Remember my door code is 1111")
    say("Remember my bike code is 2222")
    assert say(line).kind in ("clarify", "confirm")
    assert len(browsing.listed(context, (), 9)) == 2


def test_telling_it_again_during_the_undo_time_is_kept(context, say, let_undo_end):
    say("Remember my door code is 1111")
    say("Forget my door code")
    _, chat = chats.open_chat(context, None)
    say("Remember my door code is 2222", chat)
    let_undo_end()
    assert "2222" in say("What is my door code?").headline
    assert "2222" in chats.history(context, chat)[1].card["headline"]


def test_an_entry_is_asked_about_and_its_forgotten_sentence_stays_out(context, add, texts, run_jobs):
    entry = "Long walk. Quarrelled with Quentin about money."
    add(entry, kind="entry", source="entry:1")
    asked = questions.forget(context, "the quarrel with Quentin").card
    assert (asked.kind, texts("Quentin")) == ("confirm", [entry])
    forgetting.forget_note(context, asked.items[0].data["id"], asked.items[0].actions[0].body["sentence"])
    rag.drop_sources(context.workspace, ["entry:1"])
    add(f"{entry} Slept well.", kind="entry", source="entry:1")
    assert texts("walk Quentin") == ["Long walk. Slept well."]


def test_a_deleted_chat_leaves_no_bytes(context, say, run_jobs):
    _, chat = chats.open_chat(context, None)
    say("Where is Zanzibar?", chat)
    assert on_disk(context, "zanzibar")
    editing.delete_chat(context, chat)
    run_jobs()
    assert not on_disk(context, "zanzibar")


def test_saved_model_states_go_and_backups_are_offered(context, say, monkeypatch):
    dropped = []
    monkeypatch.setattr(context.machine.engine, "forget", dropped.append)
    say("Remember my door code is 1111")
    (context.workspace.folder / "backups").mkdir()
    (context.workspace.folder / "backups" / "old.zip").touch()
    assert say("Forget my door code").actions[-1].href == "/api/backups"
    assert context.workspace.id in dropped


def test_no_copy_is_left_in_pages_that_were_shuffled_about(context, run_jobs, let_undo_end):
    chance = random.Random(1)
    secrets = ["".join(chance.choices("bcdfghjkmpqvwxz", k=12)) for _ in range(1500)]
    ids = []
    for start in range(0, len(secrets), 100):
        batch = [f"I love {word} " + "pie " * chance.randrange(40) for word in secrets[start : start + 100]]
        ids += rag.add_notes(context.workspace, [Note(t, context.now - timedelta(days=chance.random())) for t in batch])
    run_jobs()
    doomed = chance.sample(range(len(secrets)), 700)
    browsing.delete(context, [ids[n] for n in doomed[30:]])
    for n in doomed[:30]:
        forgetting.forget_note(context, ids[n])
    let_undo_end()
    data = b"".join(path.read_bytes() for path in context.workspace.folder.glob("lifeos.db*"))
    assert [n for n in doomed if secrets[n][3:].encode() in data] == []
