import threading
from dataclasses import replace
from datetime import date

from assistant.chats import editing
from core.query.query import Query
from features.shared import queries
from features.timeline.logic.trips.finding import find_trips
from features.timeline.services.trips import finding
from features.timeline.services.trips.finding import findings
from features.timeline.services.trips.listing import all_trips, trips_between
from tests.support.serving import eventually
from tests.timeline.trips.living import statement

LISBON, PORTO = ("Lisbon", "2024-09-09", "2024-09-12", "-200.00"), ("Porto", "2024-10-14", "2024-10-17", "-80.00")
AT_LISBON, AT_PORTO = "/api/trips/2024-09-10", "/api/trips/2024-10-15"


def listed(client):
    return [(one["name"], one["start"], one["end"], one["cost"]) for one in client.get("/api/trips").json()["trips"]]


def undo(client, reply):
    client.post(f"/api/changes/{reply.headers['X-LifeOS-Change']}/undo").raise_for_status()


def test_each_correction_is_undone(travelled):
    assert listed(travelled) == [PORTO, LISBON]
    added = {"start": "2025-01-03", "end": "2025-01-05", "name": "Cabin"}
    for method, path, body, expected in [
        ("PATCH", AT_LISBON, {"name": "Honeymoon"}, [PORTO, ("Honeymoon", *LISBON[1:])]),
        ("PATCH", AT_LISBON, {"end": "2024-09-10"}, [PORTO, ("Lisbon", "2024-09-09", "2024-09-10", "-160.00")]),
        ("POST", f"{AT_LISBON}/merge", {"other": "2024-10-14"}, [("Lisbon and Porto", LISBON[1], PORTO[2], "-280.00")]),
        ("DELETE", AT_LISBON, None, [PORTO]),
        ("POST", "/api/trips", added, [("Cabin", "2025-01-03", "2025-01-05", "0.00"), PORTO, LISBON]),
    ]:
        reply = travelled.request(method, path, json=body)
        assert listed(travelled) == expected
        undo(travelled, reply)
        assert listed(travelled) == [PORTO, LISBON]


def test_corrections_outlast_a_new_statement(travelled):
    flight = next(one for one in travelled.get(AT_LISBON).json()["payments"] if one["booked"])
    travelled.put(f"{AT_LISBON}/payments/{flight['id']}", json={"included": False})
    travelled.patch(AT_LISBON, json={"name": "Honeymoon"})
    travelled.delete(AT_PORTO)
    more = [(date(2024, 9, 13), "CAFE BELEM LISBOA PT", -500), (date(2024, 10, 18), "CAFE FOZ PORTO PT", -500)]
    travelled.upload("/upload/transactions", statement(more)).raise_for_status()
    travelled.settle()
    assert listed(travelled) == [("Honeymoon", "2024-09-09", "2024-09-13", "-85.00")]
    travelled.post(f"{AT_PORTO}/restore")
    assert [name for name, *_ in listed(travelled)] == ["Porto", "Honeymoon"]


def test_impossible_days_are_refused(travelled):
    for change, words in [
        ({"end": "2024-09-01"}, "cannot end before"),
        ({"end": "2024-10-15"}, "Porto"),
        ({"start": "2020-01-01"}, "a year at most"),
    ]:
        assert words in travelled.patch(AT_LISBON, json=change).json()["detail"]
    assert travelled.get("/api/trips/2024-01-01").status_code == 404
    assert travelled.post(f"{AT_LISBON}/merge", json={"other": "2024-09-09"}).is_client_error
    assert listed(travelled) == [PORTO, LISBON]


def test_trips_are_found_again_only_for_what_may_change_them(travelled, context):
    before = findings(context)
    travelled.post("/api/entries/create-and-process", json={"text": "A quiet day at home."}).raise_for_status()
    assert findings(context) is before
    holiday = {"title": "Holiday in Vienna", "start": "2024-02-03T09:00", "minutes": 4 * 24 * 60}
    travelled.post("/api/schedule", json=holiday).raise_for_status()
    assert listed(travelled)[-1][:3] == ("Vienna", "2024-02-03", "2024-02-07")


def test_an_isolated_project_sees_no_trip(travelled, context):
    travelled.patch(AT_LISBON, json={"name": "Honeymoon"})
    inside = replace(context, project=editing.add_project(context, "Secret", isolated=True).id).confine()
    assert len(all_trips(context)) == 2
    assert all_trips(inside) == trips_between(inside, date.min, date.max) == []


def test_only_a_question_about_trips_waits_for_the_finder(travelled, context, monkeypatch):
    finders = []

    def watched(*arguments):
        finders.append(threading.current_thread().name)
        return find_trips(*arguments)

    monkeypatch.setattr(finding, "find_trips", watched)
    travelled.upload("/upload/transactions", statement([(date(2025, 1, 6), "GREGGS", -300)])).raise_for_status()
    travelled.answer("chat", "how much did I spend at Greggs", None)
    travelled.get("/api/timeline", params={"start": "2024-09-01", "end": "2024-09-30"}).raise_for_status()
    assert eventually(lambda: len(trips_between(context, date.min, date.max)) == 2 and finders, 30)
    assert set(finders) == {"jobs"}


def test_a_plain_query_of_the_trips_is_up_to_date(travelled, context):
    assert "2 trips" in queries.answer(context, Query(dataset="trips", aggregate="count")).card.headline


def test_a_dismissed_trip_leaves_the_timeline_at_once(travelled, context):
    travelled.delete(AT_PORTO)
    assert [trip.name for trip in trips_between(context, date.min, date.max)] == ["Lisbon"]


def test_erasing_leaves_no_trip(travelled, context):
    all_trips(context)
    assert len(trips_between(context, date.min, date.max)) == 2
    travelled.delete("/api/data", params={"confirm": "erase"})
    assert trips_between(context, date.min, date.max) == listed(travelled) == []


def test_chat_answers_about_trips(travelled):
    for question, words in [
        ("what did the Lisbon trip cost", "cost £200.00, with £120.00 booked beforehand"),
        ("when was I last in Portugal", "was Porto"),
        ("how many trips did I take last year", "2 trips"),
        ("when was I last in Paris", "no trip to Paris"),
    ]:
        assert words in travelled.answer("chat", question, None)["card"]["headline"]
