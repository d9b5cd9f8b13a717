from datetime import timedelta

import pytest

import memory
from common.errors import Conflict, Problem
from features.food import plan
from panels import workspaces
from panels.kitchen import meals, pantry, shopping, week


def planned(life):
    return [dinner.recipe.id for dinner in week.dinners(life).values()]


def put(life, *recipes):
    for day, recipe in zip(week.days(life), recipes, strict=False):
        week.set_day(life, day, recipe)


def listed(life):
    return {entry.name: entry for entry in shopping.entries(life)}


def test_a_week_has_no_repeats_and_shares_ingredients(life):
    week.make_plan(life)
    recipes = [dinner.recipe for dinner in week.dinners(life).values()]
    assert len(set(recipes)) == 7
    assert sum(bool(plan.shared(recipe, recipes)) for recipe in recipes) >= 6
    assert week.planned_days(life) == set(week.days(life))
    assert week.tonight(life).title == recipes[0].name


def test_too_few_recipes_leave_days_empty(life):
    memory.update_profile(life.workspace, diet=["keto"])
    week.make_plan(life)
    assert 0 < len(planned(life)) == len(set(planned(life))) < 7


def test_locked_days_stay_and_swaps_keep_bringing_new_dinners(life):
    week.make_plan(life)
    before, (today, tomorrow, *_) = planned(life), week.days(life)
    week.set_day(life, today, locked=True)
    week.make_plan(life)
    assert set(planned(life)) & set(before) == {before[0]}
    with pytest.raises(Conflict):
        week.swap(life, today)
    seen = set(planned(life))
    for _ in range(5):
        week.swap(life, tomorrow)
        seen.add(planned(life)[1])
    assert len(seen) == 12
    with pytest.raises(Problem, match="six days ahead"):
        week.swap(life, today - timedelta(days=1))


def test_an_allergy_told_after_planning_takes_the_dinner_away(life):
    put(life, "shrimp-pad-thai", "lentil-soup")
    memory.update_profile(life.workspace, allergies=["penuts"])
    assert week.tonight(life).title == "Dinner needs a swap"
    assert "pad thai" not in repr(week.plan_answer(life).card)
    assert not {"peanuts", "shrimp"} & listed(life).keys()
    with pytest.raises(Problem, match="penuts"):
        put(life, "chicken-satay-noodles")
    week.make_plan(life, keep=True)
    assert "shrimp-pad-thai" not in planned(life)
    assert planned(life)[1] == "lentil-soup"


def test_the_list_is_merged_scaled_and_less_the_pantry(life):
    memory.update_profile(life.workspace, household_size=6, pantry=["Onions", "extra virgin olive oil"])
    put(life, "lentil-soup", "red-lentil-dal")
    items = listed(life)
    assert (items["red lentils"].amount, items["carrots"].amount, items["garlic"].amount) == ("900 g", "5", "11 cloves")
    assert not {"onion", "olive oil", "water", "salt"} & items.keys()
    assert "Dry goods\n- red lentils, 900 g\n- rice, 375 g" in shopping.overview(life)["text"]
    memory.update_profile(life.workspace, units="imperial")
    assert listed(life)["red lentils"].amount == "2 lb"


def test_deals_sort_the_list_by_store(client, life):
    put(life, "lentil-soup")
    client.post("/upload/flyer_text", json={"text": "Carrots $0.99/lb", "store": "Corner Market"})
    first = client.get("/api/shopping").json()["items"][0]
    assert (first["name"], first["store"], first["deal"]) == ("carrots", "Corner Market", "Carrots, $0.99/lb")


def test_shopping_fills_the_pantry_and_cooking_empties_it(life):
    put(life, "butter-chicken")
    shopping.tick(life, {"chicken thighs": True, "rice": True, "cream": True})
    shopping.tick(life, {"cream": False})
    assert life.profile.pantry == ["chicken thighs", "rice"]
    assert listed(life)["chicken thighs"].ticked
    meal = meals.cooked(life, "butter-chicken")
    assert (life.profile.pantry, listed(life), week.tonight(life).badge) == (["rice"], {}, "Cooked")
    meals.delete(life, meal.id)
    assert (life.profile.pantry, week.tonight(life).badge) == (["rice", "chicken thighs"], "")
    assert "chicken thighs" not in listed(life)


def test_a_plan_that_grows_lists_the_rest(life):
    put(life, "butter-chicken")
    shopping.tick(life, {"chicken thighs": True})
    put(life, "butter-chicken", "chicken-tinga-tacos")
    entry = listed(life)["chicken thighs"]
    assert (entry.amount, entry.ticked) == ("300 g", False)


def test_fresh_food_bought_long_ago_is_bought_again(life, monkeypatch):
    shopping.tick(life, {"carrots": True, "rice": True})
    later = life.now + timedelta(days=9)
    monkeypatch.setattr(type(life), "now", later)
    assert pantry.at_home(life) == {"rice"}


def test_only_food_added_by_hand_reaches_the_pantry(life):
    for name in ("Bin bags", "Apples"):
        shopping.add_extra(life, name)
    assert shopping.list_answer(life).card.headline == "You have 2 things to buy: Apples and Bin bags."
    shopping.tick(life, {"Bin bags": True, "Apples": True})
    shopping.clear_ticked(life)
    assert (life.profile.pantry, listed(life)) == (["apples"], {})


def test_ticks_from_before_an_erase_are_refused(life):
    old = shopping.overview(life)["list"]
    workspaces.erase(life)
    with pytest.raises(Conflict):
        shopping.tick(life, {"rice": True}, old)
    assert life.profile.pantry == []


def test_the_sample_has_a_week_and_meals(workspaces):
    sample = workspaces.sample()
    assert len(planned(sample)) == 7
    assert meals.listed(sample, 1)["total"] > 20
