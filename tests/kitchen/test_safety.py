import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from features.kitchen.logic import restrictions, safety
from features.kitchen.logic.ingredients import major
from features.kitchen.logic.recipes import RecipeDraft, build, built_in

# Written apart from the ingredient table, so that a slip in the table shows.
MEAT = r"chicken|turkey|beef|steak|pork|lamb|bacon|\bham\b|chorizo|sausage"
SEA = r"salmon|\bcod\b|haddock|tilapia|fish|tuna|sardine|anchov|shrimp|mussel|oyster|worcestershire|kimchi"
MILK = (
    r"(?<!coconut )(?<!oat )milk|(?<!peanut )butter\b|cream|yogurt|cheese|cheddar|parmesan|mozzarella|feta|halloumi"
    r"|paneer|ricotta|pesto"
)
TELLTALES = {
    "peanuts": "peanut",
    "nuts": "peanut|cashew|walnut|almond|pesto",
    "lactose": MILK,
    "eggs": r"\beggs?\b|mayonnaise",
    "coeliac": r"flour|bread|panko|\bbuns|pita|pasta|spaghetti|linguine|penne|rigatoni|macaroni|orzo|tagliatelle"
    r"|lasagne|gnocchi|pastry|couscous|bulgur|egg noodles|soba|soy sauce|oats|sourdough",
    "shellfish": "shrimp|mussel|oyster sauce",
    "sesame": "sesame|tahini",
    "soya": "soy|tofu|tempeh|tamari|miso|edamame|gochujang",
    "tomatoes": "tomato|passata|ketchup|salsa",
    "vegetarian": f"{MEAT}|{SEA}",
    "vegan": rf"{MEAT}|{SEA}|{MILK}|\beggs?\b|honey|mayonnaise",
}


def allowed(allergies=(), diet=()):
    rules = restrictions.rules(allergies, diet)
    return [recipe for recipe in built_in().values() if not safety.objection(recipe, rules)]


def own(*ingredients, steps=()):
    return build("own-1", "own", RecipeDraft(name="Supper", ingredients=list(ingredients), steps=list(steps)))


@st.composite
def as_typed(draw):
    word = draw(st.sampled_from(sorted(TELLTALES)))
    at = draw(st.integers(0, len(word) - 2))
    slips = [word, word.upper(), word[:at] + word[at] + word[at:], word[:at] + word[at + 1] + word[at] + word[at + 2 :]]
    typed = draw(st.sampled_from(slips + [word[:at] + word[at + 1 :]] * (len(word) > 5)))
    return word, draw(st.sampled_from(["{}", "no {}", "{} (severe)", "kiwi and {}", "{}-free", " {}!"])).format(typed)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(as_typed(), min_size=1, max_size=2))
def test_nothing_that_is_ruled_out_gets_through(said):
    diet = [typed for word, typed in said if word.startswith("veg")]
    for recipe in allowed([typed for _, typed in said if typed not in diet], diet):
        for word, _ in said:
            assert not re.search(TELLTALES[word], " ".join(recipe.draft.ingredients).lower()), recipe.name


@pytest.mark.parametrize("word", sorted(TELLTALES))
def test_a_common_restriction_leaves_weeks_of_dinners(word):
    assert restrictions.rules([word], [])[0].understood
    assert len(allowed([word])) >= 21


@pytest.mark.parametrize("word", ["carmine", "Erdnüsse", "花生", "🥜", "cupuacu and kiwi"])
def test_an_unknown_allergy_rules_out_every_major_allergen_and_blend(word):
    assert not restrictions.rules([word], [])[0].understood
    assert len(left := allowed([word])) >= 7
    assert not any(recipe.tags & {*major(), "blend"} for recipe in left)


@pytest.mark.parametrize("said", ["none", "penicillin", "hay fever", "N/A", "no known allergies"])
def test_what_is_no_food_rules_out_nothing(said):
    assert restrictions.rules([said], []) == []


def test_a_diet_that_only_says_what_is_allowed_is_not_guessed_at():
    assert not any("meat" in recipe.tags for recipe in allowed(diet=["I only eat fish"]))


def test_kosher_keeps_meat_from_milk():
    ids = {recipe.id for recipe in allowed(diet=["kosher"])}
    assert ids >= {"chilli-con-carne", "palak-paneer"}
    assert not ids & {"butter-chicken", "pork-carnitas", "garlic-shrimp-linguine"}


@pytest.mark.parametrize("line", ["2 tbsp gado-gado dressing", "1 jar chicken marinade", "6 krupuk", "1 cup 花生"])
def test_an_unknown_ingredient_is_never_assumed_safe(line):
    recipe = own("200 g rice", line)
    assert "cannot tell" in safety.objection(recipe, restrictions.rules(["sesame"], []))
    assert safety.diets(recipe) == []
    assert safety.objection(recipe, []) is None


@pytest.mark.parametrize(
    ("allergy", "recipe"),
    [
        ("peanuts", own("200 g rice", steps=["Serve with crushed peanuts."])),
        ("peanuts", own("2 tbsp olive oil or peanut oil")),
        ("sunflower seeds", own("2 tbsp sunflower oil")),
        ("cashews", own("50 g pistachios")),
    ],
)
def test_a_food_counts_wherever_it_is_named(allergy, recipe):
    assert allergy in safety.objection(recipe, restrictions.rules([allergy], []))


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("Top it with a few peanuts.", ["peanut"]),
        ("Try satay or a burger.", ["satay", "burger"]),
        ("West African peanut stew is quick.", ["West African peanut stew"]),
        ("Black bean burgers are quick.", []),
        ("It is peanut-free, and you are allergic to peanuts.", []),
        ("Use coconut milk.", []),
    ],
)
def test_unsafe_foods_in_a_sentence(sentence, found):
    assert safety.unsafe_foods(sentence, ["peanuts"], ["vegetarian"]) == found
