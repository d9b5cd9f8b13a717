from datetime import datetime

import pytest

from core.errors import Unclear
from features.schedule.logic.lines import read_plans

NOW = datetime(2025, 5, 20, 9, 30)


@pytest.mark.parametrize(
    ("text", "kind", "title", "start", "minutes", "repeat"),
    [
        ("Remind me to renew my passport on Friday at 3pm", "reminder", "Renew my passport", "05-23T15:00", 0, ""),
        ("remind me tomorrow to call the bank", "reminder", "Call the bank", "05-21T09:00", 0, ""),
        ("can you remind me in 20 minutes about the oven?", "reminder", "The oven", "05-20T09:50", 0, ""),
        ("remind me to stretch every evening at 8", "reminder", "Stretch", "05-20T20:00", 0, "FREQ=DAILY"),
        ("remind me to stretch every morning at 8", "reminder", "Stretch", "05-21T08:00", 0, "FREQ=DAILY"),
        ("yoga every Monday and Thursday at 6pm", "event", "Yoga", "05-22T18:00", 60, "FREQ=WEEKLY;BYDAY=MO,TH"),
        ("schedule dentist tomorrow at 2pm for 45 minutes", "event", "Dentist", "05-21T14:00", 45, ""),
        ("put lunch with Ana in my calendar Friday 12-2pm", "event", "Lunch with Ana", "05-23T12:00", 120, ""),
        ("I have a conference from June 3 to June 5", "event", "Conference", "06-03T00:00", 3 * 1440, ""),
        ("add buy stamps to my to-do list", "todo", "Buy stamps", None, 0, ""),
        ("supper with Jo on Thursday at 8", "event", "Supper with Jo", "05-22T20:00", 60, ""),
        ("book fair on Saturday from 10 to 4", "event", "Book fair", "05-24T10:00", 360, ""),
        ("remind me Thursday to pack for Sunday", "reminder", "Pack for Sunday", "05-22T09:00", 0, ""),
        ("remind me an hour before my train on Friday at 6pm", "reminder", "My train", "05-23T17:00", 0, ""),
        ("quiz on the second Monday of each month at 8", "event", "Quiz", "06-09T20:00", 60, "FREQ=MONTHLY;BYDAY=2MO"),
        ("work 9 to 5 Mon-Thu", "event", "Work", "05-21T09:00", 480, "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH"),
        ("every other Monday cleaner at 10", "event", "Cleaner", "05-26T10:00", 60, "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO"),
        ("judo daily at 5pm for two weeks", "event", "Judo", "05-20T17:00", 60, "FREQ=DAILY;UNTIL=20250602T235959"),
        ("remind me to send the weekly report tomorrow", "reminder", "Send the weekly report", "05-21T09:00", 0, ""),
        ("I need to do the ironing", "todo", "Do the ironing", None, 0, ""),
        ("quiz night on Friday 7.30 to 9pm", "event", "Quiz night", "05-23T19:30", 90, ""),
        ("vet two weeks on Friday at 3pm", "event", "Vet", "06-06T15:00", 60, ""),
        ("call with Jo tomorrow 2-2.30", "event", "Call with Jo", "05-21T14:00", 30, ""),
        ("Christmas party on 18 December at 7", "event", "Christmas party", "12-18T19:00", 60, ""),
        ("提醒我明天下午3点开会", "reminder", "开会", "05-21T15:00", 0, ""),
    ],
)
def test_a_line_becomes_a_plan(text, kind, title, start, minutes, repeat):
    [plan] = read_plans(text, NOW, "UTC")
    wanted = start and datetime.fromisoformat(f"2025-{start}")
    assert (plan.kind, plan.title, plan.start, plan.minutes, plan.repeat) == (kind, title, wanted, minutes, repeat)


def test_an_unclear_date_is_not_guessed():
    with pytest.raises(Unclear, match="day first or month first"):
        read_plans("dentist on 03/06/2025 at 3pm", NOW, "UTC")


def test_two_times_a_day_are_two_plans():
    found = read_plans("remind me to use the drops daily at 11am and 9pm", NOW, "UTC")
    assert [(plan.title, plan.start.hour) for plan in found] == [("Use the drops", 11), ("Use the drops", 21)]


@pytest.mark.parametrize(
    ("text", "question", "reply", "start"),
    [
        ("remind me tomorrow", "What should I remind", "ring Bo", "05-21T09:00"),
        ("vet on June 31 at 3pm", "not a day", "June 30", "06-30T15:00"),
        ("vet on Friday June 3 at 3pm", "is a Tuesday", "June 6", "06-06T15:00"),
        ("tennis on Friday at 7", "morning or the evening", "in the evening", "05-23T19:00"),
        ("vet next week", "which day", "Thursday", "05-29T00:00"),
        ("add the vet to my calendar", "When is", "tomorrow at 2", "05-21T14:00"),
    ],
)
def test_a_reply_completes_an_unclear_line(text, question, reply, start):
    with pytest.raises(Unclear, match=question) as unclear:
        read_plans(text, NOW, "UTC")
    [plan] = read_plans(unclear.value.completes.replace("___", reply), NOW, "UTC")
    assert plan.start == datetime.fromisoformat(f"2025-{start}")


def test_a_time_that_was_read_in_part_is_queried():
    with pytest.raises(Unclear, match="could not place “every”"):
        read_plans("swim on Friday at 6pm every blue", NOW, "UTC")


@pytest.mark.parametrize(
    ("text", "start", "until"),
    [
        ("pottery every Friday in July at 6pm", "07-04", "20250731T235959"),
        ("pottery every Friday at 6pm throughout September", "09-05", "20250930T235959"),
        ("during May pottery daily at 6pm", "05-20", "20250531T235959"),
        ("pottery every Friday at 6pm starting in July", "07-04", ""),
    ],
)
def test_a_repeat_in_a_month_ends_with_it(text, start, until):
    [plan] = read_plans(text, NOW, "UTC")
    assert (plan.title, f"{plan.start:%m-%d}", plan.repeat.partition("UNTIL=")[2]) == ("Pottery", start, until)
