import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from features.kitchen.logic import amounts, safety
from features.kitchen.logic.amounts import Amount
from features.kitchen.logic.ingredient_lines import read_line
from features.kitchen.logic.products import match, match_all
from features.kitchen.logic.recipes import built_in
from features.kitchen.logic.words import word_list, words


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        ("boneless skinless thighs", "chicken thighs"),
        ("Farmhouse Chicken Breasts, Family Pack", "chicken breast"),
        ("coconut milk", "coconut milk"),
        ("2% Milk 4 L", "milk"),
        ("Grated Parmesan Cheese", "parmesan"),
        ("Tuna in olive oil", "tuna"),
        ("JALAPEÑOS", "jalapenos"),
        ("Chicken Broth", "chicken stock"),
        ("Smooth peanut butter", "peanut butter"),
        ("chicken-flavour dog food", None),
        ("apple juice", "apple juice"),
        ("banana bread", "banana bread"),
        ("tomato soup", "tomato soup"),
        ("Kettle Cooked Potato chips", "potato chips"),
        ("lime cola", "lime cola"),
        ("Orange Juice 1.5 L", "orange juice"),
        ("watermelon juice", None),
        ("plant-based sausages", "plant-based sausages"),
        ("lemon scented cleaner", None),
        ("fish sticks", "fish sticks"),
        ("", None),
    ],
)
def test_flyer_wording(wording, name):
    assert (found.name if (found := match(wording)) else None) == name


def test_an_offer_of_alternatives_matches_each():
    assert [food.name for food in match_all("Iceberg lettuce or vine tomatoes")] == ["iceberg lettuce", "tomatoes"]


@pytest.mark.parametrize(
    ("line", "value", "unit", "name"),
    [
        ("1 ½ cups flour", 360, "ml", "flour"),
        ("1 1/2 tsp. salt", 7.5, "ml", "salt"),
        ("1-1/2 lbs ground beef", 680.4, "g", "ground beef"),
        ("1,5 kg potatoes", 1500, "g", "potatoes"),
        ("1,000 g potatoes", 1000, "g", "potatoes"),
        ("200g red lentils", 200, "g", "red lentils"),
        ("2-3 cloves of garlic, minced", 3, "clove", "garlic"),
        ("2 (14 oz) cans black beans", 793.8, "g", "black beans"),
        ("2 x 400g tins chopped tomatoes", 800, "g", "canned tomatoes"),
        ("1 can diced tomatoes", 1, "can", "canned tomatoes"),
        ("3 large eggs", 3, "", "eggs"),
        ("4 boneless, skinless chicken thighs", 4, "", "chicken thighs"),
    ],
)
def test_ingredient_lines(line, value, unit, name):
    read = read_line(line)
    assert (read.amount.value, read.amount.unit, read.name, read.known) == (pytest.approx(value), unit, name, True)


@pytest.mark.parametrize(
    ("amount", "imperial", "text"),
    [
        (Amount(1250, "g"), False, "1.25 kg"),
        (Amount(680, "g"), True, "1½ lb"),
        (Amount(7.5, "ml"), False, "1½ tsp"),
        (Amount(120, "ml"), True, "½ cup"),
        (Amount(1.5, "bunch"), False, "1½ bunches"),
    ],
)
def test_amounts_are_written_for_cooks(amount, imperial, text):
    assert amounts.write(amount, imperial) == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789 /.,-½⁄()xg٣cupsoz", min_size=1) | st.text(min_size=1))
@example("STRING0")
def test_any_line_can_be_read_and_scaled(text):
    line = read_line(text)
    assert line.scaled(1.5, imperial=True)
    is_equipment = set(words(text)) & set(word_list("equipment"))
    assert line.ingredient or not line.known or not line.name or is_equipment


def test_every_built_in_recipe_is_complete():
    assert len(built_in()) >= 120
    for recipe in built_in().values():
        assert all(line.known and line.amount for line in recipe.lines), recipe.name
        assert not recipe.asides, f"{recipe.name} mentions a food that it does not list"
        assert len(recipe.draft.steps) >= 3, recipe.name
        assert recipe.draft.minutes, recipe.name


def test_flags_come_from_the_table():
    assert safety.diets(built_in()["red-lentil-dal"]) == list(safety.DIETS)
    assert safety.allergens(built_in()["shrimp-pad-thai"]) == ["crustaceans", "eggs", "fish", "peanuts", "sulphites"]
    assert "vegetarian" not in safety.diets(built_in()["mushroom-risotto"])  # parmesan is made with animal rennet


def test_scaling_reaches_plurals_and_the_water_in_steps():
    assert read_line("2 sweet potatoes, diced").scaled(0.5, imperial=False) == "1 sweet potato, diced"
    assert read_line("1 chilli").scaled(2, imperial=False) == "2 chillies"
    step = "Add 1 litre (4 cups) of water, 2 tablespoons of the oil and half a can of water. Simmer for 22 minutes."
    halved = "Add 500 ml of water, 1 tbsp of the oil and 100 ml of water. Simmer for 22 minutes."
    assert amounts.scale_step(step, 0.5, imperial=False) == halved
