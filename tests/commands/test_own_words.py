"""Whole messages, as people type them, on Tuesday May 20."""

import pytest

from features.health.services import history
from features.schedule.services import calendar
from tests.assistant.conftest import Talk


@pytest.fixture
def say(context):
    return Talk(context)


def wrote(card):
    return any(action["label"] == "Undo" for action in card["actions"]) or any(map(wrote, card["parts"]))


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("first swim in ages! arms like noodles but managed 800m in 25 min", ("swim", 0.8, 25)),
        ("went out on the bike, horrible headwind, ended up doing 35km in 1h30", ("ride", 35, 90)),
        ("finally dragged myself out for a run, 4km, 25 minutes", ("run", 4, 25)),
        ("swam 40 lengths of a 25m pool in half an hour", ("swim", 1, 30)),
    ],
)
def test_figures_apart_from_their_activity(context, say, text, logged):
    say(text)
    [one] = history.log(context)
    assert (one.workout.type, one.workout.km, one.workout.minutes) == logged


def test_reps_at_a_load(context, say):
    say("squats 8 at 60, 6 at 70, 4 at 80")
    assert [(one.reps, one.kg) for one in history.log(context)[0].workout.sets] == [(8, 60), (6, 70), (4, 80)]


def test_the_same_again_on_another_day(context, say):
    say("walked 3 km on sunday and again today")
    assert sorted((one.day.day, one.workout.km) for one in history.log(context)) == [(18, 3), (20, 3)]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("vet 2moro at 3 no wait 4", "05-21 16:00"),
        ("haircut friday 1530", "05-23 15:30"),
        ("eye test thursday half 2", "05-22 14:30"),
        ("vet friday week at 10am", "05-30 10:00"),
        ("car service on the 27th, drop off at 8:30am", "05-27 08:30"),
    ],
)
def test_a_plan_starts_when_it_was_meant_to(context, say, text, start):
    say(text)
    [one] = calendar.between(context, calendar.days_from_today(context, 30))
    assert f"{one.start:%m-%d %H:%M}" == start


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ran 5k ayer", "ayer"),
        ("ran 5k on my birthday", "birthday"),
        ("ran 5k the other day", "the other day"),
        ("went for a run, so cold, somehow lasted a whole 40 minutes", "40 minutes"),
        ("had soup for lunch the other day", "the other day"),
    ],
)
def test_unread_words_are_named_and_nothing_is_stored(say, text, words):
    card = say(text)["card"]
    assert words in card["headline"]
    assert not wrote(card)


@pytest.mark.parametrize(
    "text",
    [
        "I've got a 10k tomorrow and need a dinner idea",
        "big meeting tomorrow at 9, any tips for sleeping well",
        "I've a half marathon on saturday, give me a light workout",
        "got a meeting at 12 tomorrow so keep the workout short",
        "parents visiting on sunday, dinner ideas",
        "exam on friday at 9, so nervous",
        "got a 5k on saturday, how should I train",
        "80kg is my dream squat",
        "sun sets at 4pm today",
        "rent was 1200 actually",
    ],
)
def test_a_remark_or_the_background_of_a_question_writes_nothing(say, text):
    assert not wrote(say(text)["card"])


@pytest.mark.parametrize(
    ("before", "text", "result"),
    [
        ("add coffee to the shopping list", "take coffee off my grocery list", "Took coffee off"),
        ("add tea to the shopping list", "chuck eggs on the shopping list", "Added eggs"),
        ("ran 5k yesterday", "oops the run was 6k", "It is now: run, 6 km"),
        ("add rice to the pantry", "used up the last of the rice", "Took rice out"),
        ("dentist thursday at 2pm", "the dentist is at 3 not 2", "May 22, 2025 at 3:00 pm"),
        ("lunch with Sara friday at 12:30", "make lunch with Sara a weekly thing", "12:30 pm, every week"),
        ("paid 20 cash for a taxi yesterday", "the taxi was 25 not 20", "$25.00"),
        ("set my groceries budget to 400", "I want to keep eating out under 150 a month", "Restaurants is now $150"),
    ],
)
def test_a_change_in_a_later_chat(context, before, text, result):
    Talk(context)(before)
    card = Talk(context)(text)["card"]
    assert result in card["headline"]
    assert wrote(card)
