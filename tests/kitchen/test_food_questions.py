import pytest

import memory
from features.kitchen import public as kitchen
from features.kitchen.logic import cooking, portions, swaps
from features.kitchen.logic.ingredient_lines import read_line
from features.kitchen.logic.ingredients import by_name
from features.kitchen.services import meals, week


@pytest.mark.parametrize(
    ("question", "safe"),
    [
        ("may I have some pesto?", False),
        ("is marzipan alright for me to eat", False),
        ("would gelatine be a problem", False),
        ("can I eat quinoa", True),
        ("is vegan mayonnaise ok for me?", True),
        ("can I eat red lentil dal?", True),
        ("can I eat kibbeh", None),
        ("can I eat a curry", None),
        ("I'm allergic to sesame, can I have hummus?", False),
        ("is couscous gluten-free?", False),
    ],
)
def test_can_i_eat(context, question, safe):
    memory.update_profile(context.workspace, allergies=["tree nuts"], diet=["vegetarian"])
    if "vegan" in question:
        memory.update_profile(context.workspace, allergies=["egg"])
    assert kitchen.can_eat(context, question).card.data["safe"] is safe


def test_how_do_i_make(context):
    card = kitchen.open_recipe(context, "how would I make shakshuka for six?").card
    assert (card.data["recipe"], card.items[0].title) == ("shakshuka", "Ingredients for 6")
    assert kitchen.open_recipe(context, "got a carbonara recipe?").card.data["recipe"] == "spaghetti-carbonara"
    missing = kitchen.open_recipe(context, "how do I make oxtail soup").card
    assert (missing.kind, len(missing.items)) == ("unknown", 3)


def test_a_swap_keeps_to_the_user_s_limits(context):
    assert "milk with 1 tbsp lemon" in kitchen.substitute(context, "ran out of buttermilk").card.headline
    memory.update_profile(context.workspace, allergies=["dairy"])
    assert "use soy milk" in kitchen.substitute(context, "a substitute for buttermilk?").card.headline
    assert "haddock" in kitchen.substitute(context, "what works in place of hake").card.headline


def test_a_request_for_a_dinner_is_answered_as_one_wherever_it_lands(context):
    for answer in (kitchen.substitute, kitchen.can_eat, kitchen.open_recipe):
        assert answer(context, "what is there that is vegan").card.data["shortlist"]


def test_every_listed_swap_is_of_known_foods():
    for name, options in swaps.listed().items():
        assert name in by_name()
        assert all(read_line(option).tags for option in options), name


def test_nutrition_of_a_food_a_recipe_and_a_plan(client, context):
    assert kitchen.nutrition_of(context, "calories in 200 g of cheddar").card.data["nutrition"].kcal == 806
    assert kitchen.nutrition_of(context, "is kibbeh high in fat").card.kind == "unknown"
    assert "does not track iron" in kitchen.nutrition_of(context, "how much iron is in spinach").card.headline
    serving = client.get("/api/recipes/lentil-soup").json()["nutrition"]
    assert 300 < serving["kcal"] < 500
    assert f"{serving['kcal']} kcal" in kitchen.nutrition_of(context, "macros for lentil soup").card.headline
    week.set_day(context, context.today, "lentil-soup")
    assert f"{serving['kcal']} kcal" in kitchen.nutrition_of(context, "calories in the planned dinners").card.headline
    assert "21 g of protein." in kitchen.nutrition_of(context, "protein in the planned dinners").card.headline


def test_a_meal_is_estimated_from_usual_portions():
    eaten = portions.of_text("2 eggs on toast, fish and chips with 100 g rice and kibbeh")
    assert [(one.name, one.amount, one.assumed) for one in eaten[:4]] == [
        ("eggs", 100, False),
        ("bread", 80, True),
        ("fish and chips", 400, True),
        ("rice", 100, False),
    ]
    assert (eaten[3].estimate.nutrients.kcal, portions.total(eaten).left_out) == (130, ("kibbeh",))


def test_a_day_names_what_it_left_out_and_follows_changed_portions(client, context):
    memory.update_profile(context.workspace, daily_kcal=2000)
    [meal] = meals.log_line(context, "had a banana and kibbeh for breakfast")
    client.patch(f"/api/meals/{meal.id}/portions", json={"portions": {"bananas": 200}})
    *earlier, today = client.get("/api/nutrition").json()["days"]
    assert (today["nutrition"]["kcal"], today["not_estimated"], earlier[0]["nutrition"]) == (178, ["kibbeh"], None)
    card = kitchen.nutrition_of(context, "how many calories have I had today?").card
    assert all(part in card.headline for part in ("178 kcal", "2,000 kcal", "Not estimated: kibbeh"))
    assert card.sources == [f"meal:{meal.id}"]
    assert kitchen.nutrition_of(context, "calories yesterday").card.kind == "unknown"


def test_deals_are_found_by_food_and_keep_to_the_diet(client, context):
    text = "Sirloin steak $9.99/lb\nPotato chips $2.50\nAged cheddar $4.00\nRusset potatoes $0.79/lb"
    client.post("/upload/flyer_text", json={"text": text})
    memory.update_profile(context.workspace, diet=["vegetarian"])
    assert "3 deals" in kitchen.on_sale(context, "anything on offer?").card.headline
    assert "steak" not in client.get("/api/deals", params={"suitable": True}).text
    assert [row[0] for row in kitchen.on_sale(context, "deals on potatoes").card.table.rows] == ["Russet potatoes"]
    assert "cheddar" in kitchen.on_sale(context, "is cheese on sale").card.headline


def test_cook_mode_gives_each_step_its_amounts_and_timers(client):
    first, second, third, _ = client.get("/api/recipes/tomato-and-basil-spaghetti?servings=2").json()["cooking"]
    assert first["ingredients"] == ["2 cloves garlic, sliced", "2 tbsp olive oil"]
    assert (second["timers"], third["timers"]) == ([{"label": "18 minutes", "seconds": 1080}], [])
    assert [timer.seconds for timer in cooking.timers("Bake 20-25 minutes, rest for half an hour")] == [1200, 1800]
