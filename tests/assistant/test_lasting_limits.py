"""A passing remark stores no limit, and a real one is kept, whatever stands beside it."""

from pathlib import Path

import pytest

from core.language.examples import read_examples
from features.health.logic.noticing import is_lasting
from features.health.services import injuries
from features.notes.services import profile_limits

REMARKS = read_examples([Path(__file__).with_name("remarks.txt")])


def kind_of_limit(context, text):
    if any(map(is_lasting, injuries.notice(context, text))):
        return "training"
    return "food" if profile_limits.stated(text) and profile_limits.stated(text)[0].field != "injury_limits" else "none"


@pytest.mark.parametrize("kind", ["none", "training", "food"])
def test_each_remark_is_taken_as_it_was_meant(context, kind):
    texts = [text for text, label in REMARKS if label == kind]
    assert texts
    assert [text for text in texts if kind_of_limit(context, text) != kind] == []


@pytest.mark.parametrize(
    "message",
    [
        "i've got 20 mins and no gym what should i do",
        "legs were dead but got through 6k",
        "it's pouring so no ride for me",
        "dad had chest pains and is in hospital",
        "I've only got half an hour for a run",
    ],
)
def test_chat_keeps_no_limit_from_a_remark(say, context, message):
    say(message)
    assert injuries.concerns(context) == []


def test_time_to_spare_is_no_workout(say):
    assert say("I've only got half an hour for a run")["card"]["kind"] != "workout_logged"


def test_an_injury_beside_a_circumstance_is_kept(say, context):
    say("got 20 mins and a bad knee, what should i do")
    assert [one.finding.parts for one in injuries.concerns(context)] == [{"knee"}]


@pytest.mark.parametrize(
    ("message", "food"), [("no fish tonight, I'm allergic to it", "fish"), ("eggs make me really ill", "eggs")]
)
def test_a_food_that_harms_is_an_allergy_and_no_illness(say, context, message, food):
    say(message)
    assert (context.profile.allergies, context.profile.injury_limits) == ([food], [])


@pytest.mark.parametrize(
    "messages",
    [
        ["workouts in december excluding yoga, how many?"],
        ["total training hours, not counting walks"],
        ["km last week, no hikes"],
        ["runs under 10k only, how many"],
        ["workouts in november", "no yoga"],
    ],
)
def test_a_filter_on_past_workouts_is_no_limit(say, context, client, messages):
    client.post("/api/workouts", json={"type": "run", "date": "2026-11-03", "minutes": 30, "distance_km": 5})
    cards = [say(message)["card"] for message in messages]
    assert cards[-1]["kind"] == "training"
    assert injuries.concerns(context) == []


@pytest.mark.parametrize(
    "message", ["no running", "no runs over 5k", "bad knee so no running, how many runs last month"]
)
def test_a_ban_is_kept_though_a_query_could_read_it(say, context, message):
    say(message)
    assert injuries.concerns(context)


def test_a_warning_sign_is_sent_to_a_doctor_at_once(say):
    assert say.headline("my chest goes tight and it spreads down my left arm").startswith("Please see a doctor.")
    assert "doctor" not in say.headline("I sprained my ankle")
