"""What the model is given to say: only what the card leaves out."""

from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest
from dateutil.relativedelta import relativedelta

import memory
import rag
from assistant import answering, points
from assistant.prompts import panel_opening
from core.cards import Answer, Card, Fact
from core.db import projects
from core.db.notes import Note
from features.health import connections
from features.health.services import editing
from features.schedule.logic.plans import Plan
from features.schedule.services import calendar
from features.shared.context import Context
from features.shared.goals import Goal, add_goal
from server.workspaces import fill_sample
from tests.money.helpers import import_text


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"now": datetime(2025, 5, 20, 9)})


def said(context, name):
    answer = points.with_points(context, context.machine.areas.answers[name](context))
    return [fact.text for fact in answer.facts]


def note(context, text, days_ago=3, **fields):
    return rag.add_notes(context.workspace, [Note(text, context.now - timedelta(days=days_ago), **fields)])[0]


def event(context, title, day, hour):
    return calendar.save(context, Plan("event", title, datetime(2025, 5, day, hour), "UTC", 60))[0]


@pytest.fixture
def statement(context):
    """Half a year of an unused service that charges on the 23rd, and $60 of groceries a week."""
    rows = [(date(2025, 4, 23) - relativedelta(months=n), "HULU", -15) for n in range(6)]
    rows += [(date(2025, 5, 19) - timedelta(weeks=n), "KROGER #12", -55 - 10 * (n % 2)) for n in range(28)]
    import_text(context, "Date,Description,Amount\n" + "".join(f"{d},{name},{x}.00\n" for d, name, x in sorted(rows)))
    note(context, "I never watch Hulu any more")


def test_the_review_gains_the_next_charge_and_what_the_saving_buys(context, statement):
    assert said(context, "money_review") == [
        "Hulu charges again on Friday, so cancel it first.",
        "Cancelling Hulu would pay for about 3 weeks of your groceries a year.",
    ]


def test_a_cancellation_is_measured_against_what_a_goal_still_needs_by_its_date(context, statement):
    add_goal(context, "saving", {"name": "Japan", "amount": 1000, "saved": 700, "date": date(2025, 11, 19)})
    point = 'Cancelling Hulu would cover 30% of what you still need for "Japan" by Nov 19, 2025.'
    assert said(context, "money_review")[1] == point


@pytest.mark.parametrize(
    ("due", "share"),
    [(date(2025, 5, 22), None), (date(2025, 5, 23), "15%"), (date(2030, 1, 1), "all"), (None, "all")],
)
def test_only_charges_that_fall_due_before_a_goal_count_toward_it(context, statement, due, share):
    add_goal(context, "saving", {"name": "Japan", "amount": 100, "date": due})
    when = "in a year" if share == "all" else "by May 23, 2025"
    point = f'Cancelling Hulu would cover {share} of what you still need for "Japan" {when}.'
    assert [text for text in said(context, "money_review") if "Japan" in text] == ([point] if share else [])


@pytest.fixture
def runner(context):
    """Runs on Mondays, Wednesdays and Fridays, so last Wednesday's drops out of the count tomorrow."""
    for back in range(40):
        if back % 7 in (1, 4, 6):
            editing.log_text(context, f"ran 5 km on {context.today - timedelta(days=back):%B %d}")
    memory.update_profile(context.workspace, workouts_per_week=4)
    add_goal(context, "race", {"name": "Bay 10K", "distance_km": 10, "date": date(2025, 7, 20)})


def test_a_count_of_workouts_names_its_days_and_agrees_with_the_weekly_review(context, runner):
    assert said(context, "health_recommend")[-1] == (
        "Your run tomorrow would make 3 workouts in 7 days against a goal of 4."
    )
    assert said(context, "weekly_review") == [
        'Your run tomorrow builds toward "Bay 10K", which is in about 9 weeks.',
        "You did 3 workouts in the last 7 days against a goal of 4.",
    ]
    memory.update_profile(context.workspace, workouts_per_week=3)
    assert said(context, "health_recommend")[-1] == "Your run tomorrow would meet your goal of 3 workouts a week."


