"""Tools that take no query keep to a message's conditions, or name them. It is Monday 2027-01-04, in the sample."""

from datetime import datetime

import pytest

from app import AREAS
from core.runtime.models import Models
from core.runtime.settings import Settings
from core.runtime.slot import Slot
from features.kitchen.logic.recipes import built_in
from features.kitchen.services import week
from features.shared.context import Machine
from server.workspaces import Workspaces
from tests.assistant.conftest import Talk
from tests.support.fakes import FakeEmbedder


@pytest.fixture(scope="module")
def sample(tmp_path_factory, encoder, reranker):
    now = datetime(2027, 1, 4, 9)
    settings = Settings(data_dir=tmp_path_factory.mktemp("data"), now=now, model="none", write_ahead=False)
    models = Models(
        embedding=Slot.holding("fake-embedder", FakeEmbedder()),
        encoder=Slot.holding("minilm", encoder),
        reranker=Slot.holding("reranker", reranker),
    )
    workspaces = Workspaces(Machine(settings, models, AREAS))
    yield workspaces.sample()
    workspaces.close()


@pytest.fixture
def ask(sample):
    return Talk(sample)


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("how many calories in 2 slices of pizza without cheese", "without cheese"),
        ("how many calories did I eat on weekends last month", "on weekends"),
        ("any deals on chicken under $5", "under $5"),
        ("what will my balance be at the end of the month if I don't get paid", "if i do not get paid"),
        ("can i afford a 1200 laptop if i cancel netflix", "if i cancel netflix"),
        ("when am I free tomorrow apart from the gym", "apart from the gym"),
    ],
)
def test_a_condition_that_a_tool_cannot_keep_is_named_in_a_question(ask, message, named):
    card = ask(message)["card"]
    assert card["kind"] == "clarify"
    assert f"“{named}”" in card["headline"]


def test_the_offer_leaves_the_condition_out(ask):
    (offer,) = ask("calories in a banana without the peel")["card"]["actions"]
    assert offer["body"] == {"text": "calories in a banana"}


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ("can i afford a 400 bike without going overdrawn", "After paying $400.00 today"),
        ("can i afford a 900 sofa after payday", "After paying $900.00 on Jan 16, 2027"),
        ("can I afford 30 a week", "After paying $130.00 a month"),
        ("how much will i spend on groceries next month", "on groceries in February 2027"),
        ("am I free any day next week except monday", "On Tuesday, Jan 12, 2027"),
        ("when am i free this week, not mornings", "free from 12:00 pm"),
        ("when am i free friday but not before 2", "On Friday, Jan 8, 2027 you are free from 2:00 pm"),
        ("am I free monday or tuesday next week", "On Monday, Jan 11, 2027"),
        ("find me 90 minutes before friday", "There is room on Tuesday, Wednesday and Thursday too"),
        ("when are me and sam both free", "only your own schedule"),
        ("how many weekdays until march 1", "40 weekdays"),
        ("how many months until christmas", "11 months and 21 days"),
        ("how many days from March 3 to April 2", "30 days"),
        ("what can i use instead of eggs and butter in brownies", "In place of butter"),
        ("how much protein did i get from chicken last week", "cannot total one food"),
        ("what's on sale next week", "only the deals that run now"),
        ("protein at dinner last week", "g of protein a day"),
        ("what's my name", "Your name is Sam"),
        ("how do i delete a workout", "Say which record"),
    ],
)
def test_the_answer_keeps_to_what_was_asked(ask, message, told):
    assert told in ask.headline(message)


@pytest.mark.parametrize(
    ("foods", "safe"), [("rice and peanuts", False), ("rice and zorbs", None), ("rice and eggs", True)]
)
def test_of_several_foods_the_worst_verdict_stands(ask, foods, safe):
    assert ask(f"can I eat {foods}")["card"]["data"]["safe"] is safe


@pytest.mark.parametrize("message", ["whats your name", "what name were you given", "what's my sister's name"])
def test_anothers_name_is_not_the_users(ask, message):
    assert ask(message)["card"]["kind"] != "profile"


