import gzip
import io
import json
import zipfile

import pytest

from core.errors import Problem, TooLarge
from core.limits import Limits
from features.kitchen.logic.readers.read import read

SCHEMA = {
    "@type": "Recipe",
    "name": "Leek bake",
    "recipeYield": 2,
    "totalTime": "PT0H35M0S",
    "recipeIngredient": ["2 leeks, sliced", "50 g cheddar"],
    "recipeInstructions": ["Slice.", "Bake."],
}
MEALIE = {
    "name": "Leek bake",
    "recipe_servings": 2.0,
    "total_time": "35 minutes",
    "recipe_ingredient": [
        {"quantity": 1.0, "unit": None, "food": None, "note": "2 leeks, sliced"},
        {"quantity": 50.0, "unit": {"name": "g"}, "food": {"name": "cheddar"}, "note": ""},
    ],
    "recipe_instructions": [{"title": "", "text": "Slice."}, {"title": "", "text": "Bake."}],
}
PAPRIKA = {
    "name": "Leek bake",
    "servings": "Serves 2",
    "prep_time": "5 mins",
    "cook_time": "30 mins",
    "ingredients": "2 leeks, sliced\n50 g cheddar",
    "directions": "Slice.\n\nBake.",
}
TANDOOR = {
    "name": "Leek bake",
    "servings": 2,
    "working_time": 5,
    "waiting_time": 30,
    "steps": [
        {
            "instruction": "Slice.",
            "ingredients": [{"amount": 2.0, "unit": None, "food": {"name": "leeks"}, "note": "sliced"}],
        },
        {
            "instruction": "Bake.",
            "ingredients": [{"amount": "50.000", "unit": {"name": "g"}, "food": {"name": "cheddar"}}],
        },
    ],
}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.fixture
def upload(tmp_path):
    def run(data, **limits):
        (tmp_path / "upload").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return read(tmp_path / "upload", Limits(**limits))

    return run


@pytest.mark.parametrize(
    "members",
    [
        {"Leek bake/recipe.json": json.dumps(SCHEMA), "Leek bake/full.jpg": b"\xff\xd8"},
        {"recipes/leek-bake/leek-bake.json": json.dumps(MEALIE)},
        {"Leek bake.paprikarecipe": gzip.compress(json.dumps(PAPRIKA).encode())},
        {"7.zip": zipped({"recipe.json": json.dumps(TANDOOR), "image.png": b"\x89PNG"})},
    ],
    ids=["Nextcloud", "Mealie", "Paprika", "Tandoor"],
)
def test_each_app_s_zip_gives_the_same_recipe(upload, members):
    [draft], skipped = upload(zipped(members))
    assert (draft.name, draft.servings, draft.minutes, skipped) == ("Leek bake", 2, 35, [])
    assert (draft.ingredients, draft.steps) == (SCHEMA["recipeIngredient"], ["Slice.", "Bake."])


@pytest.mark.parametrize("times", [("5", "30"), (5.0, 30.0)])
def test_tandoors_two_times_are_added_as_numbers(upload, times):
    [draft], _ = upload(TANDOOR | dict(zip(("working_time", "waiting_time"), times, strict=True)))
    assert draft.minutes == 35


def test_a_bad_member_costs_only_itself(upload):
    members = {"a.json": "{broken", "b.json": json.dumps(SCHEMA), "c.json": json.dumps(TANDOOR | {"steps": [1]})}
    drafts, skipped = upload(zipped(members))
    assert (len(drafts), [problem.reason[:6] for problem in skipped]) == (1, ["a.json", "c.json"])


def test_damaged_and_oversized_files_are_refused(upload):
    with pytest.raises(Problem):
        upload(gzip.compress(b"{}" * 100)[:20])
    with pytest.raises(TooLarge):
        upload(gzip.compress(b" " * 5000), recipe_bytes=1000)


def test_an_absurd_total_time_gives_way_to_the_parts(upload):
    [draft], _ = upload(SCHEMA | {"totalTime": "PT-8H", "prepTime": "PT5M", "cookTime": "PT1H"})
    assert draft.minutes == 65


@pytest.mark.parametrize(
    "steps",
    [
        "&lt;ol&gt;&lt;li&gt;Slice.&lt;/li&gt;&lt;li&gt;<b>Bake.</b>&lt;/li&gt;&lt;/ol&gt;",
        [{"name": "Method", "itemListElement": [{"name": 1, "text": "Slice."}, {"name": "Bake."}]}],
    ],
)
def test_steps_come_out_as_plain_lines(upload, steps):
    assert upload(SCHEMA | {"recipeInstructions": steps})[0][0].steps == ["Slice.", "Bake."]


@pytest.mark.parametrize(
    ("name", "ingredients", "is_dinner"),
    [
        ("Oat biscuits", ["200 g oats", "80 g butter"], False),
        ("Nan's special", ["200 g flour", "150 g sugar", "3 eggs"], False),
        ("Paloma", ["50 ml tequila", "1 grapefruit"], False),
        ("Salmon cakes", ["300 g salmon", "2 potatoes"], True),
        ("Leek bake", ["2 leeks", "1 tsp sugar"], True),
    ],
)
def test_a_recipe_with_no_category_is_judged_by_what_it_is(upload, name, ingredients, is_dinner):
    assert upload(SCHEMA | {"name": name, "recipeIngredient": ingredients})[0][0].dinner is is_dinner
