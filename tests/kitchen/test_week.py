from collections import Counter
from datetime import timedelta

import pytest

import memory
from core.errors import Conflict, Problem
from features.kitchen.logic import plan
from features.kitchen.services import meals, pantry, planning, shopping, week
from features.kitchen.tools import shopping_list
from server import workspaces


def planned(context):
    return [dinner.recipe.id for dinner in week.dinners(context).values()]


def put(context, *recipes):
    for day, recipe in zip(week.days(context), recipes, strict=False):
        week.set_day(context, day, recipe)


def listed(context):
    return {entry.name: entry for entry in shopping.entries(context)}


def test_a_week_has_no_repeats_and_shares_ingredients(context):
    planning.make_plan(context)
    recipes = [dinner.recipe for dinner in week.dinners(context).values()]
    assert len(set(recipes)) == 7
    assert sum(bool(plan.shared(recipe, recipes)) for recipe in recipes) >= 5
    assert set(week.dinners(context)) == set(week.days(context))
    assert week.tonight(context).title == recipes[0].name


def test_too_few_recipes_leave_days_empty(context):
    memory.update_profile(context.workspace, diet=["keto", "vegetarian"])
    planning.make_plan(context)
    assert 0 < len(planned(context)) == len(set(planned(context))) < 7


def test_locked_days_stay_and_swaps_keep_bringing_new_dinners(context):
    planning.make_plan(context)
    before, (today, tomorrow, *_) = planned(context), week.days(context)
    week.set_day(context, today, locked=True)
    planning.make_plan(context)
    assert set(planned(context)) & set(before) == {before[0]}
    with pytest.raises(Conflict):
        week.swap(context, today)
    seen = set(planned(context))
    for _ in range(5):
        week.swap(context, tomorrow)
        seen.add(planned(context)[1])
    assert len(seen) == 12
    with pytest.raises(Problem, match="six days ahead"):
        week.swap(context, today - timedelta(days=1))


def test_an_allergy_told_after_planning_takes_the_dinner_away(context):
    put(context, "shrimp-pad-thai", "lentil-soup")
    memory.update_profile(context.workspace, allergies=["penuts"])
    assert week.tonight(context).title == "Dinner needs a swap"
    assert "pad thai" not in repr(week.plan_answer(context).card)
    assert not {"peanuts", "shrimp"} & listed(context).keys()
    with pytest.raises(Problem, match="penuts"):
        put(context, "chicken-satay-noodles")
    planning.make_plan(context, keep=True)
    assert "shrimp-pad-thai" not in planned(context)
    assert planned(context)[1] == "lentil-soup"


def test_the_list_is_merged_scaled_rounded_and_less_the_pantry(context):
    memory.update_profile(context.workspace, household_size=6, pantry=["Onions", "extra virgin olive oil"])
    put(context, "lentil-soup", "red-lentil-dal")
    items = listed(context)
    assert (items["red lentils"].amount, items["carrots"].amount, items["garlic"].amount) == ("1 kg", "5", "1 head")
    assert not {"onion", "olive oil", "water", "salt"} & items.keys()
    assert "\n- red lentils, 1 kg\n" in shopping.overview(context)["text"]
    assert shopping.overview(context)["check"] == ["onion (3)"]
    memory.update_profile(context.workspace, units="imperial")
    assert listed(context)["red lentils"].amount == "2 lb"


def test_deals_sort_the_list_by_store(client, context):
    put(context, "lentil-soup")
    client.post("/upload/flyer_text", json={"text": "Carrots $0.99/lb", "store": "Corner Market"})
    first = client.get("/api/shopping").json()["items"][0]
    assert (first["name"], first["store"], first["deal"]) == ("carrots", "Corner Market", "Carrots, $0.99/lb")


def test_fresh_food_bought_long_ago_is_bought_again(context, monkeypatch):
    shopping.tick(context, {"spinach": True, "rice": True})
    later = context.now + timedelta(days=9)
    monkeypatch.setattr(type(context), "now", later)
    assert pantry.at_home(context) == {"rice"}


def test_only_food_added_by_hand_reaches_the_pantry(context):
    for name in ("Bin bags", "Apples"):
        shopping.add_extra(context, name)
    assert shopping_list.call(context, {}).card.headline == "You have 2 things on your shopping list: Apples; Bin bags."
    shopping.tick(context, {"Bin bags": True, "Apples": True})
    shopping.clear_ticked(context)
    assert (context.profile.pantry, listed(context)) == (["apples"], {})


def test_ticks_from_before_an_erase_are_refused(context):
    old = shopping.overview(context)["list"]
    workspaces.erase(context)
    with pytest.raises(Conflict):
        shopping.tick(context, {"rice": True}, old)
    assert context.profile.pantry == []


def test_the_sample_has_a_week_and_meals(workspaces):
    sample = workspaces.sample()
    assert len(planned(sample)) == 7
    assert meals.listed(sample, 1)["total"] > 20


def test_nights_out_get_no_dinner(client, context):
    today, tomorrow, third, *_ = week.days(context)
    client.patch(f"/api/week/{today}", json={"out": True})
    event = {"title": "Dinner at Noor's", "start": f"{third}T19:00:00", "minutes": 90}
    assert client.post("/api/schedule", json=event).is_success
    days = client.post("/api/week").json()["days"]
    assert [(day["out"], day["event"]) for day in days[:3]] == [(True, ""), (False, ""), (True, "Dinner at Noor's")]
    assert set(week.dinners(context)) == set(week.days(context)) - {today, third}
    assert tomorrow in week.dinners(context)


def test_cooking_once_for_two_days_buys_twice_and_takes_once(context):
    today, tomorrow, *_ = week.days(context)
    put(context, "lentil-soup")
    once = shopping.needs(context)["red lentils"].grams
    week.set_leftovers(context, tomorrow)
    assert shopping.needs(context)["red lentils"].grams == 2 * once
    pantry.edit(context, add=["1 kg red lentils"])
    for _ in range(2):
        meals.cooked(context, "lentil-soup")
    assert pantry.held(context) == {"red lentils": 1000 - 2 * once}
    assert week.dinners(context)[today].planned.meal


def test_a_week_can_be_planned_with_leftovers(context):
    planning.make_plan(context, leftovers=True)
    again = [dinner for dinner in week.dinners(context).values() if dinner.is_leftovers]
    assert again
    assert all(plan.reheats_well(dinner.recipe) for dinner in again)


def test_a_week_leaves_little_in_open_cans(context):
    memory.update_profile(context.workspace, diet=["vegan"])
    planning.make_plan(context)
    opened = Counter()
    for dinner in week.dinners(context).values():
        opened.update(plan.cans(dinner.recipe, 2))
    assert opened
    assert plan.left_in_cans(opened) <= 1


def test_only_today_can_be_marked_as_cooked_on_the_card(context):
    put(context, "lentil-soup", "red-lentil-dal")
    first, second = week.plan_answer(context).card.items
    assert ([a.label for a in first.actions], [a.label for a in second.actions]) == (
        ["Recipe", "Cooked it"],
        ["Recipe"],
    )