def test_how_often_to_eat_a_food_is_no_question_of_allergy_unless_it_is_ruled_out(ask):
    assert ask("can I eat 2 eggs a day")["card"]["kind"] != "food_check"
    assert ask("can I eat peanuts before a run")["card"]["data"]["safe"] is False


def test_picks_say_what_they_could_not_go_by(ask):
    (note,) = ask("what should I cook tomorrow if it's cold")["card"]["parts"]
    assert "cannot pick by “if it is cold”" in note["headline"]


def test_picks_can_be_turned_down_opened_and_counted(ask):
    first = [item["title"] for item in ask("something with chicken for dinner")["card"]["items"]]
    second = [item["title"] for item in ask("something else")["card"]["items"]]
    assert second
    assert not set(first) & set(second)
    assert ask.headline("the second one").startswith(second[1])
    assert ask.headline("how many calories is that").startswith(f"A serving of {second[1]}")


def test_a_guests_allergy_binds_the_weeks_plan(say, context):
    say("my friend is allergic to dairy and is staying all week")
    say("plan my dinners for the week")
    planned = week.dinners(context).values()
    assert len(planned) == 7
    assert not any("milk" in built_in()[dinner.recipe.id].tags for dinner in planned)
    assert not context.profile.allergies


def test_a_clash_is_found_among_all_events_or_those_named(say):
    for plan in ("dentist tomorrow at 3pm", "haircut tomorrow at 3:15pm", "piano lesson tomorrow at 7pm"):
        say(f"add {plan}")
    assert "Dentist and Haircut overlap" in say.headline("do I have any clashes tomorrow")
    assert say.headline("does the piano lesson clash with anything").startswith("No events overlap with Piano lesson")


def test_a_payment_that_was_taken_twice_is_found(say, client):
    rows = ["2026-12-01,KROGER #12,-40.00", "2026-12-08,COSTCO WHSE #4,-110.00", "2026-12-09,COSTCO WHSE #4,-110.00"]
    client.upload("/upload/transactions", "\n".join(["Date,Description,Amount", *rows]))
    assert "$110.00 on Dec 8, 2026 and Dec 9, 2026" in say.headline("was I charged twice for anything")
    assert say.headline("did kroger charge me twice").startswith("No.")


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ("the gym is closed, what should i train", "cannot plan by “the gym is closed”"),
        ("too hot to run, what should i do instead", "cannot plan by “too hot to run”"),
        ("what's going off in the fridge", "nothing about “going off”"),
        ("what's my name and what day is it", "Your name is Sam. Today is Monday"),
        ("how much fuel do i have left", "I don't have that"),
        ("what can you do about money", "I total your spending"),
        ("how can you help me with cooking", "I suggest dinners"),
        ("what do i have going on for 12/03/2019", "could be day first or month first"),
        ("what's your name", "I'm LifeOS"),
    ],
)
def test_no_part_of_a_question_is_passed_over(ask, message, told):
    assert told in ask.headline(message)


def test_two_days_swap_their_dinners(say, context):
    say("plan my dinners for the week")
    before = [dinner.recipe.id for _, dinner in sorted(week.dinners(context).items())]
    say("swap wednesday and thursday's dinners")
    after = [dinner.recipe.id for _, dinner in sorted(week.dinners(context).items())]
    assert after == [*before[:2], before[3], before[2], *before[4:]]


def test_a_ride_that_is_praised_is_logged_once(say):
    told = "yesterday's ride was lovely, 30km in 75 min"
    assert say.headline(told) == "Logged for Jan 3, 2027: ride, 30 km in 75 min."
    assert say(told)["card"]["kind"] != "workout_logged"


def test_a_party_with_an_open_end_has_its_start(say):
    assert "Jan 23, 2027 at 8:00 pm" in say.headline("Sam's party is on the 23rd from 8 till late")


def test_a_plan_is_moved_by_a_polite_question(say):
    say("add lunch with Sara on thursday at 12")
    assert say.headline("can we do lunch with Sara an hour later").endswith("Jan 7, 2027 at 1:00 pm.")
