import random
from datetime import timedelta

import pytest

import rag
from common.errors import Conflict
from features.cards import Card
from panels import chats
from panels.chats import keeping
from panels.memory import browsing, forgetting, graph, telling
from store.notes import Note


def on_disk(life, word):
    files = [path for path in life.workspace.folder.rglob("*") if path.is_file()]
    return any(word.encode() in path.read_bytes().lower() for path in files)


@pytest.fixture
def let_undo_end(life, run_jobs):
    def end():
        with life.workspace.write() as db:
            db.execute("UPDATE jobs SET run_at = 0")
        run_jobs()

    return end


def test_forgetting_hides_at_once_and_then_erases_every_byte(life, fake_chat, say, texts, let_undo_end):
    _, chat = chats.open_chat(life, None)
    say("Remember that the spare key is under the Zanzibar pot", chat)
    say("By the way, the spare key is under the Zanzibar pot. I like figs.", chat)
    say("Where is the spare key?", chat)
    context = {"prompt": ["Note: the spare key is under the Zanzibar pot"]}
    chats.add_message(life, chat, "assistant", "Try by Zanzibar. Good luck!", Card("chat", ""), context)
    for _ in range(10):
        say("Nice weather.", chat)
    assert "Zanzibar" in chats.summary(life, chat)

    card = say("Forget that the spare key is under the Zanzibar pot", chat)
    assert "Zanzibar" in card.items[0].title
    assert not [text for text in texts("spare key Zanzibar") if "Zanzibar" in text]
    assert "Zanzibar" not in chats.summary(life, chat) + str(graph.drawn(life)) + str(keeping.listed(life, 9))
    assert say("Where is the spare key?").kind == "unknown"
    let_undo_end()
    assert not on_disk(life, "zanzibar")
    assert {"I like figs.", "Good luck!"} <= {message.text for message in chats.history(life, chat)}
    with pytest.raises(Conflict):
        forgetting.undo(life, card.data["id"])


def test_undo_brings_everything_back(life, say, let_undo_end):
    _, chat = chats.open_chat(life, None)
    say("I work at Acme. I like figs.", chat)
    say("I now work at Globex and live in York.", chat)
    before = (chats.history(life, chat), browsing.listed(life, (), 9), keeping.listed(life, 9)[0].title)
    card = telling.forget(life, "where I work").card
    assert [item.title for item in card.items] == ["I now work at Globex", "I work at Acme"]
    assert [(note.text, "Globex" in note.quote) for note in browsing.listed(life, (), 9)] == [
        ("I live in York", False),
        ("I like figs", False),
    ]
    forgetting.undo(life, card.data["id"])
    let_undo_end()
    assert (chats.history(life, chat), browsing.listed(life, (), 9), keeping.listed(life, 9)[0].title) == before
    assert "Globex" in say("Where do I work?").headline


def test_undo_does_not_bring_back_what_was_deleted_since(life, say, texts):
    _, chat = chats.open_chat(life, None)
    say("I love quince jam.", chat)
    card = telling.forget(life, "quince").card
    keeping.delete_chat(life, chat)
    forgetting.undo(life, card.data["id"])
    assert texts("quince") == []


@pytest.mark.parametrize("line", ["Forget it", "Forget about that, thanks", "Forget everything", "Forget the code"])
def test_an_unclear_request_forgets_nothing(life, say, line):
    say("Remember my door code is 1111")
    say("Remember my bike code is 2222")
    assert say(line).kind in ("clarify", "confirm")
    assert len(browsing.listed(life, (), 9)) == 2


def test_telling_it_again_during_the_undo_time_is_kept(life, say, let_undo_end):
    say("Remember my door code is 1111")
    say("Forget my door code")
    _, chat = chats.open_chat(life, None)
    say("Remember my door code is 2222", chat)
    let_undo_end()
    assert "2222" in say("What is my door code?").headline
    assert "2222" in chats.history(life, chat)[1].card["headline"]


def test_an_entry_is_asked_about_and_its_forgotten_sentence_stays_out(life, add, texts, run_jobs):
    entry = "Long walk. Quarrelled with Quentin about money."
    add(entry, kind="entry", source="entry:1")
    asked = telling.forget(life, "the quarrel with Quentin").card
    assert (asked.kind, texts("Quentin")) == ("confirm", [entry])
    forgetting.forget_note(life, asked.items[0].data["id"], asked.items[0].actions[0].body["sentence"])
    rag.drop_sources(life.workspace, ["entry:1"])
    add(f"{entry} Slept well.", kind="entry", source="entry:1")
    assert texts("walk Quentin") == ["Long walk. Slept well."]


def test_a_deleted_chat_leaves_no_bytes(life, say, run_jobs):
    _, chat = chats.open_chat(life, None)
    say("Where is Zanzibar?", chat)
    assert on_disk(life, "zanzibar")
    keeping.delete_chat(life, chat)
    run_jobs()
    assert not on_disk(life, "zanzibar")


def test_saved_model_states_go_and_backups_are_offered(life, say, monkeypatch):
    dropped = []
    monkeypatch.setattr(life.machine.engine, "forget", dropped.append)
    say("Remember my door code is 1111")
    (life.workspace.folder / "backups").mkdir()
    (life.workspace.folder / "backups" / "old.zip").touch()
    assert say("Forget my door code").actions[-1].href == "/api/backups"
    assert life.workspace.id in dropped


def test_no_copy_is_left_in_pages_that_were_shuffled_about(life, run_jobs, let_undo_end):
    chance = random.Random(1)
    secrets = ["".join(chance.choices("bcdfghjkmpqvwxz", k=12)) for _ in range(1500)]
    ids = []
    for start in range(0, len(secrets), 100):
        batch = [f"I love {word} " + "pie " * chance.randrange(40) for word in secrets[start : start + 100]]
        ids += rag.add_notes(life.workspace, [Note(t, life.now - timedelta(days=chance.random())) for t in batch])
    run_jobs()
    doomed = chance.sample(range(len(secrets)), 700)
    browsing.delete(life, [ids[n] for n in doomed[30:]])
    for n in doomed[:30]:
        forgetting.forget_note(life, ids[n])
    let_undo_end()
    data = b"".join(path.read_bytes() for path in life.workspace.folder.glob("lifeos.db*"))
    assert [n for n in doomed if secrets[n][3:].encode() in data] == []
