import pytest

from features.kitchen.logic import restrictions, safety, statements
from features.kitchen.logic.recipes import RecipeDraft, build, built_in

FLESH = "no meat, fish, crustaceans, molluscs or cheese made with animal rennet"


def own(*ingredients, steps=()):
    return build("own-1", "own", RecipeDraft(name="Supper", ingredients=list(ingredients), steps=list(steps)))


@pytest.mark.parametrize(
    ("said", "reading"),
    [
        ("free of animal protein", "no meat, fish, crustaceans, molluscs, eggs or dairy"),
        ("I never eat animals", FLESH),
        ("anything with a face is out", FLESH),
        ("I don't eat anything containing gluten", "no gluten"),
        ("vegetarian but I do eat fish", "no meat, crustaceans, molluscs or cheese made with animal rennet"),
        ("no meat, fish and eggs are fine", "no meat"),
        ("no meat apart from poultry", "no red meat"),
        ("the only meat I eat is chicken", "no red meat, duck, goose or turkey"),
        ("everything except pork", "no pork"),
        ("gluten and dairy free", "no dairy or gluten"),
        ("no aubergine", "no eggplant"),
        ("no longer vegan", "rules out no food"),
        ("high protein", "rules out no food"),
        ("lots of fish", "rules out no food"),
        ("blood type A", "not understood"),
        ("no pork or zarangollo", "not understood"),
        ("nothing that grows underground", "not understood"),
        ("nothing that had a face", FLESH),
        ("nothing that comes out of the sea", "no fish, crustaceans or molluscs"),
        ("only rice", "not understood"),
    ],
)
def test_how_a_diet_is_read(said, reading):
    assert restrictions.read(said, is_allergy=False).reading == reading


@pytest.mark.parametrize(
    ("said", "has", "lacks"),
    [
        ("peanuts (tree nuts are fine)", "peanut", "treenut"),
        ("tree nuts except almonds", "treenut", "peanut"),
        ("prawns - even a trace makes me wheeze", "crustacean", "fish"),
        ("sesame, diagnosed 2019", "sesame", "milk"),
        ("cats and eggs", "egg", "meat"),
        ("sweet potato", "sweet potatoes", "potato"),
    ],
)
def test_how_an_allergy_is_read(said, has, lacks):
    rule = restrictions.read(said, is_allergy=True)
    assert (rule.understood, has in rule.tags, lacks in rule.tags) == (True, True, False)


def test_the_user_can_say_what_an_entry_means():
    [rule] = restrictions.rules(["Erdnüsse"], [], {"erdnüsse": "peanuts"})
    assert (rule.understood, rule.tags) == (True, {"peanut"})
    assert restrictions.rules(["Mondays"], [], {"mondays": restrictions.NO_FOOD}) == []


