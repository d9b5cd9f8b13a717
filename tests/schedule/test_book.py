from datetime import datetime

import pytest

import memory
from core.query import Span
from core.runtime.clock import Clock
from features.schedule.services import calendar, free_time, questions

CALENDAR = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:call
SUMMARY:Call\\, weekly
DTSTART;TZID=America/New_York:20250303T090000
DTEND;TZID=America/New_York:20250303T093000
RRULE:FREQ=WEEKLY;UNTIL=20250407T130000Z
EXDATE;TZID=America/New_York:20250317T090000
END:VEVENT
BEGIN:VEVENT
UID:call
RECURRENCE-ID;TZID=America/New_York:20250324T090000
SUMMARY:Call, moved
DTSTART:20250325T100000Z
DURATION:PT1H
END:VEVENT
BEGIN:VEVENT
UID:spin
SUMMARY:Spin
DTSTART:20250325T100000Z
RRULE:FREQ=SECONDLY
END:VEVENT
END:VCALENDAR
"""


def starts(client, first, days):
    found = client.get("/api/schedule", params={"start": first, "days": days}).json()["occurrences"]
    return [one["start"][5:16] for one in found]


def test_a_series_follows_its_own_zone_through_daylight_saving_and_an_export(client, context):
    memory.update_profile(context.workspace, timezone="Europe/Berlin")
    report = client.upload("/upload/calendar", CALENDAR.encode()).json()
    assert (report["imported"], len(report["skipped"])) == (2, 1)
    wanted = ["03-03T15:00", "03-10T14:00", "03-25T11:00", "03-31T15:00", "04-07T15:00"]
    assert starts(client, "2025-03-01", 60) == wanted
    exported = client.get("/api/schedule.ics").content
    assert client.upload("/upload/calendar", exported).json() == {"imported": 0, "duplicates": 2, "skipped": []}
    client.delete("/api/data?confirm=erase")
    memory.update_profile(context.workspace, timezone="Europe/Berlin")
    client.upload("/upload/calendar", exported)
    assert starts(client, "2025-03-01", 60) == wanted


def test_a_monthly_plan_on_the_31st_skips_no_month(client):
    client.post("/api/schedule", json={"title": "Invoice", "start": "2025-05-31T09:00", "repeat": "FREQ=MONTHLY"})
    assert starts(client, "2025-05-01", 95) == ["05-31T09:00", "06-30T09:00", "07-31T09:00"]


@pytest.mark.parametrize("rule", ["FREQ=MINUTELY", "FREQ=DAILY;INTERVAL=0", "FREQ=DAILY;COUNT=0", "FREQ=DAILY;X=1"])
def test_a_bad_repeat_rule_is_refused(client, rule):
    assert (
        client.post("/api/schedule", json={"title": "x", "start": "2025-05-31T09:00", "repeat": rule}).status_code
        == 422
    )


def test_clashes_and_free_time(context):
    questions.add_text(context, "dentist tomorrow at 2pm")
    assert "clashes with Dentist" in questions.add_text(context, "haircut tomorrow at 2:30pm").card.headline
    tomorrow = Span(datetime(2025, 5, 21), datetime(2025, 5, 22))
    assert free_time.free_slots(context, tomorrow).card.headline.endswith("8:00 am to 2:00 pm and 3:30 pm to 8:00 pm.")
    assert "Dentist at 2:00 pm and Haircut at 2:30 pm" in questions.agenda(context, tomorrow).card.headline


def test_a_missed_reminder_stays_due_until_dismissed_and_then_comes_again(context):
    plan_id = questions.add_text(context, "remind me to stretch every day at 8pm").card.data["id"]
    assert calendar.due_reminders(context) == []
    context.machine.clock = Clock(datetime(2025, 5, 23, 9))
    assert [one.start for one in calendar.due_reminders(context)] == [datetime(2025, 5, 22, 20)]
    calendar.tick(context, plan_id)
    assert calendar.due_reminders(context) == []
    context.machine.clock = Clock(datetime(2025, 5, 23, 20))
    assert len(calendar.due_reminders(context)) == 1


def test_a_turn_of_a_repeating_to_do_can_be_ticked_and_taken_back(context):
    plan_id = questions.add_text(context, "todo: water the plants every day").card.data["id"]
    today = calendar.days_from_today(context, 1)
    calendar.tick(context, plan_id)
    assert calendar.between(context, today) == []
    calendar.tick(context, plan_id, done=False)
    assert len(calendar.between(context, today)) == 1


@pytest.mark.parametrize(
    ("start", "repeat", "ticked"),
    [("2025-05-23", "FREQ=WEEKLY", datetime(2025, 5, 23)), ("2025-05-10", "FREQ=DAILY", datetime(2025, 5, 20))],
)
def test_a_tick_takes_the_turn_that_is_at_hand(client, context, start, repeat, ticked):
    form = {"kind": "todo", "title": "Water the ferns", "start": f"{start}T00:00", "all_day": True, "repeat": repeat}
    plan_id = client.post("/api/schedule", json=form).json()["plan"]["id"]
    assert calendar.tick(context, plan_id).skipped == [ticked]
