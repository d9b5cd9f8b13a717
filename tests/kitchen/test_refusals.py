"""What chat is told to leave out stays out of the picks."""

import pytest

from features.kitchen.logic import wishes
from features.kitchen.logic.recipes import built_in
from features.kitchen.logic.statements import stated_in
from features.kitchen.services import picks
from tests.assistant.conftest import Talk


def tags_offered(card):
    assert card["shortlist"]
    return {tag for pick in card["shortlist"] for tag in built_in()[pick["id"]].tags}


@pytest.mark.parametrize(
    ("message", "left_out"),
    [
        ("sick of rice. give me a dinner without it", {"rice"}),
        ("tea tonight, no spuds no pasta", {"potato", "pasta"}),
        ("supper this evening no chicken or beef", {"chicken", "beef"}),
    ],
)
def test_a_terse_request_gets_picks_without_the_food(context, message, left_out):
    assert tags_offered(Talk(context)(message)["card"]["data"]).isdisjoint(left_out)


@pytest.mark.parametrize(
    ("message", "left_out"),
    [
        ("we have rice every day. what can I cook without it", ["rice"]),
        ("the kids live on pasta and chicken, so a dinner without them", ["pasta", "chicken"]),
        ("something with garlic, I can't live without it", []),
    ],
)
def test_it_points_at_the_food_before(message, left_out):
    assert [rule.said for rule in wishes.read(message).rules] == left_out


def test_a_food_that_is_only_described_stays_out(context):
    Talk(context)("i dont eat anything that had a face")
    assert tags_offered(picks.recommend(context).card.data).isdisjoint({"meat", "fish", "crustacean"})


def test_a_refusal_that_is_not_understood_is_asked_about(context):
    Talk(context)("I don't eat anything that grows underground")
    assert picks.recommend(context).card.kind == "clarify"


@pytest.mark.parametrize("message", ["I tried a gluten free cake", "no beef with anyone today"])
def test_a_remark_gets_no_picks(context, message):
    assert Talk(context)(message)["card"]["kind"] != "food_picks"


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("me and gluten are not on speaking terms, i cant eat it", ["no gluten"]),
        ("I love eggs but I can't eat them anymore", ["no eggs"]),
        ("I miss milk and cheese but I'm not allowed to have them", ["no milk", "no cheese"]),
        ("used to be fine with soy but now i break out in hives from it", ["soy"]),
        ("I like shrimp but I react badly to them", ["shrimp"]),
        ("I used to eat meat but now I'm vegan", ["vegan"]),
        ("chicken's fine its beef and pork i dont eat", ["no beef", "no pork"]),
        ("fish is ok, it's just lamb that I can't eat", ["no lamb"]),
        ("I love chicken, pork I never touch", ["no pork"]),
        ("it's peanuts I'm allergic to", ["peanuts"]),
        ("the chicken is burnt, I can't eat it", []),
        ("milk has gone off, I can't drink it", []),
        ("rice again tonight, I can't eat it", []),
        ("had eggs and went running, I can't do it", []),
        ("I like eggs but my sister can't eat them", []),
        ("I love cheese and I'm not allergic to it", []),
        ("I love cheese but I don't eat it often", []),
        ("I used to avoid eggs but now I eat them", []),
        ("so full of pizza I can't eat", []),
        ("the dog gets the chicken I don't eat", []),
    ],
)
def test_a_food_may_come_before_the_words_that_refuse_it(sentence, kept):
    assert [one.value for one in stated_in(sentence)] == kept


@pytest.mark.parametrize(
    ("message", "left_out"),
    [
        ("me and gluten are not on speaking terms, i cant eat it", {"gluten"}),
        ("chicken's fine its beef and pork i dont eat", {"beef", "pork"}),
    ],
)
def test_a_food_that_was_named_first_stays_out(context, message, left_out):
    Talk(context)(message)
    assert context.profile.diet == [f"no {food}" for food in sorted(left_out)]
    assert tags_offered(picks.recommend(context).card.data).isdisjoint(left_out)
