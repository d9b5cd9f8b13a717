"""What chat is told to leave out stays out of the picks."""

import pytest

from features.kitchen.logic import wishes
from features.kitchen.logic.recipes import built_in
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
