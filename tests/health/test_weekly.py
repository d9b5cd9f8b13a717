from datetime import timedelta

import pytest

import memory
from features.health.services import asking, editing, history, weekly
from features.shared.goals import add_goal


def train(context, weekdays):
    for day in (context.today - timedelta(days=back) for back in range(1, 37)):
        if day.weekday() in weekdays:
            editing.log_text(context, f"ran 5 km on {day}")


@pytest.mark.parametrize(("weekdays", "planned"), [((), 3), ((5,), 2), ((1, 5), 2), ((0, 1, 3, 4, 5), 5)])
def test_the_plan_follows_the_usual_week(context, weekdays, planned):
    train(context, weekdays)
    assert history.per_week(context) == planned


def test_a_number_of_ones_own_overrules_the_usual_week(context):
    train(context, (0, 1, 3, 4, 5))
    memory.update_profile(context.workspace, workouts_per_week=2)
    assert history.per_week(context) == 2
    add_goal(context, "fitness", {"workouts_per_week": 3})
    assert history.per_week(context) == 3


def test_a_question_about_the_weekly_goal_gets_its_progress(context):
    train(context, (0, 2, 4))
    memory.update_profile(context.workspace, workouts_per_week=4)
    assert asking.plan(context, None, "am I on track with my workouts?").card.headline == (
        "You did 1 workout this week, and your goal is 4. That leaves 3 to do in 6 days."
    )
    assert weekly.progress(context, "did I hit my workout goal last week?").card.headline == (
        "You did 3 workouts in the week from May 12, 2025, 1 short of your goal of 4."
    )
    assert weekly.progress(context, "is my marathon training on track?") is None
