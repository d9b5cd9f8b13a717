from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memory
from core.errors import Problem, Unclear
from core.query import Span
from features.kitchen.logic import meals as reading
from features.kitchen.services import meals
from features.kitchen.tools import meal_question
from tests.support.asking import asking

NOW = datetime(2025, 5, 20, 20)
YESTERDAY = Span(datetime(2025, 5, 19), datetime(2025, 5, 20))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I had lentil soup for dinner last night", [("lentil soup", "dinner", "19 19:00")]),
        ("Ran 5k, then had lentil soup, remind me to stretch at 8", [("lentil soup", "dinner", "20 20:00")]),
        ("Yesterday I ate 2 eggs and toast at 7:30am", [("2 eggs and toast", "breakfast", "19 07:30")]),
        ("For lunch I had a tuna sandwich", [("tuna sandwich", "lunch", "20 12:30")]),
        ("We had a Sunday roast yesterday", [("Sunday roast", "dinner", "19 19:00")]),
        ("breakfast: oats, lunch: dal", [("oats", "breakfast", "20 08:00"), ("dal", "lunch", "20 12:30")]),
        ("Had a burger with no cheese for dinner at 7", [("burger with no cheese", "dinner", "20 19:00")]),
        ("Lunch: bobotie", [("bobotie", "lunch", "20 12:30")]),
        ("Nice day. We made chicken tikka on Sunday and it was lovely", [("chicken tikka", "dinner", "18 19:00")]),
        (
            "had eggs for breakfast and soup for lunch yesterday",
            [("eggs", "breakfast", "19 08:00"), ("soup", "lunch", "19 12:30")],
        ),
    ],
)
def test_reports_of_meals(text, expected):
    assert [(meal.text, meal.kind, f"{meal.at:%d %H:%M}") for meal in reading.find(text, NOW)] == expected


@pytest.mark.parametrize(
    "text",
    [
        *("I didn’t eat lunch", "Did I have pizza?", "I'll have pasta tomorrow", "She had pizza", "Dinner was great"),
        *("I had a meeting over lunch", "had a coffee with Tom", "I had a fish tank", "had a date with Sam"),
        *("I had a row with Jo at lunch", "days with toast for breakfast"),
        *("I had to buy eggs", "I wish I had pizza", "I had a long walk past the fish market", "I had sushi last year"),
    ],
)
def test_other_talk_logs_nothing(context, text):
    assert meals.log_text(context, text) is None
    assert meals.listed(context, 10)["total"] == 0


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from(["I had", "soup", "for lunch", "tomorrow", "yesterday", "at 8", ",", "and", "dinner:", "ß"])
    )
)
def test_no_meal_lands_on_a_later_day(parts):
    with suppress(Unclear):
        assert all(meal.at.date() <= NOW.date() for meal in reading.read_line(" ".join(parts), NOW))


def test_a_mention_keeps_the_day_of_its_sentence(context):
    [clause] = meals.mentions(context, "Yesterday I ran, then had pho for lunch. Slept well.")
    [meal] = meals.log_line(context, clause, at=datetime(2025, 5, 10, 22))
    assert (meal.text, meal.at) == ("pho", datetime(2025, 5, 9, 12, 30))


def notes(context):
    with context.workspace.read() as db:
        return [row["text"] for row in db.execute("SELECT text FROM notes WHERE source LIKE 'meal:%'")]


def test_a_meals_note_follows_its_edits(context):
    [meal] = meals.log_line(context, "lentil soup for lunch yesterday")
    assert notes(context) == ["Had lentil soup for lunch."]
    meals.change(context, meal.id, "pea soup", None, "dinner")
    assert notes(context) == ["Had pea soup for dinner."]
    assert memory.remembered(context.workspace, context.machine.areas.memory_slices("kitchen"), context.today)[
        "recent_meals"
    ] == ["pea soup"]
    with pytest.raises(Problem, match="not come yet"):
        meals.change(context, meal.id, None, datetime(2025, 6, 1), None)
    meals.delete(context, meal.id)
    assert notes(context) == []


@pytest.mark.parametrize(
    ("query", "kind", "headline"),
    [
        (asking("list", YESTERDAY), "meals", "May 19, 2025: salmon bagel (lunch); lentil soup (dinner)."),
        (asking("list", YESTERDAY, subject="supper"), "meals", "1 dinner on May 19, 2025: lentil soup"),
        (asking("latest", subject="fish"), "meals", "salmon bagel (lunch) on May 19, 2025"),
        (asking("first"), "meals", "on May 6, 2025"),
        (asking("count", subject="lentils"), "meals", "2 meals with “lentils”"),
        (asking("largest"), "meals", "lentil soup (2 meals)"),
        (asking("average", per="week"), "meals", "1.4 meals a week on average from May 6, 2025 to May 20, 2025"),
        (
            asking("compare", subject="soup", other_subject="fish"),
            "meals",
            "2 meals with “soup”, against 1 meal with “fish”",
        ),
        (asking("count", subject="sushi"), "meals", "no meals with “sushi”"),
        (
            asking("count", Span(datetime(2025, 3, 1), datetime(2025, 4, 1))),
            "unknown",
            "knows nothing in March 2025",
        ),
    ],
)
def test_questions(context, query, kind, headline):
    for line in ("lentil soup on May 6", "salmon bagel for lunch yesterday", "lentil soup last night"):
        meals.log_line(context, line)
    card = meal_question.call(context, query).card
    assert (card.kind, headline in card.headline) == (kind, True), card.headline


def test_an_empty_log_knows_nothing(context):
    assert meal_question.call(context, asking("list", YESTERDAY)).card.kind == "unknown"