@pytest.mark.parametrize(
    ("sentence", "stated"),
    [
        ("Shellfish gives me hives.", [("allergies", "shellfish")]),
        ("My doctor told me to cut out dairy.", [("diet", "no dairy")]),
        ("We've gone gluten-free.", [("diet", "gluten-free")]),
        ("I'm vegetarian but I eat fish.", [("diet", "vegetarian, except fish")]),
        ("No more pork for me.", [("diet", "no pork")]),
        ("I'm not allergic to eggs.", []),
        ("I used to be vegan.", []),
        ("Pick a dinner for me, no onions.", []),
        ("Still pescatarian after all these years.", [("diet", "pescatarian")]),
        ("Week three of keto and I feel fine.", [("diet", "keto")]),
        ("I'm cooking for a vegan.", []),
        ("I think the curry was vegan.", []),
        ("I want something vegetarian.", []),
        ("I'm allergc to mustard.", [("allergies", "mustard")]),
        ("My rash is caused by celery.", [("allergies", "celery")]),
        ("We eat chicken but no beef.", [("diet", "no beef")]),
        ("I only eat fish.", [("diet", "i only eat fish")]),
        ("The dietitian says no soy.", [("diet", "no soy")]),
        ("No pork for us going forward.", [("diet", "no pork")]),
        ("This morning I resolved to go vegan.", [("diet", "vegan")]),
        ("I'm vegetarian tonight.", []),
        ("The doctor says my son can't eat eggs.", [("allergies", "eggs (my son)")]),
        ("She told me she can't eat eggs.", []),
        ("I had the best pizza ever.", []),
        ("I quit my job at the pizza place.", []),
        ("I gave up on the cake.", []),
        ("No more milk in the fridge.", []),
        ("I'm allergic to cats and eggs.", [("allergies", "eggs")]),
        (
            "I'm allergic to kiwi, Brazil nuts and cupuacu.",
            [("allergies", n) for n in ("kiwi", "brazil nuts", "cupuacu")],
        ),
        ("Also Priya can't have soy.", []),
        ("Still cannot eat soy.", [("diet", "no soy")]),
        ("And I cannot eat soy.", [("diet", "no soy")]),
        ("Priya has a soy allergy.", []),
        ("Celery is off limits for our guest.", []),
        ("My partner and I are pescatarian.", [("diet", "pescatarian")]),
        ("My sister is vegan and can't eat nuts.", []),
        ("I had a vegan burger.", []),
        ("I'm making a vegetarian chilli.", []),
        ("I don't have any milk.", []),
        ("I don't have any more rice.", []),
        ("No more rice for us, we ran out.", []),
        ("I must avoid squats.", []),
        ("The physio says to avoid clams.", []),
        ("I must avoid glutten.", [("diet", "no glutten")]),
        ("I didn't eat the fish.", []),
        ("I cut the onions too thick.", []),
        ("I dropped the eggs.", []),
        ("Lentils give me terrible gas.", [("allergies", "lentils")]),
        ("Milk goes straight through me.", [("allergies", "milk")]),
        ("Eggs don't sit well with me.", [("allergies", "eggs")]),
        ("I swell up if I eat prawns.", [("allergies", "prawns")]),
        ("Ate prawns last night and came out in hives.", [("allergies", "prawns")]),
        ("No eggs for me, allergic", [("allergies", "eggs")]),
        ("Coeliac here", [("allergies", "coeliac")]),
        ("My son's allergic to eggs.", [("allergies", "eggs (my son)")]),
        ("My son's friend is allergic to nuts.", []),
        ("My kids can't have ice cream before dinner.", []),
        ("That burrito gave me heartburn.", []),
        ("Milk doesn't make me bloated.", []),
        ("Ginger helps my nausea.", []),
        ("When I have a headache I drink coffee.", []),
        ("The price of eggs makes me sick.", []),
        ("I don't eat enough fruit.", []),
        ("i dont eat anything that comes out of the sea", [("diet", "nothing that comes out of the sea")]),
        ("i dont eat anything that had a face", [("diet", "nothing that had a face")]),
        ("I don't eat anything with eyes", [("diet", "nothing with eyes")]),
        ("I don't eat anything that has nuts or eggs", [("diet", "no nuts"), ("diet", "no eggs")]),
        ("I don't eat anything that grows underground", [("diet", "nothing that grows underground")]),
        ("We never eat zarangollo", [("diet", "no zarangollo")]),
        ("I don't eat breakfast", []),
        ("I can't eat anything with this toothache", []),
    ],
)
def test_what_someone_states_of_themselves(sentence, stated):
    assert [(found.field, found.value) for found in statements.stated_in(sentence)] == stated


def test_refusing_meat_and_fish_takes_in_shellfish():
    assert "mollusc" in restrictions.rules([], ["no meat", "no fish"])[1].tags
    assert "mollusc" not in restrictions.rules([], ["no fish"])[0].tags


def test_counted_peppers_are_nightshades():
    assert "bell peppers" in safety.objection(own("2 peppers, sliced"), restrictions.rules(["nightshades"], []))


def test_butter_beans_do_not_hide_the_butter_in_a_step():
    recipe = own("1 can butter beans", steps=["Add butter, and serve with tzatziki."])
    assert {food.name for food in recipe.asides} == {"butter", "tzatziki"}
    assert not {"vegan", "dairy-free"} & set(safety.diets(recipe))


def test_keto_leaves_two_weeks_of_dinners():
    rules = restrictions.rules([], ["keto"])
    left = [recipe for recipe in built_in().values() if recipe.draft.dinner and not safety.objection(recipe, rules)]
    assert len(left) >= 14
    assert all(r.nutrition.nutrients.carbohydrate_g - r.nutrition.nutrients.fibre_g < 25 for r in left)