@pytest.mark.parametrize("name", ["health_recommend", "money_review", "daily_brief", "weekly_review"])
def test_the_check_passes_points_about_goals(context, fake_chat, statement, runner, name):
    add_goal(context, "saving", {"name": "Japan", "amount": 300, "date": date(2025, 11, 19)})
    first, *others = said(context, name)
    fake_chat.replies = [first, " ".join(others)]
    last = list(answering.stream(context, context.machine.areas.answers[name](context), 0))[-1]
    assert last.text == " ".join([first, *others])


def test_with_nothing_to_cancel_a_goal_shows_what_is_left(context):
    import_text(context, "Date,Description,Amount\n" + "".join(f"2025-0{n}-09,HULU,-15.00\n" for n in range(1, 6)))
    add_goal(context, "saving", {"amount": 1000, "saved": 700})
    assert said(context, "money_review") == ["You still need about $300 for your saving goal."]


def test_an_overspent_budget_is_said_first_of_all_but_a_charge(context, statement):
    memory.update_profile(context.workspace, monthly_budget=100)
    assert said(context, "money_review")[1] == "You are about $75 over this month's budget."


def test_a_session_is_planned_around_the_calendar_but_not_around_itself(context):
    noun = context.machine.areas.answers["health_recommend"](context).facts[0].subject
    event(context, f"Club {noun}", 21, 7)
    assert "plan your" not in " ".join(said(context, "health_recommend"))
    event(context, "Parents' evening", 21, 18)
    assert (
        said(context, "health_recommend")[0]
        == f'You have "Parents\' evening" tomorrow at 6 pm, so plan your {noun} around it.'
    )


def test_dinner_knows_of_the_evening_and_names_the_event_as_a_source(context):
    plan = event(context, "Pub quiz", 20, 19)
    answer = context.machine.areas.answers["food_recommend"](context)
    quickest = min(answer.card.data["shortlist"][:3], key=lambda recipe: recipe["minutes"])
    pointed = points.with_points(context, answer)
    assert (
        pointed.facts[0].text
        == f'You have "Pub quiz" at 7 pm, and {quickest["name"]} takes only {quickest["minutes"]} minutes.'
    )
    assert f"plan:{plan.id}" in pointed.card.sources
    event(context, "Dinner at Ola's", 20, 18)
    assert (
        said(context, "food_recommend")[0]
        == 'You have "Dinner at Ola\'s" at 6 pm, so you may not need to cook tonight.'
    )


@pytest.mark.parametrize(
    ("kind", "target", "activity", "point"),
    [
        ("race", {"distance_km": 10}, "run", 'Your run tomorrow builds toward "Bay 10K", which is in about 9 weeks.'),
        ("race", {"distance_km": 10}, "swim", None),
        (
            "lift",
            {"exercise": "Squat", "weight_kg": 100},
            "strength",
            "Your top set of squat tomorrow would be 80% of your goal.",
        ),
        ("lift", {"exercise": "Front Squat", "weight_kg": 100}, "strength", None),
    ],
)
def test_a_session_names_the_goal_that_it_serves(context, monkeypatch, kind, target, activity, point):
    goal = Goal(1, kind, "Bay 10K", context.today, date(2025, 7, 20), SimpleNamespace(**target))
    monkeypatch.setattr(connections, "all_goals", lambda _, wanted: [goal] if wanted == kind else [])
    sets = [{"exercise": "Squat", "weight_kg": kg} for kg in (40, 80)] if activity == "strength" else []
    card = Card("session", "", data={"day": date(2025, 5, 21), "session": {"type": activity, "sets": sets}})
    assert [one.text for one in connections.of_session(context, Answer(card))] == ([point] if point else [])


