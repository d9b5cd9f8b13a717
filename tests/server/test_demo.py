import json

import pytest

import memory
from assistant.answering import stream
from core.cards import Answer, Card, Fact
from core.errors import Busy
from core.limits import MB, Limits
from core.runtime.backends import Message
from server.demo.visitors import Visitors
from server.jobs import run_next
from server.maintenance import prepare_answers
from tests.support.pictures import photo
from tests.support.serving import Client, eventually

CALENDAR = b"BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n"


def visitor(client, **body):
    token = client.post("/api/visitor", json=body).json()["token"]
    return Client(client.base_url, headers={"x-lifeos-visitor": token})


def folders(settings):
    return [path for path in (settings.data_dir / "demo").iterdir() if not path.name.startswith("2025-")]


def test_each_visitor_has_a_private_copy(serve, settings):
    client = serve(demo=True)
    assert client.get("/api/status").json()["demo"]
    assert client.get("/api/profile").status_code == 401
    assert client.get("/api/profile", headers={"x-lifeos-visitor": "guess"}).status_code == 401
    assert client.post("/gradio_api/call/chat", json={"data": ["hi", None]}).status_code == 401
    with visitor(client) as ada, visitor(client, timezone="Asia/Tokyo") as bob:
        ada.patch("/api/profile", json={"name": "Ada"})
        ada.post("/api/notes", json={"notes": [{"text": "My locker code is zanzibar"}]}).raise_for_status()
        assert "zanzibar" in ada.get("/api/search", params={"q": "locker code"}).text
        assert "zanzibar" not in bob.get("/api/search", params={"q": "locker code"}).text
        profile = bob.get("/api/profile", headers={"x-lifeos-workspace": "sample"}).json()["profile"]
        assert (profile["name"], profile["timezone"]) == ("Sam", "Asia/Tokyo")
        ada.delete("/api/data", params={"confirm": "erase"})
        assert bob.get("/api/profile").json()["profile"]["name"] == "Sam"
    assert not (settings.data_dir / "personal").exists()


def test_events_stay_with_their_visitor(serve):
    client = serve(demo=True)
    with visitor(client) as ada, visitor(client) as bob, bob.stream("GET", "/api/events") as pushed:
        events = (json.loads(line[6:]) for line in pushed.iter_lines() if line)
        next(events)
        ada.delete("/api/data", params={"confirm": "erase"})
        bob.patch("/api/profile", json={"name": "Bob"})
        first = next(event for event in events if event["type"] == "reset" or "profile" in event.get("subjects", ()))
        assert first["type"] == "changed"


def test_an_idle_visitor_is_erased_though_their_tab_is_open(serve, settings):
    client = serve(demo=True, limits=Limits(visitor_idle_seconds=1, visitors=1))
    with visitor(client) as ada:
        assert len(folders(settings)) == 1
        assert eventually(lambda: not ada.get("/api/status").json().get("visitor"))
        assert eventually(lambda: not folders(settings))
        assert ada.get("/api/profile").status_code == 401
    assert client.post("/api/visitor").status_code == 200


def test_visitors_uploads_and_disk_are_bounded(serve, settings):
    client = serve(demo=True, limits=Limits(visitors=2, visitor_uploads_per_minute=2, visitor_disk_bytes=8 * MB))
    with visitor(client) as ada, visitor(client) as bob:
        assert client.post("/api/visitor").status_code == 429
        sent = [ada.upload("/upload/calendar", body).status_code for body in (b"x" * 9 * MB, CALENDAR, CALENDAR)]
        assert sent == [413, 200, 429]
        assert bob.upload("/upload/calendar", CALENDAR).status_code == 200
        notes = {"notes": [{"text": f"note {n} " + "x" * 150_000} for n in range(60)]}
        assert bob.post("/api/notes", json=notes).status_code == 413
        assert bob.patch("/api/profile", json={"name": "Bob"}).status_code == 200
        assert [ada.post(path).status_code for path in ("/api/backups", "/api/models/retry")] == [403, 403]


def test_a_visitors_photos_are_private_and_count_as_uploads(serve):
    client = serve(demo=True, limits=Limits(visitor_uploads_per_minute=2, visitor_disk_bytes=8 * MB))
    with visitor(client) as ada, visitor(client) as bob:
        sent = [ada.upload("/upload/drafts/photos", body).status_code for body in (b"x" * 9 * MB, photo(), photo())]
        assert sent == [413, 200, 429]
        assert [each.get("/api/drafts/photos/1/thumbnail").status_code for each in (ada, bob)] == [200, 404]


def test_a_visitor_sees_their_place_and_cannot_fill_the_queue(workspaces, fake_chat):
    visitors = Visitors(workspaces)
    ada, bob = (visitors.context(visitors.welcome()) for _ in range(2))
    fake_chat.replies = ["Held."]
    fake_chat.gate.clear()
    for _ in range(2):
        visitors.engine.submit(ada.request([Message("user", "hi")]))
    with pytest.raises(Busy):
        visitors.engine.submit(ada.request([Message("user", "hi")]))
    assert visitors.engine.place(visitors.engine.submit(bob.request([Message("user", "hi")]))) == 2
    assert ada.workspace.id != bob.workspace.id


def test_the_samples_answers_are_prepared_and_a_visitors_are_never_shared(workspaces, fake_chat, monkeypatch):

    def recommend(context):
        return Answer(Card("session", "All is well."), "money", [Fact(f"All is well, {context.profile.name}.")])

    def words(context):
        return list(stream(context, recommend(context), 0))[-1].text

    monkeypatch.setattr(workspaces.machine.areas, "answers", {"test": recommend})
    visitors = Visitors(workspaces)
    while run_next(visitors.original()):
        pass
    fake_chat.replies, fake_chat.requests = ["All is well.", "It is all well.", "Well it is."], []
    prepare_answers(visitors)
    ada, bob = (visitors.context(visitors.welcome()) for _ in range(2))
    assert (words(ada), words(bob), len(fake_chat.requests)) == ("All is well.", "All is well.", 1)
    for context in (ada, bob):
        memory.update_profile(context.workspace, name="Ada")
    assert (words(ada), words(bob)) == ("It is all well.", "Well it is.")


def test_a_reply_that_was_stopped_once_it_had_said_enough_is_prepared_too(workspaces, fake_chat):
    visitors = Visitors(workspaces)
    original, ada = visitors.original(), visitors.context(visitors.welcome())
    visitors.engine.keep_replies_of(original.workspace.id)
    fake_chat.replies = ["Held."]
    fake_chat.gate.clear()
    stopped = visitors.engine.submit(original.request([Message("user", "hi")]))
    stopped.extend("Enough. And mo")
    stopped.cancel()
    eventually(lambda: stopped.done)
    replay = visitors.engine.submit(ada.request([Message("user", "hi")]))
    assert (replay.done, replay.error, replay.text, replay.usage.cut_short) == (True, None, "Enough. And mo", True)
