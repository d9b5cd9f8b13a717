"""Free time and to-dos in chat, on Monday 2027-01-04."""

import pytest

from core.errors import Problem
from features.schedule.services import calendar


@pytest.fixture(autouse=True)
def plans(client):
    for plan in [
        {"title": "Dentist", "start": "2027-01-05T16:00"},
        {"title": "Physio", "start": "2027-01-06T09:00"},
        {"title": "Rome", "start": "2027-01-09T00:00", "all_day": True, "minutes": 2 * 24 * 60},
        {"title": "Bo's birthday", "start": "2027-01-16T00:00", "all_day": True, "repeat": "FREQ=YEARLY"},
        *({"kind": "todo", "title": title} for title in ("Sell the couch", "Renew passport", "Call the bank")),
    ]:
        client.post("/api/schedule", json=plan)


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("am I free Friday at 3pm or tomorrow at 4pm", "On Tuesday, Jan 5, 2027 you have no free half hour."),
        ("am I free Tuesday or Friday at 4pm", "On Tuesday, Jan 5, 2027 you have no free half hour."),
        ("when is my next free weekend", "Saturday, Jan 16, 2027"),
        ("which days are free this week", "Thursday Jan 7 and Friday Jan 8."),
        ("when am I free this week", "All day there is Rome (Jan 9)."),
        ("am I free Wednesday evening after physio", "free from 5:00 pm to 10:00 pm"),
    ],
)
def test_free_time_heeds_every_event(say, question, told):
    assert told in say.headline(question)


@pytest.mark.parametrize("remark", ["I sold the couch", "passport is renewed", "I called the bank about the loan"])
def test_a_remark_offers_to_tick_its_to_do(client, context, say, remark):
    [button] = say(remark)["card"]["actions"]
    assert len(calendar.open_todos(context)) == 3
    assert client.post(button["href"], json=button["body"]).json()["card"]["headline"].startswith("Ticked off")
    assert len(calendar.open_todos(context)) == 2


def test_other_remarks_offer_no_tick(say):
    remarks = ["I haven't sold the couch", "selling the couch is hard", "Ana sold her couch", "I lost my passport"]
    assert [remark for remark in [*remarks, "have I sold the couch?"] if "tick" in say.headline(remark)] == []


def test_a_command_that_fails_half_way_can_be_undone(say, monkeypatch):
    def fail(context, plan):
        calendar.tick(context, plan.id)
        raise Problem("No more.")

    monkeypatch.setattr(calendar, "report_done", fail)
    assert [action["label"] for action in say("tick off renew passport")["card"]["actions"]] == ["Undo"]
