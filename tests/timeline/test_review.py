"""The clock stands at 2025-05-20."""

from datetime import date, timedelta
from statistics import fmean

import pytest

from assistant import chat
from features.timeline.logic.review_periods import ReviewPeriod
from features.timeline.services.review import review


def bank(client, first, last, daily=lambda day: 10):
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    rows = "".join(f"{day},STALL {'ABCDEFGHIJK'[day.toordinal() ** 2 % 11] * 4},-{daily(day)}.00\n" for day in days)
    assert client.upload("/upload/transactions", "Date,Description,Amount\n" + rows).json()["imported"] == len(days)


def read(client, period):
    return client.get("/api/timeline/review", params={"period": period}).json()


def figures(found):
    return {figure["title"]: figure for area in found["areas"] for figure in area["figures"]}


def test_a_whole_month_is_held_against_the_middle_of_the_six_before(client):
    bank(client, date(2024, 1, 1), date(2025, 4, 30), lambda day: {4: 15, 1: 90}.get(day.month, 10))
    spent = figures(read(client, "2025-04"))["Spent"]
    assert (spent["value"], spent["usual"], spent["change"]) == (450, 310, "45% more than usual")


def test_a_month_that_is_not_over_is_held_against_the_same_days(client):
    bank(client, date(2025, 1, 1), date(2025, 5, 20), lambda day: 500 if day.day == 25 else 10)
    found = read(client, "month")
    spent = figures(found)["Spent"]
    assert found["note"].startswith("This month is not over. Its first 20 days")
    assert (spent["value"], spent["usual"], spent["way"]) == (200, 200, "same")


def test_a_month_that_the_statements_cover_in_part_says_so(client):
    bank(client, date(2025, 1, 1), date(2025, 4, 12))
    found = read(client, "month")
    spent = figures(found)["Spent"]
    assert (found["key"], spent["value"], spent["usual"]) == ("2025-04", 120, 120)
    assert spent["gap"] == "Payments are known only for Apr 1 to Apr 12."


def test_a_year_is_compared_over_the_days_that_both_cover(client):
    bank(client, date(2023, 7, 1), date(2024, 12, 31), lambda day: 10 if day.year == 2023 else 12)
    spent = figures(read(client, "2024"))["Spent"]
    assert (spent["value"], spent["change"]) == (366 * 12, "20% more than in 2023")
    assert spent["notes"] == ["Compared over Jul 1 to Dec 31, which both years cover: $2,208 against $1,840."]


def test_a_single_payment_that_explains_a_rise_is_named(client):
    bank(client, date(2025, 1, 1), date(2025, 4, 30), lambda day: 9000 if day == date(2025, 4, 12) else 10)
    assert figures(read(client, "2025-04"))["Spent"]["notes"][1:] == ["One payment on Apr 12 came to $9,000."]
    assert figures(read(client, "2025-03"))["Spent"]["notes"][1:] == []


def test_old_statements_are_reviewed_by_the_year_that_is_named(client):
    bank(client, date(2018, 11, 1), date(2020, 2, 10))

    def said(text):
        return client.post("/api/reading-tools/period_review", json={"text": text}).json()["card"]["headline"]

    for text in ("how was 2019", "review 2019", "how was my 2019", "2019 wrapped"):
        assert said(text).startswith("2019: you spent $3,650"), text
    assert said("how was my month").startswith("February 2020: ")
    assert said("how was 2024").endswith("for 2024. Your records run from Nov 1, 2018 to Feb 10, 2020.")
    assert "“2025”" in said("how was 2019, and how was 2025")


def test_currencies_are_never_added(client):
    rows = "2025-04-02,BAKERY,-10.00,USD\n2025-04-03,BAKERY,-5.00,USD\n2025-04-09,MUSEO,-20.00,EUR\n"
    client.upload("/upload/transactions", "Date,Description,Amount,Currency\n" + rows)
    spent = figures(read(client, "2025-04"))["Spent"]
    assert (spent["value"], spent["notes"]) == (15, ["Also €20.00."])


