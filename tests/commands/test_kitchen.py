import pytest

from features.kitchen.services import shopping, week


def listed(context):
    return {entry.name: entry.ticked for entry in shopping.entries(context)}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("could you add rice, two lemons and bin bags to my grocery list?", {"rice", "two lemons", "bin bags"}),
        ("we've run out of mustard, stick it on the list", {"mustard"}),
        ("put pears on the list unless they're there already", {"pears"}),
        ("add mac and cheese for Friday", {"mac and cheese"}),
        ("we need shampoo", {"shampoo"}),
        ("add cream, not milk", {"cream"}),
        ("I need a holiday", set()),
        ("don't add milk", set()),
        ("do we need milk?", set()),
        ("add Heroes to my running playlist", set()),
        ("my sister is out of milk", set()),
    ],
)
def test_adding_to_the_shopping_list(context, tell, text, names):
    tell("shopping add", text)
    assert set(listed(context)) == names


def test_a_request_with_no_item_is_asked_back(tell):
    card = tell("shopping add", "put something on the shopping list")
    assert (card.kind, card.data["completes"]) == ("clarify", "add ___ to the shopping list")


def test_ticking_and_removing(context, tell):
    tell.each("shopping add", "add soy milk, whole milk, foil and tea to the shopping list")
    assert tell("shopping finish", "got the milk").kind == "clarify"
    tell.press("soy milk")
    tell("shopping finish", "I didn't get the foil")
    tell.each("shopping remove", "take tea off the list")
    assert listed(context) == {"soy milk": True, "whole milk": False, "foil": False}


def test_the_pantry_is_left_alone_when_the_shopping_list_is_named(context, tell):
    tell.each("pantry add", "we have feta in the fridge")
    tell("pantry remove", "remove feta from the grocery list")
    assert context.profile.pantry == ["feta"]


def test_the_pantry(context, tell):
    tell.each("pantry add", "we've got feta and spinach in the fridge")
    tell.each("pantry remove", "the spinach went off")
    assert context.profile.pantry == ["feta"]


def test_dinners(context, tell):
    tell.each("recipes change", "plan my dinners for the week")
    before = week.dinners(context)
    tell.each("recipes change", "swap tonight's dinner", "take Friday's dinner off the plan")
    after = week.dinners(context)
    assert [day.day for day in before if before[day] != after.get(day)] == [20, 23]
