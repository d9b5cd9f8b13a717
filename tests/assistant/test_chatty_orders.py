"""Orders with talk around them, on Monday 2027-01-04."""

import pytest


@pytest.fixture
def titles(client):
    for title in ("Boiler service", "Pottery"):
        client.post("/api/schedule", json={"kind": "event", "title": title, "start": "2027-01-12T10:00"})

    def planned():
        found = client.get("/api/schedule", params={"start": "2027-01-04", "days": 30}).json()["occurrences"]
        return sorted(one["plan"]["title"] for one in found)

    return planned


@pytest.mark.parametrize(
    "message",
    [
        "cancel the boiler service",
        "scrap the boiler service, my uncle fixed it",
        "change of plan :) delete the boiler service",
    ],
)
def test_a_plan_is_cancelled_whatever_its_title_is_about(say, titles, message):
    say(message)
    assert titles() == ["Pottery"]


@pytest.mark.parametrize(
    "message",
    [
        "cancel the boiler service if it starts working",
        "my landlord keeps saying cancel the boiler service",
        "cancel the boiler service, just kidding",
        "cancel the boiler service, actually leave it",
    ],
)
def test_an_order_that_is_not_meant_changes_nothing(say, titles, message):
    say(message)
    assert titles() == ["Boiler service", "Pottery"]


def test_a_title_that_starts_like_an_order_is_none(client, say, titles):
    client.post("/api/schedule", json={"kind": "event", "title": "Book club", "start": "2027-01-20T18:00"})
    say("book club's off this month, take it off my calendar")
    assert titles() == ["Boiler service", "Pottery"]


def test_a_plan_is_moved_by_the_clause_before_the_order(say, titles):
    assert "Jan 13, 2027 at 10:00 am" in say.headline("cant do the 12th for pottery, make it the 13th same time")


def test_news_from_the_other_side_moves_a_plan(say, titles):
    assert "Jan 15, 2027 at 2:00 pm" in say.headline("pottery rang, they bumped me to the 15th at 2pm")


def test_a_slip_is_corrected_on_its_own_day(client, say):
    client.post("/api/body", json={"kind": "weight", "date": "2026-12-29", "value": 68})
    say("the dec 29 weigh in is a typo, it was 68.4")
    assert [(one["date"], one["value"]) for one in client.get("/api/body").json()["readings"]] == [("2026-12-29", 68.4)]


def test_a_dinner_that_is_off_is_a_plan_and_no_meal(client, say):
    client.post("/api/meals", json={"text": "stew", "kind": "dinner", "at": "2027-01-02T19:00"})
    say("Bo's sick, saturday dinner is off, remove it")
    assert len(client.get("/api/meals").json()["meals"]) == 1


def test_what_a_run_really_was_corrects_it(client, say):
    client.post("/api/workouts", json={"type": "run", "date": "2027-01-02", "minutes": 40, "distance_km": 6.4})
    say("saturdays run was really 7.1 km, watch glitched")
    assert [one["distance_km"] for one in client.get("/api/workouts").json()["workouts"]] == [7.1]


def test_what_nearly_happened_is_not_logged(client, say):
    say("almost bought a $60 lamp yesterday but put it back")
    assert client.get("/api/transactions").json()["transactions"] == []


def test_a_question_with_no_pause_before_it_logs_nothing(client, say):
    say("i had paella at some point which day was that")
    assert client.get("/api/meals").json()["meals"] == []


def test_an_interjection_does_not_stop_a_log(say):
    assert say.headline("last nights dinner was lentil soup btw") == "Logged dinner on Jan 3, 2027: lentil soup."


def test_a_reason_is_no_item(say):
    card = say("put bird seed on the shopping list, the robins are judging me")["card"]
    assert card["headline"] == "Added bird seed to the shopping list."


def test_a_food_that_is_left_out_is_in_no_pick(client, say):
    picks = say("what can i cook, leave the fish out")["card"]["data"]["shortlist"]
    lines = [line for pick in picks for line in client.get(f"/api/recipes/{pick['id']}").json()["draft"]["ingredients"]]
    assert picks
    assert not [line for line in lines if any(fish in line for fish in ("tuna", "salmon", "cod", "fish"))]
