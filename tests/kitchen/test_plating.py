import pytest

from features.kitchen.logic import plating, recipes
from features.kitchen.logic.ingredients import AISLES, by_name
from features.kitchen.logic.recipes import OWN, RecipeDraft
from features.kitchen.logic.words import data_file


def plate(name, *ingredients):
    return plating.plate(recipes.build("1", OWN, RecipeDraft(name=name, ingredients=list(ingredients))))


@pytest.mark.parametrize(
    ("name", "dish"),
    [
        ("Gran's Sunday soup", "soup"),
        ("Chilli bean tacos", "tacos"),
        ("Burrito bowls", "bowl"),
        ("Sausage tray bake", "tray"),
        ("Steak with green salad", "plate"),
        ("晩ご飯", "plate"),
    ],
)
def test_the_name_chooses_the_dish(name, dish):
    assert plate(name, "2 carrots").dish == dish


def test_the_ingredients_choose_what_is_on_it():
    drawn = plate("Tuesday", "400 g spaghetti", "500 g broccoli", "200 g prawns", "2 tbsp pesto", "1 tbsp oil", "basil")
    assert (drawn.dish, drawn.bed.shape, drawn.herbs) == ("heap", "strand", True)
    assert [piece.shape for piece in drawn.pieces] == ["curl", "floret"]
    assert drawn.sauce != plating.BROTH


def test_unknown_ingredients_leave_a_plain_plate():
    assert plate("Mystery", "3 zorbles") == plating.Plate("plate", None, plating.BROTH, [], False)


def test_the_table_names_only_foods_families_and_aisles():
    known = {*AISLES, *by_name(), *(food.family for food in by_name().values())}
    keys = [*data_file("plating")["pieces"], *data_file("plating")["sauces"]]
    assert {name.strip() for names in keys for name in names.split(",")} <= known
