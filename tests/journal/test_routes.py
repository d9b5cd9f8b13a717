import io
import zipfile
from datetime import datetime

import pytest

from core.query import Span
from features.journal import sample
from features.journal.services import editing, insights, lists, moods, questions
from tests.support.waiting import end_undo


def save(client, text, **fields):
    reply = client.post("/api/entries/create-and-process", json={"text": text, **fields})
    assert reply.status_code == 200, reply.text
    return reply.json()


def listed(client, **query):
    return client.get("/api/entries", params=query).json()["entries"]


def test_saving_tags_at_once_and_ends_the_draft(client):
    text = "um i need to call Ana. Not happy with work. #Lease"
    client.post("/api/drafts/save", json={"key": "tab", "text": text})
    assert client.get("/api/drafts").json()["drafts"][0]["text"] == text
    entry = save(client, text, drafts=["tab"], at="2025-05-19T23:00:00-04:00")
    assert (entry["text"], entry["at"]) == (text, "2025-05-20T03:00:00")
    assert (entry["tags"], entry["moods"]) == (["todo", "lease"], ["sad"])
    assert entry["suggested_tags"] == [{"tag": "work", "layer": "rules"}]
    assert client.get("/api/drafts").json()["drafts"] == []


def test_bad_input_is_refused_and_stores_nothing(client):
    for body, status in [
        ({"text": " \n"}, 422),
        ({"text": "x" * 200_001}, 413),
        ({"text": "x", "at": "0001-01-01"}, 422),
    ]:
        assert client.post("/api/entries/create-and-process", json=body).status_code == status
    assert listed(client) == []
    path = f"/api/entries/{save(client, 'Fine')['id']}"
    assert "choose among" in client.patch(path, json={"moods": ["hangry"]}).json()["detail"]
    assert client.patch(path, json={"text": ""}).status_code == 422
    assert client.get("/api/entries/99").status_code == client.get(f"/api/entries/{10**30}").status_code == 404


def test_the_users_own_tags_are_suggested_first(context):
    for text in ("Scales on the cello #practice", "The cello needs new strings #practice", "Soup #dinner"):
        editing.create(context, text)
    suggested = editing.described(context, editing.create(context, "Cello after work"))["suggested_tags"]
    assert [(each.tag, each.layer) for each in suggested] == [("practice", "yours"), ("work", "rules")]


def test_an_edit_keeps_ticks_and_corrections_and_redoes_the_rest(client):
    entry = save(client, "I need to pay rent. I need to ring Bo. Sad. #old #gone")
    path = f"/api/entries/{entry['id']}"
    client.patch(f"/api/journal/items/{entry['items'][0]['id']}", json={"state": "done"})
    client.patch(path, json={"title": "Mine", "tags": ["todo", "old", "Added By Me"]})
    entry = client.patch(path, json={"text": "I need to pay rent. So happy. #gone #new"}).json()
    assert (entry["title"], entry["moods"], entry["tags"]) == ("Mine", ["happy"], ["todo", "new", "added-by-me"])
    assert [(item["text"], item["state"]) for item in entry["items"]] == [("Pay rent", "done")]
    assert client.patch(path, json={"title": "", "moods": ["calm"]}).json()["title"] == "I need to pay rent"
    assert client.post("/api/entries/analyze-mood", json={"id": entry["id"]}).json()["moods"] == ["happy"]


def test_deleting_leaves_no_word_on_disk(client, context):
    entry = save(client, "I need to visit Zanzibarry. I love zanzibarry tea. #zanzibarry")
    client.settle()
    assert client.delete(f"/api/entries/{entry['id']}").status_code == 204
    end_undo(context)
    client.settle()
    assert not any(b"anzibarr" in file.read_bytes() for file in context.workspace.folder.glob("lifeos.db*"))


def test_search_takes_words_as_text(client):
    for text, at in [("Gave 100% today #run", "2025-05-01T10:00"), ("Gave 1000 away", "2025-05-02T10:00")]:
        save(client, text, at=at)
    assert [entry["text"] for entry in listed(client, q="100% gave")] == ["Gave 100% today #run"]
    assert len(listed(client, tag="#Run")) == len(listed(client, day="2025-05-02")) == 1


def test_a_mentioned_meal_and_workout_are_offered_once(client):
    entry = save(client, "I had lentil soup for lunch. Then I ran 5 km in 30 minutes.")
    path = f"/api/entries/{entry['id']}/offers"
    offers = client.get(path).json()["offers"]
    assert [offer["kind"] for offer in offers] == ["meal", "workout"]
    for offer in offers:
        assert client.post(offer["path"], json={"text": offer["text"], "at": entry["at"]}).is_success
        client.post(path, json=offer)
    assert client.get(path).json()["offers"] == []