@pytest.mark.parametrize("title", ['Say "all is paid"', "Done. All is paid", "A title that runs on and on, " * 3])
def test_a_title_that_could_read_as_advice_is_left_out(context, title):
    event(context, title, 20, 19)
    assert said(context, "food_recommend")[0].startswith("You have an event at 7 pm")


def test_the_brief_names_an_event_once(context):
    event(context, "Pub quiz", 20, 19)
    assert " ".join(said(context, "daily_brief")).count("Pub quiz") == 1


def on_swimming(context):
    answer = Answer(Card("session", "Tomorrow: a swim."), "health", [Fact("It is your usual day.", "swim")])
    return [fact.text for fact in points.with_points(context, answer).facts]


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("I swim best before breakfast #pool", "You noted that you swim best before breakfast."),
        ("Ola wants to swim with me", "You noted that Ola wants to swim with you."),
        ("The boiler needs a service", "It is your usual day."),
        ("No swimming tomorrow", "It is your usual day."),
        ("We swim in the lake", "It is your usual day."),
        ("I can swim " + "a very long way, " * 8 + "but must not", "It is your usual day."),
    ],
)
def test_a_note_is_said_back_only_if_it_names_the_subject_and_reads_the_same_today(context, text, point):
    note(context, text)
    assert on_swimming(context) == [point]


def test_nothing_crosses_the_wall_of_an_isolated_project(context):
    with context.workspace.write() as db:
        inside = Context(context.machine, context.workspace, projects.insert(db, "Secret", isolated=True))
    note(context, "I swim at the lido", project=inside.project)
    event(context, "Pub quiz", 20, 19)
    assert on_swimming(context) == ["It is your usual day."]
    assert on_swimming(inside) == ["You noted that you swim at the lido."]
    dinners = context.machine.areas.answers["food_recommend"](context)
    assert "quiz" not in str(points.with_points(inside, dinners).facts)


@pytest.mark.parametrize("name", ["food_recommend", "health_recommend", "money_review", "daily_brief"])
def test_explain_says_something_that_the_card_does_not(context, fake_chat, name):
    fill_sample(context, "UTC")
    answer = context.machine.areas.answers[name](context)
    answer = Answer(answer.card, answer.area, answer.facts)
    wanted = [fact.text for fact in points.with_points(context, answer).facts]
    fake_chat.replies = [wanted[0], " ".join(wanted[1:])]
    assert list(answering.stream(context, answer, 0))[-1].text == " ".join(wanted)
    assert fake_chat.requests[0].messages[-1].fresh == wanted[0]
    assert not any(point in str(answer.card) for point in wanted)


def test_the_other_points_follow_only_what_was_shown_of_the_first(context, fake_chat, statement):
    fake_chat.replies = ["Hulu costs $99.", said(context, "money_review")[1]]
    last = list(answering.stream(context, context.machine.areas.answers["money_review"](context), 0))[-1]
    assert last.text == "Cancelling Hulu would pay for about 3 weeks of your groceries a year."
    assert "$99" not in str(last.stats["prompt"])


def test_a_plain_figure_stands_alone(context, fake_chat):
    answer = Answer(Card("money", "You spent $12."), "money", [Fact("You spent $12.")])
    assert list(answering.stream(context, answer, 0))[-1].done
    assert fake_chat.requests == []


def test_when_nothing_survives_the_card_stands_alone_with_no_word_of_the_check(context, fake_chat, statement):
    fake_chat.replies = ["Hulu costs $99 a month."]
    last = list(answering.stream(context, context.machine.areas.answers["money_review"](context), 0))[-1]
    assert (last.text, last.notice, len(last.rejected)) == ("", "", 1)


def test_a_new_record_leaves_only_the_points_to_read(context):
    before = panel_opening(context, "money")
    import_text(context, "Date,Description,Amount\n" + "".join(f"2025-0{n}-09,HULU,-15.00\n" for n in range(1, 6)))
    assert panel_opening(context, "money") == before
