"""The diary of a period, its calendar and its cards. It is 9:00 on Tuesday, 20 May 2025."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from app import AREAS
from assistant.chats import editing as chats
from core.query import engine
from core.query.dataset import Dataset, Measure, Rows, RowText, days_column, floats, ints, logged_since
from core.query.query import Query
from features.journal.services import editing as journal
from features.notes.services.questions import remember
from features.shared import queries
from features.timeline.logic.diary import anniversaries
from features.timeline.services import diary_cards
from features.timeline.services.diary import Diary
from features.timeline.services.diary_ahead import read_ahead
from server.workspaces import fill_sample

MAY_10 = date(2025, 5, 10)


def import_statement(client, *rows):
    text = "Date,Description,Amount\n" + "".join(f"{day},{name},{amount}\n" for day, name, amount in rows)
    client.upload("/upload/transactions", text).raise_for_status()


def timeline(client, start, end=None, **others):
    return client.get("/api/timeline", params={"start": start, "end": end or start, **others}).json()


@pytest.fixture
def old_account(client):
    """Three years that ended long ago."""
    rows = [("2021-03-17", "HARBOUR KITE SHOP", -12), ("2020-05-20", "OLD MILL MUSEUM", -9)]
    rows += [("2020-06-01", "STARBUCKS", -20), ("2021-12-27", "IKEA", -8)]
    for first in (date(year, month, 1) for year in (2019, 2020, 2021) for month in range(1, 13)):
        rows += [(first, "CEDAR APARTMENTS RENT", -900), (first, "ACME LTD PAYROLL", 2000)]
        rows += [(first, "SAVE THE CHANGE", -0.4)]
        rows += [
            (first + timedelta(n), "SAFEWAY", -20 - first.toordinal() * n % 17)
            for n in (3 + first.month % 4, 9, 22, 24)
        ]
    import_statement(client, *rows)


def test_a_day_holds_every_area_in_the_order_that_it_went(client):
    import_statement(client, (MAY_10, "STARBUCKS", -4.5))
    client.post("/api/schedule", json={"title": "Concert", "start": "2025-05-10T20:00"})
    client.post("/api/workouts", json={"type": "run", "date": "2025-05-10", "minutes": 30, "distance_km": 5})
    entry = client.post("/api/entries/create-and-process", json={"text": "Loud.", "at": "2025-05-10T23:00"}).json()
    (day,) = timeline(client, "2025-05-01", "2025-05-31")["days"]
    assert day["date"] == "2025-05-10"
    assert [line["title"] for line in day["lines"]] == ["Concert", "Starbucks", "Run", "“Loud.”"]
    assert day["lines"][-1]["link"] == f"#journal/entry/{entry['id']}"
    client.delete(f"/api/entries/{entry['id']}")
    assert len(timeline(client, MAY_10)["days"][0]["lines"]) == 3


def test_bills_pay_and_round_ups_are_routine_but_still_count(client, old_account):
    (day,) = timeline(client, "2020-06-01")["days"]
    assert [line["title"] for line in day["lines"] if not line["routine"]] == ["Starbucks"]
    assert len(day["lines"]) == 4
    assert {one["title"]: one["text"] for one in day["figures"]} == {"Spent": "$920.00", "Received": "$2,000.00"}


def test_an_old_account_opens_on_its_last_days_and_remembers_this_date(client, old_account):
    latest = client.get("/api/timeline").json()
    assert (latest["end"], latest["years"]) == ("2021-12-27", [2019, 2020, 2021])
    assert [day["date"] for day in client.get("/api/timeline/on-this-day").json()["days"]] == ["2020-05-20"]
    after = timeline(client, "2024-01-01", "2024-01-31")
    assert (after["days"], after["totals"], after["earlier"]) == ([], [], "2021-12-27")
    assert after["sources"][0]["reach"] == "none"
    assert len(timeline(client, "0001-01-01", "9999-12-31")["days"]) == 36 * 5 + 3


def test_a_new_place_stands_out_more_than_rent_or_pay(client, old_account):
    days = timeline(client, "2021-01-01", "2021-12-31", standouts="month")["days"]
    assert len(days) == 12
    assert days[2]["date"] == "2021-03-17"


def test_the_calendar_tells_a_quiet_day_from_an_unknown_one(client, old_account):
    period = {"start": "2021-12-01", "end": "2022-01-31"}
    shaded = client.get("/api/timeline/calendar", params=period).json()
    shades = {day["date"]: day["shade"] for day in shaded["days"]}
    assert (shaded["chosen"]["title"], shades["2021-12-01"], shades["2021-12-02"]) == ("Spent", 5, 0)
    assert "2022-01-20" not in shades
    assert client.get("/api/timeline/calendar", params={**period, "measure": "luck"}).status_code == 404
    assert timeline(client, "2025-05-02", "2025-05-01") == {"detail": "The end is before the start."}


def test_a_dataset_that_timeline_has_never_heard_of_appears(context, monkeypatch):
    days, pages = days_column([MAY_10]), {"pages": floats([40])}
    rows = Rows(days, ints([1]), lambda _: RowText("Emma", "#books/1"), pages, covers=logged_since(days, MAY_10))
    measures = [Measure("pages", "number", daily="Pages")]
    books = Dataset("books", "Reading", lambda _: rows, "books", "books", "book", "shelf", "#books", measures)
    monkeypatch.setitem(AREAS.datasets, "books", books)
    period = Diary(context).period(MAY_10, MAY_10)
    assert [(line.title, line.link) for line in period.days[0].lines] == [("Emma", "#books/1")]
    assert Diary(context).calendar(MAY_10, MAY_10).chosen.title == "Pages"


def test_an_isolated_project_and_the_diary_see_nothing_of_each_other(context):
    journal.create(context, "Walked to Outerton.", datetime(2025, 5, 20, 8))
    inside = replace(context, project=chats.add_project(context, "Secret", isolated=True).id)
    remember(inside, "I went to Innerton today")
    (day,) = Diary(context).period(context.today, context.today).days
    assert [line.title for line in day.lines] == ["“Walked to Outerton.”"]
    assert not Diary(inside).period(context.today, context.today).days


def test_idle_time_reads_the_datasets_once_the_writes_have_paused(context, monkeypatch):
    reads = []
    monkeypatch.setattr(Diary, "calendar", lambda *_: reads.append(1))
    for expected in (0, 1, 1):
        read_ahead(context)
        assert len(reads) == expected
    journal.create(context, "Rain.")
    for expected in (1, 2):
        read_ahead(context)
        assert len(reads) == expected


def test_a_leap_day_is_remembered_on_the_28th_of_other_years():
    leap = date(2024, 2, 29)
    assert anniversaries(date(2025, 2, 28), days_column([leap])) == [leap]
    assert anniversaries(date(2028, 2, 28), days_column([leap])) == []


def test_chat_answers_for_the_days_that_were_asked_for_or_asks_back(client, context, old_account):
    def card(message):
        return client.answer("chat", message, None)["card"]

    assert card("what did I do on 17 March 2021")["headline"] == (
        "On Wednesday, Mar 17, 2021: Harbour Kite Shop ($12.00)."
    )
    late = card("what did I do on 17 March")
    assert late["kind"] == "unknown"
    assert "Open Mar 17, 2021" in [action["label"] for action in late["actions"]]
    assert diary_cards.answer(context, "what happened in 1415", None).card.kind == "unknown"
    assert card("what did I do on 31 February")["kind"] == "clarify"
    assert diary_cards.answer(context, "what did I do on 3 May 2020 and 9 June 2021", None).card.kind == "clarify"

    client.post("/api/schedule", json={"title": "Ana's wedding", "start": "2021-03-18T14:00"})
    for words, day in (("at", 18), ("the day before", 17)):
        found = diary_cards.answer(context, f"what did I do {words} the wedding", None).card
        assert found.data["start"] == found.data["end"] == date(2021, 3, day)


def test_the_sample_has_a_whole_year_and_was_never_overdrawn(context):
    fill_sample(context, "UTC")
    assert len(Diary(context).period(date(2024, 6, 1), date(2025, 5, 20), standouts="month").days) == 12
    assert len(Diary(context).on_this_day(context.today)) == 2
    rows = engine.run(Query(dataset="balances"), queries.tables(context)).rows
    assert rows.measures["balance"][~rows.fields["account"].among(["Credit card"])].min() > 0
