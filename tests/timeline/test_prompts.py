"""The composer's prompts and draft. It is 9:00 on Tuesday, 20 May 2025."""

from datetime import date, timedelta

import pytest

from features.timeline.logic.prompts import trips_ended
from features.timeline.logic.trips.trip import Trip

TODAY = date(2025, 5, 20)


@pytest.fixture
def life(client):
    return Life(client)


def ago(days):
    return (TODAY - timedelta(days)).isoformat()


class Life:
    def __init__(self, client):
        self.client = client

    def post(self, path, **body):
        return self.client.post(path, json=body).raise_for_status().json()

    def pay(self, account, *payments):
        rows = "".join(f"{ago(days)},{name},-{20 + days % 17}.50\n" for days, name in payments)
        statement = {"file": ("a.csv", f"Date,Description,Amount\n{rows}")}
        self.client.post("/upload/transactions", files=statement, data={"account": account}).raise_for_status()

    def run(self, days, km):
        self.post("/api/workouts", type="run", date=ago(days), distance_km=km, minutes=6 * km)

    def plan(self, title, start, **others):
        self.post("/api/schedule", title=title, start=start, **others)

    def offers(self):
        return self.client.get("/api/prompts").json()

    def facts(self):
        return [prompt["fact"] for prompt in self.offers()["prompts"]]


def test_an_empty_workspace_has_nothing_to_ask(life):
    assert life.offers() == {"prompts": [], "draft": [], "draft_of": "today"}


def usual_meals(first, last=2):
    return [(days, "OLD MILL RESTAURANT") for days in range(last, first, 9)]


@pytest.mark.parametrize(
    ("history", "name", "expected"),
    [
        (usual_meals(300), "SAFFRON RESTAURANT", ["A new place: Saffron Restaurant"]),
        (usual_meals(120), "SAFFRON RESTAURANT", []),
        (usual_meals(60) + usual_meals(460, 400), "SAFFRON RESTAURANT", []),
        ([*usual_meals(300), (290, "SAFFRON")], "SAFFRON RESTAURANT", []),
        (usual_meals(300), "ACE HARDWARE", []),
    ],
    ids=["new", "short records", "missing statements", "known by a shorter name", "no place to eat"],
)
def test_a_place_is_new_only_where_the_records_can_tell(life, history, name, expected):
    life.pay("Card", *history, (1, name))
    assert life.facts() == expected


def test_a_new_card_makes_no_place_new(life):
    life.pay("Card", *usual_meals(300))
    life.pay("Other card", (1, "SAFFRON RESTAURANT"))
    assert life.facts() == []


@pytest.mark.parametrize(("weeks", "km", "is_record"), [(10, 12, True), (10, 10, False), (4, 12, False)])
def test_a_longest_run_needs_enough_runs_before_it(life, weeks, km, is_record):
    for week in range(1, weeks + 1):
        life.run(7 * week, 10 if week == 2 else 5)
    life.post("/api/workouts", type="ride", date=ago(3), distance_km=40, minutes=90)
    life.run(0, km)
    found = [(prompt["fact"], prompt["basis"]) for prompt in life.offers()["prompts"]]
    assert found == [("Longest run on record: 12 km", "Your best since March 2025 was 10 km.")] * is_record


def test_a_heaviest_lift(life):
    for week in range(10):
        sets = [{"exercise": "Deadlift", "reps": 5, "weight_kg": kg} for kg in (60, 105 if week == 0 else 100)]
        life.post("/api/workouts", type="strength", date=ago(1 + 7 * week), sets=sets)
    assert life.facts() == ["Heaviest Deadlift on record: 105 kg"]


@pytest.mark.parametrize(("usual", "nights", "is_short"), [(7.5, 20, True), (5.5, 20, False), (7.5, 5, False)])
def test_a_night_is_short_for_this_person(life, usual, nights, is_short):
    for days in range(nights):
        life.post("/api/body", kind="sleep", date=ago(days), value=usual if days else 4.5)
    assert life.facts() == ["A short night: 4.5 hours"] * is_short


def test_only_an_event_that_is_over_and_no_routine_is_asked_about_and_only_until_it_is_answered(life):
    life.plan("Stand-up", f"{ago(7)}T08:00", minutes=15, repeat="FREQ=DAILY")
    life.plan("Interview", f"{ago(0)}T08:30", minutes=60)
    life.plan("Conference", f"{ago(1)}T00:00", minutes=3 * 24 * 60, all_day=True)
    life.plan("Call the vet", f"{ago(1)}T10:00", kind="reminder")
    assert life.facts() == []
    life.plan("Choir concert", f"{ago(1)}T19:00", minutes=120)
    assert life.facts() == ["Choir concert"]
    life.post("/api/entries/create-and-process", text="The choir concert went by in a flash.")
    assert life.facts() == []


def test_a_trip_is_asked_about_for_a_few_days_after_its_end():
    trips = [Trip(TODAY - timedelta(days + 3), TODAY - timedelta(days), f"{days} ago") for days in (9, 2, 0)]
    assert [prompt.fact for prompt in trips_ended(trips, TODAY)] == ["Your trip: 2 ago"]


def test_a_drafts_facts_are_not_logged_again_and_give_no_todo_mood_or_limit(life, client):
    life.run(0, 5)
    life.post("/api/meals/line", text="I had porridge for breakfast")
    life.plan("Need to fix my injured knee, so worried", f"{ago(0)}T07:00", minutes=30)
    life.plan("Dinner with Bo", f"{ago(0)}T19:00")
    life.pay("Card", (0, "ACE HARDWARE"))
    draft = life.offers()["draft"]
    assert sorted(draft) == [
        "› Breakfast: Porridge",
        "› Need to fix my injured knee, so worried",
        "› Paid: Ace Hardware",
        "› Run: 5 km in 30 min",
    ]
    assert client.get("/api/entries").json()["total"] == len(client.get("/api/drafts").json()["drafts"]) == 0

    text = "\n".join([*draft, "I need to oil the gate. I had lentil soup for lunch."])
    entry = life.post("/api/entries/create-and-process", text=text)
    assert (entry["text"], entry["title"], entry["mood_score"]) == (text, "I need to oil the gate", None)
    assert [item["text"] for item in entry["items"]] == ["Oil the gate"]
    [offer] = client.get(f"/api/entries/{entry['id']}/offers").json()["offers"]
    assert "lentil soup" in offer["text"]
    assert "knee" not in client.get("/api/search", params={"q": "gate"}).text
    assert life.offers()["draft"] == []