def test_a_record_beats_all_that_came_before_and_a_write_shows_at_once(client):
    def run(day, km, minutes):
        client.post("/api/workouts", json={"type": "run", "date": day, "minutes": minutes, "distance_km": km})

    for day, km in enumerate([5, 8, 5, 6, 5], 1):
        run(f"2025-03-0{day}", km, 6 * km)
    run("2025-04-02", 7, 44)
    run("2025-04-03", 0.4, 1.5)
    assert read(client, "2025-04")["records"] == []
    run("2025-04-20", 10, 65)
    [record] = read(client, "2025-04")["records"]
    assert [record[key] for key in ("title", "text", "before", "date")] == [
        "Longest run",
        "10 km",
        "8 km",
        "2025-04-20",
    ]


def test_a_log_that_was_not_kept_sets_no_usual(client):
    for day in ("2023-02-01", "2025-04-02", "2025-04-09"):
        client.post("/api/workouts", json={"type": "run", "date": day, "minutes": 30})
    assert figures(read(client, "2025-04"))["Workouts"]["change"] == ""
    assert read(client, "2024-06")["areas"] == []


@pytest.mark.parametrize(
    "period", ["2025-13", "soon", "2025-06", "0001", "9999", "2020-01-01/2024-01-01", "2025-03-09/2025-03-01", "/"]
)
def test_a_period_that_cannot_be_reviewed_is_refused(client, period):
    assert 400 <= client.get("/api/timeline/review", params={"period": period}).status_code < 500


@pytest.mark.parametrize(
    "period", [ReviewPeriod.month_of(date(2025, 4, 1)), ReviewPeriod.year_of(date(2024, 1, 1))], ids=["month", "year"]
)
def test_the_figures_of_the_sample_are_those_of_its_tables(workspaces, period):
    sample = workspaces.sample()
    found = review(sample, period)
    values = {figure.title: figure.value for area in found.areas for figure in area.figures}
    with sample.workspace.read() as db:

        def column(sql):
            return [value for (value,) in db.execute(sql, (str(period.first), str(period.last)))]

        def dated(what, table, condition="1", day="date(at)"):
            return column(f"SELECT {what} FROM {table} WHERE {day} BETWEEN ? AND ? AND {condition} ORDER BY {day}")

        ordinal, not_spending = "date(day + 1721424.5)", "('Income', 'Transfer', 'Savings')"
        wanted = {
            "Workouts": len(dated("id", "workouts")),
            "Distance": sum(dated("km", "workouts", "km")),
            "Training": sum(dated("minutes", "workouts", "minutes")),
            "Sleep": fmean(dated("value", "body_readings", "kind = 'sleep'", "date")),
            "Entries": len(dated("id", "entries")),
            "Mood": fmean(dated("mood_score", "entries", "mood_score IS NOT NULL")),
            "Spent": -sum(dated("amount", "transactions", f"category NOT IN {not_spending}", ordinal)) / 100,
            "Received": sum(dated("amount", "transactions", "category = 'Income'", ordinal)) / 100,
        }
    assert {title: values[title] for title in wanted} == pytest.approx(wanted)
    assert found.best_days


def headline(context, message, chat_id=None):
    *_, last = chat.converse(context, message, chat_id, 0)
    return last.card.kind, last.card.headline


def test_chat_reads_the_period_and_keeps_off_its_neighbours(workspaces):
    sample = workspaces.sample()
    openings = {
        "so how has my month gone": "May 2025 so far: ",
        "how did last year go for me?": "2024: ",
        "review march": "March 2025: ",
        "give me a review of december": "December 2024: ",
        "how have I been feeling of late?": "Over the last 2 weeks, your mood was",
    }
    for message, opening in openings.items():
        assert headline(sample, message)[1].startswith(opening), message
    kinds = {
        "summarise my journal": "journal_summary",
        "how was my week": "weekly_review",
        "why was April so expensive": "money_month",
        "any patterns?": "cross_insights",
        "what does the gym cost me per visit": "gym_cost",
    }
    assert {message: headline(sample, message)[0] for message in kinds} == kinds