def test_a_second_import_adds_nothing_even_after_an_edit(client):
    twins = "[2024-01-01 10:00] Same\n\n[2024-01-01 10:00] Same\n\n[2024-01-02 10:00] Other"
    assert client.upload("/upload/journal", twins, "j.txt").json() == {
        "imported": 3,
        "duplicates": 0,
        "skipped": [],
        "photos": 0,
    }
    client.patch(f"/api/entries/{listed(client)[0]['id']}", json={"text": "Edited"})
    assert client.upload("/upload/journal", twins, "j.txt").json()["duplicates"] == 3
    assert (
        client.upload("/upload/journal", client.get("/api/journal/export").content, "j.zip").json()["duplicates"] == 3
    )


def test_an_export_comes_back_unchanged(client, context):
    def everything():
        items = [client.get("/api/journal/items", params={"state": s}).json()["items"] for s in ("open", "done")]
        return [{**entry, "id": 0} for entry in listed(client, limit=1000)], [[i["text"] for i in s] for s in items]

    sample.fill(context)
    entry = save(client, "---\nI need to find the café. 今日は晴れ。")
    client.patch(f"/api/journal/items/{entry['items'][0]['id']}", json={"state": "done"})
    client.patch(f"/api/entries/{entry['id']}", json={"summary": "Line: one\n- two", "tags": ["yes"]})
    client.settle()
    before, export = everything(), client.get("/api/journal/export").content
    assert all(name.endswith(".md") for name in zipfile.ZipFile(io.BytesIO(export)).namelist())
    client.delete("/api/data", params={"confirm": "erase"})
    client.upload("/upload/journal", export, "journal.zip")
    client.settle()
    assert everything() == before


def test_the_sample_has_patterns_with_entries_behind_them(client, context):
    sample.fill(context)
    patterns = client.post("/api/patterns/analyze").json()["patterns"]
    mondays = next(pattern for pattern in patterns if pattern["title"] == "Your mood is lower on Mondays")
    behind = listed(client, pattern=mondays["id"])
    assert {datetime.fromisoformat(entry["at"]).weekday() for entry in behind} == {0}
    client.delete(f"/api/entries/{behind[0]['id']}")
    assert all(behind[0]["id"] not in pattern["entries"] for pattern in client.get("/api/patterns").json()["patterns"])
    assert [entry.at.year for entry in insights.on_this_day(context)] == [2024, 2023]


@pytest.fixture
def written(context, run_jobs):
    for day, text in [
        (1, "Bought paint. I need to sand the door."),
        (2, "The boiler broke and I was stressed about money."),
        (3, "Idea: a shelf over the stairs. Happy at work."),
    ]:
        editing.create(context, text, datetime(2025, 5, day, 9))
    run_jobs()
    return context


def test_chat_tools_answer_in_their_headlines(written):
    may = Span(datetime(2025, 5, 1), datetime(2025, 6, 1))
    assert "May 2, 2025 you wrote: “The boiler broke" in questions.search_entries(written, "boiler").card.headline
    assert "3 entries in May 2025" in questions.entries_in(written, may).card.headline
    assert "about money and work" in questions.summarise(written, may).card.headline
    assert [item.badge for item in questions.around(written, "boiler").card.items] == ["before", "match", "after"]
    assert questions.ideas(written).card.headline == "You have 1 idea: A shelf over the stairs."
    assert questions.action_items(written).card.headline == "You have 1 open to-do: Sand the door."
    assert (
        questions.search_entries(written, "volcano").card.kind
        == questions.summarise(written, None).card.kind
        == "unknown"
    )


def test_other_panels_get_current_todos_and_only_moods_that_were_shown(written):
    editing.create(written, "I need to buy a modem.", datetime(2019, 1, 1))
    assert [item.title for item in lists.open_todos(written)] == ["Sand the door"]
    assert {day.day: mood for day, mood in moods.daily_mood(written).items()} == {2: -0.6, 3: 0.7}


def test_an_entry_added_in_chat_can_be_undone(client, context):
    undo = questions.add_entry(context, "We decided on blue.").card.actions[0]
    assert listed(client)[0]["tags"] == ["decision"]
    client.request(undo.method, undo.href)
    assert listed(client) == []


def test_search_minds_neither_curly_apostrophes_nor_the_form_of_a_tag(client):
    curly, plain = save(client, "It didn’t rain"), save(client, "It wasn't dry")
    client.patch(f"/api/entries/{plain['id']}", json={"tags": ["Daily Life"]})
    for words, entry in [("didn't", curly), ("wasn’t", plain), ("#daily-life", plain)]:
        found = client.get("/api/entries", params={"q": words}).json()
        assert ([each["id"] for each in found["entries"]], found["related"]) == ([entry["id"]], False)


def test_saving_ends_another_tabs_copy_of_the_draft(client):
    for key, text in [("copy", "Low tide"), ("other", "High tide")]:
        client.post("/api/drafts/save", json={"key": key, "text": text})
    save(client, "Low tide at six.")
    assert [draft["key"] for draft in client.get("/api/drafts").json()["drafts"]] == ["other"]
