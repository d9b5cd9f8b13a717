"""What people ask in their first weeks, on Monday 2027-01-04."""

from datetime import datetime

import pytest

from core.runtime.clock import Clock
from features.schedule.services import calendar


def statement(*monthly):
    rows = [f"2026-{month:02}-{row}\n" for month in range(7, 13) for row in monthly]
    return "Date,Description,Amount\n" + "".join(rows)


def test_a_reminder_that_repeats_is_one_reminder(say):
    say("remind me to take the bins out every tuesday at 8pm")
    say("remind me to water the fern every day at 8am")
    assert say.headline("what reminders do I have").startswith("You have 2 reminders coming up")
    assert say.headline("what reminders do I have next week").startswith("You have 8 reminders")


def test_bills_to_come_are_counted_once_each(client, say):
    client.upload("/upload/transactions", statement("12,THAMES WATER,-30.00", "20,BRITISH GAS,-70.00"))
    assert say.headline("what bills are coming up").startswith("You have 2 bills")


def test_a_name_is_found_without_its_apostrophe(client, say):
    client.post("/api/schedule", json={"kind": "event", "title": "Mum's birthday", "start": "2027-03-02T12:00"})
    assert "Mar 2, 2027" in say.headline("when's mums birthday")


@pytest.mark.parametrize(
    ("question", "figure"),
    [("how much council tax did i pay last year", "852.00"), ("how much have i put in savings", "1,200.00")],
)
def test_standing_payments_are_added_up(client, say, question, figure):
    rows = ("01,LEEDS CITY COUNCIL CTAX,-142.00", "02,SAVINGS POT,-200.00", "03,HMRC SELF ASSESSMENT,-50.00")
    client.upload("/upload/transactions", statement(*rows))
    assert figure in say.headline(question)


def test_my_month_is_this_month(client, say):
    for day in ("2026-11-03", "2026-12-03", "2027-01-02"):
        client.post("/api/workouts", json={"type": "run", "date": day, "minutes": 30, "distance_km": 5})
    assert "1 run in January 2027" in say.headline("how was my month for running")


def test_best_days_are_named(client, say):
    diary = "full_date,date,weekday,time,mood,activities,note_title,note\n"
    days = "2026-12-05,,,21:00,rad,,,Sledging\n2026-12-06,,,21:00,bad,,,Rain\n"
    client.upload("/upload/journal", diary + days)
    assert say.headline("what were my best days last year") == "By your journal, the best of 2026: Dec 5, 2026."


def test_a_race_with_a_hoped_for_time_is_offered_as_a_goal(say):
    assert "race of 10 km" in say.headline("im doing a 10k race on 15 march, goal 52 minutes")


@pytest.mark.parametrize(
    "question", ["how much was my credit card bill last month", "how much did i pay amex last month"]
)
def test_a_card_bill_is_found_among_transfers(client, say, question):
    client.upload("/upload/transactions", statement("12,THAMES WATER,-30.00", "28,AMERICAN EXPRESS 3773,-410.00"))
    assert "410.00" in say.headline(question)


def test_other_bills_are_not_given_for_a_card_bill(client, say):
    client.upload("/upload/transactions", statement("12,THAMES WATER,-30.00", "28,AMERICAN EXPRESS 3773,-410.00"))
    assert "Thames" not in say.headline("whats my card bill going to be")


def test_what_was_spent_on_someone_is_not_what_they_paid_back(client, say):
    client.upload("/upload/transactions", statement("12,PRESENT FOR PRIYA,-30.00", "14,TESCO,-9.00"))
    assert "You spent" not in say.headline("how much has priya paid me back")


def test_chat_and_the_page_agree_on_a_best_time(client, say):
    for day, km, minutes in (("2026-11-03", 10.1, 58), ("2026-12-03", 10.9, 57)):
        client.post("/api/workouts", json={"type": "run", "date": day, "minutes": minutes, "distance_km": km})
    records = {one["title"]: one["date"] for one in client.get("/api/training/records").json()["cardio"]}
    assert records["Fastest 10K"] == "2026-12-03"
    assert "Dec 3, 2026" in say.headline("whats my 10k pb")


@pytest.mark.parametrize(("hour", "rings"), [("10am", False), ("8pm", True)])
def test_a_reminder_that_was_done_just_before_does_not_ring(context, say, monkeypatch, hour, rings):
    say(f"remind me to take the bins out every monday at {hour}")
    assert say.headline("bins done").startswith("Ticked off")
    monkeypatch.setattr(Clock, "now", lambda *_: datetime(2027, 1, 4, 21))
    assert bool(calendar.due_reminders(context)) == rings


def test_the_list_of_bills_and_the_forecast_expect_the_same_amount(client):
    sizes = zip(range(7, 13), (210, 340, 125, 425, 440, 890), strict=True)
    rows = "".join(f"2026-{month:02}-28,AMERICAN EXPRESS,-{size}.00\n" for month, size in sizes)
    client.upload("/upload/transactions", statement("12,THAMES WATER,-30.00") + rows)
    client.patch("/api/money/accounts/1", json={"balance": "5000", "balance_on": "2026-12-28"})
    listed, expected = (
        client.get("/api/money/bills").json()["bills"],
        client.get("/api/money/forecast").json()["expected"],
    )
    assert {one["amount"] for one in listed + expected if one["merchant"] == "American Express"} == {"-405.00"}
